"""What one difference between two encounters is worth: both are played on the same seeds."""

from __future__ import annotations

from dataclasses import dataclass
from time import perf_counter

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.quick_table import QuickTable, TacticsChoice
from threefronts.rules.core.scenario import hp_kept
from threefronts.rules.core.state import State
from threefronts.rules.prep.shares import Estimate, mean_difference

_AMONG_THREE = 1.22
"""How much wider each of three margins must be, for all to hold 95% of the time."""


@dataclass
class Change:
    """Sums over pairs of fights, of a share from 0 to 1."""

    pairs: int = 0
    before: float = 0
    after: float = 0
    squares: float = 0
    """Of each pair's difference."""

    def add(self, before: float, after: float) -> None:
        self.pairs += 1
        self.before += before
        self.after += after
        self.squares += (after - before) ** 2

    @property
    def means(self) -> tuple[float, float]:
        return self.before / max(self.pairs, 1), self.after / max(self.pairs, 1)

    @property
    def difference(self) -> Estimate:
        return mean_difference(self.after - self.before, self.squares, self.pairs)

    @property
    def is_clear(self) -> bool:
        return not self.difference.low <= 0 <= self.difference.high

    @property
    def is_certain(self) -> bool:
        """Clear even though any of three changes might have been so by chance."""
        value, low, high = self.difference
        return abs(value) > _AMONG_THREE * max(high - value, value - low)


class Worth:
    """As the players see it. Both encounters have the same combatants; the summoned are not counted."""

    def __init__(
        self, before: AnyEncounter, after: AnyEncounter, fights: int, tactics: TacticsChoice = None
    ) -> None:
        self.fights = fights
        """For each of the two. It may be raised, and play goes on."""
        self.wins, self.hp_lost, self.foes_hp_lost = Change(), Change(), Change()
        self._tables = QuickTable(before, tactics), QuickTable(after, tactics)
        ours, everyone = after.members[after.players], after.combatants
        self._team = everyone[ours[0]].team
        theirs = [who for who, one in enumerate(everyone) if one.team != self._team]
        self._full = [{who: everyone[who].starting_hp for who in group} for group in (ours, theirs)]

    @property
    def played(self) -> int:
        return self.wins.pairs

    @property
    def done(self) -> bool:
        return self.played >= self.fights

    def advance(self, seconds: float = 0.03) -> None:
        """Play for about that long: at least one pair, if any is left."""
        deadline = perf_counter() + seconds
        while not self.done:
            before, after = [self._shares(table.play(self.played)) for table in self._tables]
            for change, *pair in zip(
                (self.wins, self.hp_lost, self.foes_hp_lost), before, after, strict=True
            ):
                change.add(*pair)
            if perf_counter() >= deadline:
                return

    def _shares(self, state: State) -> list[float]:
        hp = hp_kept(state)
        lost = (max(1 - sum(hp[who] for who in full) / (sum(full.values()) or 1), 0) for full in self._full)
        return [state.winner == self._team, *lost]
