"""The search behind balancing: it climbs ladders of versions, and confirms the best on fresh fights."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Generator
from math import exp, inf
from random import Random
from time import perf_counter
from typing import Generic, TypeVar

from threefronts.rules.core.arguments import number
from threefronts.rules.core.errors import located
from threefronts.rules.core.kinds import Whole
from threefronts.rules.language import Catalog, Phrase
from threefronts.rules.prep.ladders import MOST_ADDED, Ladder, Version
from threefronts.rules.prep.shares import Estimate, percent
from threefronts.rules.prep.simulation import MAX_FIGHTS, Found, Slices

_ = Catalog(__name__)

TOLERANCE = 0.03
"""How far from the target the confirming run may land."""
_AIM = TOLERANCE / 2
_FIRST_LOOK = 25
_LOOK_FOR_STALEMATE = 100
_ATTEMPTS = 3

Outcome = TypeVar("Outcome")


class Search(ABC, Generic[Version, Found, Outcome]):
    """It can be advanced a slice at a time. `outcome` is set once it is `done`."""

    def __init__(
        self,
        original: Version,
        goal: str,
        target: float,
        change: Collection[str],
        seed: int | None,
        fights: int,
    ) -> None:
        with located("fights"):
            self._fights = Whole(1, MAX_FIGHTS).read(fights)
        self.seed = Random().randrange(10**6) if seed is None else seed
        self.outcome: Outcome | None = None
        self.tried = 0
        """How many versions have been tried so far."""
        self.confirming = False
        self._original, self._goal, self._target, self._change = original, goal, target, change
        self._skip = self._played = 0
        self._misses: dict[Version, float] = {}
        self._undecided: float | None = None
        """The share of the original's fights that nobody wins."""
        self._search = self._balance()
        self.simulation: Slices[Found] = next(self._search)
        """The run under way."""

    @abstractmethod
    def _ladders(self, *, jointly: bool) -> list[Callable[[Version], Ladder[Version]]]: ...

    @abstractmethod
    def _simulation(self, version: Version, fights: int, skip: int) -> Slices[Found]: ...

    @abstractmethod
    def _measure(self, results: Found) -> Estimate: ...

    @abstractmethod
    def _endings(self, results: Found) -> tuple[float, float]:
        """The shares of the players' defeats, and of stalemates."""

    @abstractmethod
    def _outcome(self, results: Found) -> Outcome: ...

    @property
    def done(self) -> bool:
        return self.outcome is not None

    @property
    def progress(self) -> float:
        """A guess from 0 to 1 that never goes back: the search cannot know its own length."""
        if self.done:
            return 1.0
        played = self._played + self.simulation.played
        return 1 - exp(-played / (2 * self._fights))

    def advance(self, seconds: float = 0.03) -> None:
        deadline = perf_counter() + number("seconds", seconds)
        while not self.done:
            self.simulation.advance(deadline - perf_counter())
            if self.simulation.done:
                self._move_on()
            if perf_counter() >= deadline:
                return

    def finish(self) -> Outcome:
        while self.outcome is None:
            self.simulation.finish()
            self._move_on()
        return self.outcome

    def _move_on(self) -> None:
        finished, self.simulation = self.simulation, next(self._search, self.simulation)
        if self.simulation is not finished:
            self._played += finished.played

    def _balance(self) -> Generator[Slices[Found], None, None]:
        version = self._original
        for attempt in range(1, _ATTEMPTS + 1):
            self.confirming, self._misses = False, {}
            yield from self._climb_each(version, self._ladders(jointly=False))
            # Changes that each do nothing alone may do enough together.
            if self._least_miss > TOLERANCE:
                yield from self._climb_each(self._original, self._ladders(jointly=True))
            version = self._nearest()
            self.confirming = True
            confirmation = self._simulation(version, self._fights, skip=self._skip + self._fights)
            yield confirmation
            self._skip += 2 * self._fights
            is_reached = self._is_reached(confirmation.results)
            # Another attempt helps only where the search and the confirmation disagree by chance.
            if is_reached or self._least_miss > TOLERANCE or attempt == _ATTEMPTS:
                self.outcome = self._outcome(confirmation.results)
                return

    @property
    def _least_miss(self) -> float:
        return min(map(abs, self._misses.values()))

    def _nearest(self) -> Version:
        """Where all miss, the first tried is the least changed, and stays unless one is clearly nearer."""
        near = self._least_miss + (TOLERANCE if self._least_miss > TOLERANCE else 0)
        return next(version for version, miss in self._misses.items() if abs(miss) <= near)

    def _climb_each(
        self, version: Version, ladders: list[Callable[[Version], Ladder[Version]]]
    ) -> Generator[Slices[Found], None, None]:
        for make_ladder in ladders:
            if abs((yield from self._miss(version))) > _AIM:
                version = yield from self._climb(make_ladder(version))

    def _climb(self, ladder: Ladder[Version]) -> Generator[Slices[Found], None, Version]:
        """Stride out until the target is passed, then halve the gap.

        It stops short rather than past, so that finer ladders go on the same way and undo nothing.
        """
        misses = {0: (yield from self._miss(ladder.rung(0)))}
        way, end = (1, ladder.hardest) if misses[0] > 0 else (-1, ladder.easiest)
        short, past, stride = 0, None, ladder.stride
        while short != end if past is None else abs(past - short) > 1:
            level = way * min(abs(short) + stride, abs(end)) if past is None else (short + past) // 2
            misses[level] = yield from self._miss(ladder.rung(level))
            if abs(misses[level]) <= _AIM:
                break
            if misses[level] * way > 0:
                short, stride = level, stride * 2
            else:
                past = level
        not_past = (level for level, miss in misses.items() if miss * way >= -_AIM)
        return ladder.rung(min(not_past, key=lambda level: abs(misses[level])))

    def _miss(self, version: Version) -> Generator[Slices[Found], None, float]:
        """How much easier than the target a version is. Clear misses get few fights.

        One that holds the players off by stalemates more than by defeats is no balance: it is too hard.
        """
        if version not in self._misses:
            self.tried += 1
            trial = self._simulation(version, min(_FIRST_LOOK, self._fights), skip=self._skip)
            while True:
                yield trial
                value, low, high = self._measure(trial.results)
                is_near = 1.5 * (low - value) <= self._target - value <= 1.5 * (high - value)
                is_clear = not is_near or high - low < _AIM
                if drags_on := self._drags_on(trial.results):
                    is_clear = trial.fights >= _LOOK_FOR_STALEMATE
                if is_clear or trial.fights == self._fights:
                    break
                trial.fights = min(2 * trial.fights, self._fights)
            if self._undecided is None:
                self._undecided = self._endings(trial.results)[1]
            miss = (value - self._target) * (1 if self._goal == "win_rate" else -1)
            self._misses[version] = -inf if drags_on else miss
        return self._misses[version]

    def _drags_on(self, results: Found) -> bool:
        defeats, undecided = self._endings(results)
        return self._undecided is not None and undecided > max(self._undecided + TOLERANCE, defeats)

    def _is_reached(self, results: Found) -> bool:
        return abs(self._measure(results).value - self._target) <= TOLERANCE

    def _verdict(self, results: Found, if_reached: Phrase) -> str:
        verdict = if_reached if self._is_reached(results) else self._why_missed()
        value, target = percent(self._measure(results).value, 1), percent(self._target)
        return verdict(value=value, target=target, fights=f"{self._fights:,}", most=MOST_ADDED)

    def _why_missed(self) -> Phrase:
        """Only a target that lies beyond every version, the most extreme included, is out of reach."""
        misses = [miss for miss in self._misses.values() if miss > -inf] or [-inf]
        if min(misses) <= TOLERANCE and max(misses) >= -TOLERANCE:
            return _.later("These changes are too coarse to land on {target}. The nearest found is {value}.")
        if "numbers" in self._change and min(misses) > 0:
            return _.later(
                "{target} cannot be reached with these changes, which add at most {most} enemies. "
                "The nearest found is {value}."
            )
        return _.later("{target} cannot be reached with these changes. The nearest found is {value}.")
