"""Counts over many fights, which add up the same in any order and do not grow with their number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.quick_table import MAX_CYCLES, QuickTable
from threefronts.rules.core.scenario import hp_kept

SEEDS = 2**32

Ending = tuple[str | None, int, tuple[int, ...], tuple[int, ...]]
"""The winner, the length, everyone's HP, and the fallen."""


def ending_at(table: QuickTable) -> Ending:
    """Of its last fight. The first to fall leads the list, and so is in it twice."""
    state = table.state
    hp = hp_kept(state) if state.awaited else state.hp
    return state.winner, state.cycle, tuple(hp), (*table.first_fallen, *state.fallen)


class Fate(NamedTuple):
    """How a fight went for one group. Fates sort from best to worst."""

    standing: int
    """0 for a win, 1 for no winner, 2 for a defeat."""
    hp_lost: int
    dropped: int


@dataclass
class Tally:
    winners: Counter[str | None] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    drops: Counter[int] = field(default_factory=Counter)
    first_drops: Counter[int] = field(default_factory=Counter)
    fates: Counter[tuple[str, Fate]] = field(default_factory=Counter)
    examples: dict[tuple[str, Fate], int] = field(default_factory=dict)
    """The lowest seed that gave each group each fate."""

    def add(self, other: Tally) -> None:
        self.winners.update(other.winners)
        self.lengths.update(other.lengths)
        self.drops.update(other.drops)
        self.first_drops.update(other.first_drops)
        self.fates.update(other.fates)
        for fate, seed in other.examples.items():
            self.examples[fate] = min(seed, self.examples.get(fate, seed))

    def play(self, encounter: AnyEncounter, table: QuickTable, seeds: Iterable[int]) -> None:
        """Play a fight for each seed, and count them."""
        # Small fights end in few ways, so each way is counted once for all its fights.
        endings: dict[Ending, list[int]] = {}
        for seed in seeds:
            table.play(seed % SEEDS)
            endings.setdefault(ending_at(table), []).append(seed % SEEDS)
        self.count(encounter, endings)

    def count(self, encounter: AnyEncounter, endings: Mapping[Ending, list[int]]) -> None:
        """Fights that have been played: the seeds that gave each ending."""
        groups = [
            (group, members, encounter.combatants[members[0]].team)
            for group, members in encounter.members.items()
        ]
        full = [combatant.starting_hp for combatant in encounter.combatants]
        for (winner, cycles, left, fallen), found in endings.items():
            # The summoned are not counted.
            fallen = tuple(who for who in fallen if who < len(full))
            count, seed, dropped = len(found), min(found), set(fallen)
            self.winners[winner] += count
            self.lengths[min(cycles, MAX_CYCLES)] += count
            for who in dropped:
                self.drops[who] += count
            if fallen:
                self.first_drops[fallen[0]] += count
            for group, members, team in groups:
                standing = 1 if winner is None else 0 if winner == team else 2
                lost = max(sum(full[who] - left[who] for who in members), 0)
                fate = group, Fate(standing, lost, len(dropped.intersection(members)))
                self.fates[fate] += count
                self.examples[fate] = min(seed, self.examples.get(fate, seed))
