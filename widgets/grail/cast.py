"""The sample characters that the chapters' widgets and exercises share."""

from dataclasses import replace

from markupsafe import Markup

from threefronts.rules.core.encounter import Encounter
from threefronts.rules.grail.combatant import Combatant
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.scene import Scene
from threefronts.rules.samples import sample
from threefronts.widgets.kit.markup import tag
from threefronts.widgets.narration import log_items

KNIGHT, MAIDEN, NOA, HORSE_LORD, *RAIDERS = range(6)
"""Who is who in the warband sample."""


def warband(rulings: Rulings) -> GrailEncounter:
    return replace(sample("grail", "warband"), rulings=rulings)


def bridge(rulings: Rulings) -> GrailEncounter:
    return replace(sample("grail", "bridge"), rulings=rulings)


def crowd(factions: int, allied: int, rulings: Rulings) -> GrailEncounter:
    """Factions of one nameless Servant each, the first `allied` of them in an alliance."""
    combatants = tuple(
        Combatant(name=str(n), faction=str(n), alliance="+" * (n < allied), role="servant", row="front", hp=1)
        for n in range(factions)
    )
    return Encounter("grail", "", combatants, rulings)


def told(scene: Scene, *kinds: str, since: int = 0) -> Markup:
    """A scene's log from event number `since` on; only events of `kinds` if any are given."""
    events = [event for event in scene.events[since:] if not kinds or event.kind in kinds]
    return tag("ol.tf-log", log_items(events, scene.encounter, ()))
