"""An adventure as plain data and as a TOML file. Each of its encounters is read as an encounter's file is."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath, PureWindowsPath
from typing import Any

from threefronts.rules.adventure.adventure import (
    MAX_ENCOUNTERS,
    Adventure,
    Stage,
    in_encounter,
    left_out,
    party_in,
    stage_from,
)
from threefronts.rules.adventure.rest import NO_REST, Rest
from threefronts.rules.adventure.skills import needed_by, with_party_skills
from threefronts.rules.core.arguments import file_path
from threefronts.rules.core.encounter import MAX_COMBATANTS, AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import changed, keys_of, known_keys, write_record
from threefronts.rules.core.kinds import Names, Text, fold, shown
from threefronts.rules.core.players import players_group
from threefronts.rules.core.registry import game_of
from threefronts.rules.files import document as encounter_file
from threefronts.rules.files.export import Export, file_stem
from threefronts.rules.files.load import Listener, check_size, file_bytes, load_encounter
from threefronts.rules.files.report import Report, warn, who_is_in
from threefronts.rules.files.toml_text import parse_toml
from threefronts.rules.files.toml_writing import toml_text
from threefronts.rules.language import Catalog, comma

_ = Catalog(__name__)

FORMAT = 1
_KEYS = ("format", "game", "title", "rulings", "rest", "party_file", "member", "skill", "status", "encounter")
_OF_A_FILE = ("file", "guests", "title", "rulings", "rest")
_OF_ITS_OWN = ("title", "goal", "rulings", "rest", "members", "combatant", "skill", "status")

Opener = Callable[[str, Game], AnyEncounter]
"""Gives the draft in a file that an adventure names."""


def load_adventure(path: str | Path, *, report: Listener = warn) -> Adventure:
    """The adventure in a TOML file. `report` hears of the files that it names, and what was set aside."""
    path = file_path(path)
    data = file_bytes(path)
    with located(str(path)):
        check_size(data)
        return read_adventure(parse_toml(data), partial(_beside, path, report), report=report)


def _beside(path: Path, report: Listener, name: str, game: Game) -> AnyEncounter:
    """Someone else's adventure must not read whatever it likes on this computer."""
    if (named := PureWindowsPath(name)).anchor or ".." in named.parts:
        raise InputError(_("“{name}” should be a file in the adventure's folder.", name=shown(name)))
    return load_encounter(path.parent / PurePath(*named.parts), game=game.id, draft=True, report=report)


def _no_files(name: str, game: Game) -> AnyEncounter:
    message = _.later("“{name}” cannot be opened from here. Export the adventure as TOML, which takes it in.")
    raise InputError(message(name=shown(name)))


def read_adventure(
    document: object, opener: Opener = _no_files, *, draft: bool = False, report: Listener = warn
) -> Adventure:
    """A checked adventure. A draft needs a party, but its encounters need not yet be ones to fight."""
    if isinstance(document, Mapping):
        given = {fold(name): value for name, value in document.items()}
        if "combatant" in given and "encounter" not in given:
            raise InputError(_("This is one encounter, where an adventure is needed."))
        encounter_file.check_format(given.get("format"), FORMAT)
    values = known_keys(document, _KEYS)
    shared = encounter_file.read_document(
        _picked(values, "game", "title", "rulings", "skill", "status"), draft=True
    )
    home = _with_party(values, shared, opener)
    adventure = Adventure(home.game_id, shared.title, home.combatants, (), home.own_skills)
    with located("rest"):
        rest = Rest.read(values.get("rest", NO_REST))
    stages, originals = [], {}
    for index, table in enumerate(encounter_file.tables_under("encounter", values, MAX_ENCOUNTERS)):
        with in_encounter(index, table.get("title", "") if isinstance(table, dict) else ""):
            is_named = isinstance(table, dict) and "file" in map(fold, table)
            own = known_keys(table, _OF_A_FILE if is_named else (*_OF_ITS_OWN, "file"))
            if is_named:
                name = Text(260).read(own.get("file", ""))
                originals[index] = name, opener(name, adventure.game)
            stage = _named(own, originals[index][1], home) if is_named else _written_out(own, home)
            with located("rest"):
                stages.append(replace(stage, rest=Rest.read(own.get("rest", rest))))
    adventure = replace(adventure, stages=tuple(stages))
    if not draft:
        adventure.check()
    for index, (name, original) in originals.items():
        report(making_way(adventure, index, name, original))
    return adventure


def making_way(adventure: Adventure, index: int, file: str, original: AnyEncounter) -> Report:
    """What a reader is told of a file whose own players are not those of the adventure."""
    names = comma().join(left_out(adventure, index, original))
    remarks = (_("The adventure's party takes the place of: {names}.", names=names),) if names else ()
    return Report(file, who_is_in(original), remarks)


def _picked(values: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: values[name] for name in names if name in values}


def _with_party(values: dict[str, Any], shared: AnyEncounter, opener: Opener) -> AnyEncounter:
    """The party, with the skills and rulings that the whole adventure has."""
    game = game_of(shared)
    if ("party_file" in values) == ("member" in values):
        raise InputError(
            _("Give the party as [[member]] tables or as a “party_file”, and only one of those.")
        )
    if "party_file" in values:
        with located("party_file"):
            source = opener(Text(260).read(values["party_file"]), game)
            party = party_in(source) if players_group(source) else ()
            home = replace(with_party_skills(shared, party, needed_by(party, source)), combatants=party)
    else:
        usual = {game.group_key: game.players_group} if game.players_group else {}
        tables = encounter_file.tables_under("member", values, MAX_COMBATANTS)
        with located("member"):
            own = [usual | known_keys(t, encounter_file.combatant_keys(game.combatant_type)) for t in tables]
            home = encounter_file.read_document(
                encounter_file.write_document(shared) | {"combatant": own}, draft=True
            )
    if not home.combatants:
        raise InputError(_("The party has nobody in it."))
    return home


def _named(own: dict[str, Any], original: AnyEncounter, home: AnyEncounter) -> Stage:
    """The rulings of its table come first, then its file's, then the adventure's."""
    with located("guests"):
        guests = [original[name].name for name in Names(MAX_COMBATANTS).read(own.get("guests", ()))]
    with located("title"):
        title = Text(120).read(own.get("title", original.title))
    with located("rulings"):
        rulings = _rulings_of(home) | _rulings_of(original) | _given_rulings(own, home)
        ruled = replace(original, title=title).with_rulings(**rulings)
    return stage_from(ruled, home.game_id, home.combatants, guests)


def _written_out(own: dict[str, Any], home: AnyEncounter) -> Stage:
    """It is read with the party there, last, so that its goal can name them and its errors count rightly."""
    game, keys = game_of(home), keys_of(game_of(home).combatant_type)
    with located("members"):
        given = known_keys(own.get("members", {}), (game.group_key, *game.allied_by))
        party = [changed(one, **given) for one in home.combatants]
    with located("rulings"):
        rulings = _rulings_of(home) | _given_rulings(own, home)
    alone = encounter_file.read_document({"game": game.id} | _picked(own, "skill", "status"), draft=True)
    skills = {fold(skill.name): skill for skill in (*home.own_skills, *alone.own_skills)}
    whole = _picked(own, "title", "goal") | {"game": game.id, "rulings": rulings}
    whole["skill"] = list(map(write_record, skills.values()))
    tables = encounter_file.tables_under("combatant", own, MAX_COMBATANTS)
    whole["combatant"] = [*tables, *map(write_record, party)]
    read = encounter_file.read_document(whole, draft=True)
    others = replace(read, combatants=read.combatants[: -len(party)], own_skills=alone.own_skills, players="")
    return Stage(others, party_keys=tuple((n, getattr(party[0], n)) for n in keys if n in given))


def _rulings_of(encounter: AnyEncounter) -> dict[str, Any]:
    return dict(encounter_file.write_document(encounter).get("rulings", {}))


def _given_rulings(own: dict[str, Any], home: AnyEncounter) -> dict[str, object]:
    return known_keys(own.get("rulings", {}), keys_of(game_of(home).rulings_type))


def write_adventure(adventure: Adventure) -> dict[str, Any]:
    """It names no other file. What every encounter has alike is said once."""
    tables = list(map(_stage_table, adventure.stages))
    document = {"format": FORMAT, "game": adventure.game_id, "title": adventure.title}
    for name in ("rulings", "rest"):
        if tables and all(table.get(name) == tables[0].get(name) for table in tables):
            for table in tables:
                document[name] = table.pop(name, None)
    document["member"] = list(map(write_record, adventure.party))
    document["skill"] = list(map(write_record, adventure.own_skills))
    return {name: value for name, value in document.items() if value} | {"encounter": tables}


def _stage_table(stage: Stage) -> dict[str, Any]:
    table = encounter_file.write_document(stage.encounter)
    table |= {"rest": stage.rest.written(), "members": dict(stage.party_keys)}
    return {name: table[name] for name in _OF_ITS_OWN if table.get(name)}


def export_adventure(adventure: Adventure) -> Export:
    text = toml_text(write_adventure(adventure))
    return Export(f"{file_stem(adventure.title) or 'adventure'}.toml", text.encode(), [])
