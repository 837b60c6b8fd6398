"""Which of a file's grids make up the encounter, and for which game."""

import re
from collections.abc import Sequence

from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import OneOf, fold
from threefronts.rules.core.registry import games
from threefronts.rules.files.entries import Table
from threefronts.rules.files.headings import group_kind
from threefronts.rules.files.report import Remarks, SeveralGamesError, quoted
from threefronts.rules.files.spellings import group_within, group_words
from threefronts.rules.files.tables import Layout
from threefronts.rules.language import Catalog, Phrase, comma

_ = Catalog(__name__)

_UNNAMED = re.compile(r"(sheet|シート|시트)\d*")
_COST_OF_A_LACK = 3
"""In a game's score, a required key that is lacking outweighs a few stats that the GM keeps for show."""

_WITHOUT_COMBATANTS = _.later("Tabs with no table of this game's combatants are set aside: {items}.")
_TOO_BIG = _.later("Tabs that are too big to read are set aside: {items}.")
_ALTERNATIVES = _.later(
    "These tabs are set aside as other encounters, since they list a side again: {items}. "
    "To load one, save the workbook with that tab open. To add one, move its rows to a loaded tab."
)
_APART = _.later(
    "A tab with two sides is an encounter of its own, so these are set aside: {items}. "
    "To load one, save the workbook with that tab open. To add one, move its rows to a loaded tab."
)
_SIDELESS = _.later(
    "These tabs do not say whose their combatants are, and are set aside: {items}. "
    "To add one, give it a column for the side."
)
_JOINED = _.later("These tabs are joined into one encounter: {items}. To leave one out, hide it.")


class Tab:
    def __init__(self, layout: Layout, game: Game, default_group: str, fallback: str) -> None:
        self.grid = layout.grid
        kind, name = group_kind(game), self.grid.tab
        is_own_name = not (isinstance(kind, OneOf) or _UNNAMED.fullmatch(fold(name)))
        titled = name if is_own_name else group_within(kind, name, game.players_group)
        lines = layout.tables(game) if any(layout.fit(game)) else ()
        self.tables = [Table(game, table, titled or default_group, fallback) for table in lines]
        self.entries = [entry for table in self.tables for entry in table.entries]
        self.groups = {"" if entry.is_unsided else entry.group for entry in self.entries}
        """Blank stands for those whose side nothing tells."""
        self.fixed_sides = set(group_words(kind))
        suits_another = max(layout.fit(other)[0] for other in games()) > layout.fit(game)[0] + 1
        self._is_another_games = suits_another and bool(layout.keys_lacking(game))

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

    A preferred game gives way only if it lacks a column, and another suits more of them.
    """
    ordered = sorted(layouts, key=lambda layout: not layout.grid.is_open)
    fits = {game: [layout.fit(game) for layout in ordered] for game in ([required] if required else games())}
    whole = [n for n in range(len(ordered)) if any(fit[n][0] > 1 and fit[n][1] > -2 for fit in fits.values())]
    headed = whole or [n for n in range(len(ordered)) if any(any(fit[n]) for fit in fits.values())]
    if not headed:
        return None
    first = ordered[headed[0]]
    named = {game: first.keys_named(game) for game in fits}
    suited = {
        game: len(first.keys_suited(game)) - _COST_OF_A_LACK * len(first.keys_lacking(game))
        for game in fits
        if named[game]
    }
    if preferred in suited and (
        not first.keys_lacking(preferred)
        or named[preferred] == max(named.values())
        or suited[preferred] == max(suited.values())
    ):
        return preferred
    scores = {
        game: (suited[game], fits[game][headed[0]], sum(each[0] for each in fits[game])) for game in suited
    }
    best = [game for game in scores if scores[game] == max(scores.values())]
    # Where columns are lacking, that is the fault to name. On a page, the sheet is another game's either way.
    if len(best) > 1 and whole and not preferred:
        message = _.later("The columns suit several games: {games}. Add a column that only one of them has.")
        raise SeveralGamesError(message(games=comma().join(game.id for game in best)))
    return best[0]


def chosen_tabs(tabs: Sequence[Tab], remarks: Remarks) -> list[Tab]:
    """Tabs of different sides make one encounter. Of tabs that are rivals, the open or first is read."""
    ordered = sorted(tabs, key=lambda tab: (not tab.grid.is_open, "" in tab.groups))
    usable = [tab for tab in ordered if tab.lists_combatants]
    chosen = usable[:1] or [max(ordered, key=lambda tab: (bool(tab.entries), bool(tab.tables)))]
    for tab in ordered:
        if tab in chosen or not (tab.grid.cells or tab.grid.fault):
            continue
        if tab not in usable:
            remarks.add(_TOO_BIG if tab.grid.fault else _WITHOUT_COMBATANTS, quoted(tab.grid.tab))
        elif reason := _why_apart(tab, chosen):
            remarks.add(reason, quoted(tab.grid.tab))
        else:
            chosen.append(tab)
    chosen.sort(key=tabs.index)
    for tab in chosen if len(chosen) > 1 else ():
        remarks.add(_JOINED, quoted(tab.grid.tab))
    return chosen


def _why_apart(tab: Tab, chosen: Sequence[Tab]) -> Phrase | None:
    taken = {group for other in chosen if not other.is_one_character for group in other.groups}
    if "" in tab.groups and not tab.is_one_character and ("" in taken or taken == tab.fixed_sides != set()):
        return _SIDELESS
    # One tab may hold all the factions that the players face.
    if with_several := sum(len(one.groups) > 1 for one in (tab, *chosen)):
        is_rival = tab.fixed_sides or any(tab.groups & other.groups for other in chosen)
        return _APART if is_rival or with_several > 1 else None
    return None if tab.is_one_character or tab.groups.isdisjoint(taken) else _ALTERNATIVES
