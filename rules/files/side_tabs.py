"""The tabs of a workbook that list no combatants: its skills, statuses and settings, and their choices."""

import re
from collections.abc import Sequence
from typing import Any

from threefronts.rules.core.game import Game
from threefronts.rules.core.goal import Goal
from threefronts.rules.core.keys import Key, key_word, keys_of
from threefronts.rules.core.kinds import Flag, OneOf, fold
from threefronts.rules.core.registry import games
from threefronts.rules.effects.effect import Effect
from threefronts.rules.files.grids import Grid
from threefronts.rules.files.report import Remarks, quoted
from threefronts.rules.files.settings_tab import SettingsTab, setting_keys
from threefronts.rules.files.skill_columns import Column, has_effects, skill_columns
from threefronts.rules.files.skill_tab import SkillTab, skill_lines
from threefronts.rules.files.spellings import undecorated
from threefronts.rules.files.tables import Layout
from threefronts.rules.files.tabs import Tab
from threefronts.rules.language import LANGUAGES, Catalog, speaking

_ = Catalog(__name__)

COMBATANTS, SKILLS, STATUSES = _.later("Combatants"), _.later("Skills"), _.later("Statuses")
ENCOUNTER, CHOICES = _.later("Encounter"), _.later("Choices")
YES_AND_NO = _.later("yes"), _.later("no")

_OF_SKILLS = re.compile("skill|スキル|技能|特技|스킬|기능|특기")
_OF_STATUSES = re.compile("statuses|^status$|conditions|状態|バッドステータス|상태")
_OF_SETTINGS = re.compile("encounter|setting|ruling|遭遇|エンカウント|設定|裁定|조우|인카운터|설정|재정")

_LEFT = _.later("These tabs are set aside, as they hold nothing that this game reads: {items}.")


def choices(game: Game) -> list[tuple[str, list[str]]]:
    """What the tab of choices lists: under each key, the words that it takes; then built-in skills."""
    keys: list[tuple[str, Key]] = [*keys_of(game.combatant_type).items()]
    keys += [(column.key, key) for column, key in sorted(skill_columns(game).items(), key=_effects_first)]
    lists = {tuple(words_for(key)): key_word(name, key) for name, key in keys if isinstance(key.kind, OneOf)}
    for name, key in setting_keys(game).items():
        if isinstance(key.kind, OneOf):
            lists.setdefault(tuple(words_for(key)), key_word(name, key))
    found = [(heading, list(words)) for words, heading in lists.items()]
    for heading, of_statuses in ((_("Built-in skills"), False), (_("Built-in statuses"), True)):
        skills = (skill for skill in game.skills if getattr(skill, "is_status", False) == of_statuses)
        if names := [str(game.catalog.later(skill.name)) for skill in skills]:
            found.append((heading, names))
    return found


def _effects_first(entry: tuple[Column, Key]) -> bool:
    return not entry[0].is_effects


def words_for(key: Key) -> list[str]:
    if isinstance(key.kind, Flag):
        return list(map(str, YES_AND_NO))
    return list(map(key.kind.word_for, key.kind.labels)) if isinstance(key.kind, OneOf) else []


class SideTabs:
    def __init__(self, layouts: Sequence[Layout]) -> None:
        self.others: list[Layout] = []
        """The tabs that may list combatants."""
        self._skills: list[tuple[Grid, bool]] = []
        self._settings: list[SettingsTab] = []
        self._choices: list[Grid] = []
        for layout in layouts:
            self._sort(layout)

    def __bool__(self) -> bool:
        return bool(self._skills or self._settings)

    def _sort(self, layout: Layout) -> None:
        grid, title = layout.grid, fold(undecorated(layout.grid.tab))
        of_statuses = bool(_OF_STATUSES.search(title)) and not _OF_SKILLS.search(title)
        if title in {fold(CHOICES.in_language(code)) for code in LANGUAGES} and not _lists_combatants(layout):
            return self._choices.append(grid)
        is_titled = (of_statuses or _OF_SKILLS.search(title)) and not _lists_combatants(layout)
        is_headed = is_titled and any(skill_lines(game, grid, of_statuses)[1] for game in games())
        if is_headed or lists_effects(grid, of_statuses):
            return self._skills.append((grid, of_statuses))
        if _OF_SETTINGS.search(title) and (tab := SettingsTab(grid)).named:
            has_header = any(layout.keys_named(game) for game in games())
            if tab.named >= {"game", "format"} or not has_header:
                return self._settings.append(tab)
        return self.others.append(layout)

    def game(self) -> Game | None:
        return next(filter(None, [tab.game() for tab in self._settings]), None)

    def settings(self, game: Game, remarks: Remarks) -> dict[str, Any]:
        """As a document holds them."""
        found: dict[str, object] = {}
        for tab in self._settings:
            tab.add_to(found, game, remarks)
        rulings = {name: value for name, value in found.items() if name in keys_of(game.rulings_type)}
        goal = {name: value for name, value in found.items() if name in keys_of(Goal)}
        plain = {name: found[name] for name in ("title", "players") if name in found}
        return plain | {"rulings": rulings, "goal": goal}

    def skills(self, game: Game, remarks: Remarks) -> list[Any]:
        found: dict[str, Any] = {}
        for grid, of_statuses in self._skills:
            can_hold = not of_statuses or Column("is_status") in skill_columns(game)
            if can_hold and skill_lines(game, grid, of_statuses)[1]:
                SkillTab(grid, of_statuses, game, remarks).add_to(found)
            else:
                remarks.add(_LEFT, quoted(grid.tab))
        for grid in self._choices:
            if not _holds_only_choices(game, grid):
                remarks.add(_LEFT, quoted(grid.tab))
        return list(found.values())


def lists_effects(grid: Grid, of_statuses: bool = False) -> bool:
    # This rules out most of a big sheet at one go.
    does = re.compile("|".join(map(keys_of(Effect)["does"].label.in_language, LANGUAGES)), re.IGNORECASE)
    may_have = any(does.match(cell.text) for cell in grid.cells.values())
    return may_have and any(has_effects(game, *skill_lines(game, grid, of_statuses)) for game in games())


def _lists_combatants(layout: Layout) -> bool:
    return any(Tab(layout, game, "", "").lists_combatants for game in games())


def _holds_only_choices(game: Game, grid: Grid) -> bool:
    """Then nothing in it is the GM's, and it needs no remark."""
    texts = {cell.text for cell in grid.cells.values()}
    for code in LANGUAGES:
        with speaking(code):
            if texts <= {word for heading, words in choices(game) for word in (heading, *words)}:
                return True
    return False
