"""Which of a file's grids make up the encounter, and for which game."""

import re
from collections.abc import Sequence

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import OneOf, fold
from threefronts.rules.core.registry import games
from threefronts.rules.files.entries import Table
from threefronts.rules.files.headings import group_kind
from threefronts.rules.files.report import Remarks, quoted
from threefronts.rules.files.spellings import group_in
from threefronts.rules.files.tables import Layout
from threefronts.rules.language import Catalog, comma

_ = Catalog(__name__)

_UNNAMED = re.compile(r"(sheet|シート|시트)\d*")

_WITHOUT_COMBATANTS = _.later("Tabs with no table of this game's combatants are set aside: {items}.")
_TOO_BIG = _.later("Tabs that are too big to read are set aside: {items}.")
_ALTERNATIVES = _.later(
    "These tabs are set aside as other encounters, since they list a side again: {items}. "
    "To load one, save the workbook with that tab open. To add one, move its rows to a loaded tab."
)


class Tab:
    def __init__(self, layout: Layout, game: Game, default_group: str) -> None:
        self.grid = layout.grid
        kind, name = group_kind(game), self.grid.tab
        titled = group_in(kind, name) if isinstance(kind, OneOf) or _UNNAMED.fullmatch(fold(name)) else name
        lines = layout.tables(game) if any(layout.fit(game)) else ()
        self.tables = [Table(game, table, titled or default_group) for table in lines]
        self.entries = [entry for table in self.tables for entry in table.entries]
        self.groups = {entry.group for entry in self.entries}
        self._is_another_games = max(layout.fit(other)[0] for other in games()) > layout.fit(game)[0] + 1

    @property
    def lists_combatants(self) -> bool:
        """A list of loot or of skills may share a few headings with one of combatants."""
        return not self._is_another_games and any(
            entry.cell("name") and len(set(entry.header.missing) - {entry.header.game.group_key}) < 2
            for entry in self.entries
        )

    @property
    def is_one_character(self) -> bool:
        names = [cell.text for entry in self.entries if (cell := entry.cell("name"))]
        return len(names) == 1 and fold(names[0]) == fold(self.grid.tab)


def game_for(layouts: Sequence[Layout], required: Game | None, preferred: Game | None) -> Game | None:
    """The one that best suits the open tab, or else the first with a header. The others settle a tie.

    A preferred game gives way only to one that knows more of the headings.
    """
    ordered = sorted(layouts, key=lambda layout: not layout.grid.is_open)
    fits = {game: [layout.fit(game) for layout in ordered] for game in ([required] if required else games())}
    whole = [n for n in range(len(ordered)) if any(fit[n][0] > 1 and fit[n][1] > -2 for fit in fits.values())]
    headed = whole or [n for n in range(len(ordered)) if any(any(fit[n]) for fit in fits.values())]
    if not headed:
        return None
    named = {game: ordered[headed[0]].keys_named(game) for game in fits}
    if preferred and named.get(preferred) == max(named.values()):
        return preferred
    scores = {game: (fit[headed[0]], sum(each[0] for each in fit)) for game, fit in fits.items()}
    best = [game for game in scores if scores[game] == max(scores.values())]
    # Where columns are lacking, that is the fault to name. On a page, the sheet is another game's either way.
    if len(best) > 1 and whole and not preferred:
        message = _.later(
            "The columns suit several games: {games}. Name one with --game, or game= in Python."
        )
        raise InputError(message(games=comma().join(game.id for game in best)))
    return best[0]


def chosen_tabs(tabs: Sequence[Tab], remarks: Remarks) -> list[Tab]:
    """Tabs of different sides make one encounter. Of those with the same side, the open or first is read."""
    ordered = sorted(tabs, key=lambda tab: not tab.grid.is_open)
    usable = [tab for tab in ordered if tab.lists_combatants]
    chosen = usable[:1] or [max(ordered, key=lambda tab: (bool(tab.entries), bool(tab.tables)))]
    for tab in ordered:
        if tab in chosen or not (tab.grid.cells or tab.grid.fault):
            continue
        taken = (other.groups for other in chosen if not other.is_one_character)
        if tab not in usable:
            remarks.add(_TOO_BIG if tab.grid.fault else _WITHOUT_COMBATANTS, quoted(tab.grid.tab))
        elif tab.is_one_character or tab.groups.isdisjoint(set().union(*taken)):
            chosen.append(tab)
        else:
            remarks.add(_ALTERNATIVES, quoted(tab.grid.tab))
    return [tab for tab in tabs if tab in chosen]
