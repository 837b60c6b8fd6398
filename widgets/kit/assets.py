"""The widgets' script and styles, which JupyterLab gets from each widget and the site as files."""

import re
from functools import cache
from pathlib import Path

from threefronts.rules.core.game import Game
from threefronts.rules.core.packages import package_files

_SIBLING_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)


@cache
def script() -> str:
    """The kit's modules as one, since anywidget takes a single text."""
    modules = sorted(Path(__file__).parent.glob("*.js"))
    return "\n".join(_SIBLING_IMPORT.sub("", path.read_text("utf-8")) for path in modules)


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
