"""Runs in the kernel of a GM's notebook, and notes what its outputs do not show."""

import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from IPython.display import display
from ipywidgets import Widget

from threefronts.book.site.kernel_changes import Change, watch

_read: set[str] = set()
_written: set[str] = set()
_book = Path()
_changes: list[Change] = []


def start(book: str) -> None:
    global _book, _changes
    _book, _changes = Path(book), watch(_is_own_module)
    sys.addaudithook(_note_opening)


def _is_own(path: Path) -> bool:
    return path.is_relative_to(_book) and not path.is_relative_to(sys.prefix)


@cache
def _is_own_module(name: str) -> bool:
    return _is_own(Path(getattr(sys.modules.get(name), "__file__", None) or ""))


def _note_opening(event: str, details: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(details[0], int):
        path, _mode, flags = details
        (_written if flags & (os.O_WRONLY | os.O_RDWR) else _read).add(
            str(Path(os.fsdecode(path)).absolute())
        )


def tell() -> None:
    """Display the GM's files that the notebook read, the names that hold its widgets, and `_changes`."""
    modules = {str(vars(m).get("__file__")) for m in list(sys.modules.values()) if hasattr(m, "__dict__")}
    paths = (Path(os.path.normpath(name)) for name in (_read | modules) - _written)
    names = vars(sys.modules["__main__"]).items()
    notes = {
        "inputs": sorted(str(path) for path in paths if _is_own(path) and path.suffix != ".pyc"),
        "widget_names": [
            name for name, value in names if isinstance(value, Widget) and name.strip("_0123456789")
        ],
        "changes": _changes,
    }
    display({"text/plain": json.dumps(notes)}, raw=True)  # type: ignore[no-untyped-call]
