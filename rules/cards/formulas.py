"""The game's arithmetic."""

from threefronts.rules.core.formula import at_least, at_most, formula, round_down, round_up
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
def distance(own_row: int, target_row: int) -> int:
    return own_row + target_row - 1


BONUS_BANDS = ((0, 100, 10), (100, 190, 15), (190, 290, 20), (290, 390, 25), (390, 480, 30), (480, 624, 35))
"""The game's table: between two stats, how many points it takes to raise the bonus by 1."""


@formula("cards.bonus", _.later("Bonus"), TERMS)
def stat_bonus(stat: int) -> int:
    return sum(round_down(at_least(0, at_most(high, stat) - low) / step) for low, high, step in BONUS_BANDS)


@formula("cards.formulas", _.later("Power attack"), TERMS)
def power_attack(weapon_power: int, strength: int, card: int) -> int:
    return weapon_power + strength + card


@formula("cards.formulas", _.later("Speed attack"), TERMS)
def speed_attack(weapon_speed: int, agility: int, card: int) -> int:
    return weapon_speed + agility + card


@formula("cards.formulas", _.later("Mana attack"), TERMS)
def mana_attack(spell_mana: int, magecraft: int, card: int) -> int:
    return spell_mana + magecraft + card


@formula("cards.formulas", _.later("Spirit attack"), TERMS)
def spirit_attack(spell_spirit: int, spirit: int, card: int) -> int:
    return spell_spirit + spirit + card


@formula("cards.formulas", _.later("Block"), TERMS)
def block(armor_block: int, shield_block: int, strength: int, card: int) -> int:
    return armor_block + shield_block + strength + card


@formula("cards.formulas", _.later("Dodge"), TERMS)
def dodge(armor_dodge: int, shield_dodge: int, agility: int, card: int) -> int:
    return armor_dodge + shield_dodge + agility + card


@formula("cards.formulas", _.later("Magic shield"), TERMS)
def magic_shield(magic_shield: int, magecraft: int, card: int) -> int:
    return magic_shield + magecraft + card


@formula("cards.formulas", _.later("Resist"), TERMS)
def resist(resist: int, spirit: int, card: int) -> int:
    return resist + spirit + card


ATTACKS = {"physical": (power_attack, speed_attack), "magic": (mana_attack, spirit_attack)}
"""By attack type: the formula for ♥♣, then the one for ♠♦."""
DEFENSES = {"physical": (block, dodge), "magic": (magic_shield, resist)}


@formula("cards.class-skills", TERMS["attack"], TERMS)
def aided_attack(attack: int, skill: int) -> int:
    return attack + skill


@formula("cards.class-skills", TERMS["defense"], TERMS)
def aided_defense(defense: int, skill: int, barrier: int) -> int:
    return defense + skill + barrier


@formula("cards.damage", TERMS["damage"], TERMS)
def damage(attack: int, defense: int) -> int:
    return at_least(0, attack - defense)


@formula("cards.knockout", _.later("HP"), TERMS)
def student_hp(year: int) -> int:
    return 10 * year + 10


@formula("cards.spells", _.later("Healing"), TERMS)
def healing(card: int, magecraft: int, skill: int) -> int:
    return at_least(0, card + magecraft + skill)


@formula("cards.spells", TERMS["barrier"], TERMS)
def barrier(card: int, skill: int) -> int:
    return round_up(card / 2) + skill


@formula("cards.hate-kin", _.later("Hate"), TERMS)
def kin_hate(damage: int) -> int:
    return round_down(damage / 2)


@formula("cards.flee", _.later("Card while fleeing"), TERMS)
def fleeing_card(card: int) -> int:
    return round_up(card / 2)
