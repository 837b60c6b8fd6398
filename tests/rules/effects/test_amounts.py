import pickle
from fractions import Fraction

import pytest

from tests.support.ring import VOCABULARY
from threefronts.rules import InputError
from threefronts.rules.effects.amount import Amount
from threefronts.rules.effects.conditions import Conditions
from threefronts.rules.effects.pairs import Pairs


@pytest.mark.parametrize(
    ("text", "values", "result"),
    [
        (3, [], 3),
        ("+2", [], 2),
        ("-4", [], -4),
        ("2d6+curse", [7, 5], 12),
        ("２Ｄ６＋呪力", [7, 5], 12),
        ("MIN(12, agility-2)", [20], 12),
        ("敏捷ー2", [9], 7),
        ("ダメージ÷2", [7], 3),
        ("damage/2*2", [7], 6),
        ("ceil(damage/2)", [7], 4),
        ("3×magic", [6], 18),
        ("max hp - target.hp", [30, 12], 18),
        ("if + class", [1, 2], 3),
        ("9999*9999", [], 9999),
    ],
)
def test_amounts_as_people_type_them(text, values, result):
    amount = Amount.parse(text)
    assert amount.result(values) == result
    assert Amount.parse(str(amount)) == amount
    assert pickle.loads(pickle.dumps(amount)).result(values) == result


@pytest.mark.parametrize(
    "text",
    [
        "2**9",
        "__import__('os')",
        "hp/hp",
        "hp/0",
        "1.5",
        "[1]",
        "2+",
        "abs(hp)",
        "1+" * 80 + "1",
        "10000",
        "2hp",
    ],
)
def test_what_is_no_amount_is_refused(text):
    with pytest.raises(InputError):
        Amount.parse(text)


def test_dice_that_are_not_just_added_are_bounded():
    assert Amount.parse("max(1d6, 1d6)").chances().mean == Fraction(161, 36)
    assert Amount.parse("15d100+15d100").dice
    with pytest.raises(InputError, match="too many dice"):
        Amount.parse("30d100*30d100")


def test_a_name_says_whose_it_is_in_any_language():
    names = VOCABULARY.amount("target.Power + 相手.HP + power").names
    assert [name[:2] for name in names] == [("target", "power"), ("other", "hp"), ("", "power")]


def test_conditions_are_clauses_of_alternatives():
    conditions = Conditions.parse(
        "attack or defense, not other.undead and min(hp, 3) >= 2", VOCABULARY.canonical
    )
    assert [len(clause) for clause in conditions.clauses] == [2, 1, 1]
    assert conditions.clauses[1][0].is_negated
    assert conditions.clauses[2][0].about.sign == "≥"


@pytest.mark.parametrize("text", ["1d6 > 3", "1 < hp < 3", "attack,,defense"])
def test_what_is_no_condition_is_refused(text):
    with pytest.raises(InputError, match="not a condition"):
        Conditions.parse(text, VOCABULARY.canonical)


@pytest.mark.parametrize(
    "typed", ["command seals 3, honor -2", "command seals=3; honor: -2", {"command seals": 3, "honor": -2}]
)
def test_pairs(typed):
    pairs = Pairs.parse(typed, int)
    assert pairs.items == (("command seals", 3), ("honor", -2))
    assert Pairs.parse(str(pairs), int) == pairs
