"""The rulings that a GM can change."""

from dataclasses import dataclass

from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import OneOf
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

PROMOTIONS = {"at_once": _.later("At once"), "next_round": _.later("Next round")}
TIES = {
    "defender": _.later("Defender wins"),
    "attacker": _.later("Attacker wins"),
    "reroll": _.later("Reroll"),
}
COVER_ROLLS = {"coverer": _.later("The coverer, once"), "each": _.later("Each original target")}


@dataclass(frozen=True)
class Rulings:
    promotion: str = key(OneOf(PROMOTIONS), _.later("When the rear moves up"), "at_once")
    ties: str = key(OneOf(TIES), _.later("Tied checks"), "defender")
    cover_roll: str = key(OneOf(COVER_ROLLS), _.later("Who defends when covering"), "coverer")
