"""Exact distributions over whole numbers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction


class Distribution:
    """Outcomes with integer weights. Treat it as immutable: results are shared and cached."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights = {outcome: weight for outcome, weight in sorted(weights.items()) if weight}
        self.total = sum(self.weights.values())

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

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self.chances() == other.chances()

    def __hash__(self) -> int:
        return hash(tuple(self.chances().items()))

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{outcome}: {chance}" for outcome, chance in self.chances().items()) + "}"
