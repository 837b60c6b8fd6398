"""The combat rules of the three games: encounters, exact odds, whole fights and simulation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.odds_table import odds_table
from threefronts.rules.samples import sample

if TYPE_CHECKING:
    from threefronts.rules.core.fight import Fight
    from threefronts.rules.files.export import export
    from threefronts.rules.files.load import load_encounter
    from threefronts.rules.prep.balance import balance
    from threefronts.rules.prep.simulation import simulate
    from threefronts.rules.prep.solve import needed, plus_one

__all__ = [
    "Fight",
    "InputError",
    "balance",
    "export",
    "load_encounter",
    "needed",
    "odds_table",
    "plus_one",
    "sample",
    "simulate",
]

# Imported on first use: every page imports this package, and few need these.
_MODULES = {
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
