"""Runs in the kernel of a GM's notebook, and sees which names' contents each statement changes.

Source cannot tell `shuffle(deck)` from `plot(deck)`, but a look at `deck` before and after can.
"""

import pickle
import random
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from IPython.core.getipython import get_ipython

RANDOM = "<random>"
"""Stands for the state of the `random` module."""

Change = tuple[str, int, list[str]]
"""A cell's source, a line of one of its statements, and the names that this changed."""

_MOST_BYTES = 50_000
_PLAIN = ("builtins", "collections", "types")


class _Contents(pickle.Pickler):
    """Looks into plain data and the GM's own objects. A library's may fill a cache on being read."""

    def __init__(self, is_own: Callable[[str], bool]) -> None:
        self._is_own, self._start = is_own, bytearray()
        super().__init__(SimpleNamespace(write=self._write))

    def digest(self, value: Any) -> object:
        """Of its length, and of as much as can be read quickly."""
        # Some things cannot be pickled, each with an error of its own.
        with suppress(Exception):
            self.dump(value)
        return zlib.crc32(self._start), type(value) in (list, dict, set) and len(value)

    def _write(self, content: bytes) -> None:
        self._start += content
        if len(self._start) > _MOST_BYTES:
            raise OverflowError

    def reducer_override(self, value: Any) -> Any:
        if value is id or value is list:
            return NotImplemented
        if isinstance(value, ModuleType) and self._is_own(value.__name__):
            return list, (), {name: held for name, held in vars(value).items() if not name.startswith("__")}
        if isinstance(value, FunctionType) and self._is_own(value.__module__):
            return list, (), sys.modules[value.__module__]
        home = type(value).__module__
        is_data = home == "__main__" or self._is_own(home) or (home in _PLAIN and not callable(value))
        return NotImplemented if is_data and not isinstance(value, ModuleType) else (id, (id(value),))


def watch(is_own: Callable[[str], bool]) -> list[Change]:
    """The list grows as cells run. `is_own` knows the GM's modules by name."""
    shell: Any = get_ipython()
    run_code, changes, cells = shell.run_code, [], [""]

    def digests() -> dict[str, object]:
        named = [pair for pair in shell.user_ns.items() if pair[0] not in shell.user_ns_hidden]
        return {RANDOM: random.getstate()} | {name: _Contents(is_own).digest(value) for name, value in named}

    async def run_statement(code: CodeType, *arguments: Any, **options: Any) -> Any:
        before = digests()
        failed = await run_code(code, *arguments, **options)
        if names := [name for name, digest in digests().items() if before.get(name, digest) != digest]:
            changes.append((cells[-1], max(line or 0 for _start, _end, line in code.co_lines()), names))
        return failed

    shell.events.register("pre_run_cell", lambda info: cells.append(info.raw_cell))
    shell.run_code = run_statement
    return changes
