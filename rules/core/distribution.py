"""Exact distributions over whole numbers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import repeat
from math import gcd
from operator import floordiv, sub

_Shape = tuple[tuple[int, ...], tuple[int, ...]]
"""How far each outcome is above the lowest, and its weight in lowest terms."""


class Distribution:
    """Outcomes with integer weights. Treat it as immutable: results are shared and cached."""

    __slots__ = ("_hash", "_shape", "lowest", "total", "weights")

    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights = {outcome: weights[outcome] for outcome in sorted(weights) if weights[outcome]}
        self.total, self.lowest = sum(self.weights.values()), next(iter(self.weights), 0)
        self._hash: int | None = None
        self._shape: _Shape | None = None

    @classmethod
    def tally(cls, weighted: Iterable[tuple[int, int]]) -> Distribution:
        """Merge (outcome, weight) pairs."""
        weights: dict[int, int] = {}
        for outcome, weight in weighted:
            weights[outcome] = weights[outcome] + weight if outcome in weights else weight
        return cls(weights)

    def map(self, change: Callable[[int], int]) -> Distribution:
        return Distribution.tally(zip(map(change, self.weights), self.weights.values(), strict=True))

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
            outcomes, weights = self.weights, self.weights.values()
            self._shape = (
                tuple(map(sub, outcomes, repeat(self.lowest))),
                tuple(map(floordiv, weights, repeat(gcd(*weights)))),
            )
        return self._shape

    def shifted(self, by: int) -> Distribution:
        moved = object.__new__(Distribution)
        moved.weights = {outcome + by: weight for outcome, weight in self.weights.items()}
        moved.lowest, moved.total, moved._shape, moved._hash = self.lowest + by, self.total, self.shape, None
        return moved

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self.lowest == other.lowest and self.shape == other.shape

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.lowest, self.shape))
        return self._hash

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{outcome}: {chance}" for outcome, chance in self.chances().items()) + "}"


def signed_sum(rolls: Sequence[tuple[int, Distribution]], plus: int) -> Distribution:
    """Of independent rolls, each added (1) or taken away (-1). Rolls of the same shapes share the work."""
    shapes = []
    for sign, roll in rolls:
        plus += sign * roll.lowest
        shapes.append((sign, roll.shape))
    return _sum_of_shapes(plus, *shapes)


@lru_cache(maxsize=1024)
def _sum_of_shapes(plus: int, *shapes: tuple[int, _Shape]) -> Distribution:
    if plus:
        return _sum_of_shapes(0, *shapes).shifted(plus)
    ways = {0: 1}
    for sign, shape in shapes:
        so_far, ways = ways.items(), defaultdict(int)
        for step, weight in zip(*shape, strict=True):
            step *= sign
            for total, count in so_far:
                ways[total + step] += count * weight
    return Distribution(ways)
