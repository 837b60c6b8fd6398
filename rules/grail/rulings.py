"""The rulings that a GM can change."""

from dataclasses import dataclass

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Flag, OneOf, Parsed
from threefronts.rules.grail import criticals
from threefronts.rules.grail.own_rule import STAND_IN, read_check, read_damage
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

ROUNDINGS = {"up": _.later("Round up"), "down": _.later("Round down")}
ALLY_COUNTS = {"separately": _.later("Separately"), "as_one": _.later("As one faction")}
SUPPORT_PLACES = {"check": _.later("The check"), "damage": _.later("The damage")}
LAST_COVERS = {"allowed": _.later("Allowed"), "barred": _.later("Barred")}
CHECK_DICE = {"2d8": _.later("2d8 (TYPE II)"), "2d10": _.later("2d10 (TYPE I)")}
DAMAGES = {"margin_plus_stat": _.later("Margin + stat"), "margin": _.later("Margin only")}
TIES = {"miss": _.later("Misses"), "hit": _.later("Hits")}

_ATTACKS = [f"{kind}_{part}" for kind in ("physical", "magic") for part in ("attack", "defense", "damage")]
OWN_RULE = (*_ATTACKS, "ambush_damage")
"""The rulings that are formulas."""

_CHECK, _DAMAGE = Parsed(read_check), Parsed(read_damage)
_OWN = _.later("Your own attack rule")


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
    attack_ties: str = key(OneOf(TIES), _.later("A tied attack"), "miss")
    physical_attack: str = key(_CHECK, _.later("Physical attack check"), STAND_IN, group=_OWN)
    physical_defense: str = key(_CHECK, _.later("Physical defense check"), STAND_IN, group=_OWN)
    physical_damage: str = key(_DAMAGE, _.later("Physical damage"), STAND_IN, group=_OWN)
    magic_attack: str = key(_CHECK, _.later("Magic attack check"), STAND_IN, group=_OWN)
    magic_defense: str = key(_CHECK, _.later("Magic defense check"), STAND_IN, group=_OWN)
    magic_damage: str = key(_DAMAGE, _.later("Magic damage"), STAND_IN, group=_OWN)
    ambush_damage: str = key(_DAMAGE, _.later("Ambush damage"), STAND_IN, group=_OWN)

    @property
    def dice(self) -> Dice:
        return criticals.CHECK_DICE[self.check_dice]

    @property
    def least_margin(self) -> int:
        """By which an attack hits."""
        return 0 if self.attack_ties == "hit" else 1

    @property
    def stand_ins(self) -> list[str]:
        """The parts of the attack rule that the group has not given."""
        return [name for name in _ATTACKS if getattr(self, name) == STAND_IN]
