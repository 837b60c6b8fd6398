"""What the chapters' widgets and exercises share: their sample characters, dice and logs."""

from collections.abc import Iterable
from dataclasses import replace

from markupsafe import Markup

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.script import Line
from threefronts.rules.core.tape import Question
from threefronts.rules.grail.combatant import Combatant
from threefronts.rules.grail.own_rule import STAND_IN
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.rulings import OWN_RULE, Rulings
from threefronts.rules.grail.scene import Scene
from threefronts.rules.language import Catalog
from threefronts.rules.samples import sample
from threefronts.widgets.kit.controls import slider
from threefronts.widgets.kit.panel import setting

_ = Catalog(__name__)

KNIGHT, MAIDEN, NOA, HORSE_LORD, *RAIDERS = range(6)
"""Who is who in the warband sample."""

ATTACK_RULINGS = ("check_dice", "damage", "attack_ties", *OWN_RULE)
"""Those that bear on any attack."""


class Example(Scene):
    """Its dice are for checks, and fit whatever a group's own rule rolls. Other dice show their middle."""

    def _rolls(self, dice: Iterable[int]) -> list[Line]:
        self._totals = list(dice)
        return []

    def usual(self, question: Question) -> object:
        if not question.dice:
            return super().usual(question)
        is_given = self._totals and question.purpose != "damage-dice"
        return _nearest(
            question.dice, self._totals.pop(0) if is_given else float(question.dice.distribution.mean)
        )


def _nearest(dice: Dice, total: float) -> int:
    return min(dice.faces, key=lambda face: abs(face - total))


def for_a_story(rulings: Rulings) -> Rulings:
    """For a lesson that takes a hit as given, and shows nothing of how it came about."""
    return replace(rulings, attack_ties="miss", **dict.fromkeys(OWN_RULE, STAND_IN))  # type: ignore[arg-type]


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
