"""Criticals: dice that show a character's own number are kept, and rolled again."""

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.memory import remembered

CHECK_DICE = {"2d8": Dice((8, 8)), "2d10": Dice((10, 10))}
MOST_FOLLOWED = 6
"""Play has no limit. Exact odds follow this many in a row, and take the next roll as it falls.

One more comes in at most 1 check in 8⁷, so the odds of an opposed check are off by under one in a million.
"""


def is_critical(dice: Dice, rolled: int, critical: int | None) -> bool:
    return rolled == critical and dice in CHECK_DICE.values()


@remembered
def with_criticals(dice: Dice, critical: int | None, most: int = MOST_FOLLOWED) -> Distribution:
    """The total of a check's dice."""
    once = dice.distribution
    if not most or critical not in once.weights or not is_critical(dice, critical, critical):
        return once
    rest = with_criticals(dice, critical, most - 1)
    ended = [(total, ways * rest.total) for total, ways in once.weights.items() if total != critical]
    going_on = [(critical + total, ways * once.weights[critical]) for total, ways in rest.weights.items()]
    return Distribution.tally(ended + going_on)
