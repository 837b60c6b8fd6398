"""The chance to win an opposed check, derived with sympy.

A die that is taken away falls like one that is added, shifted. So two dice against two are four
dice against a fixed number, and a generating function counts the ways to stay within it.
"""

from collections.abc import Sequence

import sympy

from threefronts.rules.core.dice import D66, Dice
from threefronts.rules.core.formula import Expr
from threefronts.rules.core.memory import remembered
from threefronts.rules.grail.criticals import is_critical

x = sympy.Symbol("x")
L = sympy.Symbol("L")
"""The lead: how far the attacker's check is ahead before the dice."""

_DICE = 4


def die(sides: int) -> Expr:
    """A generating function: the coefficient of x to the k counts the ways to roll k."""
    return sympy.Add(*(x**face for face in range(1, sides + 1)))


def check_function(dice: Sequence[Dice], critical: int | None, plus: int) -> Expr:
    """The generating function of a check's chances, with no limit on its criticals."""
    return sympy.Mul(x**plus, *(_roll_function(each, critical) for each in dice))


def _roll_function(dice: Dice, critical: int | None) -> Expr:
    sides, count = dice.sides[0], len(dice.sides)
    if sides == D66:
        return sympy.Add(*(chance * x**total for total, chance in dice.distribution.chances().items()))
    once = (x * (1 - x**sides) / (sides * (1 - x))) ** count
    if critical is None or not is_critical(dice, critical, critical):
        return once
    # Any number of criticals and then one other roll: a geometric series.
    again = sympy.Rational(dice.distribution.chance(critical)) * x**critical
    return (once - again) / (1 - again)


def named(letter: str, function: Expr) -> Expr:
    return sympy.Eq(sympy.Function(letter)(x), function, evaluate=False)


def highest_total(sides: int) -> Expr:
    """The attacker wins as often as four dice total this or less."""
    return L + 2 * sides + 1


@remembered
def _terms(sides: int) -> list[Expr]:
    # Running totals of die**4 are the coefficients of x**4 * (1 - x**sides)**4 / (1 - x)**5.
    numerator = sympy.Poly(sympy.cancel(die(sides) * (1 - x) / x) ** _DICE, x)
    return [
        factor * sympy.binomial(highest_total(sides) - power, _DICE, evaluate=False)
        for (power,), factor in reversed(numerator.terms())
    ]


def winning_ways(sides: int, lead: int) -> Expr:
    """How many of the rolls win, as a sum in L that holds at `lead` and for some way around it."""
    count = max((highest_total(sides).subs(L, lead) - _DICE) // sides + 1, 0)
    return sympy.Add(*_terms(sides)[:count], evaluate=False)


@remembered
def win_chance(sides: int, lead: int) -> Expr:
    """The same as a chance, multiplied out into a polynomial in L."""
    return sympy.together(sympy.expand(sympy.expand_func(winning_ways(sides, lead)) / sides**_DICE))


def worth_of_one(sides: int, lead: int) -> Expr:
    """What one more point of lead adds to the chance."""
    better = win_chance(sides, lead + 1).subs(L, L + 1)
    return sympy.together(sympy.expand(better - win_chance(sides, lead)))


def lead_needed(sides: int, chance: Expr) -> int:
    """The least lead that wins at least this often."""
    widest = 2 * sides - 1
    leads = range(1 - widest, widest)
    return next((lead for lead in leads if win_chance(sides, lead).subs(L, lead) >= chance), widest)
