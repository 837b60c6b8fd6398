"""How a combatant is made stronger or weaker, and where one more can stand."""

from collections.abc import Iterator
from dataclasses import replace

from threefronts.rules.cards.combatant import STAT, Combatant
from threefronts.rules.cards.formation import free_cells
from threefronts.rules.cards.roster import CardsEncounter
from threefronts.rules.core.keys import changed


def strengthened(one: Combatant, by: int, rulings: object) -> Combatant:
    names = ["weapon_power", "weapon_speed", *(["spell_mana", "spell_spirit"] * one.has_spell)]
    stronger = changed(one, **{name: STAT.moved(getattr(one, name), by) for name in names})
    # Two spell powers of 0 would mean no spell, and change whom a monster can reach.
    return replace(stronger, spell_mana=1) if one.has_spell and not stronger.has_spell else stronger


def places(encounter: CardsEncounter, newcomer: Combatant) -> Iterator[dict[str, int]]:
    side = [one for one in encounter.combatants if one.side == newcomer.side]
    taken = {(one.row, one.lane) for one in side if (one.arrives or 1) == (newcomer.arrives or 1)}
    has_front = any(one.row == 1 for one in side)
    return ({"row": row, "lane": lane} for row, lane in free_cells(taken, newcomer.row if has_front else 1))
