"""A twin gives what its function gives, and changes what it changes in the same order, only sooner."""

import sys
from collections.abc import Callable
from inspect import CO_VARARGS
from itertools import count
from types import CodeType, FunctionType
from typing import Any, TypeGuard
from warnings import catch_warnings

from threefronts.rules.core.twin.habits import Habits
from threefronts.rules.core.twin.names import Names
from threefronts.rules.core.twin.values import Kinds, NotUnderstoodError

PATIENCE = 300
"""The calls after which a function is worth rewriting. So nothing waits for a rule that is seldom used."""
_WATCHED = 100
"""The last of those calls, which show what is worth writing out."""
_OFTEN = 20
"""A function that ran so many times while another was watched need not wait."""


class Twins:
    """Of the functions in the packages that some things come from."""

    def __init__(self, *things: object) -> None:
        self.names, self.habits, self._packages = Names(), Habits(), set(map(_package, things))
        self.never_inlined: set[FunctionType] = set()
        self.left_alone: list[FunctionType] = []
        """Those that were worth rewriting, and not understood."""
        self._twins: dict[tuple[FunctionType, Kinds], FunctionType] = {}

    def is_ours(self, function: object) -> TypeGuard[FunctionType]:
        return isinstance(function, FunctionType) and _package(function) in self._packages

    def of(self, function: Callable[..., Any], *kinds: type | None) -> Callable[..., Any]:
        """For a call by position. It is the function itself unless that takes exactly so many."""
        if self.is_ours(function) and _forwarded(function.__code__) == _numbered(len(kinds)):
            return self.with_parameters(function, kinds)
        return function

    def with_parameters(self, function: FunctionType, kinds: Kinds) -> FunctionType:
        """It takes one value for each parameter, and only passes them on until it has been called enough."""

        def counted(*arguments: object) -> object:
            left, is_watched = PATIENCE - next(calls), sys.getprofile() is not None
            if is_watched and left > -PATIENCE:
                return plain(*arguments)
            if left > 0 and not is_known:
                return plain(*arguments) if left > _WATCHED else self.habits.watch(plain, arguments)
            twin.__code__ = self._rewritten(function, kinds) or plain.__code__
            return twin(*arguments)

        if (function, kinds) not in self._twins:
            calls, parameters = count(), _numbered(len(kinds))
            is_known = self.habits.times_run(function.__code__) >= _OFTEN
            plain = self._passing_on(parameters, function, _forwarded(function.__code__))
            twin = self._twins[function, kinds] = self._passing_on(parameters, counted, parameters)
        return self._twins[function, kinds]

    def _passing_on(self, parameters: str, function: Callable[..., Any], arguments: str) -> FunctionType:
        definition = f"def twin({parameters}): return {self.names.constant(function).text}({arguments})"
        return FunctionType(_compiled(definition, function.__qualname__), self.names.globals)

    def _rewritten(self, function: FunctionType, kinds: Kinds) -> CodeType | None:
        from threefronts.rules.core.twin.calls import Writer

        try:
            # A constant put in for a parameter can look like a slip, on a line that is never reached.
            with catch_warnings(action="ignore"):
                return _compiled(Writer(self).definition(function, kinds), function.__qualname__)
        except (NotUnderstoodError, SyntaxError):  # Python limits how deep blocks may nest.
            self.left_alone.append(function)
            return None


def _numbered(arguments: int) -> str:
    return ", ".join(f"_{place}" for place in range(arguments))


def _forwarded(code: CodeType) -> str:
    """Such as `_0, *_1, last=_2`."""
    keys = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    marks = [""] * code.co_argcount + ["*"] * bool(code.co_flags & CO_VARARGS) + [f"{key}=" for key in keys]
    return ", ".join(f"{mark}_{place}" for place, mark in enumerate(marks))


def _package(thing: object) -> str:
    return str(getattr(thing, "__module__", "")).partition(".")[0]


def _compiled(definition: str, name: str) -> CodeType:
    module = compile(definition, f"<twin of {name}>", "exec")
    return next(constant for constant in module.co_consts if isinstance(constant, CodeType))
