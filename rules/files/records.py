"""One combatant's cells as the values of its keys. Each filled cell gives a value, a note or a remark."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from threefronts.rules.core.common_keys import NOTES
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Names, Parsed, Text, Whole, fold, shown
from threefronts.rules.core.players import group_label
from threefronts.rules.files.cells import check_is_as_typed, is_left_blank, plain_value
from threefronts.rules.files.delimited import stray_quote
from threefronts.rules.files.entries import Entry
from threefronts.rules.files.grids import Cell, Grid, Line
from threefronts.rules.files.headings import heading_of, is_numbering, runs_down, sheet_keys
from threefronts.rules.files.report import NO_HEADING, NUMBERING, Remarks, detailed, quoted
from threefronts.rules.files.skill_lists import skills_in
from threefronts.rules.files.skill_stock import SkillStock
from threefronts.rules.files.spellings import (
    is_dash,
    is_date,
    is_nothing,
    proper_value,
    times,
)
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_NUMBER_WITH_WORDS = re.compile(r"([^\W\d_]{1,20}|×|)\s*([+-]?\d{1,9})\s*([^\W\d_]{1,20}|×|)")
_COUNTERS = re.compile("(st|nd|rd|th|pts?|points?|点|個|体|匹|人|目|番目?|점|개|명|마리|번째?)$|^[x×第]$")
_THOUSANDS = re.compile(r"\D{0,3}[1-9]\d{0,2},\d{3}(?!\d)")

_OWN_COLUMNS = _.later(
    "Columns that are not the game's are kept as notes, and do nothing in a fight: {items}."
)
_BORROWED = _.later("With no side of their own, these go by a cell above, a title or a tab: {items}.")
_UNSIDED = _.later("The sheet does not say which side these are on, so they are loaded as: {items}.")
_WOUNDED = _.later("Where there are two amounts, the maximum is used and both are kept as a note: {items}.")
_STARTS_WOUNDED = _.later("These start the fight wounded: {items}.")
_NO_MAXIMUM = _.later("With no maximum given, the current amount is used as the maximum: {items}.")
_BLANKED = _.later(
    "Read as blank: {items}. If one is a name, put an apostrophe before it in a CSV, or use TOML."
)
_NOT_BLANKED = _.later("Read as the name of one faction, and not as blank: {items}.")
_LIKE_ROWS = _.later("These cells hold lines that look like rows. Check for a stray quotation mark: {items}.")
_PERHAPS_SPLIT = _.later("Read as two cells. If it is one number, remove its comma: {items}.")
_COUNTED = _.later("Read as several of one combatant: {items}.")
_DATES = _.later("These look like dates, which a spreadsheet may have made of something else: {items}.")
_SPILLED = _.later("Read as skills, since they follow that column: {items}.")
_SKILLS_IN_NOTES = _.later(
    "These name skills, but are outside that column and are only kept as notes: {items}."
)
_REPEATED = _.later("Skills that are listed more than once count once: {items}.")
_CUT = _.later("Notes that are too long to keep whole are cut short: {items}.")


class Record:
    def __init__(self, entry: Entry, grid: Grid, stock: SkillStock, remarks: Remarks) -> None:
        self.entry, self.grid = entry, grid
        self.values: dict[str, Any] = {}
        self._header, self._stock, self._remarks = entry.header, stock, remarks
        self._keys = sheet_keys(entry.header.game)
        self._skills: list[str] = []
        self._notes: list[str] = []
        self._amounts: dict[str, dict[str, list[int]]] = {}
        """By key, and then by its column's gauge."""
        for line in entry.lines:
            self._read_line(line, line.cells if line is entry.lines[0] else line.own)
        self._borrow()
        self._settle_amounts()
        self._settle_skills()
        self._settle_notes()

    @property
    def name(self) -> str:
        return str(self.values.get("name", ""))

    def places(self, key: str) -> list[str]:
        """Where a key's cell is, or else the combatant."""
        return self._places(self.entry.lines[0], self._header.columns.get(key, [None])[0])

    def _places(self, line: Line, at: int | None) -> list[str]:
        heading = at and self._header.text(at)
        place = detailed(line.place(at), shown(heading)) if heading else line.place(at)
        return [*filter(None, [self.grid.tab]), place]

    @contextmanager
    def _at(self, line: Line, at: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            error.places = self._places(line, at)
            raise

    def _read_line(self, line: Line, cells: Mapping[int, Cell]) -> None:
        # Commas that were left unquoted push the rest of a list, or of a note, into the cells that follow.
        spilling, last = "", 0
        for at, cell in cells.items():
            heading = self._header.headings.get(at)
            key, is_unlabeled = heading.key if heading else "", not heading and not self._header.text(at)
            spilling, last = spilling if at == last + 1 else "", at
            with self._at(line, at):
                self._check_for_swallowed_rows(line, at, cell)
                if key != "notes" and not is_unlabeled:
                    self._check_for_split_number(line, at, key)
                if spilling == "skills" and is_unlabeled and self._names_skills(cell):
                    self._remarks.add(_SPILLED, detailed(self._where(line, at), quoted(shown(cell.text))))
                    key = "skills"
                if key:
                    self._read_key(key, cell, heading.gauge if heading else "")
                elif not is_unlabeled:
                    self._read_own_column(self._header.text(at), cell)
                elif spilling == "notes" and self.grid.separator == "," and self._notes:
                    self._notes[-1] += f", {cell.text}"
                    key = spilling
                else:
                    self._read_unlabeled(line, at, cell)
            spilling = key

    def _where(self, line: Line, at: int) -> str:
        return " ".join(filter(None, [self.grid.tab, line.place(at)]))

    def _check_for_split_number(self, line: Line, at: int, key: str) -> None:
        """An unquoted 1,200 is two cells, and shifts all that follow it."""
        row, column = (at, line.number) if line.is_column else (line.number, at)
        following = self.grid.cells.get((row, column + 1), Cell(""))
        joined = f"{line.cells[at].text},{following.text}"
        if self.grid.separator != "," or not _THOUSANDS.match(joined):
            return
        model = self._header.columns["name"][0] if line.is_column else self._header.line.number
        if self.grid.widths[row] > self.grid.widths[model]:
            message = _.later(
                "The row has too many cells, and “{value}” looks like one number. Write it without a comma."
            )
            raise InputError(message(value=shown(joined)))
        # A row typed by hand may leave off its last cells, and so hide the extra one.
        if key and self._header.suits(key, joined) and not line.is_column:
            self._remarks.add(_PERHAPS_SPLIT, detailed(self._where(line, at), quoted(joined)))

    def _check_for_swallowed_rows(self, line: Line, at: int, cell: Cell) -> None:
        """Two stray quotation marks make one cell of all that lies between them."""
        texts = [] if cell.origin == "literal" else cell.text.splitlines()
        for number, text in enumerate(texts if self.grid.separator and len(texts) > 1 else ()):
            # The first line is the rest of the row in which the mark opened.
            start = 1 if number else at
            parts = enumerate(map(str.strip, text.split(self.grid.separator)), start)
            row = Line(0, {place: Cell(part) for place, part in parts if part})
            if len(suited := self._header.suited(row)) < 2:
                continue
            columns = self._header.columns.items()
            needed = [key for key, places in columns if self._keys[key].required and places[0] >= start]
            worded = [
                key
                for key in needed
                if isinstance(self._keys[key].kind, Text) and self._header.cell(row, key)
            ]
            if needed and set(needed) <= {*suited, *worded}:
                raise stray_quote()
            self._remarks.add(_LIKE_ROWS, self._where(line, at))

    def _read_key(self, key: str, cell: Cell, gauge: str = "") -> None:
        kind, text = self._keys[key].kind, cell.text
        if key == "notes":
            return self._note("", cell)
        check_is_as_typed(cell)
        if is_left_blank(self._keys[key], cell):
            if isinstance(kind, Text | Names) and not is_nothing(text):
                self._remarks.add(_BLANKED, detailed(self._keys[key].label, quoted(text)))
            return None
        if key == "skills":
            self._skills += map(self._stock.take, skills_in(text, self._stock.names))
        elif isinstance(kind, Names):
            self.values[key] = kind.read([*self.values.get(key, ()), *kind.read(plain_value(kind, text))])
        elif isinstance(kind, Whole):
            is_gauge = runs_down(self._header.game, key)
            parts = re.split("[/／]", text, maxsplit=1) if is_gauge else [text]
            self._amounts.setdefault(key, {}).setdefault(gauge, []).extend(
                self._number(key, kind, part, is_gauge) for part in parts
            )
        elif isinstance(kind, Text):
            self._read_text(key, kind, cell)
        else:
            value = kind.read(plain := plain_value(kind, text))
            self.values[key] = plain if isinstance(kind, Parsed) else value
        return None

    def _number(self, key: str, kind: Whole, text: str, may_be_spent: bool) -> int:
        """It may come with a counter or its own heading, as in "2列目" or "Year 2"."""
        text = proper_value(kind, text)
        if match := _NUMBER_WITH_WORDS.fullmatch(unicodedata.normalize("NFKC", text)):
            words = filter(None, (_COUNTERS.sub("", fold(word)) for word in match.group(1, 3)))
            if all((found := heading_of(self._header.game, word)) and found.key == key for word in words):
                text = match[2]
        return 0 if may_be_spent and text == "0" else kind.read(text)

    def _read_text(self, key: str, kind: Text, cell: Cell) -> None:
        text = cell.text
        if cell.origin != "literal":
            several = key == "name" and not self.entry.cell("count") and times(text)
            if several and several[1] > 1:
                self._remarks.add(_COUNTED, quoted(text))
                text, self.values["count"] = several
            if key == self._header.game.group_key and is_nothing(text):
                self._remarks.add(_NOT_BLANKED, quoted(text))
            if is_date(text):
                self._remarks.add(_DATES, quoted(text))
        self.values[key] = kind.read(text)

    def _read_own_column(self, heading: str, cell: Cell) -> None:
        if is_numbering(heading) and cell.text.rstrip(".").isdigit():
            self._remarks.add(NUMBERING, quoted(heading))
        else:
            self._remarks.add(_OWN_COLUMNS, quoted(shown(heading)))
            self._note(heading, cell)

    def _read_unlabeled(self, line: Line, at: int, cell: Cell) -> None:
        # One cell too many in a text file: a comma inside a number may have shifted all that follow it.
        if self.grid.separator and at == max(self._header.line.cells) + 1 and re.match(r"[+-]?\d", cell.text):
            raise InputError(_("“{value}” is in a column with no header.", value=shown(cell.text)))
        if not is_dash(cell.text):
            self._remarks.add(NO_HEADING, detailed(self._where(line, at), quoted(shown(cell.text))))

    def _names_skills(self, cell: Cell) -> bool:
        names = skills_in(cell.text, self._stock.names)
        return bool(names) and all(name in self._stock.names for name in names)

    def _note(self, heading: str, cell: Cell) -> None:
        if cell.origin == "literal" or not (is_dash(cell.text) if heading else is_nothing(cell.text)):
            text = NOTES.read(cell.text[: NOTES.longest]) + "…" * (len(cell.text) > NOTES.longest)
            self._notes.append(_("{label}: {value}", label=heading, value=text) if heading else text)
            if self._names_skills(cell):
                self._remarks.add(_SKILLS_IN_NOTES, quoted(shown(text)))

    def _borrow(self) -> None:
        for key, cell in self.entry.borrowed.items():
            with self._at(self.entry.lines[0], self._header.columns.get(key, [0])[0]):
                self._read_key(key, cell)
        if self.entry.is_unsided and self._remarks.is_side_given:
            return
        game = self._header.game
        if game.group_key in self.entry.borrowed and (group := self.values.get(game.group_key)):
            sentence = _UNSIDED if self.entry.is_unsided else _BORROWED
            self._remarks.add(sentence, detailed(self.name, group_label(self._stock.encounter, group)))
            if self.entry.is_unsided:
                self._remarks.unsided.append(self.name)

    def _settle_amounts(self) -> None:
        for key, gauges in self._amounts.items():
            amounts = [amount for found in gauges.values() for amount in found]
            self.values[key] = max(gauges.get("full") or gauges.get("") or amounts)
            if "left" in gauges and len(amounts) == 1:
                self._remarks.add(_NO_MAXIMUM, detailed(self.name, f"{self._keys[key].label} {amounts[0]}"))
            if (
                key == "hp"
                and len(set(amounts)) == 2
                and min(amounts) < self.values[key]
                and not self._amounts.get("current_hp")
            ):
                self.values["current_hp"] = min(amounts)
                self._remarks.add(_STARTS_WOUNDED, detailed(self.name, f"{min(amounts)}/{max(amounts)}"))
            elif len(set(amounts)) > 1:
                label, typed = self._keys[key].label, "/".join(map(str, dict.fromkeys(amounts)))
                self._notes.append(_("{label}: {value}", label=label, value=typed))
                self._remarks.add(_WOUNDED, detailed(self.name, f"{label} {typed}"))

    def _settle_skills(self) -> None:
        if self._skills:
            self.values["skills"] = self._skills
            kind = self._keys["skills"].kind
            for label, listed in Counter(map(self._stock.label, self._skills)).items():
                if listed > 1 and isinstance(kind, Names) and not kind.repeats:
                    self._remarks.add(_REPEATED, detailed(self.name, label))

    def _settle_notes(self) -> None:
        self.values["notes"] = notes = "\n".join(self._notes)
        if len(notes) > NOTES.longest:
            self.values["notes"] = notes[: NOTES.longest - 1] + "…"
            self._remarks.add(_CUT, self.name)
