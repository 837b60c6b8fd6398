"""Changing the enemies of one encounter, or of all, until the whole adventure meets a target."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

from threefronts.rules.adventure.adventure import Adventure
from threefronts.rules.adventure.results import AdventureResults
from threefronts.rules.adventure.simulation import AdventureSimulation, check_playable
from threefronts.rules.core.arguments import listed, number
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.quick_table import TacticsChoice
from threefronts.rules.language import Catalog
from threefronts.rules.prep.balance import check_request
from threefronts.rules.prep.ladders import Ladder, MakeLadder, describe_changes, ladders_for
from threefronts.rules.prep.search import Search
from threefronts.rules.prep.shares import Estimate

_ = Catalog(__name__)


@dataclass(frozen=True)
class BalancedAdventure:
    adventure: Adventure
    """The one that meets the target, or else the nearest found."""
    reached: bool
    measured: Estimate
    """On runs that the search never saw."""
    results: AdventureResults
    changes: list[list[str]]
    """For each encounter, what differs from the original, a sentence each."""
    verdict: str


class AdventureBalancing(Search[Adventure, AdventureResults, BalancedAdventure]):
    """As `Balancing`, where "win_rate" is the chance of getting through, and "hp_lost" is at a run's end.

    `only` lists the indexes of the encounters that may change. They all move by the same steps.
    """

    def __init__(
        self,
        adventure: Adventure,
        goal: str,
        target: float,
        change: Collection[str] = ("hp",),
        *,
        only: int | Collection[int] | None = None,
        seed: int | None = None,
        tactics: TacticsChoice = None,
        fights: int = 2000,
    ) -> None:
        check_playable(adventure, tactics)
        target, change = number("target", target), listed("change", change)
        check_request(adventure.game, goal, target, change)
        chosen = range(len(adventure.stages)) if only is None else [only] if isinstance(only, int) else only
        indexes = listed("only", chosen)
        with located("only"):
            self._only, self._tactics = sorted(set(map(adventure.index, indexes))), tactics
        if not self._only:
            raise InputError(_("Choose at least one thing that may change."))
        super().__init__(adventure, goal, target, change, seed, fights)

    def _ladders(self, *, jointly: bool) -> list[Callable[[Adventure], Ladder[Adventure]]]:
        makers = ladders_for(self._change, jointly=jointly)
        together = [partial(_in_step, make, self._only) for make in makers]
        # A step in every encounter at once may be too big.
        singly = [partial(_in_step, make, [index]) for make in makers for index in reversed(self._only)]
        return [*together, *singly] if jointly and len(self._only) > 1 else [*together]

    def _simulation(self, version: Adventure, fights: int, skip: int) -> AdventureSimulation:
        return AdventureSimulation(version, fights, self.seed, self._tactics, skip=skip)

    def _measure(self, results: AdventureResults) -> Estimate:
        return results.through if self._goal == "win_rate" else results.hp_lost

    def _endings(self, results: AdventureResults) -> tuple[float, float]:
        return (sum(results.breaks) - results.undecided) / results.fights, results.undecided / results.fights

    def _outcome(self, results: AdventureResults) -> BalancedAdventure:
        if self._goal == "win_rate":
            verdict = _.later(
                "The party gets through {value} of {fights} fresh runs. The target was {target}."
            )
        else:
            verdict = _.later(
                "The party loses {value} of its HP in {fights} fresh runs. The target was {target}."
            )
        changes = list(map(describe_changes, self._original.encounters, results.adventure.encounters))
        reached, measured = self._is_reached(results), self._measure(results)
        return BalancedAdventure(
            results.adventure, reached, measured, results, changes, self._verdict(results, verdict)
        )


def _in_step(make: MakeLadder, indexes: list[int], adventure: Adventure) -> Ladder[Adventure]:
    """Each of those encounters goes up its own ladder, as far as that reaches."""
    ladders = {
        index: make(adventure.encounters[index], adventure.encounters[index].players) for index in indexes
    }

    def rung(level: int) -> Adventure:
        version = adventure
        for index, ladder in ladders.items():
            version = version.with_opponents(
                index, ladder.rung(min(max(level, ladder.easiest), ladder.hardest))
            )
        return version

    each = ladders.values()
    return Ladder(
        rung, min(one.easiest for one in each), max(one.hardest for one in each), ladders[indexes[0]].stride
    )


def balance_adventure(
    adventure: Adventure, goal: str, target: float, change: Collection[str] = ("hp",), **options: Any
) -> BalancedAdventure:
    """The options are those of `AdventureBalancing`: `only`, `seed`, `tactics` and `fights`."""
    return AdventureBalancing(adventure, goal, target, change, **options).finish()
