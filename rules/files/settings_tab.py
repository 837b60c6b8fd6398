"""The tab that holds what is true of the whole encounter: a key in each row, with its value beside it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.goal import Goal
from threefronts.rules.core.keys import Key, key_word, keys_of, nearest
from threefronts.rules.core.kinds import Text, Whole, fold, shown
from threefronts.rules.core.registry import games
from threefronts.rules.files.cells import check_is_as_typed, is_left_blank, plain_value
from threefronts.rules.files.document import check_format, game_named
from threefronts.rules.files.grids import Cell, Grid, Line
from threefronts.rules.files.report import HIDDEN, NO_HEADING, Remarks, detailed, quoted, quoted_line
from threefronts.rules.language import LANGUAGES, Catalog

_ = Catalog(__name__)

SETTINGS = {
    "title": Key(Text(120), _.later("Title"), "", None, "name 名前 題名 이름"),
    "players": Key(Text(), _.later("Players' side"), "", None, "プレイヤー PC側 플레이어 PC측"),
    "game": Key(Text(120), _.later("Game"), "", None),
    "format": Key(Whole(1, 9999), _.later("File format"), "", None),
}
HEADINGS = _.later("Setting"), _.later("Value")
_NEAR = 0.8

_NO_SETTING = _.later("Set aside, as naming no setting or ruling: {items}.")


def setting_keys(game: Game) -> Mapping[str, Key]:
    return {**SETTINGS, **keys_of(game.rulings_type), **keys_of(Goal)}


@cache
def _names(*of_games: Game) -> dict[str, str]:
    """By each folded word for it."""
    return {
        fold(word): name
        for game in of_games
        for name, key in setting_keys(game).items()
        for word in (*key.spellings.split(), *map(key.label.in_language, LANGUAGES), name)
    }


def _first(line: Line) -> tuple[int, Cell]:
    return next(iter(line.cells.items()))


class SettingsTab:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid

        def named(lines: list[Line]) -> set[str | None]:
            return {_names(*games()).get(fold(_first(line)[1].text)) for line in lines} - {None}

        self._lines = max(grid.lines(), grid.lines(by_column=True), key=lambda lines: len(named(lines)))
        self.named = named(self._lines)
        """The settings, of any game, that it names."""

    def game(self) -> Game | None:
        """The one that it names. A newer format is refused first, as its keys may be unknown."""
        given = {_names(*games()).get(fold(_first(line)[1].text)): line for line in self._lines}
        values = {key: line.cells.get(_first(line)[0] + 1) for key, line in given.items()}
        if stated := values.get("format"):
            check_format(stated.text)
        if not (named := values.get("game")):
            return None
        with self._at(given["game"]):
            return game_named(named.text)

    def add_to(self, settings: dict[str, object], game: Game, remarks: Remarks) -> None:
        keys = setting_keys(game)
        for line in self._lines:
            at, word = _first(line)
            name, cell = _names(game).get(fold(word.text)), line.cells.get(at + 1)
            if line.is_hidden or not name:
                self._set_aside(line, game, remarks)
                continue
            for further in line.cells.keys() - {at, at + 1}:
                text = quoted(shown(line.cells[further].text))
                remarks.add(NO_HEADING, detailed(f"{self._grid.tab} {line.place(further)}", text))
            if cell and not is_left_blank(keys[name], cell, nobody_too=False):
                with self._at(line):
                    check_is_as_typed(cell)
                    keys[name].kind.read(value := plain_value(keys[name].kind, cell.text))
                    if settings.setdefault(name, value) != value:
                        raise InputError(_("The key “{key}” is given twice.", key=shown(word.text)))

    def _set_aside(self, line: Line, game: Game, remarks: Remarks) -> None:
        words = [fold(cell.text) for cell in line.cells.values()]
        if any(words == [fold(each.in_language(code)) for each in HEADINGS] for code in LANGUAGES):
            return
        if len(words) > 1 and not line.is_hidden and (near := nearest(words[0], _names(game), _NEAR)):
            name = _names(game)[near]
            hint = _("Did you mean “{word}”?", word=key_word(name, setting_keys(game)[name]))
            with self._at(line):
                raise InputError(_("Unknown key “{key}”. {hint}", key=shown(_first(line)[1].text), hint=hint))
        where = f"{self._grid.tab} {line.place()}"
        remarks.add(HIDDEN if line.is_hidden else _NO_SETTING, detailed(where, quoted_line(line)))

    @contextmanager
    def _at(self, line: Line) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            error.places = [self._grid.tab, detailed(line.place(), shown(_first(line)[1].text))]
            raise
