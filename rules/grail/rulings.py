"""The rulings that a GM can change."""

from dataclasses import dataclass

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Flag, OneOf
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

ROUNDINGS = {"up": _.later("Round up"), "down": _.later("Round down")}
ALLY_COUNTS = {"separately": _.later("Separately"), "as_one": _.later("As one faction")}
SUPPORT_PLACES = {"check": _.later("The check"), "damage": _.later("The damage")}
LAST_COVERS = {"allowed": _.later("Allowed"), "barred": _.later("Barred")}
CHECK_DICE = {"2d8": _.later("2d8 (TYPE II)"), "2d10": _.later("2d10 (TYPE I)")}
DAMAGES = {"margin_plus_stat": _.later("Margin + stat"), "margin": _.later("Margin only")}

_DICE = {"2d8": Dice((8, 8)), "2d10": Dice((10, 10))}


@dataclass(frozen=True)
class Rulings:
    turn_rounding: str = key(OneOf(ROUNDINGS), _.later("Turn limit rounding"), "up")
    allies_count: str = key(OneOf(ALLY_COUNTS), _.later("Allies count"), "separately")
    no_limit: bool = key(Flag(), _.later("No turn limit"), False)
    support_adds_to: str = key(OneOf(SUPPORT_PLACES), _.later("Support adds to"), "check")
    cover_from_rear: bool = key(Flag(), _.later("Covering from the rear"), False)
    last_cover: str = key(OneOf(LAST_COVERS), _.later("Covering with no go left"), "allowed")
    check_dice: str = key(OneOf(CHECK_DICE), _.later("Check dice"), "2d8")
    damage: str = key(OneOf(DAMAGES), _.later("Damage of a hit"), "margin_plus_stat")

    @property
    def dice(self) -> Dice:
        return _DICE[self.check_dice]
