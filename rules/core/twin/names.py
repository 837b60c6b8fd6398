"""What the twins of one game take for constant: the names in its modules and classes."""

import builtins
from collections.abc import Callable, Mapping, Sequence
from types import CodeType, FunctionType, UnionType
from typing import Any, get_args

from threefronts.rules.core.memory import indexed
from threefronts.rules.core.twin.values import UNKNOWN, NotUnderstoodError, Value

_SEE_THE_FRAME = {"dir", "eval", "exec", "globals", "locals", "vars"}


class Names:
    def __init__(self) -> None:
        self.globals: dict[str, Any] = {"__builtins__": builtins}
        self._codes: dict[FunctionType, CodeType] = {}
        self._indexes: dict[tuple[object, ...], tuple[Value, Value]] = {}
        self._values: dict[int, Value] = {}
        self._relied_on: dict[tuple[int, str], tuple[Mapping[str, object], str, object]] = {}

    @property
    def are_current(self) -> bool:
        """False once someone has put another function or number in the place of one."""
        are_in_place = all(space.get(name, UNKNOWN) is was for space, name, was in self._relied_on.values())
        return are_in_place and all(function.__code__ is code for function, code in self._codes.items())

    def rely_on_code(self, function: FunctionType) -> None:
        self._codes.setdefault(function, function.__code__)

    def constant(self, known: object) -> Value:
        if known is None or type(known) in (bool, str):
            return Value(repr(known), known=known, is_stable=True)
        if type(known) is int:
            return Value(f"({known})", known=known, is_stable=True)
        if id(known) not in self._values:
            name = f"K{id(known):x}"
            self.globals[name] = known
            self._values[id(known)] = Value(name, type(known), known, is_stable=True)
        return self._values[id(known)]

    def index(self, function: Callable[..., Any], values: Sequence[Value]) -> tuple[Value, Value]:
        """Its results by the arguments that vary, and what fills a gap. Calls that are alike share them."""
        shape = function, *(None if value.known is UNKNOWN else value.text for value in values)
        if shape not in self._indexes:
            index, fill = indexed(function, [place for place, v in enumerate(values) if v.known is UNKNOWN])
            self._indexes[shape] = self.constant(index), self.constant(fill)
        return self._indexes[shape]

    def look_up(self, owner: object, space: Mapping[str, object], name: str) -> Any:
        found = space.get(name, UNKNOWN)
        self._relied_on.setdefault((id(owner), name), (space, name, found))
        return found

    def in_module(self, function: FunctionType, name: str) -> Value:
        for space in () if name in _SEE_THE_FRAME else (function.__globals__, vars(builtins)):
            if (found := self.look_up(space, space, name)) is not UNKNOWN:
                return self.constant(found)
        raise NotUnderstoodError

    def in_class(self, kind: type | None, name: str) -> Any:
        for base in kind.__mro__[:-1] if kind else ():
            if (found := self.look_up(base, vars(base), name)) is not UNKNOWN:
                return found
        return UNKNOWN

    def classes(self, value: Value) -> tuple[type, ...]:
        """Those of a class or a union of classes."""
        named = get_args(value.known) if isinstance(value.known, UnionType) else (value.known,)
        return named if all(isinstance(kind, type) for kind in named) else ()
