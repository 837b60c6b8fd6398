"""How a combatant is made stronger or weaker, and where one more can stand."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from threefronts.rules.grail.combatant import ROWS, STAT, Combatant
from threefronts.rules.grail.roster import GrailEncounter


def strengthened(combatant: Combatant, by: int) -> Combatant:
    strength, magic = STAT.moved(combatant.strength, by), STAT.moved(combatant.magic, by)
    return replace(combatant, strength=strength, magic=magic)


def places(encounter: GrailEncounter, combatant: Combatant) -> Iterable[Mapping[str, object]]:
    """Rows have no limit. A newcomer shares its faction's alliance, and fills an empty front."""
    comrades = [other for other in encounter.combatants if other.faction == combatant.faction]
    alliance = comrades[0].alliance if comrades else combatant.alliance
    rows = [combatant.row, *ROWS] if any(other.row == "front" for other in comrades) else [*ROWS]
    return [{"row": row, "alliance": alliance} for row in dict.fromkeys(rows)]
