"""The game's arithmetic. What cites `grail.attack-check` is the book's stand-in."""

from threefronts.rules.core.formula import at_most, formula, round_down, round_up
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

MOST_TURNS = 4

TERMS = {
    "factions": _.later("factions"),
    "dice": _.later("dice"),
    "stat": _.later("stat"),
    "modifiers": _.later("modifiers"),
    "strength": _.later("strength"),
    "agility": _.later("agility"),
    "magic": _.later("magic"),
    "luck": _.later("luck"),
    "endurance": _.later("endurance"),
    "result": _.later("result"),
    "attack": _.later("attacker's check"),
    "defense": _.later("target's check"),
    "margin": _.later("margin"),
    "extra": _.later("extra"),
    "damage": _.later("damage"),
}


@formula("grail.turn-limit", _.later("Turns"), TERMS)
def turns_rounding_up(factions: int) -> int:
    return at_most(MOST_TURNS, round_up(factions / 2) + 1)


@formula("grail.turn-limit", _.later("Turns"), TERMS)
def turns_rounding_down(factions: int) -> int:
    return at_most(MOST_TURNS, round_down(factions / 2) + 1)


@formula("grail.dice", _.later("Check"), TERMS)
def any_check(dice: int, stat: int, modifiers: int) -> int:
    return dice + stat + modifiers


@formula("grail.dice", _.later("With modifiers"), TERMS)
def with_modifiers(result: int, modifiers: int) -> int:
    """For a check whose own formula has no place for them."""
    return result + modifiers


@formula("grail.initiative-check", _.later("Initiative"), TERMS)
def initiative(dice: int, agility: int) -> int:
    return dice + agility


@formula("grail.initiative-check", _.later("Initiative in TYPE I"), TERMS)
def initiative_type_one(dice: int, agility: int) -> int:
    return dice + 2 * agility


@formula("grail.flee-check", _.later("Flee check"), TERMS)
def flee_check(dice: int, agility: int) -> int:
    return dice + agility


@formula("grail.ambush", _.later("Ambush check"), TERMS)
def ambush_check(dice: int, luck: int) -> int:
    return dice + luck


@formula("grail.hit-points", _.later("HP of a TYPE I Servant"), TERMS)
def servant_hp(endurance: int, strength: int, magic: int, agility: int) -> int:
    return 5 * endurance + strength + magic + agility


@formula("grail.attack-check", _.later("Physical check"), TERMS)
def physical_check(dice: int, strength: int, modifiers: int) -> int:
    return dice + strength + modifiers


@formula("grail.attack-check", _.later("Magic check"), TERMS)
def magic_check(dice: int, magic: int, modifiers: int) -> int:
    return dice + magic + modifiers


@formula("grail.attack-check", _.later("Margin"), TERMS)
def winning_margin(attack: int, defense: int) -> int:
    return attack - defense


@formula("grail.attack-check", _.later("Damage"), TERMS)
def damage_with_stat(margin: int, stat: int, extra: int) -> int:
    return margin + stat + extra


@formula("grail.attack-check", _.later("Damage"), TERMS)
def damage_without_stat(margin: int, extra: int) -> int:
    return margin + extra


@formula("grail.trooper-attack", _.later("Damage to each trooper"), TERMS)
def trooper_damage(damage: int) -> int:
    return round_down(damage / 2)


TURN_LIMITS = {"up": turns_rounding_up, "down": turns_rounding_down}
INITIATIVES = {"2d8": initiative, "2d10": initiative_type_one}
