"""CSV and its kin as grids."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from threefronts.rules.core.errors import InputError
from threefronts.rules.files.grids import MAX_ROWS, Cell, Grid, filled, too_big, trimmed
from threefronts.rules.files.spellings import is_special
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_SEPARATORS = ",;\t|，"
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
_FORMULA = re.compile("[=+\\-@＝＋－＠]")
_FEWEST_COMMAS_IN_A_ROW = 3
_END = "\ud800"
"""No decoded text holds this, so it comes out as a row of its own unless a quotation swallows it."""


def guarded(text: str) -> str:
    """Text for a cell, such that a spreadsheet and `text_grids` both take it for just what it says."""
    return "'" + text if needs_guard(text) else text


def needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    return (
        bool(_FORMULA.match(bare)) or is_special(bare) or trimmed(bare) != bare.strip() or _is_like_rows(bare)
    )


def _is_like_rows(text: str) -> bool:
    """Whether it could be taken for rows that a stray quotation mark has swallowed."""
    lines = text.splitlines()
    return len(lines) > 1 and any(line.count(",") >= _FEWEST_COMMAS_IN_A_ROW for line in lines)


def _cell(text: str) -> Cell:
    return Cell(text[1:].strip(), "literal") if text.startswith("'") and needs_guard(text) else Cell(text)


def text_grids(text: str) -> Iterator[Grid]:
    """The text split by each separator in it; the header tells which is the right one."""
    for separator in [mark for mark in _SEPARATORS if mark in text] or ",":
        filled_part = text.rstrip(f"{separator} \r\n")
        rest_of_line = re.split("[\r\n]", text[len(filled_part) :], maxsplit=1)[0]
        try:
            yield _split(filled_part + rest_of_line, separator)
        except InputError as error:
            yield Grid({}, fault=error)


def _split(text: str, separator: str) -> Grid:
    source = io.StringIO(f"{text}\n{_END}", newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    try:
        rows = list(islice(reader, MAX_ROWS + 2))
    except csv.Error:
        raise InputError(_("Line {number} cannot be read as CSV.", number=reader.line_num)) from None
    if len(rows) > MAX_ROWS + 1:
        raise too_big()
    fault = None if rows[-1] == [_END] else stray_quote()
    if fault:
        fault.places = [_.plural("row {span}", "rows {span}", 1, span=len(rows))]
    cells = filled(((at, _cell(cell)) for at, cell in enumerate(row, 1) if cell) for row in rows[:-1])
    return Grid(cells, separator=separator, widths=dict(enumerate(map(len, rows), 1)), fault=fault)


def stray_quote() -> InputError:
    return InputError(_("A quotation mark opens here and is not closed. Close it or remove it."))
