"""What a visitor's kernel does before it runs a page's cells."""

import os
import sys
from typing import Any

from ipywidgets.widgets.widget import widget_serialization

from threefronts.rules.language import set_language
from threefronts.widgets.edition import Edition, follow_edition
from threefronts.widgets.kit.panel import Panel
from threefronts.widgets.rulebook import Links


def begin(language: str, edition: dict[str, Any]) -> None:
    set_language(language)
    follow_edition(Edition(**edition))
    Panel.ships_assets = False
    Links.suffix = ".html"


def work_in(folder: str) -> None:
    """As in JupyterLab, the modules beside a notebook come next after the standard library."""
    os.chdir(folder)
    installed = (place for place, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(installed, len(sys.path)), folder)
    # Bytecode would hide an edit made within a second of the last.
    sys.dont_write_bytecode = True


def widget_by_id(model_id: str) -> Any:
    return widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
