"""A line of headings, read as one game's: which column gives which key, and which are the GM's own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import Names, Text
from threefronts.rules.files.grids import Cell, Line
from threefronts.rules.files.headings import Heading, Match, heading_of, is_corner, sheet_keys
from threefronts.rules.files.spellings import proper_value

_FEWEST_KEYS = 3
_NO_SIGN_OF_A_HEADER = {"notes", "count"}


@dataclass(frozen=True, eq=False)
class Header:
    game: Game
    line: Line
    unlabeled_names_at: int | None = None

    @cached_property
    def headings(self) -> dict[int, Heading]:
        """By position, the columns that give keys. Any other is the GM's own."""
        found = {at: one for at, cell in self.line.cells.items() if (one := heading_of(self.game, cell.text))}
        if self.unlabeled_names_at:
            found[self.unlabeled_names_at] = Heading("name", Match.EXACT)
        surest: dict[tuple[str, str], Match] = {}
        for key, match, gauge in found.values():
            surest[key, gauge] = max(match, surest.get((key, gauge), match))
        return {
            at: one
            for at, one in sorted(found.items())
            if one.match == surest[one.key, one.gauge] or (self.gathers(one.key) and one.match > Match.GUESS)
        }

    @cached_property
    def columns(self) -> dict[str, list[int]]:
        """The positions that give each key."""
        columns: dict[str, list[int]] = {}
        for at, heading in self.headings.items():
            columns.setdefault(heading.key, []).append(at)
        return columns

    @cached_property
    def missing(self) -> list[str]:
        return [
            name for name, key in sheet_keys(self.game).items() if key.required and name not in self.columns
        ]

    @cached_property
    def keys_named(self) -> int:
        """How many keys it names, or 0 if they are too few for a header."""
        named = self.columns.keys() - _NO_SIGN_OF_A_HEADER
        return len(named) if len(named) >= _FEWEST_KEYS or named >= {"name", "hp"} else 0

    def gathers(self, key: str) -> bool:
        """Whether several cells can add up to the key's value."""
        kind = sheet_keys(self.game)[key].kind
        return isinstance(kind, Names) or (isinstance(kind, Text) and kind.has_lines)

    def text(self, at: int) -> str:
        """A heading as typed, on one line. Blank for a column that has none."""
        return " ".join(self.line.cells.get(at, Cell("")).text.split())

    def cell(self, line: Line, key: str) -> Cell | None:
        return next((line.cells[at] for at in self.columns.get(key, ()) if at in line.cells), None)

    def suits(self, key: str, text: str) -> bool:
        """Whether the text is a good value for a key that does not take just any text."""
        kind = sheet_keys(self.game)[key].kind
        try:
            kind.read(proper_value(kind, text.partition("/")[0]))
        except InputError:
            return False
        return not isinstance(kind, Text | Names)

    def suited(self, line: Line) -> list[str]:
        """The keys for which the line has such values."""
        return [key for key in self.columns if (cell := self.cell(line, key)) and self.suits(key, cell.text)]


def header_at(game: Game, lines: Sequence[Line], index: int) -> tuple[Header, int] | None:
    """The header that begins at a line, if one does, and how many lines it takes."""
    header, size = Header(game, lines[index]), 1
    if not header.columns:
        return None
    below = lines[index + 1] if index + 1 < len(lines) else None
    if below and "name" in header.columns and header.columns["name"][0] not in below.own:
        stacked = Header(game, _stacked(game, header.line, below))
        is_wordy = not any(cell.text.isdigit() for cell in below.cells.values())
        if is_wordy and len(stacked.headings) > len(header.headings):
            header, size = stacked, 2
    if not header.keys_named:
        return None
    if "name" not in header.columns and below:
        before = min(header.headings) - 1
        if is_corner(header.text(before)) or (not header.text(before) and before in below.cells):
            header = Header(game, header.line, before)
    return header, size


def _stacked(game: Game, upper: Line, lower: Line) -> Line:
    """Two lines of headings as one. "HP" may stand over both "now" and "max"."""
    cells, over = {}, ""
    for at in sorted({*upper.cells, *lower.own}):
        over = upper.cells[at].text if at in upper.cells else over
        text = lower.own[at].text if at in lower.own else ""
        both, alone = heading_of(game, f"{over} {text}"), heading_of(game, text)
        is_alone = alone and not (both and both.match > Match.GUESS)
        cells[at] = Cell(text if is_alone else f"{over} {text}".strip())
    return lower._replace(cells=cells)
