"""How a combatant is made stronger or weaker, and where one more can stand."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from threefronts.rules.core.dice import MAX_BONUS, Dice
from threefronts.rules.occult.combatant import STAT, Combatant
from threefronts.rules.occult.roster import OccultEncounter


def strengthened(combatant: Combatant, by: int, rulings: object) -> Combatant:
    """Points go in turn to the attack checks and to the damage rolls."""
    to_damage = by // 2

    def stat(value: int, is_used: object) -> int:
        return STAT.moved(value, by - to_damage) if is_used else value

    def damage(dice: Dice | None) -> Dice | None:
        if not dice:
            return None
        # Like a stat, the best roll is never newly below 0.
        least = max(min(dice.bonus, -dice.faces[-1]), -MAX_BONUS)
        return replace(dice, bonus=min(max(dice.bonus + to_damage, least), MAX_BONUS))

    weapon, curse = combatant.weapon_damage, combatant.curse_damage
    return replace(
        combatant,
        accuracy=stat(combatant.accuracy, weapon or not curse),
        curse=stat(combatant.curse, curse or not weapon),
        weapon_damage=damage(weapon),
        curse_damage=damage(curse),
    )


def places(encounter: OccultEncounter, combatant: Combatant) -> Iterable[Mapping[str, object]]:
    is_held = any(c.side == combatant.side and c.row == "front" for c in encounter.combatants)
    rows = dict.fromkeys([combatant.row, "front", "rear"] if is_held else ["front"])
    return [{"row": row} for row in rows]
