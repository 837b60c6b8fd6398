"""Encounters from TOML files, CSV sheets and xlsx workbooks."""

import tomllib
from pathlib import Path, PurePath

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.files.document import read_document
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

MAX_FILE_BYTES = 2_000_000
MAX_TEXT_BYTES = 500_000
_LONGEST_TOML_LINE = 2000
_WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (".toml", ".csv", ".tsv", ".txt", *_WORKBOOKS)
# Strictest first, after any byte-order mark. Nearly all Japanese is valid cp949, but not its subset euc_kr.
_ENCODINGS = ("utf-8", "euc_kr", "cp932", "cp949", "cp1252")


def load_encounter(path: str | Path, *, draft: bool = False) -> AnyEncounter:
    """The encounter in a TOML, CSV or xlsx file."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        with located(str(path)):
            raise InputError(_("The file cannot be opened: {reason}.", reason=error.strerror)) from None
    return read_encounter(str(path), data, draft=draft)


def read_encounter(name: str, data: bytes, *, draft: bool = False) -> AnyEncounter:
    """The encounter in a file's bytes. A draft, such as a party alone, need not be one that can be fought."""
    path = PurePath(name.lower())
    with located(name):
        if path.suffix not in SUFFIXES:
            raise InputError(_("Save the encounter as a .toml, .csv or .xlsx file."))
        is_workbook = path.suffix in _WORKBOOKS or data.startswith(b"PK\x03\x04")
        if len(data) > (most := MAX_FILE_BYTES if is_workbook else MAX_TEXT_BYTES):
            raise InputError(_("The file is over the limit of {size} MB.", size=f"{most / 1e6:g}"))
        # Notepad saves "ambush.toml" as "ambush.toml.txt".
        if path.name.removesuffix(".txt").endswith(".toml"):
            return _read_toml(data, draft)
        return _read_sheet(PurePath(name).stem, data, is_workbook, draft)


def _read_sheet(title: str, data: bytes, is_workbook: bool, draft: bool) -> AnyEncounter:
    from threefronts.rules.files import grids, sheet

    candidates = grids.workbook_grids(data) if is_workbook else grids.text_grids(_decode(data))
    return sheet.read_sheet(candidates, title, draft=draft)


def _decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""


def _read_toml(data: bytes, draft: bool) -> AnyEncounter:
    # The parser's time and memory grow with the square of a key's length.
    for number, line in enumerate(data.splitlines(), 1):
        if len(line) > _LONGEST_TOML_LINE:
            raise InputError(
                _("Line {number} is over {most} bytes long.", number=number, most=_LONGEST_TOML_LINE)
            )
    try:
        return read_document(tomllib.loads(data.decode("utf-8-sig")), draft=draft)
    except UnicodeDecodeError:
        raise InputError(_("A TOML file must be saved as UTF-8.")) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(_("This is not valid TOML: {reason}.", reason=error)) from None
