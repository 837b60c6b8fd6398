"""What the rules were seen to do before they were rewritten. It steers only how a twin is spelled."""

import ast
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from types import CodeType, FrameType

Place = tuple[str, int | None, int | None]
"""The file, line and column at which a call or an attribute ends."""


class Habits:
    def __init__(self) -> None:
        self._runs: Counter[tuple[str, int]] = Counter()
        """Of each function, by its file and first line."""
        self._calls: Counter[Place] = Counter()
        self._first: dict[Place, tuple[object, type | None]] = {}
        self._places: dict[int, tuple[CodeType, list[Place]]] = {}

    def watch(self, function: Callable[..., object], arguments: Sequence[object]) -> object:
        sys.setprofile(self._see)
        try:
            return function(*arguments)
        finally:
            sys.setprofile(None)

    def _see(self, frame: FrameType, event: str, _argument: object) -> None:
        if event == "call" and (caller := frame.f_back):
            code, place = frame.f_code, self._places_in(caller.f_code)[caller.f_lasti // 2]
            self._runs[code.co_filename, code.co_firstlineno] += 1
            self._calls[place] += 1
            if place not in self._first:
                owner = type(frame.f_locals.get(code.co_varnames[0])) if code.co_argcount else None
                self._first[place] = frame.f_globals.get(code.co_qualname), owner

    def _places_in(self, code: CodeType) -> list[Place]:
        """By instruction. Hashing code is slow, so it goes by its id, and is kept alive."""
        if id(code) not in self._places:
            ends = [(code.co_filename, line, column) for _, line, _, column in code.co_positions()]
            self._places[id(code)] = code, ends
        return self._places[id(code)][1]

    def times_run(self, code: CodeType) -> int:
        return self._runs[code.co_filename, code.co_firstlineno]

    def rate(self, code: CodeType, node: ast.expr) -> float:
        """How often a call is made each time that the function around it runs."""
        runs = self.times_run(code)
        return self._calls[_place(code, node)] / runs if runs else 0.5

    def callee(self, code: CodeType, node: ast.expr) -> tuple[object, type | None]:
        """The function that was called there, unless it was a method, and the class of its first argument."""
        return self._first.get(_place(code, node), (None, None))


def _place(code: CodeType, node: ast.expr) -> Place:
    return code.co_filename, node.end_lineno, node.end_col_offset
