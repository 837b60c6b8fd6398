"""An encounter played many times, on the engine that the fight table uses."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from time import perf_counter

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


class Simulation:
    """A simulation that can be played a slice at a time. However it is sliced, one seed gives one result.

    `skip` leaves out that many of the seed's fights, for a run that shares none with an earlier one.
    """

    def __init__(
        self,
        encounter: AnyEncounter,
        fights: int = DEFAULT_FIGHTS,
        seed: int | None = None,
        tactics: TacticsChoice = None,
        *,
        skip: int = 0,
    ) -> None:
        with located("fights"):
            self.fights = Whole(1, MAX_FIGHTS).read(fights)
        game_of(encounter).check_whole(encounter)
        check_teams(encounter, tactics)
        self.seed = Random().randrange(10**6) if seed is None else whole("seed", seed)
        self.results = Results(encounter, self.seed, tactics, Tally())
        """Of the fights played so far."""
        self._table = QuickTable(encounter, tactics)
        self._first = Random(str(self.seed)).getrandbits(32) + whole("skip", skip)

    @property
    def played(self) -> int:
        return self.results.fights

    @property
    def done(self) -> bool:
        return self.played >= self.fights

    def advance(self, seconds: float = 0.03) -> None:
        """Play for about that long in this process: at least one fight, if any is left."""
        deadline = perf_counter() + number("seconds", seconds)
        self.results.tally.play(self.results.encounter, self._table, self._seeds(deadline))

    def finish(self, cores: int | None = None) -> Results:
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
            workers.play_in_parallel(self.results, self._unplayed(), cores)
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
