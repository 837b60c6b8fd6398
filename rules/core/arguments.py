"""Checks on what a caller passes from Python. Each gives the value back, or says what would be right."""

from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.keys import suggestion
from threefronts.rules.core.kinds import shown
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def one_of(word: object, known: Collection[str]) -> str:
    if not isinstance(word, str) or word not in known:
        hint = suggestion(str(word), known)
        raise InputError(_("“{word}” is not a choice here. {hint}", word=shown(word), hint=hint))
    return word


def whole(name: str, value: object) -> int:
    with located(name):
        if not isinstance(value, Integral):
            raise InputError(_("{value} should be a whole number.", value=shown(repr(value))))
    return int(value)


def number(name: str, value: object) -> float:
    with located(name):
        if not isinstance(value, Real) or value != value:
            raise InputError(_("{value} should be a number.", value=shown(repr(value))))
    return float(value)


def listed(name: str, values: object) -> list[Any]:
    """A word by itself counts as a list of one."""
    with located(name):
        if not isinstance(values, Iterable):
            raise InputError(_("{value} should be a list.", value=shown(repr(values))))
    return [values] if isinstance(values, str) else list(values)


def file_path(value: object) -> Path:
    if not isinstance(value, str | PathLike) or "\0" in str(value):
        raise InputError(_("{value} should be the path of a file.", value=shown(repr(value))))
    return Path(value)


def by_name(name: str, values: object) -> Mapping[Any, Any]:
    with located(name):
        if not isinstance(values, Mapping):
            raise InputError(_("“{value}” should be a table of keys and values.", value=shown(values)))
    return values


def text(name: str, value: object) -> str:
    with located(name):
        if not isinstance(value, str):
            raise InputError(_("“{value}” should be text.", value=shown(value)))
    return value
