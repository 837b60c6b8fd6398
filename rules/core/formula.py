"""A rule's arithmetic: one plain function, which play calls, the page typesets and the odds sum over."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import product, repeat
from math import ceil as round_up
from math import floor as round_down
from math import prod
from types import ModuleType
from typing import Any

from threefronts.rules.core.distribution import Distribution, signed_sum
from threefronts.rules.core.expression import Expression, at_least, at_most
from threefronts.rules.core.mathml import template
from threefronts.rules.core.memory import forget_all, remembered
from threefronts.rules.language import Phrase

__all__ = [
    "Expr",
    "Formula",
    "Worked",
    "altered",
    "at_least",
    "at_most",
    "formula",
    "formulas_in",
    "round_down",
    "round_up",
]

Expr = Any
"""A sympy expression. sympy is imported only for algebra, which keeps start-up short."""

Arithmetic = Callable[..., int]


class Formula:
    def __init__(
        self,
        name: str,
        rule: str,
        label: Phrase | str,
        terms: Mapping[str, Phrase | str],
        compute: Arithmetic,
    ) -> None:
        self.name, self.rule, self.label = name, rule, label
        self.terms = terms
        """The label of each term, in the order of the arguments."""
        self.define(compute)

    def define(self, compute: Arithmetic) -> None:
        self.compute = compute
        self.expression = Expression.of(compute, tuple(self.terms))
        # Fights do the same few sums again and again.
        self.worked: Callable[..., Worked] = lru_cache(maxsize=4096)(self._worked)
        """The result together with its terms, for an event or a notebook to show typeset."""

    def __call__(self, *values: int, **named: int) -> int:
        return self.compute(*self._in_order(values, named) if named else values)

    def _worked(self, *values: int, **named: int) -> Worked:
        values = self._in_order(values, named)
        return Worked(self, self.expression, values, self.compute(*values))

    def _in_order(self, values: tuple[int, ...], named: Mapping[str, int]) -> tuple[int, ...]:
        if not named and len(values) == len(self.terms):
            return values
        if set(named) != set(rest := list(self.terms)[len(values) :]):
            raise TypeError(f"{self.name} takes these terms: {', '.join(self.terms)}.")
        return (*values, *(named[term] for term in rest))

    @remembered
    def over(self, *terms: int | Distribution) -> Distribution:
        """The exact distribution of the result, where some terms are independent rolls."""
        rolls, fixed = {}, dict(zip(self.terms, terms, strict=True))
        for name, term in fixed.items():
            if isinstance(term, Distribution):
                rolls[name], fixed[name] = term, 0
        for depth, signs in enumerate(self.expression.sums):
            if not rolls.keys() <= signs.keys():
                continue
            if not depth:
                return signed_sum(
                    [(signs[n], roll) for n, roll in rolls.items()], self.compute(*fixed.values())
                )
            # Only the rolls' total matters, so the first can stand for them all.
            first, total = next(iter(rolls.items()))
            if len(rolls) > 1:
                total = signed_sum([(signs[name] * signs[first], roll) for name, roll in rolls.items()], 0)
            columns = [total.weights if name == first else repeat(value) for name, value in fixed.items()]
            return Distribution.tally(zip(map(self.compute, *columns), total.weights.values(), strict=True))
        ways = [term.weights if isinstance(term, Distribution) else {term: 1} for term in terms]
        results = (self.compute(*values) for values in product(*ways))
        return Distribution.tally(zip(results, map(prod, product(*(w.values() for w in ways))), strict=True))

    @property
    def symbols(self) -> tuple[Expr, ...]:
        import sympy

        return tuple(sympy.Symbol(term) for term in self.terms)

    @property
    def expr(self) -> Expr:
        """The formula in sympy, for algebra."""
        import sympy

        functions = {"max": sympy.Max, "min": sympy.Min, "floor": sympy.floor, "ceil": sympy.ceiling}
        return self.expression(*self.symbols, functions=functions)

    def typeset(self) -> str:
        """MathML, with the terms by name."""
        return self.set_out(template(self.expression).format_map({t: self.named(t) for t in self.terms}))

    _repr_html_ = typeset

    def named(self, term: str) -> str:
        return f"<mtext>{escape(str(self.terms.get(term, term)))}</mtext>"

    def set_out(self, body: str) -> str:
        label = f'<mtext class="tf-formula-name">{escape(str(self.label))}</mtext>'
        return f'<math class="tf-formula" displaystyle="true">{label}<mo>=</mo>{body}</math>'

    def __repr__(self) -> str:
        return f"{self.name} = {self.expression.text}"


@dataclass(frozen=True, slots=True, repr=False)
class Worked:
    """A sum as it was done. It keeps its own arithmetic, so it stays true after its formula changes."""

    formula: Formula
    expression: Expression
    numbers: tuple[int, ...]
    result: int

    @property
    def values(self) -> dict[str, int]:
        return dict(zip(self.expression.terms, self.numbers, strict=True))

    def __html__(self) -> str:
        """MathML: each number over its name, and the result."""
        terms = {
            term: f"<munder><mn>{f'(−{-n})' if n < 0 else n}</mn>{self.formula.named(term)}</munder>"
            for term, n in self.values.items()
        }
        result = f'<mo lspace="0">=</mo><mn class="tf-result">{str(self.result).replace("-", "−")}</mn>'
        return self.formula.set_out(f"{template(self.expression).format_map(terms)}<mrow>{result}</mrow>")

    _repr_html_ = __html__

    def __repr__(self) -> str:
        return f"{self.formula.name}({', '.join(f'{k}={v}' for k, v in self.values.items())}) = {self.result}"


def formula(rule: str, label: Phrase, labels: Mapping[str, Phrase]) -> Callable[[Arithmetic], Formula]:
    """Make a Formula of a function that uses + - * /, `at_least`, `at_most`, `round_down` and `round_up`."""

    def make(compute: Arithmetic) -> Formula:
        terms = {term: labels[term] for term in inspect.signature(compute).parameters}
        return Formula(compute.__name__, rule, label, terms, compute)

    return make


def formulas_in(module: ModuleType) -> dict[str, Formula]:
    return {value.name: value for value in vars(module).values() if isinstance(value, Formula)}


@contextmanager
def altered(changes: Mapping[Formula, Arithmetic]) -> Iterator[None]:
    """Within this, play, odds, tactics and typesetting all follow other arithmetic for some formulas."""

    def define(definitions: Mapping[Formula, Arithmetic]) -> None:
        for each, compute in definitions.items():
            each.define(compute)
        if definitions:
            forget_all()

    before = {each: each.compute for each in changes}
    try:
        define(changes)
        yield
    finally:
        define(before)
