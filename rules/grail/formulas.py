"""The game's arithmetic. The label of whatever rests on the stand-in attack check says so."""

from threefronts.rules.core.formula import Expr, at_most, formula, minus, round_down, round_up, total
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

MOST_TURNS = 4

_TERMS = {
    "factions": _.later("factions"),
    "dice": _.later("dice"),
    "stat": _.later("stat"),
    "modifiers": _.later("modifiers"),
    "strength": _.later("strength"),
    "agility": _.later("agility"),
    "magic": _.later("magic"),
    "luck": _.later("luck"),
    "endurance": _.later("endurance"),
    "attack": _.later("attacker's check"),
    "defense": _.later("target's check"),
    "margin": _.later("margin"),
    "extra": _.later("extra"),
    "damage": _.later("damage"),
}


@formula("grail.turn-limit", _.later("Turns"), _TERMS)
def turns_rounding_up(factions: Expr) -> Expr:
    return at_most(MOST_TURNS, total(round_up(factions / 2), 1))


@formula("grail.turn-limit", _.later("Turns"), _TERMS)
def turns_rounding_down(factions: Expr) -> Expr:
    return at_most(MOST_TURNS, total(round_down(factions / 2), 1))


@formula("grail.dice", _.later("Check"), _TERMS)
def any_check(dice: Expr, stat: Expr, modifiers: Expr) -> Expr:
    return total(dice, stat, modifiers)


@formula("grail.initiative-check", _.later("Initiative"), _TERMS)
def initiative(dice: Expr, agility: Expr) -> Expr:
    return total(dice, agility)


@formula("grail.initiative-check", _.later("Initiative in TYPE I"), _TERMS)
def initiative_type_one(dice: Expr, agility: Expr) -> Expr:
    return total(dice, 2 * agility)


@formula("grail.flee-check", _.later("Flee check"), _TERMS)
def flee_check(dice: Expr, agility: Expr) -> Expr:
    return total(dice, agility)


@formula("grail.ambush", _.later("Ambush check"), _TERMS)
def ambush_check(dice: Expr, luck: Expr) -> Expr:
    return total(dice, luck)


@formula("grail.hit-points", _.later("HP of a TYPE I Servant"), _TERMS)
def servant_hp(endurance: Expr, strength: Expr, magic: Expr, agility: Expr) -> Expr:
    return total(5 * endurance, strength, magic, agility)


@formula("grail.attack-check", _.later("Physical check (stand-in)"), _TERMS)
def physical_check(dice: Expr, strength: Expr, modifiers: Expr) -> Expr:
    return total(dice, strength, modifiers)


@formula("grail.attack-check", _.later("Magic check (stand-in)"), _TERMS)
def magic_check(dice: Expr, magic: Expr, modifiers: Expr) -> Expr:
    return total(dice, magic, modifiers)


@formula("grail.attack-check", _.later("Margin (stand-in)"), _TERMS)
def winning_margin(attack: Expr, defense: Expr) -> Expr:
    return total(attack, minus(defense))


@formula("grail.attack-check", _.later("Damage (stand-in)"), _TERMS)
def damage_with_stat(margin: Expr, stat: Expr, extra: Expr) -> Expr:
    return total(margin, stat, extra)


@formula("grail.attack-check", _.later("Damage (stand-in)"), _TERMS)
def damage_without_stat(margin: Expr, extra: Expr) -> Expr:
    return total(margin, extra)


@formula("grail.trooper-attack", _.later("Damage to each trooper"), _TERMS)
def trooper_damage(damage: Expr) -> Expr:
    return round_down(damage / 2)


TURN_LIMITS = {"up": turns_rounding_up, "down": turns_rounding_down}
INITIATIVES = {"2d8": initiative, "2d10": initiative_type_one}
ATTACK_CHECKS = {"physical": physical_check, "magic": magic_check}
