"""A whole encounter as an xlsx workbook that a GM can go on with by hand."""

import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.styles.numbers import FORMAT_TEXT
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation

from threefronts.rules.core.encounter import MAX_COMBATANTS, AnyEncounter
from threefronts.rules.core.keys import Key, key_word, keys_of
from threefronts.rules.core.kinds import DiceSum, Flag, Parsed, fold
from threefronts.rules.core.players import group_label, known_players
from threefronts.rules.core.registry import game_of
from threefronts.rules.files.delimited import needs_guard
from threefronts.rules.files.document import write_document
from threefronts.rules.files.rows import (
    cell_value,
    combatant_columns,
    combatant_rows,
    skill_layout,
    skill_rows,
)
from threefronts.rules.files.settings_tab import HEADINGS, setting_keys
from threefronts.rules.files.side_tabs import (
    CHOICES,
    COMBATANTS,
    ENCOUNTER,
    SKILLS,
    STATUSES,
    YES_AND_NO,
    choices,
    words_for,
)
from threefronts.rules.files.skill_columns import NAME, Column, column_heading, skill_columns
from threefronts.rules.files.skill_tab import needs_exact_name
from threefronts.rules.files.workbook import LITERAL_FORMAT
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_HEADING, _EFFECTS_HEADING = (PatternFill("solid", fgColor=color) for color in ("DCE6F1", "FCE9CF"))
_NARROWEST, _WIDEST = 7, 44
_PLAIN_NUMBER = re.compile(r"0|-?[1-9]\d{0,3}", re.ASCII)
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_HINTS = {
    NAME: _.later("A name and some text are enough. For a further effect, use the row below, with no name."),
    Column("only_if", True): _.later("Such as: attack, damage > 0"),
    Column("what", True): _.later("The status, stat, counter or tag that the effect is about."),
    Column("amount", True): _.later("Such as 2, 1d6+2 or min(12, hp/2)"),
    Column("lasts", True): _.later("How many turns or rounds the effect stays."),
}


def workbook_of(encounter: AnyEncounter) -> bytes:
    return _Book(encounter).content()


class _Book:
    def __init__(self, encounter: AnyEncounter) -> None:
        self._encounter, self._game = encounter, game_of(encounter)
        self._book = Workbook()
        self._book.remove(self._book.worksheets[0])
        self._book.properties.creator = "Three Fronts"
        self._choices = choices(self._game)

    def content(self) -> bytes:
        self._add_combatants()
        if self._game.skill_type:
            self._add_skills(of_statuses=False)
        if Column("is_status") in skill_columns(self._game):
            self._add_skills(of_statuses=True)
        self._add_settings()
        self._add_choices()
        for tab in self._book.worksheets:
            _fit_columns(tab)
        content = io.BytesIO()
        self._book.save(content)
        return content.getvalue()

    def _add_combatants(self) -> None:
        keys = combatant_columns(self._game)
        tab = self._tab(str(COMBATANTS), [key_word(name, key) for name, key in keys.items()])
        rows = ([row[name] for name in keys] for row in combatant_rows(self._encounter))
        self._fill(tab, list(keys.values()), rows)

    def _add_skills(self, *, of_statuses: bool) -> None:
        skills = [
            one for one in self._encounter.own_skills if getattr(one, "is_status", False) == of_statuses
        ]
        rows = [row for skill in skills for row in skill_rows(skill)]
        columns = skill_layout(self._encounter, rows, of_statuses)
        headings = [column_heading(self._game, column, columns) for column in columns]
        tab = self._tab(str(STATUSES if of_statuses else SKILLS), headings)
        keys = [skill_columns(self._game)[column] for column in columns]
        self._fill(tab, keys, ([row.get(column) for column in columns] for row in rows))
        for heading, column, key in zip(tab[1], columns, keys, strict=True):
            heading.fill = _EFFECTS_HEADING if column.is_effects else _HEADING
            hint = _HINTS.get(column) or (fold(key.label) not in fold(heading.value) and key.label)
            heading.comment = Comment(str(hint), "Three Fronts", 90, 260) if hint else None
        numbers = (number for number, row in enumerate(rows, 2) if NAME in row)
        for number, skill in zip(numbers, skills, strict=True):
            if needs_exact_name(self._game, skill):
                _mark_literal(tab.cell(number, 1))

    def _add_settings(self) -> None:
        """A ruling that is left blank is the reader's own."""
        document, players = write_document(self._encounter), known_players(self._encounter)
        values = document | document.get("rulings", {}) | document.get("goal", {})
        values["players"] = players and group_label(self._encounter, players)
        tab = self._tab(str(ENCOUNTER), map(str, HEADINGS))
        for row, (name, key) in enumerate(setting_keys(self._game).items(), 2):
            tab.cell(row, 1, str(key.label)).alignment = Alignment(vertical="top", wrap_text=True)
            _put(cell := tab.cell(row, 2), key, values.get(name))
            cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)
            self._offer(tab, key, cell.coordinate)
            if name in keys_of(self._game.rulings_type) and (usual := _written(key, key.default)) != "":
                cell.comment = Comment(_("The book's default: {value}", value=usual), "Three Fronts", 60, 260)

    def _add_choices(self) -> None:
        tab = self._tab(str(CHOICES), (heading for heading, _words in self._choices))
        for column, (_heading, words) in enumerate(self._choices, 1):
            for row, word in enumerate(words, 2):
                tab.cell(row, column, word)

    def _tab(self, title: str, headings: Iterable[str]) -> Any:
        tab = self._book.create_sheet(title)
        for column, heading in enumerate(headings, 1):
            cell = tab.cell(1, column, heading)
            cell.font, cell.fill = Font(bold=True), _HEADING
        tab.freeze_panes = "B2"
        return tab

    def _fill(self, tab: Any, keys: Sequence[Key], rows: Iterable[Sequence[object]]) -> None:
        for row, values in enumerate(rows, 2):
            for column, (key, value) in enumerate(zip(keys, values, strict=True), 1):
                _put(tab.cell(row, column), key, value)
        for column, key in enumerate(keys, 1):
            letter = get_column_letter(column)
            self._offer(tab, key, f"{letter}2:{letter}{tab.max_row + MAX_COMBATANTS}")
            if _is_arithmetic(key):
                tab.column_dimensions[letter].number_format = FORMAT_TEXT

    def _offer(self, tab: Any, key: Key, cells: str) -> None:
        """A drop-down list. It refuses nothing, since other spellings are read too."""
        if not (words := words_for(key)):
            return
        source = f'"{",".join(words)}"'
        if not isinstance(key.kind, Flag):
            letter = get_column_letter([each for _heading, each in self._choices].index(words) + 1)
            source = f"{quote_sheetname(str(CHOICES))}!${letter}$2:${letter}${len(words) + 1}"
        tab.add_data_validation(DataValidation("list", source, sqref=cells, allow_blank=True))


def _is_arithmetic(key: Key) -> bool:
    """A spreadsheet would make a formula or a date of "+1d6" or "1/2", outside a cell that is set to text."""
    return isinstance(key.kind, DiceSum | Parsed)


def _written(key: Key, value: object) -> str | int:
    written = cell_value(key, value)
    return str(YES_AND_NO[not written]) if isinstance(written, bool) else written


def _put(cell: Any, key: Key, value: object) -> None:
    written = _written(key, value)
    cell.alignment = Alignment(
        vertical="top", wrap_text=_width(str(written)) > _WIDEST or "\n" in str(written)
    )
    if _is_arithmetic(key):
        cell.number_format = FORMAT_TEXT
    if isinstance(written, int) or (_is_arithmetic(key) and _PLAIN_NUMBER.fullmatch(written)):
        cell.value = int(written)
    elif written:
        cell.value = _LIKE_AN_ESCAPE.sub("_x005F_", written)
        # openpyxl would make a formula of "=1+1".
        cell.data_type = "s"
        if needs_guard(written) and not words_for(key):
            _mark_literal(cell)


def _mark_literal(cell: Any) -> None:
    cell.number_format, cell.quotePrefix = LITERAL_FORMAT, True


def _width(text: str) -> int:
    return max(sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line) for line in text.split("\n"))


def _fit_columns(tab: Any) -> None:
    for column, cells in enumerate(tab.iter_cols(values_only=True), 1):
        longest = max(_width(str(value or "")) for value in cells)
        tab.column_dimensions[get_column_letter(column)].width = max(_NARROWEST, min(longest, _WIDEST) + 3)
