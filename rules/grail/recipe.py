"""A formula for a check or for damage, with where each of its terms comes from."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.formula import Formula
from threefronts.rules.core.memory import remembered
from threefronts.rules.effects.amount import Name

RESULTS = ("margin", "attack", "defense")


@dataclass(frozen=True, eq=False)
class Recipe:
    """The formula's terms are, in order: for damage, the margin and perhaps both results; `dice`; `names`."""

    formula: Formula
    dice: tuple[Dice, ...]
    names: tuple[Name, ...]
    """Stats, or ADDED. The role "target" is for a stat of the one who is hit."""
    takes_results: bool = False

    @property
    def rule(self) -> str:
        return self.formula.rule

    @cached_property
    def results_read(self) -> frozenset[str]:
        """Those of RESULTS that can change its damage. One result less the other is only the margin."""
        expression = self.formula.expression
        if any(signs.get("attack", 0) * signs.get("defense", 0) < 0 for signs in expression.sums):
            return frozenset(["margin"])
        return frozenset(re.findall(r"\w+", expression.text)).intersection(RESULTS)


ADDED = Name("", "", "")
"""What Support, skills and effects add."""


@remembered
def book_check(formula: Formula, dice: Dice) -> Recipe:
    return Recipe(formula, (dice,), _names(formula))


@remembered
def book_damage(formula: Formula, stat: str) -> Recipe:
    """`stat` is the one that the formula calls just "stat"."""
    return Recipe(formula, (), _names(formula, stat=stat))


def _names(formula: Formula, **meanings: str) -> tuple[Name, ...]:
    return tuple(
        ADDED if term in ("modifiers", "extra") else Name("", meanings.get(term, term), term)
        for term in [*formula.terms][1:]
    )
