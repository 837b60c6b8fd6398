"""An encounter as rows of cells, in the reader's language, for a CSV file or a workbook."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import Key, keys_of, write_record
from threefronts.rules.core.kinds import OneOf
from threefronts.rules.core.registry import game_of
from threefronts.rules.files.skill_columns import DURATION, NAME, TEXT, Column, skill_columns
from threefronts.rules.files.skill_lists import listing

_FIRST = (NAME, TEXT, Column("cost"), Column("uses"))
_OF_A_STATUS = tuple(map(Column, DURATION))
_IS_STATUS = Column("is_status")


def cell_value(key: Key, value: Any) -> str | int | bool:
    """Blank for None."""
    if isinstance(value, tuple | list):
        return ", ".join(value)
    if isinstance(key.kind, OneOf) and value:
        return key.kind.word_for(value)
    return value if isinstance(value, int) else "" if value is None else str(value)


def combatant_columns(game: Game) -> dict[str, Key]:
    """Notes come last, where they have room."""
    return dict(sorted(keys_of(game.combatant_type).items(), key=lambda named: named[0] == "notes"))


def combatant_rows(encounter: AnyEncounter) -> Iterator[dict[str, Any]]:
    """By key, with `players` true for those of the players' group."""
    game = game_of(encounter)
    for combatant, skills in zip(encounter.combatants, encounter.skills, strict=True):
        values = {name: getattr(combatant, name) for name in keys_of(game.combatant_type)}
        values["hidden"] = values["hidden"] or None
        values["skills"] = listing([encounter.skill_label(skill.name) for skill in skills])
        yield values | {"players": values[game.group_key] == encounter.players or None}


def skill_rows(skill: Any) -> list[dict[Column, Any]]:
    """Its first effect shares its row."""
    values = write_record(skill)
    effects = [
        {Column(key, True): value for key, value in each.items()} for each in values.pop("effects", ())
    ]
    first, *further = effects or [{}]
    return [{Column(key): value for key, value in values.items()} | first, *further]


def skill_layout(
    encounter: AnyEncounter, rows: Sequence[Mapping[Column, Any]], of_statuses: bool
) -> list[Column]:
    """What most skills need comes first. A key for the other kind is left out, unless it is set."""
    columns = skill_columns(game_of(encounter))
    effects = [column for column in columns if column.is_effects]
    usual = [NAME, TEXT, *_OF_A_STATUS, *effects, Column("tags")] if of_statuses else [*_FIRST, *effects]
    usual += [] if of_statuses else [column for column in columns if column not in _OF_A_STATUS]
    wanted = dict.fromkeys([*usual, *(column for row in rows for column in row)])
    return [column for column in wanted if column in columns and column != _IS_STATUS]
