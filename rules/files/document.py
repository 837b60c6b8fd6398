"""An encounter as plain data: the form that TOML files, links and saved fights all hold."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from threefronts.rules.core.encounter import MAX_COMBATANTS, AnyEncounter, Encounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import keys_of, known_keys, read_record, write_record
from threefronts.rules.core.kinds import OneOf, Text, Whole, fold, shown
from threefronts.rules.core.players import known_players
from threefronts.rules.core.registry import game_by_id, game_ids, game_of, games
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

FORMAT = 1
MAX_SKILLS = 200


def read_document(
    document: object, *, draft: bool = False, built_in_skills: tuple[Any, ...] = ()
) -> AnyEncounter:
    """A checked encounter. A draft, as on the prep desk, need not yet be one that can be fought."""
    values = known_keys(document, ("format", "game", "title", "players", "rulings", "combatant", "skill"))
    with located("format"):
        if (version := Whole(1, 9999).read(values.get("format", FORMAT))) > FORMAT:
            raise InputError(_("Format {version} needs a newer Three Fronts.", version=version))
    if "game" not in values:
        raise InputError(_("The key “{key}” is missing.", key="game"), key="game")
    with located("game"):
        game = _game(values["game"])
    with located("title"):
        title = Text(120).read(values.get("title", ""))
    with located("rulings"):
        given = known_keys(values.get("rulings", {}), keys_of(game.rulings_type))
        rulings = read_record(game.rulings_type, given)
    if values.get("skill") and not game.skill_type:
        raise InputError(_("{game} has no skills.", game=game.name), key="skill")
    skills = _records(game.skill_type, "skill", values, MAX_SKILLS) if game.skill_type else ()
    combatants = _records(game.combatant_type, "combatant", values, MAX_COMBATANTS)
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
        try:
            for name in combatant.skills:
                encounter.skill(name)
        except InputError as error:
            raise _at(error, "combatant", who, combatant.name) from None
    if not draft:
        game.check(encounter)
    return encounter


def write_document(encounter: AnyEncounter) -> dict[str, Any]:
    document = {
        "format": FORMAT,
        "game": encounter.game_id,
        "title": encounter.title,
        "players": (players := known_players(encounter)) != game_of(encounter).players_group and players,
        "rulings": _written_rulings(encounter),
        "combatant": [write_record(combatant) for combatant in encounter.combatants],
        "skill": [write_record(skill) for skill in encounter.own_skills],
    }
    return {name: value for name, value in document.items() if value}


def _game(word: object) -> Game:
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


def _records(record_type: type, heading: str, values: dict[str, object], most: int) -> tuple[Any, ...]:
    tables = values.get(heading, [])
    if not isinstance(tables, list):
        raise InputError(_("Write each one under its own [[{heading}]].", heading=heading), key=heading)
    if len(tables) > most:
        raise InputError(_("At most {most} of [[{heading}]] are allowed.", most=most, heading=heading))
    records: dict[str, Any] = {}
    for index, table in enumerate(tables):
        try:
            record: Any = read_record(record_type, table)
            # Skills are looked up loosely, so their names must differ by more than case.
            identity = fold(record.name) if heading == "skill" else record.name
            if identity in records:
                raise InputError(_("The name “{name}” is used twice.", name=record.name), key="name")
        except InputError as error:
            raise _at(error, heading, index, table.get("name") if isinstance(table, dict) else None) from None
        records[identity] = record
    return tuple(records.values())


def _at(error: InputError, heading: str, index: int, name: object) -> InputError:
    error.places.insert(0, f"{heading} {index + 1}" + (f" ({shown(name)})" if name else ""))
    error.who = index if heading == "combatant" else None
    return error
