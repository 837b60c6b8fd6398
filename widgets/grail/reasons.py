"""Refusals in sentences."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from threefronts.rules.core.table import Refusal
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.markup import Child, rich, tag

_ = Catalog(__name__)

_REASONS = {
    "gone": _.later("{name} is no longer in the fight."),
    "go-lost": _.later("{name} has lost this go to Covering."),
    "go-over": _.later("{name} has already had a go this turn."),
    "sub-spent": _.later("{name} has already used the sub action."),
    "main-spent": _.later("{name} has already used the main action."),
    "one-attack": _.later("{name} has already attacked. A main action is one attack, physical or magic."),
    "in-rear": _.later("{name} is in the rear, and this works only from the front."),
    "target-in-rear": _.later("{target} is in the rear, and this reaches only the front."),
    "last-in-front": _.later("{name} is the faction's only character in front, and someone must stay there."),
    "ally": _.later("{target} is not an enemy."),
    "enemy": _.later("{target} is not an ally."),
    "not-another-ally": _.later("It must be done for an ally other than oneself."),
    "nobody-to-support": _.later("{name} has no ally in front to support."),
    "not-servant": _.later("Only a Servant can make a Trooper Attack."),
    "not-trooper": _.later("{target} is not a summoned trooper."),
    "no-target": _.later("No enemy trooper is in front."),
    "too-many": _.later("That is too many targets. The most is {most}."),
    "used-up": _.later("{name} has no use of {skill} left in this fight."),
    "ally-fought": _.later("{target} has attacked or supported in this go, so no ally may flee."),
    "ally-ran": _.later("{target} has tried to flee in this go, so no ally may attack or support."),
    "cannot-cover-again": _.later("{name} has already lost the next go, and so cannot cover."),
    "covering-from-rear": _.later("{name} is in the rear, and cannot cover from there."),
    "no-alliance": _.later("{name} has no allied faction to betray."),
    "not-a-partner": _.later("{target} is not in an allied faction."),
    "too-late-to-betray": _.later("Betrayal comes before actions, and {name} has already acted."),
    "ambush-from-rear": _.later("{name} is in the rear, and an ambush is made from the front."),
}


def names_in(facts: Mapping[str, Any], encounter: GrailEncounter) -> dict[str, Child]:
    """The `name`, `target` and `skill` that facts speak of, in the reader's words."""
    names: dict[str, Child] = {
        placeholder: tag("b", encounter.combatants[facts[fact]].name)
        for fact, placeholder in (("who", "name"), ("target", "target"))
        if fact in facts
    }
    if "skill" in facts:
        names["skill"] = encounter.skill_label(facts["skill"])
    return names


def reason(refusal: Refusal, encounter: GrailEncounter) -> Markup:
    return rich(str(_REASONS[refusal.reason]), **{**refusal.facts, **names_in(refusal.facts, encounter)})
