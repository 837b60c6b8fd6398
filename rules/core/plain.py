"""Values as JSON holds them, which is how a fight keeps its states and events."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.move import Move
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def _spelled(value: object) -> object:
    if isinstance(value, Move):
        return value.words
    if isinstance(value, set | frozenset):
        return sorted(value)
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    raise TypeError(f"{value!r} is not plain data")


to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_spelled).encode


def plain(values: Mapping[str, object]) -> dict[str, Any]:
    """A copy in which tuples, sets and moves are lists, and dataclasses are tables."""
    try:
        copy: dict[str, Any] = json.loads(to_json(values))
    except TypeError as error:
        name = next(name for name, value in values.items() if not _is_plain(value))
        raise InputError(_("A fight cannot keep “{name}”: {reason}", name=name, reason=error)) from None
    return copy


def _is_plain(value: object) -> bool:
    try:
        return bool(to_json(value))
    except TypeError:
        return False
