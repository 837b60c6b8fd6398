"""What the commands do with an adventure's file, or with several encounters."""

from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from threefronts.book.cli.adventure_reports import adventure_report, balanced_adventure_report
from threefronts.book.cli.destination import Destination
from threefronts.book.cli.options import loaded, print_json, rulings_of, tactics_of
from threefronts.rules.adventure.adventure import Adventure
from threefronts.rules.adventure.balance import balance_adventure
from threefronts.rules.adventure.document import export_adventure, load_adventure, making_way, write_adventure
from threefronts.rules.adventure.simulation import simulate_adventure
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.players import assumption
from threefronts.rules.files.document import game_named
from threefronts.rules.files.report import Report, tell
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


class _Given:
    """The adventure that the options describe."""

    def __init__(self, options: Namespace) -> None:
        self.files: list[Path] = list(options.later)
        """All that were read after the first."""
        self.assumption = ""
        self._players: str | None = getattr(options, "players", None)
        adventure = self._of_encounters(options) if options.later else self._of_its_file(options)
        if options.ruling:
            with located("--ruling"):
                adventure = adventure.with_rulings(**rulings_of(options, adventure.game))
        adventure.check()
        if options.rest:
            with located("--rest"):
                adventure = adventure.with_rest(",".join(options.rest))
                adventure.check()
        self.adventure = adventure

    def _of_its_file(self, options: Namespace) -> Adventure:
        adventure = load_adventure(options.file, report=self._hear)
        if options.game and game_named(options.game) is not adventure.game:
            raise InputError(_("This file is for another game: {game}.", game=adventure.game.name))
        first = adventure.encounters[0]
        with located("--players"):
            if self._players and first.with_players(self._players).players != first.players:
                raise InputError(_("The players of an adventure are its party."))
        return adventure

    def _hear(self, report: Report) -> None:
        self.files.append(Path(report.file))
        tell(report)

    def _of_encounters(self, options: Namespace) -> Adventure:
        """A later file needs no party of its own. One with no title goes by its name."""
        first, paths = loaded(options.file, options.game, draft=False), [options.file, *options.later]
        encounters = [first, *(loaded(path, first.game_id, draft=True) for path in options.later)]
        for index, (path, encounter) in enumerate(zip(paths, encounters, strict=True)):
            with suppress(InputError) if index else located("--players"):
                encounter = encounter.with_players(self._players) if self._players else encounter
            encounters[index] = replace(encounter, title=encounter.title or path.stem[:120])
        self.assumption = assumption(encounters[0])
        adventure = Adventure.of(encounters)
        for index, path in enumerate(paths):
            tell(making_way(adventure, index, str(path), encounters[index]))
        return adventure


def simulate(options: Namespace, fights: int) -> None:
    given = _Given(options)
    encounters = given.adventure.encounters
    tactics = tactics_of(options, *encounters)
    results = simulate_adventure(given.adventure, fights, options.seed, tactics, cores=options.cores)
    if options.json:
        print_json(results.to_json() | {"players_assumed": bool(given.assumption)}, *encounters)
    else:
        print(adventure_report(results, given.assumption))


def balance(options: Namespace, goal: str, change: list[str]) -> bool:
    given = _Given(options)
    adventure, destination = given.adventure, Destination(options, ".toml", given.files)
    with located("--encounter"):
        only = options.encounter and [Whole(1, len(adventure.stages)).read(n) - 1 for n in options.encounter]
    tactics = tactics_of(options, *adventure.encounters)
    outcome = balance_adventure(
        adventure, goal, getattr(options, goal), change, only=only, seed=options.seed, tactics=tactics
    )
    if options.out:
        destination.write(export_adventure(outcome.adventure).content)
    if options.json:
        figures = {"reached": outcome.reached, goal: outcome.measured._asdict(), "seed": outcome.results.seed}
        figures |= {"players": adventure.encounters[0].players, "players_assumed": bool(given.assumption)}
        figures |= {"unplayed": outcome.results.unplayed, "adventure": write_adventure(outcome.adventure)}
        print_json(figures, *adventure.encounters)
    else:
        print(balanced_adventure_report(outcome, options.out, given.assumption))
    return outcome.reached


def export(options: Namespace) -> None:
    if options.to != "toml":
        raise InputError(_("An adventure can be exported only as TOML."))
    given = _Given(options)
    Destination(options, ".toml", given.files).write(export_adventure(given.adventure).content)
