"""The skills or statuses in a tab: a row each, and one more for each further effect."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from threefronts.rules.core.common_keys import NOTES
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import changed, keys_of, read_record, write_record
from threefronts.rules.core.kinds import Whole, fold, shown
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.files.cells import check_is_as_typed, is_left_blank, plain_value
from threefronts.rules.files.document import used_twice
from threefronts.rules.files.grids import Cell, Grid, Line
from threefronts.rules.files.headings import is_numbering
from threefronts.rules.files.report import (
    HIDDEN,
    NO_HEADING,
    NUMBERING,
    Remarks,
    detailed,
    quoted,
    quoted_line,
)
from threefronts.rules.files.skill_columns import (
    LIKELY_NAMES,
    NAME,
    TEXT,
    Column,
    Readings,
    column_word,
    has_effects,
    readings,
    skill_columns,
    skill_header,
    slip_for,
)
from threefronts.rules.files.skill_stock import UNDESCRIBED, is_built_in
from threefronts.rules.files.spellings import is_dash, is_ditto, is_note, is_only_total, undecorated
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

_MOST_LINES_ABOVE_HEADER = 30
_TIMES = re.compile(r"(\d+)\s*(?:times?|uses?|回|회|번)")
_OF_A_STATUS = ("lasts", "until")

_NO_SKILL = _.later("Set aside, as holding no skill: {items}.")
_OWN_COLUMNS = _.later("These columns are added to the skills' text, and do nothing in a fight: {items}.")
_AS_TEXT = _.later("These skills are kept as text, since a cell of each is not in the game's words: {items}.")
_BUILT_IN = _.later(
    "These rows only describe a built-in skill, so they are set aside and that skill is used: {items}. "
    "To replace one, give it effects."
)


class Given(NamedTuple):
    cell: Cell
    heading: str
    places: list[str]


@dataclass
class _Rows:
    """What a tab says of one skill."""

    line: Line
    is_strict: bool
    """Whether its table has columns for effects, and so was made for this book."""
    keys: dict[str, Given] = field(default_factory=dict)
    effects: list[tuple[Line, dict[str, Given]]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    @property
    def name(self) -> Cell:
        return self.keys["name"].cell


def skill_lines(game: Game, grid: Grid, of_statuses: bool) -> tuple[list[Line], dict[int, Readings]]:
    """A grid's lines, by row or by column, with the fullest header near their top. That is empty if none."""
    ways = [grid.lines(by_column) for by_column in (False, True)]
    found = (
        (lines, skill_header(game, line, of_statuses))
        for lines in ways
        for line in lines[:_MOST_LINES_ABOVE_HEADER]
    )
    return max(found, key=lambda each: len(each[1]), default=([], {}))


def needs_exact_name(game: Game, skill: Any) -> bool:
    """Whether its row could be read as something else, unless its name is marked as literal."""
    is_bare = _is_bare(skill) and (not skill.text or is_built_in(game, skill.name))
    is_heading = readings(game, skill.name) or fold(skill.name) in LIKELY_NAMES
    return bool(is_bare or is_heading or is_only_total(skill.name) or len(write_record(skill)) == 1)


def _is_bare(skill: Any) -> bool:
    """Whether it has no effects, and none of its game's short keys."""
    return isinstance(skill, CommonSkill) and write_record(skill).keys() <= keys_of(CommonSkill).keys()


class SkillTab:
    def __init__(self, grid: Grid, of_statuses: bool, game: Game, remarks: Remarks) -> None:
        self._grid, self._of_statuses, self._game, self._remarks = grid, of_statuses, game, remarks
        self._skill_type: Any = self._game.skill_type
        self._columns = skill_columns(self._game)
        self._header: dict[int, Readings] = {}
        self._headings = Line(0, {})
        self._found: list[_Rows] = []
        self._open: _Rows | None = None
        """The skill that a row with no name goes on with."""
        above = Line(0, {})
        for line in skill_lines(self._game, grid, of_statuses)[0]:
            above = self._take(line, above)

    def add_to(self, skills: dict[str, Any]) -> None:
        """`skills` are by their folded names."""
        for rows in self._found:
            if not (skill := self._skill(rows)):
                continue
            # A list of who has what names a skill once for each holder.
            if skills.setdefault(fold(skill.name), skill) != skill and rows.is_strict:
                with self._at(rows.keys["name"].places):
                    raise used_twice(skill.name)
            if skills[fold(skill.name)] != skill:
                self._set_aside(_NO_SKILL, rows.line)

    def _take(self, line: Line, above: Line) -> Line:
        header = skill_header(self._game, line, self._of_statuses)
        if len(header) * 2 > len(self._header):
            self._header, self._headings, self._open = header, line, None
            self._check_header()
            return line
        repeated = {
            at: above.cells[at] for at, cell in line.cells.items() if _repeats(cell) and at in above.cells
        }
        line = line._replace(cells={**line.cells, **repeated})
        name = next((line.cells.get(at) for at, read in self._header.items() if read == (NAME,)), None)
        name = None if name and name.origin != "literal" and is_dash(name.text) else name
        has_effect = any(all(c.is_effects for c in self._header.get(at, [NAME])) for at in self._filled(line))
        is_next = line.number == above.number + 1
        if name and not (self._open and is_next and name.text == self._open.name.text):
            is_skill = not (line.is_hidden or _is_title(line, name))
            self._open = _Rows(line, has_effects(self._header)) if is_skill else None
            self._found += filter(None, [self._open])
        elif not (has_effect or is_next):
            self._open = None
        if self._open and not line.is_hidden:
            self._read(line, self._open, has_effect)
        else:
            self._set_aside(HIDDEN if line.is_hidden else _NO_SKILL, line)
        return line

    def _check_header(self) -> None:
        if not has_effects(self._header):
            return
        given = [column for read in self._header.values() for column in read]
        for at, cell in self._headings.cells.items():
            with self._at(self._places(self._headings, at, "")):
                read = self._header.get(at, ())
                if len(read) == 1 and read != (TEXT,) and given.count(read[0]) > 1:
                    raise InputError(_("The key “{key}” is given twice.", key=shown(cell.text)))
                if not read and (meant := slip_for(self._game, cell.text)) and not set(meant) <= set(given):
                    message = _.later(
                        "Unknown key “{key}”. Did you mean “{word}”? If the column is your own, rename it."
                    )
                    raise InputError(message(key=shown(cell.text), word=column_word(self._game, meant[-1])))

    def _filled(self, line: Line) -> dict[int, Cell]:
        def is_blank(at: int, cell: Cell) -> bool:
            if read := self._header.get(at):
                return is_left_blank(self._columns[read[-1]], cell, nobody_too=False)
            return is_dash(cell.text)

        return {at: cell for at, cell in line.cells.items() if not is_blank(at, cell)}

    def _read(self, line: Line, rows: _Rows, has_effect: bool) -> None:
        effect: dict[str, Given] = {}
        for at, cell in self._filled(line).items():
            heading = " ".join(self._headings.cells.get(at, Cell("")).text.split())
            given = Given(cell, heading, self._places(line, at, heading))
            if not (read := self._header.get(at)):
                self._read_own_column(line, at, given, rows)
                continue
            is_the_status = self._of_statuses and line is rows.line and read[0].key in _OF_A_STATUS
            column = read[-1] if has_effect and not is_the_status else read[0]
            if column.is_effects:
                effect[column.key] = given
            elif column == TEXT:
                rows.texts += [cell.text] * (cell.text not in rows.texts)
            elif (first := rows.keys.setdefault(column.key, given)).cell.text != cell.text:
                if rows.is_strict:
                    message = _.later("This row goes on with “{name}”, which already has “{value}” here.")
                    with self._at(given.places):
                        raise InputError(message(name=rows.name.text, value=shown(first.cell.text)))
                rows.texts.append(_labeled(given))
        rows.effects += [(line, effect)] * bool(effect)

    def _read_own_column(self, line: Line, at: int, given: Given, rows: _Rows) -> None:
        if is_numbering(given.heading) and given.cell.text.rstrip(".").isdigit():
            self._remarks.add(NUMBERING, quoted(given.heading))
        elif not (given.heading and TEXT in self._columns):
            self._remarks.add(
                NO_HEADING, detailed(self._where(line.place(at)), quoted(shown(given.cell.text)))
            )
        elif _labeled(given) not in rows.texts:
            self._remarks.add(_OWN_COLUMNS, quoted(shown(given.heading)))
            rows.texts.append(_labeled(given))

    def _skill(self, rows: _Rows) -> Any:
        """None if the rows are set aside."""
        try:
            skill = self._record(rows, rows.keys, rows.effects, rows.texts)
        except InputError:
            if rows.is_strict or not (skill := self._as_text(rows)):
                raise
        if rows.name.origin == "literal" or not _is_bare(skill):
            return skill
        if is_built_in(self._game, skill.name):
            return self._set_aside(_BUILT_IN, rows.line)
        return skill if skill.text else changed(skill, text=str(UNDESCRIBED))

    def _as_text(self, rows: _Rows) -> Any:
        """A list that a group kept before it had this book tells what a skill does in words of its own."""
        kept: dict[str, Given] = {}
        for key in rows.keys.keys() & keys_of(CommonSkill).keys() - {"paid_in", *_OF_A_STATUS}:
            with suppress(InputError):
                self._value(Column(key), rows.keys[key])
                kept[key] = rows.keys[key]
        rest = [given for key, given in rows.keys.items() if key not in kept]
        rest += [given for _line, effect in rows.effects for given in effect.values()]
        text = shown("\n".join([*map(_labeled, rest), *rows.texts]), NOTES.longest - 1)
        if "name" not in kept or TEXT not in self._columns:
            return None
        if not is_built_in(self._game, rows.name.text):
            self._remarks.add(_AS_TEXT, rows.name.text)
        return self._record(rows, kept, [], [text])

    def _record(
        self,
        rows: _Rows,
        keys: dict[str, Given],
        effects: Sequence[tuple[Line, dict[str, Given]]],
        texts: Sequence[str],
    ) -> Any:
        values = {key: self._value(Column(key), given) for key, given in keys.items()}
        values |= {"text": "\n".join(texts)} if texts else {}
        values |= {"is_status": True} if self._of_statuses else {}
        values |= {"effects": [self._effect(*each) for each in effects]} if effects else {}
        with self._at(self._places(rows.line, None, rows.name.text), keeps_places=True):
            return read_record(self._skill_type, values)

    def _effect(self, line: Line, keys: dict[str, Given]) -> dict[str, object]:
        values = {key: self._value(Column(key, True), given) for key, given in keys.items()}
        try:
            self._skill_type.vocabulary.read_effect(values)
        except InputError as error:
            at = next((at for at, read in self._header.items() if Column(error.key, True) in read), None)
            error.places = self._places(line, at, self._headings.cells[at].text if at else "")
            raise
        return values

    def _value(self, column: Column, given: Given) -> object:
        kind, text = self._columns[column].kind, given.cell.text
        with self._at(given.places):
            check_is_as_typed(given.cell)
            counted = isinstance(kind, Whole) and _TIMES.fullmatch(text)
            value = plain_value(kind, counted[1] if counted else text)
            kind.read(value)
        return value

    def _places(self, line: Line, at: int | None, about: str) -> list[str]:
        place = detailed(line.place(at), shown(about)) if about else line.place(at)
        return [*filter(None, [self._grid.tab]), place]

    def _where(self, place: str) -> str:
        return " ".join(filter(None, [self._grid.tab, place]))

    def _set_aside(self, why: Phrase, line: Line) -> None:
        self._remarks.add(why, detailed(self._where(line.place()), quoted_line(line)))

    @contextmanager
    def _at(self, places: list[str], *, keeps_places: bool = False) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            error.places = [*places, *(error.places if keeps_places else ())]
            raise


def _repeats(cell: Cell) -> bool:
    return cell.origin == "typed" and is_ditto(cell.text)


def _is_title(line: Line, name: Cell) -> bool:
    """Such as "■ Fighter skills", a footnote or a total."""
    is_marked = is_note(name.text) or not name.text.startswith(undecorated(name.text) or " ")
    return name.origin != "literal" and (is_only_total(name.text) or (is_marked and len(line.own) == 1))


def _labeled(given: Given) -> str:
    return _("{label}: {value}", label=given.heading, value=given.cell.text)
