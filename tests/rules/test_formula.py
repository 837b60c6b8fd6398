import re
from itertools import product

import pytest
import sympy
from markupsafe import Markup

from threefronts.rules import InputError
from threefronts.rules.core.dice import Dice
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.expression import Expression
from threefronts.rules.core.formula import altered, at_least, formula, round_up
from threefronts.rules.core.memory import remembered

LABELS = {name: name for name in ("roll", "ward", "card")}
D6, TWO_D4 = Dice((6,)).distribution, Dice((4, 4), 1).distribution


@formula("occult.damage", "<Harm>", LABELS)
def harm(roll, ward, card):
    return at_least(0, roll - (ward + round_up(card / 2)))


def read(mathml):
    return Markup(re.sub("<munder>(<mn>.*?</mn>).*?</munder>", r"\1", mathml)).striptags()


def test_the_function_its_text_and_its_algebra_agree():
    assert harm.expression.text == "max(0, roll - (ward + ceil(card / 2)))"
    for values, result in [((10, 3, 5), 4), ((2, 3, 4), 0), ((9, -1, 13), 3)]:
        assert harm(*values) == harm.expression(*values) == result
        assert harm.expr.subs(dict(zip(harm.symbols, values, strict=True))) == result
    assert isinstance(harm.expr, sympy.Expr)
    assert type(harm(10, card=5, ward=3)) is int


def test_typesetting_keeps_the_order_and_the_brackets():
    assert read(harm.typeset()) == "<Harm>=max(0,roll−(ward+⌈card÷2⌉))"
    assert read(harm.worked(10, -3, card=5).__html__()) == "<Harm>=max(0,10−((−3)+⌈5÷2⌉))=10"
    with altered({harm: lambda roll, ward, card: 2 * (roll - ward) - -card // 3}):
        assert read(harm.typeset()) == "<Harm>=2×(roll−ward)−⌊(−card)÷3⌋"


@pytest.mark.parametrize(
    "compute",
    [
        lambda roll, ward, card: 3 - (roll - ward) + card,
        lambda roll, ward, card: roll + roll - ward,
        lambda roll, ward, card: roll - ward + at_least(3, roll),
        harm.compute,
    ],
)
def test_odds_over_rolls_are_those_of_every_way_they_can_fall(compute):
    ways = product(D6.weights.items(), TWO_D4.weights.items())
    expected = Distribution.tally((compute(roll, ward, 2), m * n) for (roll, m), (ward, n) in ways)
    with altered({harm: compute}):
        assert harm.over(D6, TWO_D4, 2).chances() == expected.chances()


def test_an_alteration_reaches_what_was_remembered_but_not_sums_already_done():
    usual, done = remembered(lambda: harm(10, 3, 0)), harm.worked(10, 3, 0)
    assert usual() == 7
    with altered({harm: lambda roll, ward, card: roll + 3}):
        assert usual() == 13
        assert read(done.__html__()) == "<Harm>=max(0,10−(3+⌈0÷2⌉))=7"
    assert usual() == 7


def test_a_formula_that_branches_is_refused_since_it_cannot_be_typeset():
    with pytest.raises(TypeError, match="cannot branch"):
        formula("occult.damage", "Harm", LABELS)(lambda roll: roll or 1)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "roll +",
        "luck",
        "roll ** 9",
        "'a'",
        "1.5",
        "True",
        "open(roll)",
        "roll.real",
        "max(1)",
        "\0",
        "1+" * 200 + "1",
    ],
)
def test_text_that_is_not_arithmetic_is_refused(text):
    with pytest.raises(InputError, match="is not a formula"):
        Expression.parse(text, ["roll"])
