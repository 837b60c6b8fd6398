"""Runs in the kernel of a GM's notebook, and notes what its outputs do not show."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from IPython.display import display
from ipywidgets import Widget

_read: set[str] = set()
_written: set[str] = set()
_book = Path()


def start(book: str) -> None:
    global _book
    _book = Path(book)
    sys.addaudithook(_note_opening)


def _note_opening(event: str, details: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(details[0], int):
        path, _mode, flags = details
        (_written if flags & (os.O_WRONLY | os.O_RDWR) else _read).add(
            str(Path(os.fsdecode(path)).absolute())
        )


def tell() -> None:
    """Display the GM's files that the notebook read, and the names that hold its widgets."""
    modules = {str(vars(m).get("__file__")) for m in list(sys.modules.values()) if hasattr(m, "__dict__")}
    paths = (Path(os.path.normpath(name)) for name in (_read | modules) - _written)
    inputs = [p for p in paths if p.is_relative_to(_book) and not p.is_relative_to(sys.prefix)]
    names = vars(sys.modules["__main__"]).items()
    notes = {
        "inputs": sorted(str(path) for path in inputs if path.suffix != ".pyc"),
        "widget_names": [
            name for name, value in names if isinstance(value, Widget) and name.strip("_0123456789")
        ],
    }
    display({"text/plain": json.dumps(notes)}, raw=True)  # type: ignore[no-untyped-call]
