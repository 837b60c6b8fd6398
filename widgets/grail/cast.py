"""What the chapters' widgets and exercises share: their sample characters, dice and logs."""

from dataclasses import replace

from markupsafe import Markup

from threefronts.rules.core.encounter import Encounter
from threefronts.rules.grail.combatant import Combatant
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.language import Catalog
from threefronts.rules.samples import sample
from threefronts.widgets.kit.controls import slider
from threefronts.widgets.kit.panel import setting

_ = Catalog(__name__)

KNIGHT, MAIDEN, NOA, HORSE_LORD, *RAIDERS = range(6)
"""Who is who in the warband sample."""


def warband(rulings: Rulings) -> GrailEncounter:
    return replace(sample("grail", "warband"), rulings=rulings)


def bridge(rulings: Rulings) -> GrailEncounter:
    return replace(sample("grail", "bridge"), rulings=rulings)


def only(encounter: GrailEncounter, count: int) -> GrailEncounter:
    """The encounter with its first few combatants."""
    return replace(encounter, combatants=encounter.combatants[:count])


def within_dice(total: int, rulings: Rulings) -> int:
    return min(max(total, rulings.dice.lowest), rulings.dice.highest)


def dice_slider(encounter: GrailEncounter, who: int, total: int, trait: str) -> Markup:
    dice = encounter.rulings.dice
    label = _("Dice of {name}", name=encounter.combatants[who].name)
    return slider(label, total, dice.lowest, dice.highest, setting(trait))


def crowd(factions: int, allied: int, rulings: Rulings) -> GrailEncounter:
    """Factions of one nameless Servant each, the first `allied` of them in an alliance."""
    combatants = tuple(
        Combatant(name=str(n), faction=str(n), alliance="+" * (n < allied), role="servant", row="front", hp=1)
        for n in range(factions)
    )
    return Encounter("grail", "", combatants, rulings, group_key="faction")
