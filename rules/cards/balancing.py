"""How a combatant is made stronger or weaker, and where one more can stand."""

from collections.abc import Iterable, Mapping

from threefronts.rules.cards import formation
from threefronts.rules.cards.combatant import Combatant
from threefronts.rules.cards.fighter import CardsEncounter


def strengthened(combatant: Combatant, by: int) -> Combatant:
    return combatant.strengthened(by)


def places(encounter: CardsEncounter, combatant: Combatant) -> Iterable[Mapping[str, object]]:
    return formation.places(encounter, combatant.side, combatant.row)
