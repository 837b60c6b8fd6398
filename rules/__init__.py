"""The combat rules of the three games: encounters, exact odds, whole fights and simulation."""

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.odds import odds_table
from threefronts.rules.files.load import load_encounter
from threefronts.rules.samples import sample

__all__ = ["Fight", "InputError", "load_encounter", "odds_table", "sample"]
