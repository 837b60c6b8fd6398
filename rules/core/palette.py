"""A combatant as a piece for an online table, before it takes any one table's format."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from threefronts.rules.core.expression import Expression
from threefronts.rules.core.formula import Formula

SAY = "▶"
"""In place of a roll, for a line that is only said."""
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_ROUNDINGS = {"floor": "F", "ceil": "C"}


class BeyondBCDice(Exception):
    """It has no min or max, and knows nothing but one piece's stats."""


class Command(NamedTuple):
    roll: str
    """A BCDice command in ASCII, or SAY. `{key}` stands for one of the token's `stats`."""
    comment: str
    """Plain text, which may hold users' names; each export makes it safe."""


@dataclass(frozen=True)
class Token:
    name: str
    initiative: int
    resources: Mapping[str, int]
    """Full values by label, HP first."""
    stats: Mapping[str, object]
    """Values by the combatant's key."""
    commands: Sequence[Command]
    memo: str = ""


def written(formula: Formula, **figures: object) -> str:
    """As BCDice reads it, with the token's stats for the other terms, and no zero added."""
    values = {term: f"{{{term}}}" for term in formula.terms} | figures
    text = re.sub(r"\w+", lambda word: str(values.get(word[0], word[0])), formula.expression.text)
    return re.sub(r"^0\+|\+0(?![*/])", "", text.replace(" ", "")).replace("+-", "-")


def for_bcdice(expression: Expression, texts: Mapping[str, str], figures: Mapping[str, int]) -> str:
    """With `texts` for its terms, and 0 for any other. A min or max of `figures` alone is worked out here."""

    def text(node: ast.expr, binding: int = 0) -> str:
        match node:
            case ast.Name(term):
                return texts.get(term, "0")
            case ast.UnaryOp(_minus, operand):
                return f"(0-{text(operand, 2)})" if binding > 1 else f"-{text(operand, 2)}"
            case ast.BinOp(left, sign, right):
                own = 1 if isinstance(sign, ast.Add | ast.Sub) else 2
                joined = _SIGNS[type(sign)].join([text(left, own), text(right, own + 1)])
                return f"({joined})" if own < binding else joined
            case ast.Call(ast.Name("floor" | "ceil" as rounding), [operand]):
                is_division = isinstance(operand, ast.BinOp) and isinstance(operand.op, ast.Div)
                return f"({text(operand)}{_ROUNDINGS[rounding] * is_division})"
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        if not names <= {*figures, "min", "max", *_ROUNDINGS}:
            raise BeyondBCDice
        value = Expression(tuple(figures), ast.unparse(node))(*figures.values())
        return str(value) if value >= 0 else f"(0{value})"

    return text(expression.tree)
