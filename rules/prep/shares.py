"""Shares of many fights: their confidence intervals, and how they are written."""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

_Z = 1.959964  # For 95% intervals.


class Estimate(NamedTuple):
    """A share from 0 to 1, with its 95% confidence interval."""

    value: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%}–{self.high:.1%})"


def wilson(count: int, fights: int) -> Estimate:
    if not fights:
        return Estimate(0.0, 0.0, 1.0)
    share, middle = count / fights, (count + _Z**2 / 2) / (fights + _Z**2)
    spread = _Z * sqrt(count * (1 - share) + _Z**2 / 4) / (fights + _Z**2)
    return Estimate(share, max(0.0, min(share, middle - spread)), min(1.0, max(share, middle + spread)))


def mean_share(counts: dict[int, int], whole: int) -> Estimate:
    fights = sum(counts.values())
    mean = sum(value * count for value, count in counts.items()) / max(fights, 1) / whole
    if fights < 2:
        return Estimate(mean, 0.0, 1.0)
    variance = sum((value / whole - mean) ** 2 * count for value, count in counts.items()) / (fights - 1)
    spread = _Z * sqrt(variance / fights)
    return Estimate(mean, max(0.0, mean - spread), min(1.0, mean + spread))


def mean_difference(total: float, squares: float, pairs: int) -> Estimate:
    """Between paired shares, from the sum of their differences and of the squares of those.

    As Wilson's does, the interval allows for a rare difference that has not shown yet.
    """
    if not pairs:
        return Estimate(0.0, -1.0, 1.0)
    mean = total / pairs
    spread = _Z * sqrt(max(squares - total * mean, 0) + _Z**2) / pairs
    return Estimate(mean, max(-1.0, mean - spread), min(1.0, mean + spread))


def percent(chance: Fraction | float, digits: int = 0) -> str:
    """A chance that never rounds to certain or impossible unless it is."""
    least = 10.0**-digits
    value = float(chance) * 100
    if chance > 0 and value < least:
        return f"<{least:.{digits}f}%"
    if chance < 1 and value > 100 - least:
        return f">{100 - least:.{digits}f}%"
    return f"{value:.{digits}f}%"
