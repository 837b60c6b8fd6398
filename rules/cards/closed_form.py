"""The chance to hurt as algebra, for cards that count from 1 to 13. Importing this imports sympy."""

import sympy

from threefronts.rules.core.formula import Expr
from threefronts.rules.core.memory import remembered

a, e, j = sympy.symbols("a e j")
"""The attack card, the edge, and the number of jokers."""
RANKS = 13


def failing_pairs() -> Expr:
    """For an edge from 0 to 13, as a sum: against an attack card `a`, 14 − a − e defense cards hold."""
    return sympy.Sum(RANKS + 1 - a - e, (a, 1, RANKS - e))


@remembered
def chance_ahead() -> Expr:
    """With an edge from 0 to 13 and two independent cards."""
    return 1 - sympy.factor(failing_pairs().doit() / RANKS**2)


@remembered
def chance_behind() -> Expr:
    """With an edge from −13 to 0: an attack card `a` beats a + e − 1 defense cards."""
    return sympy.factor(sympy.Sum(a + e - 1, (a, 2 - e, RANKS)).doit() / RANKS**2)


def rule_of_thumb(edge: Expr) -> tuple[Expr, Expr]:
    """The form that holds at an edge, and its value there."""
    form = chance_ahead() if edge >= 0 else chance_behind()
    return form, form.subs(e, max(min(edge, RANKS), -RANKS))


@remembered
def chance_from_one_deck() -> Expr:
    """Exact for an edge from 1 to 13, plain card values, and a defense joker that always lets damage in.

    Each winning pair of numbers comes in 16 pairs of suits, less the 52 that need one card twice.
    """
    wins = 16 * RANKS**2 * chance_ahead() - 52 + 52 * j
    return sympy.expand(wins) / ((52 + j) * (51 + j))


def counted_chance(wins: list[int], cards: int) -> Expr:
    """Winning pairs of cards over all pairs, left unreduced."""
    pairs = cards * (cards - 1)
    return sympy.Mul(sympy.Add(*wins, evaluate=False), sympy.Pow(pairs, -1, evaluate=False), evaluate=False)
