"""The game's arithmetic."""

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.formula import at_least, at_most, formula
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

CHECK_DICE = Dice((6, 6))

_TERMS = {
    "accuracy": _.later("accuracy"),
    "evasion": _.later("evasion"),
    "curse": _.later("curse power"),
    "dice": _.later("2d6"),
    "bonus": _.later("modifiers"),
    "roll": _.later("damage roll"),
    "ward": _.later("ward"),
    "reduction": _.later("reduction"),
    "shares": _.later("shares"),
    "actual": _.later("actual damage"),
    "cost": _.later("cost"),
    "discount": _.later("cost reduction"),
    "hp": _.later("HP"),
    "full": _.later("full HP"),
    "healing": _.later("healing roll"),
}


@formula("occult.check", _.later("Accuracy check"), _TERMS)
def accuracy_check(accuracy: int, dice: int, bonus: int) -> int:
    return accuracy + dice + bonus


@formula("occult.check", _.later("Evasion check"), _TERMS)
def evasion_check(evasion: int, dice: int, bonus: int) -> int:
    return evasion + dice + bonus


@formula("occult.check", _.later("Curse check"), _TERMS)
def curse_check(curse: int, dice: int, bonus: int) -> int:
    return curse + dice + bonus


@formula("occult.damage", _.later("Actual damage"), _TERMS)
def actual_damage(roll: int, ward: int, reduction: int) -> int:
    return at_least(0, roll - (ward + reduction))


@formula("occult.direct-damage", _.later("Actual damage"), _TERMS)
def direct_damage(roll: int) -> int:
    return at_least(0, roll)


@formula("occult.cover", _.later("Damage taken"), _TERMS)
def damage_taken(shares: int, actual: int) -> int:
    return actual * shares


@formula("occult.cost-reduction", _.later("Essence paid"), _TERMS)
def essence_paid(cost: int, discount: int) -> int:
    return at_least(0, cost - discount)


@formula("occult.healing", _.later("HP after healing"), _TERMS)
def healed_hp(hp: int, healing: int, full: int) -> int:
    return at_most(full, hp + healing)


CHECKS = {"accuracy": accuracy_check, "evasion": evasion_check, "curse": curse_check}
"""By the stat that each adds."""

OPPOSED_STATS = {"physical": ("accuracy", "evasion"), "curse": ("curse", "curse")}
"""The attacker's stat and the defender's, by attack type."""
