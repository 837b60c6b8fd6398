"""Values as JSON holds them, which is how a fight keeps its states and events."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from threefronts.rules.core.move import Move


def _spelled(value: object) -> object:
    if isinstance(value, Move):
        return value.words
    if isinstance(value, set | frozenset):
        return sorted(value)
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    raise TypeError(f"A fight cannot keep {value!r}: it is not plain data.")


to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_spelled).encode


def plain(values: Mapping[str, object]) -> dict[str, Any]:
    """A copy in which tuples, sets and moves are lists, and dataclasses are tables."""
    copy: dict[str, Any] = json.loads(to_json(values))
    return copy
