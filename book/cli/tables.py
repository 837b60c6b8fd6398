"""Tables for a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence

_GAP = "  "
_BAR_WIDTH = 24
_EIGHTHS = " ▏▎▍▌▋▊▉"


def width(text: str) -> int:
    """In terminal cells: Japanese and Korean characters take two."""
    spacing = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)


def table(alignment: str, headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """`alignment` has < or > for each column. An empty row is a blank line."""
    body = list(rows)
    widths = [max(map(width, column)) for column in zip(headers, *filter(None, body), strict=True)]

    def line(cells: Sequence[str]) -> str:
        padded = []
        for cell, side, full in zip(cells, alignment, widths, strict=False):
            space = " " * (full - width(cell))
            padded.append(cell + space if side == "<" else space + cell)
        return _GAP.join(padded).rstrip()

    rule = ["─" * full if header else "" for header, full in zip(headers, widths, strict=True)]
    return "\n".join(map(line, [headers, rule, *body]))


def bar(share: float) -> str:
    whole, eighths = divmod(round(share * _BAR_WIDTH * 8), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip()
