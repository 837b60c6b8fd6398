"""The commands and their options."""

import unicodedata
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from threefronts.book.cli import commands
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.registry import game_ids
from threefronts.rules.language import LANGUAGES, Catalog, system_language

_ = Catalog(__name__)

_Add = Callable[[Callable[[Namespace], int | None], str], ArgumentParser]


def language_of(argv: Sequence[str] | None) -> str:
    """Read ahead of the rest, so that help and errors are in that language too."""
    parser = ArgumentParser(prog="threefronts", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, default=system_language())
    code: str = parser.parse_known_args(argv)[0].lang
    return code


def make_parser() -> ArgumentParser:
    shared = ArgumentParser(add_help=False)
    shared.add_argument(
        "--lang", choices=LANGUAGES, default=SUPPRESS, help=_("the language (default: the system's)")
    )
    parser = ArgumentParser(
        prog="threefronts",
        description=_("An interactive rulebook for the combat rules of three tabletop RPGs."),
        parents=[shared],
        allow_abbrev=False,
    )
    subparsers = parser.add_subparsers(metavar="COMMAND")

    def add(run: Callable[[Namespace], int | None], summary: str) -> ArgumentParser:
        command = subparsers.add_parser(
            run.__name__, help=summary, description=summary, parents=[shared], allow_abbrev=False
        )
        command.set_defaults(run=run)
        return command

    _add_publishing(add)
    _add_figures(add)
    _add_files(add)
    return parser


def _add_publishing(add: _Add) -> None:
    book_help = _("publish your own edition, from a folder made by “lab”")
    serve = add(commands.serve, _("publish the book on this computer and open it"))
    serve.add_argument(
        "--ip",
        default="127.0.0.1",
        metavar="A",
        help=_("the address to listen on (default: this computer only)"),
    )
    serve.add_argument(
        "--base-url", default="/", metavar="P", help=_("the path behind a proxy, such as /rules/")
    )
    serve.add_argument("--book", type=Path, metavar="DIR", help=book_help)
    serve.add_argument(
        "--max-kernels", type=_whole(1, 10_000), metavar="N", help=_("how many pages may be live at once")
    )
    serve.add_argument(
        "--idle-minutes", type=_whole(1, 100_000), metavar="M", help=_("how long an idle page stays live")
    )

    lab = add(commands.lab, _("copy the notebooks to a working folder and open JupyterLab"))
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help=_("the working folder (default: three-fronts)"),
    )
    lab.add_argument("--allow-root", action="store_true", help=_("let JupyterLab run as the root user"))

    for command in (serve, lab):
        command.add_argument("--port", type=_whole(0, 65535), metavar="N", help=_("the port to listen on"))
        command.add_argument("--no-browser", action="store_true", help=_("do not open a browser"))

    build = add(commands.build, _("write a static site with working widgets"))
    build.add_argument("out", type=Path, metavar="OUT", help=_("the folder to write"))
    build.add_argument("--book", type=Path, metavar="DIR", help=book_help)


def _add_figures(add: _Add) -> None:
    odds = add(commands.odds, _("exact odds of every attack in an encounter"))
    _add_encounter(odds)

    simulate = add(commands.simulate, _("play an encounter, or an adventure, many times"))
    _add_adventure(simulate)
    simulate.add_argument("--fights", metavar="N", help=_("how many fights (default: 10000)"))
    _add_play(simulate)
    simulate.add_argument(
        "--cores", type=_whole(1, 64), metavar="N", help=_("how many cores (default: all that help)")
    )

    solve = add(commands.solve, _("what an attacker needs to hurt a target, and what +1 is worth"))
    _add_encounter(solve)
    solve.add_argument("attacker", metavar="ATTACKER", help=_("the attacker's name"))
    solve.add_argument("target", metavar="TARGET", help=_("the target's name"))
    solve.add_argument(
        "--chance",
        type=_share,
        default=0.6,
        metavar="P",
        help=_("the chance to hurt, in percent (default: 60)"),
    )
    solve.add_argument("--type", metavar="T", help=_("one type of attack, such as physical (default: each)"))
    solve.add_argument("--stat", metavar="KEY", help=_("the attacker's stat to solve for"))

    balance = add(commands.balance, _("change the enemies until an encounter meets a target"))
    _add_adventure(balance)
    goal = balance.add_mutually_exclusive_group(required=True)
    goal.add_argument(
        "--win-rate", type=_share, metavar="P", help=_("how often the players should win, in percent")
    )
    goal.add_argument(
        "--hp-lost", type=_share, metavar="P", help=_("how much of their HP they should lose, in percent")
    )
    balance.add_argument(
        "--change",
        default="hp",
        metavar="LIST",
        help=_("what may change, with commas: hp, attack, numbers (default: hp)"),
    )
    balance.add_argument(
        "--encounter",
        type=int,
        action="append",
        metavar="N",
        help=_("in an adventure, change only the encounter of this number; may be repeated"),
    )
    _add_play(balance)
    _add_destination(balance, _("the TOML file to write"))

    for command in (odds, simulate, solve, balance):
        command.add_argument("--json", action="store_true", help=_("print JSON"))


def _add_files(add: _Add) -> None:
    export = add(commands.export, _("convert an encounter, or take it to an online table"))
    _add_adventure(export)
    export.add_argument(
        "--to", required=True, choices=("ccfolia", "udonarium", "csv", "xlsx", "toml"), help=_("the format")
    )

    template = add(
        commands.template, _("a sheet to fill in; with -o NAME.xlsx it has tabs for skills and rulings")
    )
    template.add_argument("game", choices=game_ids(), help=_("the game"))

    for command in (export, template):
        _add_destination(command, _("the file to write (default: standard output)"))


def _add_destination(command: ArgumentParser, meaning: str) -> None:
    command.add_argument("-o", dest="out", type=Path, metavar="OUT", help=meaning)
    command.add_argument("--force", action="store_true", help=_("let -o replace a file"))


def _add_encounter(command: ArgumentParser, meaning: str = "") -> None:
    meaning = meaning or _("an encounter: TOML, CSV or xlsx")
    command.add_argument("file", type=Path, metavar="FILE", help=meaning)
    command.add_argument("--game", metavar="GAME", help=_("the game of a sheet whose columns suit several"))
    command.add_argument(
        "--ruling",
        type=_setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=_("change a ruling; may be repeated"),
    )


def _add_adventure(command: ArgumentParser) -> None:
    _add_encounter(command, _("an encounter (TOML, CSV or xlsx), or an adventure"))
    command.add_argument(
        "later",
        nargs="*",
        default=[],
        type=Path,
        metavar="NEXT",
        help=_("more encounters for the first one's party, in order"),
    )
    command.add_argument(
        "--rest",
        action="append",
        metavar="REST",
        help=_("what comes back between encounters: all, or a list such as hp=5,counters=all,uses,fallen"),
    )


def _add_play(command: ArgumentParser) -> None:
    command.add_argument(
        "--seed", type=int, metavar="S", help=_("one seed gives one result (default: a new one)")
    )
    command.add_argument(
        "--tactics",
        action="append",
        default=[],
        metavar="[TEAM=]NAME",
        help=_("tactics for everyone, or for one team; may be repeated"),
    )
    command.add_argument(
        "--players",
        metavar="NAME",
        help=_("the players' side or faction (default: the one that the file names)"),
    )


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            return Whole(low, high).read(text)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from None

    return read


def _share(text: str) -> float:
    """60, 60% and 0.6 are the same."""
    typed = unicodedata.normalize("NFKC", text).strip()
    try:
        number = float(typed.removesuffix("%"))
    except ValueError:
        number = -1
    if not 0 <= number <= 100:
        raise ArgumentTypeError(_("“{value}” should be a percentage from 0 to 100.", value=text))
    if number == 1 and not typed.endswith("%"):
        raise ArgumentTypeError(_("“{value}” could mean 1% or 100%. Write one of those.", value=text))
    return round(number / 100, 9) if typed.endswith("%") or number > 1 else number


def _setting(text: str) -> tuple[str, str]:
    name, _equals, value = text.partition("=")
    if not value:
        raise ArgumentTypeError(_("“{value}” should be written as NAME=VALUE.", value=text))
    return name, value
