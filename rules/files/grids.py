"""A sheet as cells in their places, before anything is known of what they mean."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Literal, NamedTuple

from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

MAX_ROWS = 2000
MAX_COLUMNS = 200
MAX_CELLS = 100_000
"""In a workbook's tab, formatted empty ones count too."""

# Pasting from a web page, or joining two files, leaves these behind.
_INVISIBLE = "\u200b\u2060\ufeff"

Origin = Literal["typed", "literal", "computed", "date", "uncalculated"]
"""A literal cell is text that means just what it says, even if that is "none" or "=1"."""


class Cell(NamedTuple):
    text: str
    origin: Origin = "typed"
    is_merged: bool = False
    """Whether it only continues a merged cell that began in an earlier line."""


class Line(NamedTuple):
    """A row, or a column of a sheet that has a combatant in each column."""

    number: int
    cells: Mapping[int, Cell]
    """The filled ones, by their position along it. Both count from 1."""
    is_column: bool = False
    is_hidden: bool = False

    @property
    def own(self) -> dict[int, Cell]:
        return {at: cell for at, cell in self.cells.items() if not cell.is_merged}

    def place(self, at: int | None = None) -> str:
        if at is None:
            return self.span(self)
        row, column = (at, self.number) if self.is_column else (self.number, at)
        return _("row {row}, column {column}", row=row, column=_letters(column))

    def span(self, last: Line) -> str:
        ends = dict.fromkeys(_letters(n) if self.is_column else str(n) for n in (self.number, last.number))
        if self.is_column:
            return _.plural("column {span}", "columns {span}", len(ends), span="–".join(ends))
        return _.plural("row {span}", "rows {span}", len(ends), span="–".join(ends))


@dataclass
class Grid:
    cells: dict[tuple[int, int], Cell]
    """The filled ones, by row and column."""
    tab: str = ""
    """Its name, in a workbook with several."""
    is_open: bool = True
    """Whether it was the tab on show when the file was saved."""
    separator: str = ""
    """What splits its cells, in a text file."""
    widths: dict[int, int] = field(default_factory=dict)
    """By row of a text file, how many cells it has, empty ones included."""
    merges: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)
    """The last row and column of each merged cell, by its first."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    fault: InputError | None = None
    """Why it cannot be trusted, if it is the one to be read."""

    def lines(self, by_column: bool = False) -> list[Line]:
        """Those with anything in them. A merged cell, such as one side's, holds for each that it crosses."""

        def turned(place: tuple[int, int]) -> tuple[int, int]:
            return place[::-1] if by_column else place

        found: dict[int, dict[int, Cell]] = {}
        for place, cell in self.cells.items():
            number, at = turned(place)
            found.setdefault(number, {})[at] = cell
        for first in self.merges.keys() & self.cells.keys():
            (number, at), merged = turned(first), self.cells[first]._replace(is_merged=True)
            for crossed in range(number + 1, min(turned(self.merges[first])[0], MAX_ROWS) + 1):
                if found.get(crossed, {}).setdefault(at, merged) is not merged:
                    break
        hidden = self.hidden_columns if by_column else self.hidden_rows
        return [Line(n, dict(sorted(found[n].items())), by_column, n in hidden) for n in sorted(found)]


def filled(rows: Iterable[Iterable[tuple[int, Cell]]]) -> dict[tuple[int, int], Cell]:
    """From each row's cells by column. Sheets often trail off in empty cells, which are no fault."""
    cells = {}
    for row, found in enumerate(rows, 1):
        for column, cell in found:
            if text := cell.text if cell.origin == "literal" else trimmed(cell.text):
                cells[row, column] = cell if text == cell.text else cell._replace(text=text)
                if row > MAX_ROWS or column > MAX_COLUMNS or len(cells) > MAX_CELLS:
                    raise too_big()
    return cells


def trimmed(text: str) -> str:
    return text.strip().strip(_INVISIBLE).strip()


def too_big() -> InputError:
    message = _.later("The sheet is over the limit of {rows} rows, {columns} columns or {cells} cells.")
    return InputError(message(rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_CELLS))


def _letters(column: int) -> str:
    first, last = divmod(column - 1, 26)
    return (_letters(first) if first else "") + ascii_uppercase[last]
