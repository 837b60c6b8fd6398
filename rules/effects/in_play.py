"""The skills and statuses that some skills can bring into a fight."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.effects.playbook import status_named
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.summoning import summoned_sheet


def in_play(encounter: AnyEncounter, skills: Iterable[Any] | None = None) -> list[Any]:
    """Those skills, or else everyone's, each once; then what they give as statuses or to the summoned."""
    found = list(dict.fromkeys(chain(*encounter.skills) if skills is None else skills))
    for skill in found:
        for brought in _brought_by(encounter, skill) if isinstance(skill, CommonSkill) else ():
            if brought not in found:
                found.append(brought)
    return found


def _brought_by(encounter: AnyEncounter, skill: CommonSkill) -> Iterator[Any]:
    for effect in skill.all_effects:
        # A draft may name what is not there yet.
        with suppress(InputError):
            if effect.does == "status":
                yield status_named(encounter, effect.what)
            elif effect.does == "summon" and encounter.combatants:
                yield from map(encounter.skill, summoned_sheet(encounter, 0, effect, {}).skills)


def unplayed(encounter: AnyEncounter) -> list[str]:
    """The names of the skills and statuses that have only text, which a simulation cannot play."""
    return [
        skill.name for skill in in_play(encounter) if isinstance(skill, CommonSkill) and not skill.all_effects
    ]
