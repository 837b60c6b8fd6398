"""The game's arithmetic."""

from threefronts.rules.core.formula import Expr, at_least, formula, minus, round_down, round_up, total
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

TERMS = {
    "strength": _.later("Strength"),
    "agility": _.later("Agility"),
    "magecraft": _.later("Magecraft"),
    "spirit": _.later("Spirit"),
    "weapon_power": _.later("Weapon power"),
    "weapon_speed": _.later("Weapon speed"),
    "spell_mana": _.later("Spell mana"),
    "spell_spirit": _.later("Spell spirit"),
    "armor_block": _.later("Armor block"),
    "shield_block": _.later("Shield block"),
    "armor_dodge": _.later("Armor dodge"),
    "shield_dodge": _.later("Shield dodge"),
    "magic_shield": _.later("Magic shield power"),
    "resist": _.later("Resist power"),
    "card": _.later("Card"),
    "attack": _.later("Attack"),
    "defense": _.later("Defense"),
    "damage": _.later("Damage"),
    "skill": _.later("Skill"),
    "barrier": _.later("Barrier"),
    "stat": _.later("Stat"),
    "year": _.later("School year"),
    "own_row": _.later("Attacker's row"),
    "target_row": _.later("Target's row"),
}


@formula("cards.reach", _.later("Distance"), TERMS)
def distance(own_row: Expr, target_row: Expr) -> Expr:
    return total(own_row, target_row, -1)


@formula("cards.bonus", _.later("Bonus"), TERMS)
def stat_bonus(stat: Expr) -> Expr:
    return round_down(stat / 10)


@formula("cards.formulas", _.later("Power attack"), TERMS)
def power_attack(weapon_power: Expr, strength: Expr, card: Expr) -> Expr:
    return total(weapon_power, strength, card)


@formula("cards.formulas", _.later("Speed attack"), TERMS)
def speed_attack(weapon_speed: Expr, agility: Expr, card: Expr) -> Expr:
    return total(weapon_speed, agility, card)


@formula("cards.formulas", _.later("Mana attack"), TERMS)
def mana_attack(spell_mana: Expr, magecraft: Expr, card: Expr) -> Expr:
    return total(spell_mana, magecraft, card)


@formula("cards.formulas", _.later("Spirit attack"), TERMS)
def spirit_attack(spell_spirit: Expr, spirit: Expr, card: Expr) -> Expr:
    return total(spell_spirit, spirit, card)


@formula("cards.formulas", _.later("Block"), TERMS)
def block(armor_block: Expr, shield_block: Expr, strength: Expr, card: Expr) -> Expr:
    return total(armor_block, shield_block, strength, card)


@formula("cards.formulas", _.later("Dodge"), TERMS)
def dodge(armor_dodge: Expr, shield_dodge: Expr, agility: Expr, card: Expr) -> Expr:
    return total(armor_dodge, shield_dodge, agility, card)


@formula("cards.formulas", _.later("Magic shield"), TERMS)
def magic_shield(magic_shield: Expr, magecraft: Expr, card: Expr) -> Expr:
    return total(magic_shield, magecraft, card)


@formula("cards.formulas", _.later("Resist"), TERMS)
def resist(resist: Expr, spirit: Expr, card: Expr) -> Expr:
    return total(resist, spirit, card)


ATTACKS = {"physical": (power_attack, speed_attack), "magic": (mana_attack, spirit_attack)}
"""By attack type: the formula for ♥♣, then the one for ♠♦."""
DEFENSES = {"physical": (block, dodge), "magic": (magic_shield, resist)}


@formula("cards.class-skills", TERMS["attack"], TERMS)
def aided_attack(attack: Expr, skill: Expr) -> Expr:
    return total(attack, skill)


@formula("cards.class-skills", TERMS["defense"], TERMS)
def aided_defense(defense: Expr, skill: Expr, barrier: Expr) -> Expr:
    return total(defense, skill, barrier)


@formula("cards.damage", TERMS["damage"], TERMS)
def damage(attack: Expr, defense: Expr) -> Expr:
    return at_least(0, total(attack, minus(defense)))


@formula("cards.knockout", _.later("HP"), TERMS)
def student_hp(year: Expr) -> Expr:
    return total(10 * year, 10)


@formula("cards.spells", _.later("Healing"), TERMS)
def healing(card: Expr, magecraft: Expr, skill: Expr) -> Expr:
    return at_least(0, total(card, magecraft, skill))


@formula("cards.spells", TERMS["barrier"], TERMS)
def barrier(card: Expr, skill: Expr) -> Expr:
    return total(round_up(card / 2), skill)


@formula("cards.hate-kin", _.later("Hate"), TERMS)
def kin_hate(damage: Expr) -> Expr:
    return round_down(damage / 2)


@formula("cards.flee", _.later("Card while fleeing"), TERMS)
def fleeing_card(card: Expr) -> Expr:
    return round_up(card / 2)
