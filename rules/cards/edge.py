"""The odds by edge: what an attack has over the defense before either card is turned."""

from fractions import Fraction

from threefronts.rules.cards.clash import attack_total, defense_formula, defense_total, suit_formula
from threefronts.rules.cards.combatant import Combatant
from threefronts.rules.cards.odds import damage_odds
from threefronts.rules.cards.roster import CardsEncounter, Fighter
from threefronts.rules.cards.rulings import Rulings
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.memory import remembered

EDGES = range(-14, 16)
"""From an edge at which no two cards hurt to one at which any two do."""
_ARMOR = 15


def edge_between(attacker: Fighter, defender: Fighter, attack_type: str, first: int, second: int) -> int:
    """With the formulas that an attack card and a defense card pick."""
    attack = attack_total(attacker, suit_formula("attack", attack_type, first), 0)
    return attack.result - defense_total(defender, defense_formula(defender, attack_type, second), 0).result


@remembered
def damage_at_edge(edge: int, rulings: Rulings | None = None) -> Distribution:
    """A student against a monster, with the same edge whatever the suits."""
    power = _ARMOR + edge
    student = Combatant(
        name="a", side="party", row=1, lane=1, year=1, kind="female", weapon_power=power, weapon_speed=power
    )
    monster = Combatant(name="b", side="enemy", row=1, lane=1, hp=1, armor_block=_ARMOR, armor_dodge=_ARMOR)
    duel: CardsEncounter = Encounter("cards", "", (student, monster), rulings or Rulings(), ())
    return damage_odds(Fighter(duel, 0), Fighter(duel, 1), "physical")


def chance_at_edge(edge: int, rulings: Rulings | None = None) -> Fraction:
    return damage_at_edge(edge, rulings).at_least(1)


def edge_needed(chance: Fraction | float, rulings: Rulings | None = None) -> int | None:
    """The least edge that hurts so often; None if fumbles make that impossible."""
    return next((edge for edge in EDGES if chance_at_edge(edge, rulings) >= chance), None)
