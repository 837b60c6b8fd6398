"""The widgets' script and styles, which JupyterLab gets from each widget and the site as files."""

from functools import cache
from pathlib import Path

_WIDGETS = Path(__file__).parent.parent
SCRIPT = _WIDGETS / "kit" / "panel.js"


@cache
def script() -> str:
    return SCRIPT.read_text("utf-8")


@cache
def stylesheet() -> str:
    """Every widget's CSS, the kit's first so that the rest can refine it."""
    sheets = sorted(_WIDGETS.glob("*/*.css"), key=lambda path: (path.parent.name != "kit", path))
    return "\n".join(path.read_text("utf-8") for path in sheets)
