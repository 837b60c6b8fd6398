"""The widgets' script and styles, which JupyterLab gets from each widget and the site as files."""

from functools import cache
from pathlib import Path

from threefronts.rules.core.game import Game
from threefronts.rules.core.packages import package_files

SCRIPT = Path(__file__).with_name("panel.js")


@cache
def script() -> str:
    return SCRIPT.read_text("utf-8")


@cache
def stylesheet() -> str:
    """Every widget's CSS, the kit's first so that the rest can refine it."""
    sheets = {
        name: path for name, path in package_files(".css").items() if not name.startswith("threefronts/book/")
    }
    order = sorted(sheets, key=lambda name: not name.startswith("threefronts/widgets/kit/"))
    return "\n".join(sheets[name].read_text("utf-8") for name in order)


def accent(game: Game) -> str:
    """A game's color, in CSS."""
    return f"light-dark({', '.join(game.colors)})"
