"""An encounter played many times, on the engine that the fight table uses."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partial
from random import Random
from time import perf_counter
from typing import Generic, TypeVar

from threefronts.rules.core.arguments import number, whole
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import located
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.quick_table import QuickTable, TacticsChoice, check_teams
from threefronts.rules.core.registry import game_of
from threefronts.rules.prep.results import Results
from threefronts.rules.prep.tally import Tally

DEFAULT_FIGHTS = 10_000
MAX_FIGHTS = 1_000_000
MAX_CORES = 1024
_WORTH_A_WORKER = 0.4
"""Seconds of fighting that repay the start of another process."""
_A_BATCH = 2000

Found = TypeVar("Found")


class Slices(ABC, Generic[Found]):
    """Seeds that can be played a slice at a time. However it is sliced, one seed gives one result.

    `skip` leaves out that many of the seed's fights, for a run that shares none with an earlier one.
    """

    results: Found
    """Of the fights played so far."""

    def __init__(self, fights: int, seed: int | None, skip: int) -> None:
        with located("fights"):
            self.fights = Whole(1, MAX_FIGHTS).read(fights)
        self.seed = Random().randrange(10**6) if seed is None else whole("seed", seed)
        self._first = Random(str(self.seed)).getrandbits(32) + whole("skip", skip)

    @property
    @abstractmethod
    def played(self) -> int: ...

    @abstractmethod
    def _play(self, seeds: Iterator[int]) -> None: ...

    @abstractmethod
    def _share_out(self, seeds: range, cores: int) -> None: ...

    @property
    def done(self) -> bool:
        return self.played >= self.fights

    def advance(self, seconds: float = 0.03) -> None:
        """Play for about that long in this process: at least one fight, if any is left."""
        self._play(self._seeds(perf_counter() + number("seconds", seconds)))

    def finish(self, cores: int | None = None) -> Found:
        """Play the rest. Unless `cores` says how many, it takes all that are worth starting."""
        from threefronts.rules.prep import workers

        if cores is None:
            start, before = perf_counter(), self.played
            self.advance()
            seconds_left = (
                (perf_counter() - start) * (self.fights - self.played) / max(self.played - before, 1)
            )
            cores = min(workers.usable_cores(), int(seconds_left / _WORTH_A_WORKER))
        else:
            with located("cores"):
                cores = Whole(1, MAX_CORES).read(cores)
        if cores > 1:
            self._share_out(self._unplayed(), cores)
        while not self.done:
            self.advance()
        return self.results

    def _unplayed(self) -> range:
        return range(self._first + self.played, self._first + self.fights)

    def _seeds(self, deadline: float) -> Iterator[int]:
        for seed in self._unplayed():
            yield seed
            if perf_counter() >= deadline:
                return


class Simulation(Slices[Results]):
    def __init__(
        self,
        encounter: AnyEncounter,
        fights: int = DEFAULT_FIGHTS,
        seed: int | None = None,
        tactics: TacticsChoice = None,
        *,
        skip: int = 0,
    ) -> None:
        super().__init__(fights, seed, skip)
        game_of(encounter).check_whole(encounter)
        check_teams(encounter, tactics)
        self.results = Results(encounter, self.seed, tactics, Tally())
        self._table = QuickTable(encounter, tactics)

    @property
    def played(self) -> int:
        return self.results.fights

    def _play(self, seeds: Iterator[int]) -> None:
        self.results.tally.play(self.results.encounter, self._table, seeds)

    def _share_out(self, seeds: range, cores: int) -> None:
        from threefronts.rules.prep.workers import shared_out

        for tally in shared_out(
            partial(_tally, self.results.encounter, self.results.tactics_by_team), seeds, cores
        ):
            self.results.tally.add(tally)


def _tally(encounter: AnyEncounter, tactics: TacticsChoice, seeds: range) -> Tally:
    tally, table = Tally(), QuickTable(encounter, tactics)
    for batch in batches(seeds):
        tally.play(encounter, table, batch)
    return tally


def batches(seeds: range) -> Iterator[range]:
    """So that memory does not grow with their number."""
    return (seeds[start : start + _A_BATCH] for start in range(0, len(seeds), _A_BATCH))


def simulate(
    encounter: AnyEncounter,
    fights: int = DEFAULT_FIGHTS,
    seed: int | None = None,
    tactics: TacticsChoice = None,
    *,
    cores: int | None = None,
) -> Results:
    """Play an encounter many times. One seed gives one result, on any number of cores."""
    return Simulation(encounter, fights, seed, tactics).finish(cores)
