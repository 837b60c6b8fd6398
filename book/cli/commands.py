"""What each command does. Each imports its own needs, so that the others start quickly."""

import sys
from argparse import Namespace
from pathlib import PurePath

from threefronts.book.cli.destination import Destination
from threefronts.book.cli.options import encounter_of, lone_encounter, print_json, tactics_of
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.players import known_players, players_group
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

    table = odds_table(encounter_of(options))
    if options.json:
        print_json(table.to_json(), table.encounter)
    else:
        from threefronts.book.cli.reports import odds_report

        print(odds_report(table))


def simulate(options: Namespace) -> None:
    from threefronts.book.cli.reports import simulation_report
    from threefronts.rules.prep import simulation

    fights = simulation.DEFAULT_FIGHTS if options.fights is None else options.fights
    if not (encounter := lone_encounter(options)):
        from threefronts.book.cli import adventures

        adventures.simulate(options, fights)
        return
    results = simulation.simulate(
        encounter, fights, options.seed, tactics_of(options, encounter), cores=options.cores
    )
    if options.json:
        print_json(results.to_json(), encounter)
    else:
        print(simulation_report(results))


def solve(options: Namespace) -> None:
    from threefronts.book.cli.reports import solution_report
    from threefronts.rules.core.odds_table import left_out_of_odds
    from threefronts.rules.prep.solve import solutions

    encounter = encounter_of(options)
    found = solutions(encounter, options.attacker, options.target, options.chance, options.type, options.stat)
    if options.json:
        left_out = left_out_of_odds(encounter, options.attacker, options.target)
        print_json({"attacks": [solution.to_json() for solution in found], "left_out": left_out}, encounter)
    else:
        print(solution_report(encounter, found, options.chance))


def balance(options: Namespace) -> int:
    from threefronts.book.cli.reports import balance_report
    from threefronts.rules.files.document import write_document
    from threefronts.rules.files.export import export
    from threefronts.rules.prep.balance import balance

    goal = "hp_lost" if options.win_rate is None else "win_rate"
    change = [word.strip() for word in options.change.split(",")]
    if not (encounter := lone_encounter(options)):
        from threefronts.book.cli import adventures

        return 0 if adventures.balance(options, goal, change) else _TARGET_MISSED
    destination = Destination(options, ".toml")
    outcome = balance(
        encounter,
        goal,
        getattr(options, goal),
        change,
        seed=options.seed,
        tactics=tactics_of(options, encounter),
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
        print_json(figures | {"encounter": write_document(outcome.encounter)}, encounter)
    else:
        print(balance_report(outcome, options.out))
    return 0 if outcome.reached else _TARGET_MISSED


def export(options: Namespace) -> None:
    from threefronts.rules.files.export import export

    if not (encounter := lone_encounter(options, draft=True)):
        from threefronts.book.cli import adventures

        adventures.export(options)
        return
    exported = export(encounter, options.to)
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
