"""A table's lines sorted into headers, combatants, titles of sections, and all the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from threefronts.rules.core.encounter import MAX_COMBATANTS
from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import OneOf, fold
from threefronts.rules.files.grids import Cell, Line
from threefronts.rules.files.header import Header, header_at
from threefronts.rules.files.headings import group_kind, sheet_keys
from threefronts.rules.files.report import HIDDEN
from threefronts.rules.files.spellings import (
    group_in,
    group_within,
    is_dash,
    is_ditto,
    is_error,
    is_note,
    is_total,
    name_form,
    proper_value,
    undecorated,
)
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

_ZERO = re.compile(r"0\D{0,2}")

_NO_COMBATANT = _.later("Set aside, as holding no combatant: {items}.")
_NONE_OF_THEM = _.later("Set aside, as having a count of 0: {items}.")


@dataclass
class Entry:
    """What a sheet says of one combatant."""

    header: Header
    lines: list[Line]
    """Its own, and any below that only add skills or notes."""
    borrowed: dict[str, Cell] = field(default_factory=dict)
    """By key, whose it is, where its own line leaves that to a line above or to a title."""
    is_unsided: bool = False
    """Whether nothing in the file says whose it is, so that its side is only the fallback."""
    doubtful_title: Line | None = None
    """A line above that alone could say whose it is, but may as well be a note."""

    def cell(self, key: str) -> Cell | None:
        return self.header.cell(self.lines[0], key) or self.borrowed.get(key)

    @property
    def group(self) -> str:
        """In a form for comparing; blank if nothing says."""
        kind, cell = group_kind(self.header.game), self.cell(self.header.game.group_key)
        return (group_in(kind, cell.text) or name_form(proper_value(kind, cell.text))) if cell else ""


class Table:
    def __init__(self, game: Game, lines: Sequence[Line], default_group: str, fallback: str) -> None:
        """`default_group` is for combatants under a header with no such column, if no title gives theirs.

        It comes from the tab's or the file's name. `fallback` is for when those say nothing either.
        """
        self.game = game
        self.headers: list[Header] = []
        self.entries: list[Entry] = []
        self._aside: dict[int, tuple[Phrase, Line]] = {}
        self._default_group, self._fallback = default_group, fallback
        self._title: Line | None = None
        """The last line with a single cell."""
        self._style: tuple[object, ...] | None = None
        """That of the titles which name groups."""
        self._above: Entry | None = None
        """The last combatant, until a gap, a title or a header."""
        self._is_in_other_table = False
        self._is_title_spent = False
        self._sort(lines)

    def set_aside(self) -> Iterator[tuple[Phrase, Line]]:
        """Each line that gave nothing, with the sentence that says why."""
        used = {entry.header for entry in self.entries}
        unused = (h.line for h in self.headers if h not in used and len(h.headings) < len(h.line.cells))
        aside = self._aside | {line.number: (_NO_COMBATANT, line) for line in unused}
        return (aside[number] for number in sorted(aside))

    def _sort(self, lines: Sequence[Line]) -> None:
        index = 0
        while index < len(lines) and len(self.entries) <= MAX_COMBATANTS:
            line, size = lines[index], 1
            follows_gap = index > 0 and lines[index - 1].number < line.number - 1
            if follows_gap:
                self._above, self._is_in_other_table = None, False
            if not self._has_values(line) and (found := header_at(self.game, lines, index)):
                header, size = found
                self._begin(header)
            elif not all(
                is_dash(cell.text.strip(":=")) or cell.text.startswith("sep=") for cell in line.own.values()
            ):
                self._take(line, follows_gap)
            index += size

    def _has_values(self, line: Line) -> bool:
        """A combatant's name, side and notes may all happen to be headings, but not its numbers."""
        suited = self.headers[-1].suited(line) if self.headers else ()
        return any(key != self.game.group_key for key in suited)

    def _begin(self, header: Header) -> None:
        self.headers.append(header)
        self._above, self._is_in_other_table = None, False
        if self._is_title_spent:
            self._title = None

    def _take(self, line: Line, follows_gap: bool) -> None:
        header = self.headers[-1] if self.headers else None
        if header and follows_gap and len(line.own) > 1 and not header.suited(line):
            self._is_in_other_table = True
        if header and self._above and not line.is_hidden and self._continues(header, line):
            self._above.lines.append(line)
        elif header and self._is_combatant(header, line):
            self._add(Entry(header, [self._without_dittos(line)]))
        else:
            self._aside[line.number] = _NO_COMBATANT, line
            if len(line.own) == 1:
                self._title, self._above, self._is_title_spent = line, None, False

    def _continues(self, header: Header, line: Line) -> bool:
        keys = {header.headings[at].key for at in line.own if at in header.headings}
        name = header.cell(line, "name")
        return all(map(header.gathers, keys)) and ("skills" in keys or bool(name and name.is_merged))

    def _is_combatant(self, header: Header, line: Line) -> bool:
        """A line that is meant for one counts even if it is faulty, so that the fault is named."""
        line = self._without_dittos(line)
        keys, name = sheet_keys(self.game), header.cell(line, "name")
        suited = [key for key in header.suited(line) if key != self.game.group_key]
        needed = [
            key for key in header.columns if keys[key].required and key not in ("name", self.game.group_key)
        ]
        is_whole = len(line.own) > 1 and all(header.cell(line, key) for key in needed)
        if not name or _is_no_name(name):
            hp = header.cell(line, "hp")
            is_typed = hp is not None and hp.origin == "typed" and "hp" in suited
            return is_whole and is_typed and not any(is_total(cell.text) for cell in line.cells.values())
        if is_total(name.text):
            return is_whole and set(needed) <= set(suited) and bool(suited) and self._says_whose(header, line)
        if self._is_in_other_table:
            return is_whole and set(needed) <= set(suited)
        return is_whole or bool(suited)

    def _says_whose(self, header: Header, line: Line) -> bool:
        return self.game.group_key not in header.columns or bool(header.cell(line, self.game.group_key))

    def _without_dittos(self, line: Line) -> Line:
        above = self._above.lines[0].cells if self._above else {}
        dittos = [at for at, cell in line.cells.items() if cell.origin == "typed" and is_ditto(cell.text)]
        # In the GM's own column, an arrow may as well mean "raised".
        keyed = self.headers[-1].headings
        dittos = [at for at in dittos if at in keyed or line.cells[at].text != "↑"]
        cells = {
            at: above.get(at) if self._above and at in dittos else cell for at, cell in line.cells.items()
        }
        return line._replace(cells={at: cell for at, cell in cells.items() if cell}) if dittos else line

    def _add(self, entry: Entry) -> None:
        line, game = entry.lines[0], self.game
        if not entry.cell(game.group_key):
            if self._above and self._above.cell(game.group_key):
                lacking = (key for key in (game.group_key, *game.allied_by) if not entry.cell(key))
                entry.borrowed = {key: cell for key in lacking if (cell := self._above.cell(key))}
                entry.is_unsided = self._above.is_unsided
            elif self._title and self._is_in_doubt(self._title, entry.header):
                entry.doubtful_title = self._title
            elif group := self._titled_group(entry.header):
                entry.borrowed = {game.group_key: Cell(group, "literal")}
            elif self._fallback and game.group_key not in entry.header.columns:
                entry.borrowed, entry.is_unsided = {game.group_key: Cell(self._fallback, "literal")}, True
        elif self._title and name_form(self._group_of_title(self._title, entry.header)) != entry.group:
            self._title = None
        if self._title and not self.entries and any(_style_of(self._title)[1:]):
            self._style = _style_of(self._title)
        # Below a hidden change of side, a blank could mean either side.
        is_unseen_change = line.is_hidden and not (self._above and self._above.group == entry.group)
        self._above, self._is_title_spent = None if is_unseen_change else entry, True
        if line.is_hidden:
            self._aside[line.number] = HIDDEN, line
        elif (count := entry.cell("count")) and _ZERO.fullmatch(fold(count.text)):
            self._aside[line.number] = _NONE_OF_THEM, line
        else:
            self.entries.append(entry)

    def _is_in_doubt(self, title: Line, header: Header) -> bool:
        """Where a group may have any name, a title among the rows names one only if it is like the first."""
        if isinstance(group_kind(self.game), OneOf):
            return False
        if any(is_note(cell.text) for cell in title.own.values()):
            return not self._default_group
        is_among_rows = bool(self.entries) and title.number > header.line.number
        return is_among_rows and _style_of(title) != self._style

    def _titled_group(self, header: Header) -> str:
        kind, column = group_kind(self.game), header.columns.get(self.game.group_key)
        if self._title and (group := self._group_of_title(self._title, header)):
            self._aside.pop(self._title.number, None)
            self._style = _style_of(self._title)
            # Once sections say whose their combatants are, one that does not is not the default's.
            self._default_group = self._fallback = ""
            return group
        if column:
            return ""
        return group_in(kind, header.text(header.columns.get("name", [0])[0])) or self._default_group

    def _group_of_title(self, title: Line, header: Header) -> str:
        """Where a group may have any name, a title is one only if nothing else could give it."""
        kind, column = group_kind(self.game), header.columns.get(self.game.group_key)
        ((at, cell),) = title.own.items()
        is_of_the_sheet = title.number < self.headers[0].line.number and bool(column or self._default_group)
        if isinstance(kind, OneOf):
            if column or is_of_the_sheet:
                return group_in(kind, cell.text)
            return group_within(kind, cell.text, self.game.players_group)
        is_aside = is_of_the_sheet or (column and at not in column) or is_note(cell.text)
        return "" if is_aside else undecorated(cell.text)


def _style_of(title: Line) -> tuple[object, ...]:
    """Its position, and the marks before and after it."""
    ((at, cell),) = title.own.items()
    before, _name, after = cell.text.partition(undecorated(cell.text) or cell.text)
    return at, set(before.strip()), set(after.strip())


def _is_no_name(cell: Cell) -> bool:
    """What a formula filled down past the last combatant leaves, or a dash."""
    if cell.origin == "literal":
        return False
    return cell.origin == "uncalculated" or cell.text == "0" or is_dash(cell.text) or is_error(cell.text)
