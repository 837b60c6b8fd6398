"""Undo and redo for a text, as plain data that is small enough to keep with it."""

from __future__ import annotations

from itertools import accumulate, takewhile
from operator import eq
from typing import NamedTuple

_MOST_UNDOS = 200
_MOST_CHARACTERS = 50_000

Change = tuple[int, int, str]
"""Put this in place of the text between those two positions."""


class History(NamedTuple):
    text: str
    earlier: tuple[Change, ...] = ()
    """Each leads one edit further back from `text`."""
    undone: tuple[Change, ...] = ()

    def edited(self, text: str) -> History:
        if text == self.text:
            return self
        latest, older = _change(text, self.text), self.earlier[: _MOST_UNDOS - 1]
        sizes = accumulate(len(middle) for *__, middle in older)
        return History(text, (latest, *older[: sum(size <= _MOST_CHARACTERS for size in sizes)]))

    def back(self) -> History:
        start, end, middle = self.earlier[0]
        text = self.text[:start] + middle + self.text[end:]
        return History(text, self.earlier[1:], (_change(text, self.text), *self.undone))

    def forward(self) -> History:
        text, undone, earlier = History(self.text, self.undone, self.earlier).back()
        return History(text, earlier, undone)


def read_history(text: str, kept: object) -> History | None:
    """`kept` is a history's `earlier` and `undone`, come back from JSON."""
    match kept:
        case [list(earlier), list(undone)] if all(map(_is_change, earlier + undone)):
            return History(text, tuple(map(tuple, earlier)), tuple(map(tuple, undone)))
    return None


def _is_change(kept: object) -> bool:
    return isinstance(kept, list) and list(map(type, kept)) == [int, int, str]


def _change(text: str, wanted: str) -> Change:
    start = _shared(text, wanted)
    tail = _shared(text[start:][::-1], wanted[start:][::-1])
    return start, len(text) - tail, wanted[start : len(wanted) - tail]


def _shared(first: str, second: str) -> int:
    return sum(takewhile(bool, map(eq, first, second)))
