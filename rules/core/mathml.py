"""Formulas as MathML, which browsers typeset with no script."""

import ast
from functools import lru_cache
from typing import Any

from threefronts.rules.core.expression import Expression

# Written on one line with × and ÷, as rulebooks do, so that a formula can wrap on a phone.
_SIGNS = {ast.Add: ("+", 1), ast.Sub: ("−", 1), ast.Mult: ("×", 2), ast.Div: ("÷", 2)}
_BRACKETS = {"floor": "⌊⌋", "ceil": "⌈⌉"}
_TIGHTEST = 3


@lru_cache(maxsize=256)
def template(expression: Expression) -> str:
    """The expression in its written order, with `{term}` where each term goes."""
    return _printed(expression.tree)


def _printed(node: ast.expr, binding: int = 0) -> str:
    """In brackets if it binds less tightly than its place needs."""
    match node:
        case ast.Name(term):
            return f"{{{term}}}"
        case ast.UnaryOp(_minus, operand):
            return _bracketed(_sign("−") + _printed(operand, _TIGHTEST), binding > 1)
        case ast.BinOp(left, operation, right):
            sign, own = _SIGNS[type(operation)]
            return _bracketed(_printed(left, own) + _sign(sign) + _printed(right, own + 1), own < binding)
        case ast.Call(ast.Name(function), [operand]):
            return _printed(operand).join(map(_sign, _BRACKETS[function]))
        case ast.Call(ast.Name(function), operands):
            return _sign(function) + _bracketed(_sign(",").join(map(_printed, operands)), True)
    return f"<mn>{ast.unparse(node)}</mn>"


def _sign(sign: str) -> str:
    return f'<mo stretchy="false">{sign}</mo>'


def _bracketed(printed: str, is_needed: bool) -> str:
    return _sign("(") + printed + _sign(")") if is_needed else printed


def mathml(expr: Any, order: str | None = None) -> str:
    """A sympy expression as a `<math>` element, its symbols set as letters. `order` is as in sympy."""
    import sympy

    printed = sympy.mathml(expr, printer="presentation", order=order).replace("<mo>-</mo>", "<mo>−</mo>")
    return f'<math class="tf-formula" displaystyle="true">{printed}</math>'
