"""What sympy made of a formula, kept beside Python's bytecode: sympy is slow to import."""

import json
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

_COMPILERS = [Path(__file__).with_name(name) for name in ("formula.py", "mathml.py")]


@cache
def _digest(source: Path) -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in (source, *_COMPILERS)))


def kept(source: Path, name: str, make: Callable[[], Sequence[str]]) -> Sequence[str]:
    """`make()`, or what it gave last time if `source` has not changed since."""
    path = source.parent / "__pycache__" / f"{source.stem}.{name}.{_digest(source):08x}.json"
    with suppress(OSError):
        earlier: list[str] = json.loads(path.read_bytes())
        return earlier
    made = make()
    # A read-only installation just compiles each time.
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_text(json.dumps(made), "ascii")
        partial.replace(path)
    return made
