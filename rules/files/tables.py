"""Where a grid's tables are: which way they run, and which stand side by side."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import Names, Text
from threefronts.rules.core.registry import games
from threefronts.rules.files.grids import MAX_COLUMNS, Grid, Line
from threefronts.rules.files.header import Header, header_at
from threefronts.rules.files.headings import sheet_keys

_MOST_LINES_ABOVE_HEADER = 30
_LINES_SAMPLED = 20


class Layout:
    """One grid, read by rows and by columns."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._ways = [grid.lines(by_column) for by_column in (False, True)]
        self._headers = {game: [_best_header(game, lines) for lines in self._ways] for game in games()}

    def fit(self, game: Game) -> tuple[int, int]:
        """How well its best header suits a game; zeros if it has none."""
        return max(map(_fit, self._headers[game]))

    def keys_named(self, game: Game) -> int:
        return max((header.keys_named for header in self._headers[game] if header), default=0)

    def keys_suited(self, game: Game) -> set[str]:
        """The keys that its best header names, but for those over cells that would not do for them."""
        header, lines = self._oriented(game)
        if not header:
            return set()
        below = [line for line in lines if line.number > header.line.number][:_LINES_SAMPLED]
        return {
            key
            for key in header.columns.keys() - {"notes", "count"}
            if isinstance(sheet_keys(game)[key].kind, Text | Names)
            or not (cells := [cell for line in below if (cell := header.cell(line, key))])
            or any(header.suits(key, cell.text) for cell in cells)
        }

    def keys_lacking(self, game: Game) -> set[str]:
        return {name for name, key in sheet_keys(game).items() if key.required} - self.keys_suited(game)

    def _oriented(self, game: Game) -> tuple[Header | None, list[Line]]:
        rows, columns = self._ways
        across, down = self._headers[game]
        is_turned = down and _fit(down) > _fit(across) and not (across and not across.missing)
        return (down, columns) if is_turned else (across, rows)

    def tables(self, game: Game) -> Iterator[list[Line]]:
        header, lines = self._oriented(game)
        for start, end in pairwise([0, *(_divisions(header) if header else ()), 2**20]):
            parts = (
                line._replace(cells={at: c for at, c in line.cells.items() if start <= at < end})
                for line in lines
            )
            yield [part for part in parts if part.own]


def best_split(splits: Iterable[Grid]) -> Layout:
    """Of the ways to split a text file, the one that gives the best header."""
    return max(map(Layout, splits), key=lambda one: (max(map(one.fit, games())), bool(one.grid.fault)))


def _best_header(game: Game, lines: Sequence[Line]) -> Header | None:
    top = [
        line._replace(cells=dict(islice(line.cells.items(), MAX_COLUMNS)))
        for line in lines[: _MOST_LINES_ABOVE_HEADER + 1]
    ]
    found = (header_at(game, top, index) for index in range(min(len(top), _MOST_LINES_ABOVE_HEADER)))
    return max((header for header, _size in filter(None, found)), key=_fit, default=None)


def _fit(header: Header | None) -> tuple[int, int]:
    return (max(header.keys_named - len(header.missing), 1), -len(header.missing)) if header else (0, 0)


def _divisions(header: Header) -> Iterator[int]:
    """The position at which each further table begins, where a header holds several."""
    cells = header.line.cells
    names = header.columns.get("name", [])
    for (left, right), end in zip(pairwise(names), [*names[2:], 2**20], strict=False):
        gap = next((at for at in range(right - 1, left, -1) if at not in cells), None)
        start = gap or right - (names[0] - min(cells))
        further = header.line._replace(cells={at: cell for at, cell in cells.items() if start <= at < end})
        if right - left > 1 and Header(header.game, further).keys_named:
            yield start
