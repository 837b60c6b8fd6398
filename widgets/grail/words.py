"""The names of sides, characters and skills."""

from collections.abc import Iterable, Mapping
from typing import Any

from threefronts.rules.grail.roster import GrailEncounter
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.kit.markup import Child, tag


def names_in(facts: Mapping[str, Any], encounter: GrailEncounter) -> dict[str, Child]:
    """The `name`, `target` and `skill` that facts speak of, in the reader's words."""
    names: dict[str, Child] = {
        placeholder: tag("b", encounter.combatants[facts[fact]].name)
        for fact, placeholder in (("who", "name"), ("target", "target"))
        if fact in facts
    }
    if "skill" in facts:
        names["skill"] = wording_for(encounter).source(facts["skill"])
    return names


def side_name(factions: Iterable[str]) -> str:
    return " + ".join(factions)
