"""An xlsx workbook's tabs as grids."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import count, islice
from typing import Any
from xml.parsers.expat import ParserCreate

from openpyxl import load_workbook
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from threefronts.rules.core.errors import InputError
from threefronts.rules.files.grids import MAX_CELLS, MAX_COLUMNS, Cell, Grid, filled, too_big
from threefronts.rules.files.report import Remarks, quoted
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

MAX_UNPACKED_BYTES = 5_000_000
MAX_TABS = 30
_LAST_EXCEL_ROW = 2**20
_PERCENT = re.compile(r"[0#] ?%")
LITERAL_FORMAT = "@_'"
"""The number format that marks a cell as literal. LibreOffice would drop a leading apostrophe."""

_HIDDEN_TABS = _.later("Hidden tabs are set aside: {items}.")
_FURTHER_TABS = _.later("The workbook has more tabs than can be read. These are set aside: {items}.")


def workbook_grids(data: bytes, remarks: Remarks) -> list[Grid]:
    """The visible tabs, in their order."""
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(_("The workbook unpacks to over {size} MB.", size=MAX_UNPACKED_BYTES // 10**6))
        # openpyxl warns of formatting that it skips, none of which is wanted here.
        with warnings.catch_warnings(action="ignore"):
            return list(_grids(data, remarks))
    except InputError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file.
        raise InputError(_("This is not a readable workbook. Save it as .xlsx with no password.")) from None


def _grids(data: bytes, remarks: Remarks) -> Iterator[Grid]:
    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    visible = [tab for tab in values.worksheets if tab.sheet_state == "visible"]
    for tab in values.worksheets:
        if tab not in visible:
            remarks.add(_HIDDEN_TABS, quoted(tab.title))
        elif tab is not values.active and tab not in visible[:MAX_TABS]:
            remarks.add(_FURTHER_TABS, quoted(tab.title))
        else:
            grid = Grid({}, tab.title, is_open=tab is values.active)
            try:
                _read_layout(tab, grid)
                grid.cells = filled(_rows(tab, formulas[tab.title]))
            except InputError as error:
                grid.fault = error
            yield grid


def _read_layout(tab: Any, grid: Grid) -> None:
    """From the tab's own XML: openpyxl tells what is merged or hidden only after unbounded work."""
    cells, row = count(1), 0

    def note(name: str, attributes: dict[str, str]) -> None:
        nonlocal row
        is_hidden = attributes.get("hidden") in ("1", "true")
        match name.rpartition(":")[2]:
            case "c" if next(cells) > MAX_CELLS:
                raise too_big()
            case "row":
                row = int(attributes.get("r", row + 1))
                grid.hidden_rows.update([row] * is_hidden)
            case "col" if is_hidden:
                first, last = (min(max(int(attributes[end]), 0), MAX_COLUMNS + 1) for end in ("min", "max"))
                grid.hidden_columns.update(range(first, last + 1))
            case "mergeCell":
                left, top, right, bottom = range_boundaries(attributes["ref"])
                if left and top and right and bottom:
                    grid.merges[top, left] = bottom, right

    # With defusedxml, openpyxl has already refused a tab that declares entities.
    parser = ParserCreate()
    parser.StartElementHandler = note
    with tab._get_source() as source:  # noqa: SLF001
        parser.ParseFile(source)


def _rows(values: Any, formulas: Any) -> Iterator[list[tuple[int, Cell]]]:
    # The size that a workbook states for itself is often wrong.
    values.reset_dimensions()
    formulas.reset_dimensions()
    seen = 0
    for row, typed in islice(zip(values.iter_rows(), formulas.iter_rows(), strict=True), _LAST_EXCEL_ROW):
        seen += len(row)
        if seen > MAX_CELLS:
            raise too_big()
        yield list(enumerate(map(_cell, row, typed), 1))


def _cell(result: Any, typed: Any) -> Cell:
    """A formula gives its last result, or its own text if no spreadsheet has calculated it yet."""
    match result.value:
        case None if typed.data_type == "f" and result.data_type == "n":
            return Cell(str(getattr(typed.value, "text", typed.value)), "uncalculated")
        case None:
            return Cell("")
        case date() | time() | timedelta() as moment:
            return Cell(str(moment).removesuffix(" 00:00:00"), "date")
        case int(number) | float(number) if _PERCENT.search(result.number_format or ""):
            text = f"{100 * number:.15g}%"
        case float(number):
            text = f"{number:.15g}"
        case value:
            text = unescape(str(value))
            if result.number_format == LITERAL_FORMAT:
                return Cell(text.strip(), "literal")
    return Cell(text, "computed" if typed.data_type == "f" else "typed")
