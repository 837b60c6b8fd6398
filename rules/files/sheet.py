"""A sheet of combatants: a header of keys, which tells the game, and a row for each."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from string import ascii_uppercase

from threefronts.rules.core.encounter import MAX_COMBATANTS, AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import Key, keys_of, suggestion
from threefronts.rules.core.kinds import fold, shown
from threefronts.rules.core.registry import games
from threefronts.rules.files.document import read_document
from threefronts.rules.files.grids import Grid
from threefronts.rules.files.spellings import is_remark, keys_by_header, proper_value
from threefronts.rules.language import Catalog, comma, language

_ = Catalog(__name__)

_MOST_ROWS_ABOVE_HEADER = 30
_FEWEST_HEADERS = 3
_LONGEST_TITLE = 120


@dataclass(frozen=True)
class _Header:
    """One row of a grid, read as the header of one game's sheet."""

    game: Game
    number: int
    cells: list[str]

    @property
    def declared(self) -> Mapping[str, Key]:
        return keys_of(self.game.combatant_type)

    @cached_property
    def keys(self) -> list[str | None]:
        return [keys_by_header(self.game).get(fold(cell)) for cell in self.cells]

    @property
    def missing(self) -> list[str]:
        return [name for name, key in self.declared.items() if key.required and name not in self.keys]

    @property
    def implied(self) -> dict[str, str]:
        """A list of the players' characters has no need to say whose they are."""
        group_key, players = self.game.group_key, self.game.players_group
        return {group_key: players} if players and group_key in self.missing else {}

    @property
    def fit(self) -> tuple[int, int]:
        return len(set(self.keys) - {None}), -len(self.missing)


def header_of(name: str, key: Key) -> str:
    """What a sheet in the reader's language calls a key."""
    return name if language() == "en" else str(key.label)


def read_sheet(candidates: Iterable[Grid], title: str, *, draft: bool = False) -> AnyEncounter:
    """The encounter in the first grid that has a header."""
    for grid in candidates:
        if header := _find_header(grid.rows):
            with located(grid.tab) if grid.tab else nullcontext():
                _check_header(header, draft)
                return _read_rows(header, grid.rows, f"{title} ({grid.tab})" if grid.tab else title, draft)
    keys = keys_of(games()[0].combatant_type)
    some = comma().join(header_of(name, keys[name]) for name in dict.fromkeys([*islice(keys, 3), "hp"]))
    raise InputError(_("No header was found. One row should name the columns: {keys} and so on.", keys=some))


def _find_header(rows: list[list[str]]) -> _Header | None:
    filled = ((number, row) for number, row in enumerate(rows, 1) if any(row))
    readings = [
        _Header(game, number, row)
        for number, row in islice(filled, _MOST_ROWS_ABOVE_HEADER)
        if len(row) >= _FEWEST_HEADERS
        for game in games()
    ]
    best = max(readings, key=lambda header: header.fit, default=None)
    return best if best and best.fit[0] >= _FEWEST_HEADERS else None


def _check_header(header: _Header, draft: bool) -> None:
    keys = header.keys
    headers = {name: header_of(name, key) for name, key in header.declared.items()}
    for column, (cell, name) in enumerate(zip(header.cells, keys, strict=True)):
        with located(_cell(header.number, column)):
            if cell and name is None and not is_remark(cell):
                hint = suggestion(cell, headers.values())
                raise InputError(_("Unknown key “{key}”. {hint}", key=shown(cell), hint=hint), key=cell)
            if name and name in keys[:column]:
                raise InputError(_("The key “{key}” is given twice.", key=headers[name]), key=name)
    if missing := [headers[name] for name in header.missing if not (draft and name in header.implied)]:
        with located(_("row {row}", row=header.number)):
            raise InputError(_("The header lacks these columns: {keys}.", keys=", ".join(missing)))


def _read_rows(header: _Header, rows: list[list[str]], title: str, draft: bool) -> AnyEncounter:
    records: dict[int, dict[str, str]] = {}
    for number, row in enumerate(rows[header.number :], header.number + 1):
        # A sheet with a block for each group repeats its header.
        if any(row) and list(filter(None, row)) != list(filter(None, header.cells)):
            if record := _record(number, row, header):
                records[number] = header.implied | record
            if len(records) > MAX_COMBATANTS:
                raise InputError(_("At most {most} combatants are allowed.", most=MAX_COMBATANTS))
    if not records:
        raise InputError(_("There is nobody under the header. Add a row for each combatant."))
    printable_title = "".join(c for c in title if c.isprintable() or c == "\u3000")[:_LONGEST_TITLE]
    document = {"game": header.game.id, "title": printable_title, "combatant": list(records.values())}
    try:
        return read_document(document, draft=draft)
    except InputError as error:
        if error.who is not None:
            number = list(records)[error.who]
            error.places = [_("row {row}", row=number)]
            if error.key in header.keys:
                column = header.keys.index(error.key)
                error.places = [f"{_cell(number, column)} ({header.cells[column]})"]
        raise


def _record(number: int, row: list[str], header: _Header) -> dict[str, str]:
    record = {}
    for column, (name, heading, cell) in enumerate(zip_longest(header.keys, header.cells, row)):
        if cell and not heading:
            with located(_cell(number, column)):
                raise InputError(_("“{value}” is in a column with no header.", value=shown(cell)))
        if cell and name:
            record[name] = proper_value(header.declared[name].kind, cell)
    return record


def _cell(row: int, column: int) -> str:
    first, last = divmod(column, 26)
    letters = (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]
    return _("row {row}, column {column}", row=row, column=letters)
