"""Changing the enemies until an encounter meets a target."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

from threefronts.rules.core.arguments import listed, number, one_of
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.players import assumption, players_group
from threefronts.rules.core.quick_table import TacticsChoice
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog
from threefronts.rules.prep.ladders import Ladder, MakeLadder, describe_changes, ladders_for
from threefronts.rules.prep.results import Results
from threefronts.rules.prep.search import Search
from threefronts.rules.prep.shares import Estimate
from threefronts.rules.prep.simulation import Simulation

_ = Catalog(__name__)

GOALS = ("win_rate", "hp_lost")
CHANGES = ("hp", "attack", "numbers")


@dataclass(frozen=True)
class Balanced:
    encounter: AnyEncounter
    """The one that meets the target, or else the nearest found."""
    reached: bool
    measured: Estimate
    """On fights that the search never saw."""
    results: Results
    changes: list[str]
    """What differs from the original, a sentence each."""
    verdict: str


class Balancing(Search[AnyEncounter, Results, Balanced]):
    """A search that can be advanced a slice at a time. `outcome` is set once it is `done`.

    `goal` is "win_rate" or "hp_lost", and `target` a share from 0 to 1. `change` lists what may change in
    the players' enemies. `fights` is the size of the confirming run.
    """

    def __init__(
        self,
        encounter: AnyEncounter,
        goal: str,
        target: float,
        change: Collection[str] = ("hp",),
        *,
        players: str | None = None,
        seed: int | None = None,
        tactics: TacticsChoice = None,
        fights: int = 2000,
    ) -> None:
        game_of(encounter).check_whole(encounter)
        target, change = number("target", target), listed("change", change)
        check_request(game_of(encounter), goal, target, change)
        if goal == "win_rate" and game_of(encounter).on_the_clock(encounter):
            raise InputError(
                _("The turn limit ends most of these fights. Aim at HP lost, or lift the limit.")
            )
        encounter = encounter if players is None else encounter.with_players(players)
        self._players, self._tactics = players_group(encounter), tactics
        super().__init__(encounter, goal, target, change, seed, fights)

    def _ladders(self, *, jointly: bool) -> list[Callable[[AnyEncounter], Ladder[AnyEncounter]]]:
        return [partial(self._ladder, make) for make in ladders_for(self._change, jointly=jointly)]

    def _ladder(self, make: MakeLadder, encounter: AnyEncounter) -> Ladder[AnyEncounter]:
        return make(encounter, self._players)

    def _endings(self, results: Results) -> tuple[float, float]:
        outlook = results.outlook(self._players)
        undecided = 0 if outlook.on_the_clock else outlook.undecided.value
        return 1 - outlook.win_rate.value - outlook.undecided.value, undecided

    def _simulation(self, version: AnyEncounter, fights: int, skip: int) -> Simulation:
        return Simulation(version, fights, self.seed, self._tactics, skip=skip)

    def _measure(self, results: Results) -> Estimate:
        outlook = results.outlook(self._players)
        return outlook.win_rate if self._goal == "win_rate" else outlook.hp_lost

    def _outcome(self, results: Results) -> Balanced:
        if self._goal == "win_rate":
            verdict = _.later("The players win {value} of {fights} fresh fights. The target was {target}.")
        else:
            verdict = _.later(
                "The players lose {value} of their HP in {fights} fresh fights. The target was {target}."
            )
        sentence = f"{assumption(self._original)} {self._verdict(results, verdict)}".lstrip()
        changes = describe_changes(self._original, results.encounter)
        reached, measured = self._is_reached(results), self._measure(results)
        return Balanced(results.encounter, reached, measured, results, changes, sentence)


def changes_for(game: Game) -> list[str]:
    """Those of `CHANGES` that the game knows how to make."""
    is_known = {"hp": True, "attack": game.strengthened, "numbers": game.places}
    return [change for change in CHANGES if is_known[change]]


def check_request(game: Game, goal: str, target: float, change: Collection[str]) -> None:
    one_of(goal, GOALS)
    for word in change:
        if one_of(word, CHANGES) not in changes_for(game):
            message = _.later("{game} cannot be balanced by “{word}”. Choose from: {choices}.")
            raise InputError(message(game=game.name, word=word, choices=", ".join(changes_for(game))))
    if not change:
        raise InputError(_("Choose at least one thing that may change."))
    if not 0 <= target <= 1:
        raise InputError(_("The target should be from 0% to 100%."))


def balance(
    encounter: AnyEncounter, goal: str, target: float, change: Collection[str] = ("hp",), **options: Any
) -> Balanced:
    """An encounter that meets a target, as in `balance(encounter, "win_rate", 0.8, ["hp", "attack"])`.

    The options are those of `Balancing`: `players`, `seed`, `tactics` and `fights`.
    """
    return Balancing(encounter, goal, target, change, **options).finish()
