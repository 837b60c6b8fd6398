from bisect import bisect
from fractions import Fraction

import icepool
import pytest

from threefronts.rules import InputError
from threefronts.rules.core.dice import Dice


@pytest.mark.parametrize("typed", ["2d6+3", "2D6+3", "２ｄ６＋３", " 2 d 6 + 3 ", "d6+1D6+5ー2", "3+2d6"])
def test_dice_are_read_as_people_type_them(typed):
    assert Dice.parse(typed) == Dice((6, 6), 3)
    assert str(Dice.parse(typed)) == "2d6+3"


@pytest.mark.parametrize(
    "typed",
    ["", "d", "2d", "2d6+", "2d6 3", "2d6-1d4", "2d6*2", "999999999d6", "1d1000000", "2d0", "9" * 10**6],
    ids=lambda typed: typed[:12],
)
def test_unreadable_or_absurd_dice_are_refused(typed):
    with pytest.raises(InputError, match=r"not dice|past the limits"):
        Dice.parse(typed)


def test_distribution_matches_icepool():
    theirs = 3 @ icepool.d6 + icepool.d10 - 2
    expected = {outcome: Fraction(ways, theirs.denominator()) for outcome, ways in theirs.items()}
    assert Dice.parse("3d6+1d10-2").distribution.chances() == expected


def test_one_random_number_rolls_each_total_as_often_as_it_should():
    dice = Dice.parse("2d6+1")
    totals = [dice.lowest + bisect(dice.thresholds, (slot + 0.5) / 36) for slot in range(36)]
    assert totals == sorted(a + b + 1 for a in range(1, 7) for b in range(1, 7))
