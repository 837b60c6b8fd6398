"""Changing the enemies until an encounter meets a target."""

from __future__ import annotations

from collections.abc import Collection, Generator
from dataclasses import dataclass
from math import exp, inf
from random import Random
from time import perf_counter
from typing import Any

from threefronts.rules.core.arguments import listed, number, one_of
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.players import assumption, players_group
from threefronts.rules.core.quick_table import TacticsChoice
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog, Phrase
from threefronts.rules.prep.ladders import MOST_ADDED, Ladder, MakeLadder, describe_changes, ladders_for
from threefronts.rules.prep.results import Results
from threefronts.rules.prep.shares import Estimate, percent
from threefronts.rules.prep.simulation import MAX_FIGHTS, Simulation

_ = Catalog(__name__)

GOALS = ("win_rate", "hp_lost")
CHANGES = ("hp", "attack", "numbers")
TOLERANCE = 0.03
"""How far from the target the confirming run may land."""
_AIM = TOLERANCE / 2
_FIRST_LOOK = 25
_LOOK_FOR_STALEMATE = 100
_ATTEMPTS = 3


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


class Balancing:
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
        _check_request(encounter, goal, target, change)
        with located("fights"):
            fights = Whole(1, MAX_FIGHTS).read(fights)
        encounter = encounter if players is None else encounter.with_players(players)
        self.seed = Random().randrange(10**6) if seed is None else seed
        self.outcome: Balanced | None = None
        self.tried = 0
        """How many versions of the encounter have been tried so far."""
        self.confirming = False
        self._original, self._goal, self._target, self._change = encounter, goal, target, change
        self._players, self._tactics, self._fights = players_group(encounter), tactics, fights
        self._skip = self._played = 0
        self._misses: dict[AnyEncounter, float] = {}
        self._undecided: float | None = None
        """The share of the original's fights that nobody wins."""
        self._search = self._balance()
        self.simulation: Simulation = next(self._search)
        """The run under way."""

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

    def finish(self) -> Balanced:
        while self.outcome is None:
            self.simulation.finish()
            self._move_on()
        return self.outcome

    def _move_on(self) -> None:
        finished, self.simulation = self.simulation, next(self._search, self.simulation)
        if self.simulation is not finished:
            self._played += finished.played

    def _balance(self) -> Generator[Simulation, None, None]:
        encounter = self._original
        for attempt in range(1, _ATTEMPTS + 1):
            self.confirming, self._misses = False, {}
            yield from self._climb_each(encounter, ladders_for(self._change))
            # Changes that each do nothing alone may do enough together.
            if self._least_miss > TOLERANCE:
                yield from self._climb_each(self._original, ladders_for(self._change, jointly=True))
            encounter = self._nearest()
            self.confirming = True
            confirmation = self._simulation(encounter, self._fights, skip=self._skip + self._fights)
            yield confirmation
            self._skip += 2 * self._fights
            outcome = self._outcome(confirmation.results)
            # Another attempt helps only where the search and the confirmation disagree by chance.
            if outcome.reached or self._least_miss > TOLERANCE or attempt == _ATTEMPTS:
                self.outcome = outcome
                return

    @property
    def _least_miss(self) -> float:
        return min(map(abs, self._misses.values()))

    def _nearest(self) -> AnyEncounter:
        """Where all miss, the first tried is the least changed, and stays unless one is clearly nearer."""
        near = self._least_miss + (TOLERANCE if self._least_miss > TOLERANCE else 0)
        return next(version for version, miss in self._misses.items() if abs(miss) <= near)

    def _climb_each(
        self, encounter: AnyEncounter, ladders: list[MakeLadder]
    ) -> Generator[Simulation, None, None]:
        for make_ladder in ladders:
            if abs((yield from self._miss(encounter))) > _AIM:
                encounter = yield from self._climb(make_ladder(encounter, self._players))

    def _climb(self, ladder: Ladder) -> Generator[Simulation, None, AnyEncounter]:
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

    def _miss(self, encounter: AnyEncounter) -> Generator[Simulation, None, float]:
        """How much easier than the target a version is. Clear misses get few fights.

        One that holds the players off by stalemates more than by defeats is no balance: it is too hard.
        """
        if encounter not in self._misses:
            self.tried += 1
            trial = self._simulation(encounter, min(_FIRST_LOOK, self._fights), skip=self._skip)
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
                self._undecided = trial.results.undecided / trial.fights
            miss = (value - self._target) * (1 if self._goal == "win_rate" else -1)
            self._misses[encounter] = -inf if drags_on else miss
        return self._misses[encounter]

    def _drags_on(self, results: Results) -> bool:
        if self._undecided is None or game_of(self._original).on_the_clock(self._original):
            return False
        outlook = results.outlook(self._players)
        defeats = 1 - outlook.win_rate.value - outlook.undecided.value
        return outlook.undecided.value > max(self._undecided + TOLERANCE, defeats)

    def _simulation(self, encounter: AnyEncounter, fights: int, skip: int) -> Simulation:
        return Simulation(encounter, fights, self.seed, self._tactics, skip=skip)

    def _measure(self, results: Results) -> Estimate:
        outlook = results.outlook(self._players)
        return outlook.win_rate if self._goal == "win_rate" else outlook.hp_lost

    def _outcome(self, results: Results) -> Balanced:
        measured = self._measure(results)
        reached = abs(measured.value - self._target) <= TOLERANCE
        if not reached:
            verdict = self._why_missed()
        elif self._goal == "win_rate":
            verdict = _.later("The players win {value} of {fights} fresh fights. The target was {target}.")
        else:
            verdict = _.later(
                "The players lose {value} of their HP in {fights} fresh fights. The target was {target}."
            )
        sentence = verdict(
            value=percent(measured.value, 1),
            target=percent(self._target),
            fights=f"{results.fights:,}",
            most=MOST_ADDED,
        )
        sentence = f"{assumption(self._original)} {sentence}".lstrip()
        changes = describe_changes(self._original, results.encounter)
        return Balanced(results.encounter, reached, measured, results, changes, sentence)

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


def changes_for(game: Game) -> list[str]:
    """Those of `CHANGES` that the game knows how to make."""
    is_known = {"hp": True, "attack": game.strengthened, "numbers": game.places}
    return [change for change in CHANGES if is_known[change]]


def _check_request(encounter: AnyEncounter, goal: str, target: float, change: Collection[str]) -> None:
    game = game_of(encounter)
    one_of(goal, GOALS)
    for word in change:
        if one_of(word, CHANGES) not in changes_for(game):
            message = _.later("{game} cannot be balanced by “{word}”. Choose from: {choices}.")
            raise InputError(message(game=game.name, word=word, choices=", ".join(changes_for(game))))
    if not change:
        raise InputError(_("Choose at least one thing that may change."))
    if not 0 <= target <= 1:
        raise InputError(_("The target should be from 0% to 100%."))
    if goal == "win_rate" and game.on_the_clock(encounter):
        raise InputError(_("The turn limit ends most of these fights. Aim at HP lost, or lift the limit."))


def balance(
    encounter: AnyEncounter, goal: str, target: float, change: Collection[str] = ("hp",), **options: Any
) -> Balanced:
    """An encounter that meets a target, as in `balance(encounter, "win_rate", 0.8, ["hp", "attack"])`.

    The options are those of `Balancing`: `players`, `seed`, `tactics` and `fights`.
    """
    return Balancing(encounter, goal, target, change, **options).finish()
