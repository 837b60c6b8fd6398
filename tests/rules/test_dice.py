from fractions import Fraction

import icepool
import pytest

from threefronts.rules import Fight, InputError, sample
from threefronts.rules.core.dice import Dice


@pytest.mark.parametrize(
    "typed",
    ["2d6+3", "2D6+3", "２ｄ６＋３", " 2 d 6 + 3 ", "d6+1D6+5ー2", "3+2d6", "2D+3", "2d6+4+-1", "2d6--3"],
)
def test_dice_are_read_as_people_type_them(typed):
    assert Dice.parse(typed) == Dice((6, 6), 3)
    assert str(Dice.parse(typed)) == "2d6+3"


@pytest.mark.parametrize(
    "typed",
    ["", "d", "2d6+", "2d6 3", "2d6+--1", "2d6*2", "999999999d6", "1d1000000", "2d0", "9" * 10**6],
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
    totals = [dice.shown((slot + 0.5) / 36) + dice.bonus for slot in range(36)]
    assert totals == sorted(a + b + 1 for a in range(1, 7) for b in range(1, 7))


D66 = 10 * icepool.d6 + icepool.d6
UNUSUAL = {
    "2d6-1d4": 2 @ icepool.d6 - icepool.d4,
    "5-2d4": 5 - 2 @ icepool.d4,
    "0-1d4": -icepool.d4,
    "1d66": D66,
    "2d66+1d6-1d66-2": 2 @ D66 + icepool.d6 - D66 - 2,
}


@pytest.mark.parametrize("typed", UNUSUAL)
def test_dice_taken_away_and_d66_match_icepool(typed):
    dice, theirs = Dice.parse(typed), UNUSUAL[typed]
    assert dice.distribution.chances() == {
        n: Fraction(ways, theirs.denominator()) for n, ways in theirs.items()
    }
    assert (str(dice), dice.lowest, dice.highest) == (typed, theirs.min_outcome(), theirs.max_outcome())


@pytest.mark.parametrize(("typed", "possible", "impossible"), [("2d6-1d4+9", -2, 12), ("1d66", 21, 17)])
def test_a_fight_takes_and_rolls_only_what_the_dice_can_show(typed, possible, impossible):
    duel = sample("occult", "duel").with_combatant(0, weapon_damage=typed, accuracy=99)
    fight = Fight(duel, 1)
    fight.typed, fight.controlled = {"roll"}, {0}
    while fight.question.purpose != "damage":
        fight.next()
    with pytest.raises(InputError):
        fight.answer(impossible)
    fight.answer(possible)
    assert fight.state.hp[1] == duel.combatants[1].hp - (
        possible + Dice.parse(typed).bonus - duel.combatants[1].ward
    )
