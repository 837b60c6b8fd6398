"""Exact distributions over whole numbers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from math import gcd
from operator import add

_Shape = tuple[tuple[int, ...], tuple[int, ...]]
"""How far each outcome is above the lowest, and its weight in lowest terms."""


class Distribution:
    """Outcomes with integer weights. Treat it as immutable: results are shared and cached."""

    __slots__ = ("_shape", "total", "weights")

    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights = {outcome: weight for outcome, weight in sorted(weights.items()) if weight}
        self.total = sum(self.weights.values())
        self._shape: _Shape | None = None

    @classmethod
    def tally(cls, weighted: Iterable[tuple[int, int]]) -> Distribution:
        """Merge (outcome, weight) pairs."""
        weights: defaultdict[int, int] = defaultdict(int)
        for outcome, weight in weighted:
            weights[outcome] += weight
        return cls(weights)

    def map(self, change: Callable[[int], int]) -> Distribution:
        return Distribution.tally((change(outcome), weight) for outcome, weight in self.weights.items())

    def combine(self, other: Distribution, join: Callable[[int, int], int]) -> Distribution:
        """The distribution of `join` over two independent results."""
        theirs = other.weights.items()
        return Distribution.tally((join(a, b), m * n) for a, m in self.weights.items() for b, n in theirs)

    def chance(self, outcome: int) -> Fraction:
        return Fraction(self.weights.get(outcome, 0), self.total)

    def at_least(self, least: int) -> Fraction:
        return Fraction(sum(w for outcome, w in self.weights.items() if outcome >= least), self.total)

    def chances(self) -> dict[int, Fraction]:
        return {outcome: Fraction(weight, self.total) for outcome, weight in self.weights.items()}

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(outcome * weight for outcome, weight in self.weights.items()), self.total)

    @property
    def shape(self) -> _Shape:
        if self._shape is None:
            lowest, common = self.lowest, gcd(*self.weights.values())
            self._shape = (
                tuple([outcome - lowest for outcome in self.weights]),
                tuple([weight // common for weight in self.weights.values()]),
            )
        return self._shape

    @property
    def lowest(self) -> int:
        return next(iter(self.weights), 0)

    def shifted(self, by: int) -> Distribution:
        moved = object.__new__(Distribution)
        moved.weights = {outcome + by: weight for outcome, weight in self.weights.items()}
        moved.total, moved._shape = self.total, self.shape
        return moved

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and (self.lowest, self.shape) == (other.lowest, other.shape)

    def __hash__(self) -> int:
        return hash((self.lowest, self.shape))

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{outcome}: {chance}" for outcome, chance in self.chances().items()) + "}"


def signed_sum(rolls: Sequence[tuple[int, Distribution]], plus: int) -> Distribution:
    """Of independent rolls, each added (1) or taken away (-1). Rolls of the same shapes share the work."""
    unshifted = _sum_of_shapes(*[(sign, roll.shape) for sign, roll in rolls])
    return unshifted.shifted(plus + sum([sign * roll.lowest for sign, roll in rolls]))


@lru_cache(maxsize=256)
def _sum_of_shapes(*shapes: tuple[int, _Shape]) -> Distribution:
    rolls = (Distribution(dict(zip(*shape, strict=True))).map(sign.__mul__) for sign, shape in shapes)
    return reduce(lambda total, roll: total.combine(roll, add), rolls, Distribution({0: 1}))
