"""The names in a function that is being written."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from types import FunctionType

from threefronts.rules.core.twin.source import Source
from threefronts.rules.core.twin.values import Value, as_leaf


@dataclass(slots=True)
class Scope:
    """One function's body, on its own or inside a caller's."""

    function: FunctionType
    source: Source
    names: dict[str, Value]
    result: str | None = None
    """Inside a caller, the variable that takes what it returns."""
    loops: int = 0
    callers: tuple[object, ...] = ()
    rate: float = 1
    """How often it runs for each call of the twin."""


def leaf_class(annotation: ast.expr | None, names: Mapping[str, object]) -> type | None:
    """The class that an annotation names, if nothing else can stand in for it."""
    return as_leaf(names.get(annotation.id)) if isinstance(annotation, ast.Name) else None
