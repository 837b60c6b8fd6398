"""Dice, as people type them."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

MAX_DICE = 30
MAX_SIDES = 100
MAX_BONUS = 999
D66 = 66
"""Two d6 read as tens and ones, as BCDice has it."""
_MAX_LENGTH = 200
_TERM = r"(?:\d*\s*d\s*\d+|\d+\s*d|\d+)"
_SUM = re.compile(rf"(?:[+-]\s*)?{_TERM}(?:\s*(?:[+-]\s*){{1,2}}{_TERM})*", re.ASCII)
_USUAL_SIDES = 6
# A Japanese keyboard gives the long-vowel mark for the minus key.
MINUS_SIGNS = str.maketrans("−–‐ー", "----")


@dataclass(frozen=True)
class Dice:
    """A sum of dice and a bonus. `sides` has an entry a die: 2d6-1d4+3 is Dice((6, 6, -4), 3)."""

    sides: tuple[int, ...]
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> Dice:
        """Read `2d6+3`, `2D + 3`, `２ｄ６＋３`, `2d6+-1`, `2d6-1d4` or a plain number."""
        typed = unicodedata.normalize("NFKC", text).translate(MINUS_SIGNS).lower().strip()
        if len(typed) > _MAX_LENGTH or not _SUM.fullmatch(typed):
            raise InputError(_("“{text}” is not dice. Write them like 2d6+3.", text=text[:60]))
        sides: list[int] = []
        bonus = 0
        for signs, term in re.findall(r"([+-]*)([\dd]+)", "".join(typed.split())):
            sign, (count, is_dice, faces) = (-1) ** signs.count("-"), term.partition("d")
            if is_dice:
                sides += [sign * int(faces or _USUAL_SIDES)] * min(int(count or 1), MAX_DICE + 1)
            else:
                bonus += sign * int(term)
        are_dice = all(2 <= abs(die) <= MAX_SIDES for die in sides)
        if len(sides) > MAX_DICE or abs(bonus) > MAX_BONUS or not are_dice:
            message = _.later(
                "“{text}” is past the limits: {dice} dice, 2 to {sides} sides, and a bonus of up to {bonus}."
            )
            raise InputError(message(text=text, dice=MAX_DICE, sides=MAX_SIDES, bonus=MAX_BONUS))
        return cls(tuple(sorted(sides, key=lambda die: (die < 0, sides.index(die)))), bonus)

    @cached_property
    def distribution(self) -> Distribution:
        """Of the total, bonus included."""
        return _faces(self.sides).shifted(self.bonus)

    @cached_property
    def faces(self) -> tuple[int, ...]:
        """All that the dice can show before the bonus, from the lowest up."""
        return tuple(_faces(self.sides).weights)

    @cached_property
    def lowest(self) -> int:
        return self.faces[0] + self.bonus

    @cached_property
    def highest(self) -> int:
        return self.faces[-1] + self.bonus

    @cached_property
    def _thresholds(self) -> tuple[float, ...]:
        faces = _faces(self.sides)
        return tuple(weight / faces.total for weight in accumulate(faces.weights.values()))

    def shown(self, random: float) -> int:
        """What all the dice show before the bonus, for one random number from 0 to 1."""
        return self.faces[bisect(self._thresholds, random)]

    def __add__(self, other: Dice) -> Dice:
        return Dice(self.sides + other.sides, self.bonus + other.bonus)

    def __str__(self) -> str:
        counts = {die: self.sides.count(die) for die in self.sides}
        added = "+".join(f"{count}d{die}" for die, count in counts.items() if die > 0)
        taken = "".join(f"-{count}d{-die}" for die, count in counts.items() if die < 0)
        if not added:
            return f"{self.bonus}{taken}"
        return f"{added}{taken}{self.bonus:+}" if self.bonus else added + taken

    __repr__ = __str__


@lru_cache(maxsize=256)
def _faces(dice: tuple[int, ...]) -> Distribution:
    ways, lowest = [1], 0
    for die in dice:
        if abs(die) == D66:
            ways = _with_die(ways, 6)
            spaced = ([0] * (10 * tens) + ways + [0] * (50 - 10 * tens) for tens in range(6))
            ways = list(map(sum, zip(*spaced, strict=True)))
        else:
            ways = _with_die(ways, abs(die))
        # Every die is symmetrical, so taking one away differs from adding it only in where the totals start.
        lowest += die if die < 0 else 11 if die == D66 else 1
    return Distribution(dict(enumerate(ways, lowest)))


def _with_die(ways: list[int], sides: int) -> list[int]:
    """Adding a die sums a sliding window of the ways so far."""
    sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
    return [high - low for low, high in zip(sums, sums[sides:], strict=False)]
