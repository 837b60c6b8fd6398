"""The skills or statuses in a tab: a row each, and one more for each further effect."""

from typing import Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import changed, write_record
from threefronts.rules.core.kinds import fold, shown
from threefronts.rules.files.cells import is_left_blank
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
from threefronts.rules.files.skill_cells import EffectCells, Given, SkillCells, is_bare, placed
from threefronts.rules.files.skill_columns import (
    DURATION,
    LIKELY_NAMES,
    NAME,
    TEXT,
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

_NO_SKILL = _.later("Set aside, as holding no skill: {items}.")
_OWN_COLUMNS = _.later("These columns are added to the skills' text, and do nothing in a fight: {items}.")
_AS_TEXT = _.later("These skills are kept as text, since a cell of each is not in the game's words: {items}.")
_BUILT_IN = _.later(
    "These rows only describe a built-in skill, so they are set aside and that skill is used: {items}. "
    "To replace one, give it effects."
)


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
    is_undescribed = is_bare(skill) and (not skill.text or is_built_in(game, skill.name))
    is_heading = readings(game, skill.name) or fold(skill.name) in LIKELY_NAMES
    return bool(is_undescribed or is_heading or is_only_total(skill.name) or len(write_record(skill)) == 1)


class SkillTab:
    def __init__(self, grid: Grid, of_statuses: bool, game: Game, remarks: Remarks) -> None:
        self._grid, self._of_statuses, self._game, self._remarks = grid, of_statuses, game, remarks
        self._columns = skill_columns(self._game)
        self._header: dict[int, Readings] = {}
        self._headings = Line(0, {})
        self._is_strict = False
        """Whether the table was made for this book. Any other may tell what a skill does in its own words."""
        self._found: list[tuple[Line, SkillCells]] = []
        self._open: SkillCells | None = None
        """The skill that a row with no name goes on with."""

    def add_to(self, skills: dict[str, Any]) -> None:
        """`skills` are by their folded names."""
        lines, header = skill_lines(self._game, self._grid, self._of_statuses)
        self._is_strict, above = has_effects(self._game, lines, header), Line(0, {})
        for line in lines:
            above = self._take(line, above)
        for line, cells in self._found:
            # A list of who has what names a skill once for each holder.
            if (skill := self._skill(line, cells)) and skills.setdefault(fold(skill.name), skill) != skill:
                if self._is_strict:
                    with placed(cells.keys["name"].places):
                        raise used_twice(skill.name)
                self._set_aside(_NO_SKILL, line)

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
        if line.number > above.number + 1:
            self._open = None
        if name and not (self._open and name.text == self._open.name.text):
            self._open = None
            if not (line.is_hidden or _is_title(line, name)):
                self._open = SkillCells(self._game, self._of_statuses, self._places(line, None, name.text))
                self._found.append((line, self._open))
        if self._open and not line.is_hidden:
            self._read(line, self._open, has_effect)
        else:
            self._set_aside(HIDDEN if line.is_hidden else _NO_SKILL, line)
        return line

    def _check_header(self) -> None:
        if not self._is_strict:
            return
        given = [column for read in self._header.values() for column in read]
        for at, cell in self._headings.cells.items():
            with placed(self._places(self._headings, at, "")):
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

    def _read(self, line: Line, cells: SkillCells, has_effect: bool) -> None:
        effect: dict[str, Given] = {}
        for at, cell in self._filled(line).items():
            heading = self._heading(at)
            given = Given(cell, heading, self._places(line, at, heading))
            if not (read := self._header.get(at)):
                self._read_own_column(line, at, given, cells)
                continue
            is_the_status = self._of_statuses and line is self._found[-1][0] and read[0].key in DURATION
            column = read[-1] if has_effect and not is_the_status else read[0]
            if column.is_effects:
                effect[column.key] = given
            elif column == TEXT:
                cells.texts += [cell.text] * (cell.text not in cells.texts)
            elif (first := cells.keys.setdefault(column.key, given)).cell.text != cell.text:
                if self._is_strict:
                    message = _.later("This row goes on with “{name}”, which already has “{value}” here.")
                    with placed(given.places):
                        raise InputError(message(name=cells.name.text, value=shown(first.cell.text)))
                cells.texts.append(given.labeled)
        if effect:
            columns = ((read[-1], at) for at, read in self._header.items() if read[-1].is_effects)
            places = {column.key: self._places(line, at, self._heading(at)) for column, at in columns}
            cells.effects.append(EffectCells(effect, places | {"": self._places(line, None, "")}))

    def _read_own_column(self, line: Line, at: int, given: Given, cells: SkillCells) -> None:
        if is_numbering(given.heading) and given.cell.text.rstrip(".").isdigit():
            self._remarks.add(NUMBERING, quoted(given.heading))
        elif not (given.heading and TEXT in self._columns):
            self._remarks.add(
                NO_HEADING, detailed(self._where(line.place(at)), quoted(shown(given.cell.text)))
            )
        elif given.labeled not in cells.texts:
            self._remarks.add(_OWN_COLUMNS, quoted(shown(given.heading)))
            cells.texts.append(given.labeled)

    def _skill(self, line: Line, cells: SkillCells) -> Any:
        """None if its rows are set aside."""
        is_known = is_built_in(self._game, cells.name.text)
        try:
            skill = cells.skill()
        except InputError:
            if self._is_strict or not (skill := cells.as_text()):
                raise
            if not is_known:
                self._remarks.add(_AS_TEXT, skill.name)
        if cells.name.origin == "literal" or not is_bare(skill):
            return skill
        if is_known:
            return self._set_aside(_BUILT_IN, line)
        return skill if skill.text else changed(skill, text=str(UNDESCRIBED))

    def _heading(self, at: int) -> str:
        return " ".join(self._headings.cells.get(at, Cell("")).text.split())

    def _places(self, line: Line, at: int | None, about: str) -> list[str]:
        place = detailed(line.place(at), shown(about)) if about else line.place(at)
        return [*filter(None, [self._grid.tab]), place]

    def _where(self, place: str) -> str:
        return " ".join(filter(None, [self._grid.tab, place]))

    def _set_aside(self, why: Phrase, line: Line) -> None:
        self._remarks.add(why, detailed(self._where(line.place()), quoted_line(line)))


def _repeats(cell: Cell) -> bool:
    return cell.origin == "typed" and is_ditto(cell.text)


def _is_title(line: Line, name: Cell) -> bool:
    """Such as "■ Fighter skills", a footnote or a total."""
    is_marked = is_note(name.text) or not name.text.startswith(undecorated(name.text) or " ")
    return name.origin != "literal" and (is_only_total(name.text) or (is_marked and len(line.own) == 1))
