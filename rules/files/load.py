"""Encounters from TOML files, CSV sheets and xlsx workbooks."""

from collections.abc import Callable
from pathlib import Path, PurePath

from threefronts.rules.core.arguments import file_path
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.registry import game_by_id, game_of
from threefronts.rules.files.document import read_document
from threefronts.rules.files.effect_slips import remark_on_effects
from threefronts.rules.files.look_alikes import remark_on_groups
from threefronts.rules.files.report import Remarks, Report, warn, who_is_in
from threefronts.rules.files.toml_text import parse_toml
from threefronts.rules.language import Catalog, language

_ = Catalog(__name__)

MAX_FILE_BYTES = 2_000_000
_WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (".toml", ".csv", ".tsv", ".txt", *_WORKBOOKS)
# Legacy text often fits several encodings, so the reader's own comes first, after any byte-order mark.
_ENCODINGS = {
    "en": ("utf-8", "euc_kr", "cp1252", "cp932", "cp949"),
    "ja": ("utf-8", "cp932", "cp949", "cp1252"),
    "ko": ("utf-8", "cp949", "cp932", "cp1252"),
}
_LEGACY = {
    "euc_kr": _.later("Korean (EUC-KR)"),
    "cp949": _.later("Korean (CP949)"),
    "cp932": _.later("Japanese (Shift JIS)"),
    "cp1252": _.later("Western (Windows-1252)"),
}
_NOT_UNICODE = _.later(
    "The file is not Unicode, and was read as {items}. If text is garbled, save it as “CSV UTF-8” or xlsx."
)
_UNOPENED = {
    FileNotFoundError: _.later("there is no such file"),
    IsADirectoryError: _.later("it is a folder"),
    PermissionError: _.later("permission is denied, or another program holds it"),
}

Listener = Callable[[Report], object]


def load_encounter(
    path: str | Path, *, game: str | None = None, draft: bool = False, report: Listener = warn
) -> AnyEncounter:
    """The encounter in a TOML, CSV or xlsx file. `report` hears what was loaded and what was set aside.

    `game` is the id of the game that it must be for. Without it, a sheet's columns tell.
    """
    path = file_path(path)
    if not callable(report):
        raise InputError(_("report should be a function, such as print."))
    return read_encounter(str(path), file_bytes(path), game=game, draft=draft, report=report)


def file_bytes(path: Path) -> bytes:
    """Of one that is too big, only enough to tell so."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        reason = _UNOPENED.get(type(error), error.strerror)
        with located(str(path)):
            raise InputError(_("The file cannot be opened: {reason}.", reason=reason)) from None


def is_toml(path: PurePath) -> bool:
    # Notepad saves "ambush.toml" as "ambush.toml.txt".
    return path.name.lower().removesuffix(".txt").endswith(".toml")


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(_("The file is over the limit of {size} MB.", size=MAX_FILE_BYTES // 10**6))


def read_encounter(
    name: str,
    data: bytes,
    *,
    game: str | None = None,
    prefer: str | None = None,
    side: str = "",
    open_encounter: AnyEncounter | None = None,
    draft: bool = False,
    report: Listener = warn,
) -> AnyEncounter:
    """The encounter in a file's bytes. A draft, such as a party alone, need not be one that can be fought.

    A page gives its own game to `prefer`, for a sheet that could be for several.
    In a draft, those whose side a sheet does not tell are on `side`, or else the players'.
    A sheet may name the own skills of `open_encounter`.
    """
    required, preferred = (game_by_id(str(wanted)) if wanted else None for wanted in (game, prefer))
    remarks = Remarks(is_side_given=bool(side))
    with located(name):
        try:
            encounter = _read(PurePath(name), data, remarks, draft, required, preferred, side, open_encounter)
        except InputError as error:
            # The encoding may be the cause of any fault, and what was set aside of one that has no place.
            causes = remarks.sentences(_NOT_UNICODE) if error.places else remarks.sentences()
            error.problem = " ".join([error.problem, *causes])
            raise
        if required and encounter.game_id != required.id:
            raise InputError(_("This file is for another game: {game}.", game=game_of(encounter).name))
    remark_on_effects(encounter, remarks)
    report(Report(name, who_is_in(encounter), remarks.sentences(), tuple(remarks.unsided)))
    return encounter


def _read(
    path: PurePath,
    data: bytes,
    remarks: Remarks,
    draft: bool,
    required: Game | None,
    preferred: Game | None,
    side: str,
    open_encounter: AnyEncounter | None,
) -> AnyEncounter:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(_("Save the encounter as a .toml, .csv or .xlsx file."))
    check_size(data)
    if is_toml(path):
        encounter = read_document(parse_toml(data), draft=draft)
        remark_on_groups(encounter, remarks)
        return encounter
    from threefronts.rules.files import delimited, sheet, side_tabs, tables

    if path.suffix.lower() in _WORKBOOKS or data.startswith(b"PK\x03\x04"):
        from threefronts.rules.files.workbook import workbook_grids

        layouts = list(map(tables.Layout, workbook_grids(data, remarks)))
    else:
        splits = list(delimited.text_grids(_decode(data, remarks) if data else ""))
        layouts = [tables.best_split(list(filter(side_tabs.lists_effects, splits)) or splits)]
    return sheet.read_sheet(layouts, path.stem, remarks, required, preferred, draft, side, open_encounter)


def _decode(data: bytes, remarks: Remarks) -> str:
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS[language()])
    encoding = decoded.original_encoding or "?"
    if decoded.contains_replacement_characters or not encoding.startswith("utf"):
        remarks.add(_NOT_UNICODE, str(_LEGACY.get(encoding, encoding)))
    return decoded.unicode_markup or ""
