"""The combat rules of the three games: encounters, exact odds, whole fights and simulation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.odds_table import odds_table
from threefronts.rules.samples import sample

if TYPE_CHECKING:
    from threefronts.rules.adventure.adventure import Adventure
    from threefronts.rules.adventure.balance import balance_adventure
    from threefronts.rules.adventure.document import load_adventure
    from threefronts.rules.adventure.simulation import simulate_adventure
    from threefronts.rules.core.fight import Fight
    from threefronts.rules.files.export import export
    from threefronts.rules.files.load import load_encounter
    from threefronts.rules.prep.balance import balance
    from threefronts.rules.prep.simulation import simulate
    from threefronts.rules.prep.solve import needed, plus_one

__all__ = [
    "Adventure",
    "Fight",
    "InputError",
    "balance",
    "balance_adventure",
    "export",
    "load_adventure",
    "load_encounter",
    "needed",
    "odds_table",
    "plus_one",
    "sample",
    "simulate",
    "simulate_adventure",
]

# Imported on first use: every page imports this package, and few need these.
_MODULES = {
    "Adventure": "adventure.adventure",
    "balance_adventure": "adventure.balance",
    "load_adventure": "adventure.document",
    "simulate_adventure": "adventure.simulation",
    "Fight": "core.fight",
    "balance": "prep.balance",
    "export": "files.export",
    "load_encounter": "files.load",
    "needed": "prep.solve",
    "plus_one": "prep.solve",
    "simulate": "prep.simulation",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
