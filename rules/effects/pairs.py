"""Named values in one cell, such as `seals 3, honor 2`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.kinds import Text, fold, shown
from threefronts.rules.effects.amount import as_typed
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_MOST = 30
_NAME = re.compile(r"[^\W\d][\w ]*")
_PAIR = re.compile(r"(.+?)\s*[=:]\s*(.+)|(.+?)\s*([+-]?\d.*)|(.+)\s(\S+)")

Value = TypeVar("Value")


@dataclass(frozen=True)
class Pairs(Generic[Value]):
    items: tuple[tuple[str, Value], ...] = ()

    @classmethod
    def parse(cls, value: object, read: Callable[[object], Value]) -> Pairs[Value]:
        """From a table, or from text with commas between its pairs."""
        value = dict(value.items) if isinstance(value, Pairs) else value
        if isinstance(value, Mapping):
            given = [(as_typed(name), item) for name, item in value.items()]
        else:
            given = [_pair(part.strip()) for part in re.split("[,;]", as_typed(value, 2000)) if part.strip()]
        if len(given) > _MOST:
            raise InputError(_("At most {most} can be listed.", most=_MOST))
        items: dict[str, tuple[str, Value]] = {}
        for name, item in given:
            if not _NAME.fullmatch(Text().read(name)):
                raise InputError(_("“{name}” should be a name of letters and digits.", name=shown(name)))
            if fold(name) in items:
                raise InputError(_("The name “{name}” is used twice.", name=name))
            with located(name):
                items[fold(name)] = name, read(item)
        return cls(tuple(items.values()))

    def get(self, name: str, default: Value) -> Value:
        return next((value for own, value in self.items if fold(own) == fold(name)), default)

    def with_value(self, name: str, value: Value) -> Pairs[Value]:
        """A name that is there keeps its place and its spelling."""
        items = {fold(own): (own, old) for own, old in self.items}
        items[fold(name)] = items.get(fold(name), (name,))[0], value
        return Pairs(tuple(items.values()))

    def __bool__(self) -> bool:
        return bool(self.items)

    def __str__(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.items)


def _pair(text: str) -> tuple[str, object]:
    if not (found := _PAIR.fullmatch(text)):
        raise InputError(_("“{text}” should be a name and a value, as in honor = 3.", text=shown(text)))
    name, value = filter(None, found.groups())
    return name, value
