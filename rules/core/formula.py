"""A rule's arithmetic: one sympy expression, which the page typesets and the engine calls compiled."""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from threefronts.rules.core.formula_cache import kept
from threefronts.rules.language import Phrase

Expr = Any
"""A sympy expression. sympy is imported on first use, which keeps start-up short."""


class Compiled(NamedTuple):
    python: str
    quick: str
    """The same without calls to `max` and `min`, which cost more than doing a sum twice."""
    mathml: str
    """With `{term}` where each term goes."""


PRECOMPILED: dict[str, Compiled] = {}
"""By `Formula.key`. The static site fills it at build time, so that browsers start without sympy."""


def total(*terms: Expr) -> Expr:
    """A sum that keeps the order in which the rule lists its terms."""
    import sympy

    return sympy.Add(*terms, evaluate=False)


def minus(term: Expr) -> Expr:
    """A term of a `total` that is taken away; a sum stays in its brackets."""
    import sympy

    return sympy.Mul(-1, term, evaluate=False)


def at_least(floor: Expr, value: Expr) -> Expr:
    import sympy

    return sympy.Max(floor, value, evaluate=False)


def at_most(cap: Expr, value: Expr) -> Expr:
    import sympy

    return sympy.Min(cap, value, evaluate=False)


def round_down(value: Expr) -> Expr:
    import sympy

    return sympy.floor(value, evaluate=False)


def round_up(value: Expr) -> Expr:
    import sympy

    return sympy.ceiling(value, evaluate=False)


def _as_conditions(expr: Expr) -> Expr:
    import sympy

    def best(beats: Expr, first: Expr, *others: Expr) -> Expr:
        if not others:
            return first
        rest = best(beats, *others)
        return sympy.Piecewise((first, beats(first, rest, evaluate=False)), (rest, True), evaluate=False)

    return expr.replace(sympy.Max, partial(best, sympy.Gt)).replace(sympy.Min, partial(best, sympy.Lt))


class Formula:
    def __init__(self, rule: str, label: Phrase, labels: Mapping[str, Phrase], build: Callable[..., Expr]):
        self.rule = rule
        self.label = label
        self.name = build.__name__
        self.key = f"{build.__module__}.{build.__name__}"
        self.terms = {term: labels[term] for term in inspect.signature(build).parameters}
        self._build = build

    @cached_property
    def symbols(self) -> tuple[Expr, ...]:
        import sympy

        return tuple(sympy.Symbol(term) for term in self.terms)

    @cached_property
    def expr(self) -> Expr:
        return self._build(*self.symbols)

    @cached_property
    def compiled(self) -> Compiled:
        if self.key in PRECOMPILED:
            return PRECOMPILED[self.key]
        if not self.key.startswith("threefronts."):
            return self._compile()
        return Compiled(*kept(Path(self._build.__code__.co_filename), self.name, self._compile))

    def _compile(self) -> Compiled:
        import sympy

        from threefronts.rules.core.mathml import mathml_template

        head = f"lambda {', '.join(self.terms)}: "
        python, quick = sympy.pycode(self.expr), sympy.pycode(_as_conditions(self.expr))
        return Compiled(head + python, head + quick, mathml_template(self.expr))

    @cached_property
    def compute(self) -> Callable[..., int]:
        """The expression as a plain function; the engine's inner loops call this."""
        # The source is sympy's printing of the book's own expression; no user text is in it.
        function: Callable[..., int] = eval(self.compiled.quick, {"math": math})
        return function

    def __call__(self, *values: int, **named: int) -> int:
        return self.compute(*values, **named)

    def worked(self, *values: int, **named: int) -> Worked:
        """The formula with numbers put in, which a notebook shows typeset."""
        return Worked(self, dict(zip(self.terms, values, strict=False)) | named)

    def typeset(self, values: Mapping[str, int] | None = None) -> str:
        """MathML: the terms by name or, given `values`, each number over its name and the result."""

        def term(match: re.Match[str]) -> str:
            name = f"<mtext>{escape(str(self.terms[match[1]]))}</mtext>"
            if values is None:
                return name
            number = values[match[1]]
            shown = f"(−{-number})" if number < 0 else str(number)
            return f"<munder><mn>{shown}</mn>{name}</munder>"

        body = re.sub(r"\{(\w+)\}", term, self.compiled.mathml)
        if values is not None:
            result = str(self.compute(**values)).replace("-", "−")
            body += f'<mrow><mo lspace="0">=</mo><mn class="tf-result">{result}</mn></mrow>'
        label = f'<mtext class="tf-formula-name">{escape(str(self.label))}</mtext>'
        return f'<math class="tf-formula" displaystyle="true">{label}<mo>=</mo>{body}</math>'

    def _repr_html_(self) -> str:
        return self.typeset()

    def __repr__(self) -> str:
        return f"{self.name} = {self.compiled.python.partition(': ')[2]}"


@dataclass(frozen=True, repr=False)
class Worked:
    formula: Formula
    values: Mapping[str, int]

    @property
    def result(self) -> int:
        return self.formula(**self.values)

    def __html__(self) -> str:
        return self.formula.typeset(self.values)

    _repr_html_ = __html__

    def __repr__(self) -> str:
        return f"{self.formula.name}({', '.join(f'{k}={v}' for k, v in self.values.items())}) = {self.result}"


def formula(
    rule: str, label: Phrase, labels: Mapping[str, Phrase]
) -> Callable[[Callable[..., Expr]], Formula]:
    """Make a Formula of a function that builds its expression from one symbol a parameter."""
    return lambda build: Formula(rule, label, labels, build)
