"""Files as grids of cells, before anything is known of what the cells mean."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Any, NamedTuple

from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

MAX_ROWS = 2000
MAX_COLUMNS = 200
MAX_CELLS = 100_000
"""Of a workbook's tab, formatted empty ones included."""
MAX_UNPACKED_BYTES = 5_000_000
_MAX_TABS = 30
_LAST_EXCEL_ROW = 2**20
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
_FORMULA = re.compile("'*[=+\\-@＝＋－＠]")


class Grid(NamedTuple):
    rows: list[list[str]]
    tab: str = ""
    """Its name, in a workbook with several."""


def guarded(text: str) -> str:
    """Text for a CSV cell that a spreadsheet will not take for a formula."""
    return "'" + text if _FORMULA.match(text) else text


def _unguarded(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text


def text_grids(text: str) -> Iterator[Grid]:
    """The text split by each separator in use; the header tells which is the right one."""
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            yield Grid(_bounded([_unguarded(cell.strip()) for cell in row] for row in reader))
        except csv.Error:
            raise InputError(_("Line {number} cannot be read as CSV.", number=reader.line_num)) from None


def workbook_grids(data: bytes) -> Iterator[Grid]:
    """The visible tabs, starting with the one that was open when the workbook was saved."""
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(_("The workbook unpacks to over {size} MB.", size=MAX_UNPACKED_BYTES // 10**6))
        # openpyxl warns of formatting that it skips, none of which is wanted here.
        with warnings.catch_warnings(action="ignore"):
            values = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
        tabs = [tab for tab in values.worksheets if tab.sheet_state == "visible"]
        for tab in sorted(tabs, key=lambda tab: tab is not values.active)[:_MAX_TABS]:
            yield Grid(_tab_rows(tab, formulas[tab.title]), tab.title if len(tabs) > 1 else "")
    except InputError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file.
        raise InputError(_("This is not a readable workbook. Save it as .xlsx with no password.")) from None


def _tab_rows(values: Any, formulas: Any) -> list[list[str]]:
    merges = _merged_ranges(values)
    with warnings.catch_warnings(action="ignore"):
        rows = _bounded(_cells(values, formulas))
    _fill_merged(rows, merges)
    return rows


def _merged_ranges(tab: Any) -> list[str]:
    """From the tab's own XML: openpyxl tells these, and the tab's true size, only after unbounded work."""
    from xml.parsers.expat import ParserCreate

    cells, merges = count(1), []

    def note(name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        if name == "c" and next(cells) > MAX_CELLS:
            raise _too_big()
        if name == "mergeCell":
            merges.append(attributes["ref"])

    # With defusedxml, openpyxl has already refused a tab that declares entities.
    parser = ParserCreate()
    parser.StartElementHandler = note
    with tab._get_source() as source:  # noqa: SLF001
        parser.ParseFile(source)
    return merges


def _cells(values: Any, formulas: Any) -> Iterator[list[str]]:
    """A formula gives its last result, or its own text if no spreadsheet has calculated it yet."""
    # The size that a workbook states for itself is often wrong.
    values.reset_dimensions()
    formulas.reset_dimensions()
    seen = 0
    rows = zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    for row, typed in islice(rows, _LAST_EXCEL_ROW):
        seen += len(row)
        if seen > MAX_CELLS:
            raise _too_big()
        cells = zip(row, typed, strict=True)
        found = (text if cell.value is None and cell.data_type == "n" else cell.value for cell, text in cells)
        yield ["" if value is None else str(value).strip() for value in found]


def _fill_merged(rows: list[list[str]], merges: list[str]) -> None:
    """A cell merged downward, such as one side's, holds for each of its rows."""
    from openpyxl.utils.cell import range_boundaries

    for merge in merges[:MAX_ROWS]:
        column, top, _right, bottom = range_boundaries(merge)
        if top and column and top <= len(rows) and column <= len(rows[top - 1]):
            for row in filter(any, rows[top:bottom]):
                row += [""] * (column - len(row))
                row[column - 1] = rows[top - 1][column - 1]


def _bounded(source: Iterable[list[str]]) -> list[list[str]]:
    """The rows within the limits. Sheets often trail off in empty cells, which are no fault."""
    remaining = iter(source)
    rows = list(islice(remaining, MAX_ROWS))
    if any(any(row[MAX_COLUMNS:]) for row in rows) or any(map(any, remaining)):
        raise _too_big()
    return [row[:MAX_COLUMNS] for row in rows]


def _too_big() -> InputError:
    message = _.later("The sheet is over the limit of {rows} rows, {columns} columns or {cells} cells.")
    return InputError(message(rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_CELLS))
