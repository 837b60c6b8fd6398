"""What is known of an expression before it is run."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

UNKNOWN: Any = object()

Kinds = tuple[type | None, ...]
"""The exact class of each argument; None where it may be any."""


class NotUnderstoodError(Exception):
    """The function is then called as it is."""


@dataclass(slots=True)
class Value:
    text: str
    """Python that can stand anywhere without more brackets."""
    kind: type | None = None
    """Its exact class."""
    known: Any = UNKNOWN
    is_stable: bool = False
    """Whether it is free to read, and the same wherever in a statement it is read."""


NONE = Value("None", known=None, is_stable=True)


def is_starred(value: Value) -> bool:
    return value.text.startswith("*")


def joined(values: Iterable[Value]) -> str:
    return ", ".join([value.text for value in values])


def as_leaf(kind: object) -> type | None:
    """A class that nothing else can stand in for."""
    if not isinstance(kind, type) or getattr(kind, "_is_protocol", False) or type.__subclasses__(kind):
        return None
    return kind
