"""An encounter as plain data: the form that TOML files, links and saved fights all hold."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from threefronts.rules.core.encounter import MAX_COMBATANTS, MAX_SKILLS, AnyEncounter, Encounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.goal import Goal
from threefronts.rules.core.keys import (
    Key,
    key_as_typed,
    keys_of,
    known_keys,
    read_record,
    read_table,
    write_record,
)
from threefronts.rules.core.kinds import OneOf, Tables, Text, Whole, fold, shown
from threefronts.rules.core.players import known_players
from threefronts.rules.core.registry import game_by_id, game_ids, game_of, games
from threefronts.rules.core.scenario_check import with_goal
from threefronts.rules.files.copies import with_copies
from threefronts.rules.files.report import detailed
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

FORMAT = 2
_KEYS = ("format", "game", "title", "players", "goal", "rulings", "combatant", "skill", "status")
_NUMBERED = {"skill": _.later("skill {number}"), "status": _.later("status {number}")}
COUNT = Key(
    Whole(1, MAX_COMBATANTS),
    _.later("Count"),
    1,
    None,
    "qty quantity copies 数 体数 人数 個数 数量 匹数 出現数 수 수량 마리수 마릿수 개체수 인원 인원수",
)
"""A key of files alone: an encounter holds the copies."""


class AnAdventureError(InputError):
    """A caller that takes adventures too reads the file again, as one."""


def read_document(
    document: object, *, draft: bool = False, built_in_skills: tuple[Any, ...] = ()
) -> AnyEncounter:
    """A checked encounter. A draft, as on the prep desk, need not yet be one that can be fought."""
    # A newer format's keys are no slips, so its number is looked at first.
    if isinstance(document, Mapping):
        check_format(next((value for name, value in document.items() if fold(name) == "format"), None))
        if "encounter" in map(fold, document):
            raise AnAdventureError(_("This is an adventure, where one encounter is needed."))
    values = known_keys(document, _KEYS)
    if "game" not in values:
        raise InputError(_("The key “{key}” is missing.", key="game"), key="game")
    with located("game"):
        game = game_named(values["game"])
    with located("title"):
        title = Text(120).read(values.get("title", ""))
    with located("rulings"):
        given = known_keys(values.get("rulings", {}), keys_of(game.rulings_type))
        rulings = read_record(game.rulings_type, given)
    skills = _skills(game, values)
    combatants, counts = _combatants(game.combatant_type, tables_under("combatant", values, MAX_COMBATANTS))
    encounter = Encounter(
        game.id,
        title,
        combatants,
        rulings,
        skills,
        frozenset(given),
        built_in_skills or game.skills,
        game.catalog,
    )
    encounter = replace(encounter, players=game.players_group or "", group_key=game.group_key)
    if "players" in values:
        # A draft's players may have nobody in it yet. The desk then asks who they are.
        with suppress(InputError) if draft else located("players"):
            encounter = encounter.with_players(Text().read(values["players"]))
    for who, combatant in enumerate(combatants):
        with _inside(_("combatant {number}", number=who + 1), {"name": combatant.name}, {}, who):
            for name in combatant.skills:
                encounter.skill(name)
    if any(counts):
        encounter = with_copies(encounter, [copies or 1 for copies in counts])
    if "goal" in values:
        with located("goal"):
            goal = read_record(Goal, values["goal"])
        encounter = with_goal(encounter, goal)
    if not draft:
        game.check_whole(encounter)
    return encounter


def write_document(encounter: AnyEncounter) -> dict[str, Any]:
    document = {
        "format": FORMAT,
        "game": encounter.game_id,
        "title": encounter.title,
        "players": (players := known_players(encounter)) != game_of(encounter).players_group and players,
        "goal": write_record(encounter.goal),
        "rulings": _written_rulings(encounter),
        "combatant": [write_record(combatant) for combatant in encounter.combatants],
        "skill": [write_record(skill) for skill in encounter.own_skills],
    }
    return {name: value for name, value in document.items() if value}


def check_format(stated: object, newest: int = FORMAT) -> None:
    with located("format"):
        if stated not in (None, "") and (version := Whole(1, 9999).read(stated)) > newest:
            raise InputError(_("Format {version} needs a newer Three Fronts.", version=version))


def game_named(word: object) -> Game:
    """By its id, which imports no other game, or else by its name in any language."""
    known = word if isinstance(word, str) and word in game_ids() else None
    return game_by_id(known or OneOf({game.id: game.name for game in games()}).read(word))


def _written_rulings(encounter: AnyEncounter) -> dict[str, Any]:
    """Those that differ from their defaults, and those that the encounter's file set."""
    rulings = encounter.rulings
    fixed = {
        name: getattr(rulings, name) for name in keys_of(rulings.__class__) if name in encounter.fixed_rulings
    }
    return fixed | write_record(rulings)


def combatant_keys(record_type: type) -> Mapping[str, Key]:
    """All that a file may say of a combatant."""
    return {**keys_of(record_type), "count": COUNT}


def tables_under(heading: str, values: dict[str, object], most: int) -> list[object]:
    tables = values.get(heading, [])
    if not isinstance(tables, list):
        raise InputError(_("Write each one under its own [[{heading}]].", heading=heading), key=heading)
    if len(tables) > most:
        raise InputError(_("At most {most} of [[{heading}]] are allowed.", most=most, heading=heading))
    return tables


def _skills(game: Game, values: dict[str, object]) -> tuple[Any, ...]:
    """A status is a skill with `is_status`, which its heading stands for."""
    # Skills are looked up loosely, so their names must differ by more than case.
    skills: dict[str, Any] = {}
    for heading, place in _NUMBERED.items():
        for number, table in enumerate(tables_under(heading, values, MAX_SKILLS), 1):
            if not game.skill_type:
                raise InputError(_("{game} has no skills.", game=game.name), key=heading)
            if heading == "status" and "is_status" not in keys_of(game.skill_type):
                raise InputError(_("{game} takes no statuses from a file.", game=game.name), key=heading)
            with _inside(place(number=number), table, keys := keys_of(game.skill_type)):
                implied = {"is_status": True} if heading == "status" else {}
                skill: Any = read_record(game.skill_type, known_keys(table, keys) | implied)
                if skills.setdefault(fold(skill.name), skill) is not skill:
                    raise used_twice(skill.name)
    if len(skills) > MAX_SKILLS:
        raise too_many_skills()
    return tuple(skills.values())


def _combatants(record_type: type, tables: list[object]) -> tuple[tuple[Any, ...], list[int | None]]:
    """With the `count` of each, if given. Those that give one may share a name, since they are numbered."""
    keys = combatant_keys(record_type)
    combatants: list[Any] = []
    counts: list[int | None] = []
    for who, table in enumerate(tables):
        with _inside(_("combatant {number}", number=who + 1), table, keys, who):
            values = known_keys(table, keys)
            counted = {"count": values.pop("count", None)}
            copies = read_table(counted, {"count": COUNT.kind.read}, optional=counted).get("count")
            combatant: Any = read_record(record_type, values)
            namesakes = (n for one, n in zip(combatants, counts, strict=True) if one.name == combatant.name)
            if any(not (n and copies) for n in namesakes):
                raise used_twice(combatant.name)
            combatants.append(combatant)
            counts.append(copies)
            if copies and sum(n or 1 for n in counts) + len(tables) - len(counts) > MAX_COMBATANTS:
                raise InputError(
                    _("At most {most} combatants are allowed.", most=MAX_COMBATANTS), key="count"
                )
    return tuple(combatants), counts


def too_many_skills() -> InputError:
    return InputError(_("At most {most} skills and statuses are allowed.", most=MAX_SKILLS))


def used_twice(name: str) -> InputError:
    return InputError(_("The name “{name}” is used twice.", name=name), key="name")


@contextmanager
def _inside(place: str, table: object, keys: Mapping[str, Key], who: int | None = None) -> Iterator[None]:
    """Say which table an error is in, and which key as it has to be typed there."""
    try:
        yield
    except InputError as error:
        name = table.get("name") if isinstance(table, dict) else None
        within = [key_as_typed(error.key, keys[error.key])] if error.key in keys else []
        if within and isinstance(keys[error.key].kind, Tables):
            within = error.places[1:] or within
        error.places = [detailed(place, shown(name)) if name else place, *within]
        error.who = who
        raise
