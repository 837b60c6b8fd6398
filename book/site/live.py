"""What a visitor's kernel does before it runs a page's cells."""

from typing import Any

from ipywidgets.widgets.widget import widget_serialization

from threefronts.rules.language import set_language
from threefronts.widgets.edition import EDITION
from threefronts.widgets.kit.panel import Panel
from threefronts.widgets.rulebook import Links


def begin(language: str, edition: dict[str, Any]) -> None:
    set_language(language)
    EDITION.rulings = edition.get("rulings", {})
    EDITION.encounters = edition.get("encounters", [])
    Panel.ships_assets = False
    Links.suffix = ".html"


def widget_by_id(model_id: str) -> Any:
    return widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
