"""Dice, as people type them."""

from __future__ import annotations

import re
import unicodedata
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
_MAX_LENGTH = 60
_TERM = r"(?:\d*\s*d\s*\d+|\d+)"
_SUM = re.compile(rf"(?:\+?\s*{_TERM}|-\s*\d+)(?:\s*\+\s*{_TERM}|\s*-\s*\d+)*", re.ASCII)
# A Japanese keyboard gives the long-vowel mark for the minus key.
_MINUS_SIGNS = str.maketrans("−–‐ー", "----")


@dataclass(frozen=True)
class Dice:
    """A sum of dice and a bonus. `sides` has an entry a die: 2d6+3 is Dice((6, 6), 3)."""

    sides: tuple[int, ...]
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> Dice:
        """Read `2d6+3`, `2D6 + 3`, `２ｄ６＋３`, `1d6+1d4` or a plain number."""
        typed = unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).lower().strip()
        if len(typed) > _MAX_LENGTH or not _SUM.fullmatch(typed):
            raise InputError(_("“{text}” is not dice. Write them like 2d6+3.", text=text[:_MAX_LENGTH]))
        sides: list[int] = []
        bonus = 0
        for term in re.findall(r"-?[\dd]+", "".join(typed.split())):
            count, is_dice, faces = term.partition("d")
            if is_dice:
                sides += [int(faces)] * min(int(count or 1), MAX_DICE + 1)
            else:
                bonus += int(term)
        if len(sides) > MAX_DICE or abs(bonus) > MAX_BONUS or not all(2 <= s <= MAX_SIDES for s in sides):
            message = _.later(
                "“{text}” is past the limits: {dice} dice, 2 to {sides} sides, and a bonus of up to {bonus}."
            )
            raise InputError(message(text=text, dice=MAX_DICE, sides=MAX_SIDES, bonus=MAX_BONUS))
        return cls(tuple(sides), bonus)

    @cached_property
    def distribution(self) -> Distribution:
        """Of the total, bonus included."""
        return _faces(self.sides).map(self.bonus.__add__)

    @cached_property
    def lowest(self) -> int:
        return len(self.sides) + self.bonus

    @cached_property
    def thresholds(self) -> tuple[float, ...]:
        """Running chances from `lowest` up, so that one random number rolls all the dice."""
        faces = _faces(self.sides)
        return tuple(weight / faces.total for weight in accumulate(faces.weights.values()))

    def __add__(self, other: Dice) -> Dice:
        return Dice(self.sides + other.sides, self.bonus + other.bonus)

    def __str__(self) -> str:
        dice = "+".join(f"{self.sides.count(sides)}d{sides}" for sides in dict.fromkeys(self.sides))
        return f"{dice}{self.bonus:+}" if dice and self.bonus else dice or str(self.bonus)

    __repr__ = __str__


@lru_cache(maxsize=256)
def _faces(dice: tuple[int, ...]) -> Distribution:
    ways = [1]
    for sides in dice:
        # Adding a die sums a sliding window of the ways so far.
        sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    return Distribution(dict(enumerate(ways, len(dice))))
