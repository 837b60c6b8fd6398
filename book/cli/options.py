"""What a command's options name: its encounter and its tactics. And JSON, with what it rests on."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import keys_of, known_keys
from threefronts.rules.core.kinds import fold
from threefronts.rules.core.players import label_in
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def loaded(path: Path, game: str | None, draft: bool) -> AnyEncounter:
    from threefronts.rules.files.load import load_encounter
    from threefronts.rules.files.report import SeveralGamesError, tell

    try:
        return load_encounter(path, game=game, draft=draft, report=tell)
    except SeveralGamesError as error:
        error.problem += " " + _("Or name one with --game.")
        raise


def encounter_of(options: Namespace, draft: bool = False) -> AnyEncounter:
    encounter = loaded(options.file, options.game, draft)
    if getattr(options, "players", None):
        with located("--players"):
            encounter = encounter.with_players(options.players)
    if options.ruling:
        with located("--ruling"):
            encounter = encounter.with_rulings(**rulings_of(options, game_of(encounter)))
            if not draft:
                game_of(encounter).check_whole(encounter)
    return encounter


def lone_encounter(options: Namespace, draft: bool = False) -> AnyEncounter | None:
    """None if the files make an adventure."""
    from threefronts.rules.files.document import AnAdventureError

    try:
        encounter = None if options.later else encounter_of(options, draft)
    except AnAdventureError:
        return None
    for name in ("rest", "encounter") if encounter else ():
        if getattr(options, name, None):
            with located(f"--{name}"):
                raise InputError(_("This is for an adventure, or for several encounters."))
    return encounter


def rulings_of(options: Namespace, game: Game) -> dict[str, object]:
    return known_keys(dict(options.ruling), keys_of(game.rulings_type))


def tactics_of(options: Namespace, *encounters: AnyEncounter) -> dict[str, str]:
    """By team. A name with no team is for all the teams that have none of their own."""
    game, named = game_of(encounters[0]), [one.team for each in encounters for one in each.combatants]
    teams = {fold(label_in(game, team)): team for team in named} | {team: team for team in named}
    settings = (text.rpartition("=") for text in options.tactics)
    chosen = {teams.get(team) or teams.get(fold(team), team): name for team, _equals, name in settings}
    return dict.fromkeys(named, chosen.pop("", next(iter(game.tactics)))) | chosen


def caveat_of(*encounters: AnyEncounter) -> str:
    """One that another begins with is said only there."""
    caveats = dict.fromkeys(game_of(each).caveat_for(each) for each in encounters)
    return " ".join(one for one in caveats if sum(other.startswith(one) for other in caveats) == 1)


def print_json(data: dict[str, Any], *encounters: AnyEncounter) -> None:
    caveat = caveat_of(*encounters)
    print(json.dumps(data | ({"caveat": caveat} if caveat else {}), ensure_ascii=False))
