"""The game's arithmetic."""

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.formula import Expr, at_least, at_most, formula, minus, total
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
def accuracy_check(accuracy: Expr, dice: Expr, bonus: Expr) -> Expr:
    return total(accuracy, dice, bonus)


@formula("occult.check", _.later("Evasion check"), _TERMS)
def evasion_check(evasion: Expr, dice: Expr, bonus: Expr) -> Expr:
    return total(evasion, dice, bonus)


@formula("occult.check", _.later("Curse check"), _TERMS)
def curse_check(curse: Expr, dice: Expr, bonus: Expr) -> Expr:
    return total(curse, dice, bonus)


@formula("occult.damage", _.later("Actual damage"), _TERMS)
def actual_damage(roll: Expr, ward: Expr, reduction: Expr) -> Expr:
    return at_least(0, total(roll, minus(total(ward, reduction))))


@formula("occult.direct-damage", _.later("Actual damage"), _TERMS)
def direct_damage(roll: Expr) -> Expr:
    return at_least(0, roll)


@formula("occult.cover", _.later("Damage taken"), _TERMS)
def damage_taken(shares: Expr, actual: Expr) -> Expr:
    return shares * actual


@formula("occult.cost-reduction", _.later("Essence paid"), _TERMS)
def essence_paid(cost: Expr, discount: Expr) -> Expr:
    return at_least(0, total(cost, minus(discount)))


@formula("occult.healing", _.later("HP after healing"), _TERMS)
def healed_hp(hp: Expr, healing: Expr, full: Expr) -> Expr:
    return at_most(full, total(hp, healing))


CHECKS = {"accuracy": accuracy_check, "evasion": evasion_check, "curse": curse_check}
"""By the stat that each adds."""

OPPOSED_STATS = {"physical": ("accuracy", "evasion"), "curse": ("curse", "curse")}
"""The attacker's stat and the defender's, by attack type."""
