"""Whole runs of an adventure, played and counted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from threefronts.rules.adventure.adventure import Adventure, gets_through
from threefronts.rules.adventure.wear import Wear, carry_in, wear_of
from threefronts.rules.core.quick_table import QuickTable, TacticsChoice
from threefronts.rules.core.scenario import opening_state
from threefronts.rules.core.state import State
from threefronts.rules.prep.tally import SEEDS, Ending, Tally, ending_at

# The golden section of all seeds, so that no two runs of a simulation share a fight's seed.
_STRIDE = 0x9E3779B9


def fight_seed(run: int, index: int) -> int:
    return (run + index * _STRIDE) % SEEDS


def tactics_in(adventure: Adventure, index: int, choice: TacticsChoice) -> TacticsChoice:
    """The party keeps its tactics, whatever its team is called in that fight."""
    if not isinstance(choice, Mapping):
        return choice
    teams = [one.team for one in adventure.encounters[index].combatants]
    named = {team: adventure.team if team == teams[0] else team for team in teams}
    return {team: choice[name] for team, name in named.items() if name in choice}


@dataclass
class StageTally:
    fights: Tally = field(default_factory=Tally)
    before: Counter[tuple[int, Wear]] = field(default_factory=Counter)
    after: Counter[tuple[int, Wear]] = field(default_factory=Counter)
    """How often each of the party came out with each wear, before any rest."""
    stopped_by: Counter[str | None] = field(default_factory=Counter)
    """The runs that ended here, by the team that beat the party, if any did."""


@dataclass
class RunTally:
    """Its counts add up the same in any order."""

    stages: list[StageTally]
    hp_lost: Counter[int] = field(default_factory=Counter)
    """Runs by the HP that the party lacked at their end."""
    anyone_drops: int = 0
    examples: dict[int, int] = field(default_factory=dict)
    """The lowest seed of a run that got through that many fights, and no more."""

    @classmethod
    def blank(cls, adventure: Adventure) -> RunTally:
        return cls([StageTally() for _stage in adventure.stages])

    def add(self, other: RunTally) -> None:
        for mine, theirs in zip(self.stages, other.stages, strict=True):
            mine.fights.add(theirs.fights)
            mine.before.update(theirs.before)
            mine.after.update(theirs.after)
            mine.stopped_by.update(theirs.stopped_by)
        self.hp_lost.update(other.hp_lost)
        self.anyone_drops += other.anyone_drops
        for passed, seed in other.examples.items():
            self.examples[passed] = min(seed, self.examples.get(passed, seed))


class Runner:
    """It plays each fight on the encounter with a fresh party, and puts the wear into the opening state."""

    def __init__(self, adventure: Adventure, tactics: TacticsChoice) -> None:
        self._adventure, self._party = adventure, range(len(adventure.party))
        self._tables = [
            QuickTable(encounter, tactics_in(adventure, index, tactics))
            for index, encounter in enumerate(adventure.encounters)
        ]
        self._at_first = self._wears(opening_state(adventure.game.state_type, adventure.encounters[0]))
        self._full_hp = sum(full.hp for full in adventure.fulls)
        self._rested = cache(self._after_rest)

    def play(self, tally: RunTally, seeds: Iterable[int]) -> None:
        endings = [dict[Ending, list[int]]() for _table in self._tables]
        for seed in seeds:
            self._run(tally, seed % SEEDS, endings)
        for counts, encounter, ended in zip(tally.stages, self._adventure.encounters, endings, strict=True):
            counts.fights.count(encounter, ended)

    def _run(self, tally: RunTally, run: int, endings: Sequence[dict[Ending, list[int]]]) -> None:
        wears, passed, has_dropped = self._at_first, 0, False
        for index, (table, counts) in enumerate(zip(self._tables, tally.stages, strict=True)):
            if index:
                wears = [self._rested(index - 1, who, wear) for who, wear in enumerate(wears)]
            counts.before.update(enumerate(wears))
            seed = fight_seed(run, index)
            state = table.play(seed, partial(carry_in, wears=wears) if index else None)
            endings[index].setdefault(ending_at(table), []).append(seed)
            wears = self._wears(state)
            counts.after.update(enumerate(wears))
            has_dropped = has_dropped or any(who in self._party for who in state.fallen)
            if not gets_through(state, self._party):
                counts.stopped_by[state.winner if state.winner != state.team_of(0) else None] += 1
                break
            passed += 1
        tally.hp_lost[self._full_hp - sum(wear.hp for wear in wears)] += 1
        tally.anyone_drops += has_dropped
        tally.examples[passed] = min(run, tally.examples.get(passed, run))

    def _wears(self, state: State) -> list[Wear]:
        return [wear_of(state, who, full) for who, full in enumerate(self._adventure.fulls)]

    def _after_rest(self, index: int, who: int, wear: Wear) -> Wear:
        return self._adventure.rests[index].after(wear, self._adventure.fulls[who])
