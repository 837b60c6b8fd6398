"""What each command does. Each imports its own needs, so that the others start quickly."""

import json
import sys
from argparse import Namespace
from pathlib import PurePath
from typing import Any

from threefronts.book.cli.destination import Destination
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.keys import keys_of, known_keys
from threefronts.rules.core.kinds import fold
from threefronts.rules.core.players import group_label, known_players, players_group
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog, language

_ = Catalog(__name__)

_TARGET_MISSED = 1


def serve(options: Namespace) -> None:
    from threefronts.book.house import load_book
    from threefronts.book.site.server import app

    book = load_book(options.book)
    app.serve(
        port=options.port,
        ip=options.ip,
        base_url=options.base_url,
        open_browser=not options.no_browser,
        book=book,
        max_kernels=options.max_kernels or app.MAX_KERNELS,
        idle_minutes=options.idle_minutes or app.IDLE_MINUTES,
    )


def lab(options: Namespace) -> None:
    from threefronts.book.lab import lab

    lab(
        options.folder,
        language(),
        port=options.port,
        open_browser=not options.no_browser,
        allow_root=options.allow_root,
    )


def build(options: Namespace) -> None:
    from threefronts.book.house import load_book
    from threefronts.book.site.static.build import build

    build(options.out, load_book(options.book))


def odds(options: Namespace) -> None:
    from threefronts.rules.core.odds_table import odds_table

    table = odds_table(_encounter(options))
    if options.json:
        _print_json(table.encounter, table.to_json())
    else:
        from threefronts.book.cli.reports import odds_report

        print(odds_report(table))


def simulate(options: Namespace) -> None:
    from threefronts.book.cli.reports import simulation_report
    from threefronts.rules.prep import simulation

    encounter = _encounter(options)
    fights = simulation.DEFAULT_FIGHTS if options.fights is None else options.fights
    results = simulation.simulate(
        encounter, fights, options.seed, _tactics(encounter, options), cores=options.cores
    )
    if options.json:
        _print_json(encounter, results.to_json())
    else:
        print(simulation_report(results))


def solve(options: Namespace) -> None:
    from threefronts.book.cli.reports import solution_report
    from threefronts.rules.core.odds_table import left_out_of_odds
    from threefronts.rules.prep.solve import solutions

    encounter = _encounter(options)
    found = solutions(encounter, options.attacker, options.target, options.chance, options.type, options.stat)
    if options.json:
        left_out = left_out_of_odds(encounter, options.attacker, options.target)
        _print_json(encounter, {"attacks": [solution.to_json() for solution in found], "left_out": left_out})
    else:
        print(solution_report(encounter, found, options.chance))


def balance(options: Namespace) -> int:
    from threefronts.book.cli.reports import balance_report
    from threefronts.rules.files.document import write_document
    from threefronts.rules.files.export import export
    from threefronts.rules.prep.balance import balance

    encounter = _encounter(options)
    destination = Destination(options, ".toml")
    goal = "hp_lost" if options.win_rate is None else "win_rate"
    outcome = balance(
        encounter,
        goal,
        getattr(options, goal),
        [word.strip() for word in options.change.split(",")],
        seed=options.seed,
        tactics=_tactics(encounter, options),
    )
    if options.out:
        destination.write(export(outcome.encounter, "toml").content)
    if options.json:
        figures = {"reached": outcome.reached, goal: outcome.measured._asdict(), "seed": outcome.results.seed}
        figures |= {
            "players": players_group(encounter),
            "players_assumed": not known_players(encounter),
            "unplayed": outcome.results.unplayed,
        }
        _print_json(encounter, figures | {"encounter": write_document(outcome.encounter)})
    else:
        print(balance_report(outcome, options.out))
    return 0 if outcome.reached else _TARGET_MISSED


def export(options: Namespace) -> None:
    from threefronts.rules.files.export import export

    exported = export(_encounter(options, draft=True), options.to)
    if options.to == "xlsx" and not options.out:
        raise InputError(_("A workbook needs a file. Name it, as in: -o {name}", name=exported.filename))
    if options.to == "udonarium" and not options.out:
        raise InputError(_("Udonarium takes a zip file. Name it, as in: -o {name}", name=exported.filename))
    Destination(options, PurePath(exported.filename).suffix).write(exported.content)
    for sentence in exported.left_out:
        print(sentence, file=sys.stderr)


def template(options: Namespace) -> None:
    from threefronts.rules.files.export import template

    to = "xlsx" if options.out and options.out.suffix.lower() == ".xlsx" else "csv"
    Destination(options, f".{to}").write(template(options.game, to).content)


def _encounter(options: Namespace, draft: bool = False) -> AnyEncounter:
    from threefronts.rules.files.load import load_encounter
    from threefronts.rules.files.report import SeveralGamesError, tell

    try:
        encounter = load_encounter(options.file, game=options.game, draft=draft, report=tell)
    except SeveralGamesError as error:
        error.problem += " " + _("Or name one with --game.")
        raise
    if getattr(options, "players", None):
        with located("--players"):
            encounter = encounter.with_players(options.players)
    if options.ruling:
        with located("--ruling"):
            encounter = encounter.with_rulings(
                **known_keys(dict(options.ruling), keys_of(game_of(encounter).rulings_type))
            )
            if not draft:
                game_of(encounter).check_whole(encounter)
    return encounter


def _tactics(encounter: AnyEncounter, options: Namespace) -> dict[str, str]:
    """By team. A name with no team is for all the teams that have none of their own."""
    teams = {fold(group_label(encounter, one.team)): one.team for one in encounter.combatants}
    teams |= {one.team: one.team for one in encounter.combatants}
    settings = (text.rpartition("=") for text in options.tactics)
    chosen = {teams.get(team) or teams.get(fold(team), team): name for team, _equals, name in settings}
    everyone = chosen.pop("", next(iter(game_of(encounter).tactics)))
    return {combatant.team: everyone for combatant in encounter.combatants} | chosen


def _print_json(encounter: AnyEncounter, data: dict[str, Any]) -> None:
    caveat = game_of(encounter).caveat_for(encounter)
    print(json.dumps(data | ({"caveat": caveat} if caveat else {}), ensure_ascii=False))
