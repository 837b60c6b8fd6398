"""Arithmetic as text and as a small tree: `max(0, roll - (ward + reduction))`. It is never run as code."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import Any, TypeVar

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import shown
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

Number = TypeVar("Number", int, float)

MAX_LENGTH = 300
_OPERATORS: Mapping[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def at_least(least: Number, value: Number) -> Number:
    try:
        return value if value > least else least
    except TypeError:  # A formula is being written out, and its terms have no values to compare.
        return _call("max", least, value)  # type: ignore[return-value]


def at_most(most: Number, value: Number) -> Number:
    try:
        return value if value < most else most
    except TypeError:
        return _call("min", most, value)  # type: ignore[return-value]


_FUNCTIONS: Mapping[str, Callable[..., Any]] = {"max": at_least, "min": at_most, "floor": floor, "ceil": ceil}


def _operation(form: str) -> Callable[..., _Written]:
    return lambda *operands: _Written(form.format(*operands))


@dataclass(frozen=True)
class _Written:
    """Given to a function in place of a number, it writes down what is done to it."""

    text: str

    __add__, __radd__ = _operation("({} + {})"), _operation("({1} + {0})")
    __sub__, __rsub__ = _operation("({} - {})"), _operation("({1} - {0})")
    __mul__, __rmul__ = _operation("({} * {})"), _operation("({1} * {0})")
    __truediv__, __rtruediv__ = _operation("({} / {})"), _operation("({1} / {0})")
    __floordiv__, __rfloordiv__ = _operation("floor({} / {})"), _operation("floor({1} / {0})")
    __neg__, __floor__, __ceil__ = _operation("(-{})"), _operation("floor({})"), _operation("ceil({})")

    def __str__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        raise TypeError("A formula cannot branch on its terms. Use at_least or at_most, or write two.")


def _call(function: str, *operands: object) -> _Written:
    return _Written(f"{function}({', '.join(map(str, operands))})")


@dataclass(frozen=True)
class Expression:
    """Whole numbers, `terms`, + - * /, and max, min, floor and ceil."""

    terms: tuple[str, ...]
    text: str

    @classmethod
    def of(cls, function: Callable[..., object], terms: Sequence[str]) -> Expression:
        """What a function does to its arguments, in the order in which it is written."""
        return cls(tuple(terms), ast.unparse(ast.parse(str(function(*map(_Written, terms))))))

    @classmethod
    def parse(cls, text: str, terms: Sequence[str]) -> Expression:
        """From text that may come from anywhere."""
        expression = cls(tuple(terms), text)
        with suppress(SyntaxError, ValueError):
            if len(text) <= MAX_LENGTH and expression._is_arithmetic(expression.tree):
                return expression
        raise InputError(_("“{text}” is not a formula.", text=shown(text)))

    @cached_property
    def tree(self) -> ast.expr:
        return ast.parse(self.text, mode="eval").body

    def _is_arithmetic(self, node: ast.expr) -> bool:
        match node:
            case ast.Constant(number):
                return type(number) is int
            case ast.Name(term):
                return term in self.terms
            case ast.UnaryOp(ast.USub(), operand) | ast.Call(ast.Name("floor" | "ceil"), [operand], []):
                return self._is_arithmetic(operand)
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div(), right) | ast.Call(
                ast.Name("max" | "min"), [left, right], []
            ):
                return self._is_arithmetic(left) and self._is_arithmetic(right)
        return False

    def __call__(self, *values: Any, functions: Mapping[str, Callable[..., Any]] = _FUNCTIONS) -> Any:
        named = dict(zip(self.terms, values, strict=True))

        def value(node: ast.expr) -> Any:
            match node:
                case ast.Name(term):
                    return named[term]
                case ast.UnaryOp(_minus, operand):
                    return -value(operand)
                case ast.BinOp(left, sign, right):
                    return _OPERATORS[type(sign)](value(left), value(right))
                case ast.Call(ast.Name(function), operands):
                    return functions[function](*map(value, operands))
            return ast.literal_eval(node)

        return value(self.tree)

    @property
    def signs(self) -> Mapping[str, int]:
        """1 or -1 for each term that is only added or taken away, and only once."""
        return self.sums[0]

    @cached_property
    def sums(self) -> Sequence[Mapping[str, int]]:
        """The `signs` of each part, the whole first."""
        parts = [node for node in ast.walk(self.tree) if isinstance(node, ast.expr)]
        names = [node.id for node in parts if isinstance(node, ast.Name)]
        return [{term: sign for term, sign in _addends(part, 1) if names.count(term) == 1} for part in parts]


def _addends(node: ast.expr, sign: int) -> Iterator[tuple[str, int]]:
    match node:
        case ast.Name(term):
            yield term, sign
        case ast.BinOp(left, ast.Add() | ast.Sub() as operation, right):
            yield from _addends(left, sign)
            yield from _addends(right, sign if isinstance(operation, ast.Add) else -sign)
