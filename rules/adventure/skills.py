"""Which of a GM's own skills go with whom, where a party meets an encounter that was written without it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Names, fold
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def needed_by(sheets: Iterable[Any], encounter: AnyEncounter) -> tuple[Any, ...]:
    """The encounter's own skills that these hold, and all that those give or summon."""
    names, found = [name for sheet in sheets for name in sheet.skills], {}
    while names:
        skill = encounter.skill_names.find(names.pop())
        if skill and skill.name not in found:
            found[skill.name] = skill
            names += _named_in(skill)
    # One with a mark, such as a suit, is made from the one without.
    stems = {
        *found,
        *(name.rpartition(" ")[0] for name, one in found.items() if one not in encounter.own_skills),
    }
    return tuple(skill for skill in encounter.own_skills if skill.name in stems)


def _named_in(skill: object) -> Iterator[str]:
    for effect in skill.all_effects if isinstance(skill, CommonSkill) else ():
        if effect.does in ("status", "cure"):
            yield effect.what
        for name, value in effect.sheet.items if effect.sheet else ():
            yield from Names().read(value) if fold(name) == "skills" else ()


def with_party_skills(encounter: AnyEncounter, party: Sequence[Any], theirs: Sequence[Any]) -> AnyEncounter:
    """Nobody's skill may come to mean something else."""
    taken = {fold(skill.name) for skill in theirs}
    others = (skill for skill in encounter.own_skills if fold(skill.name) not in taken)
    merged = replace(encounter, own_skills=(*theirs, *others))
    for sheets, before in (
        (party, replace(encounter, own_skills=tuple(theirs))),
        (encounter.combatants, encounter),
    ):
        names = [name for sheet in sheets for name in sheet.skills]
        for name in (*names, *(skill.name for skill in needed_by(sheets, before))):
            if before.skill_names.find(name) not in (None, merged.skill_names.find(name)):
                message = _.later(
                    "“{name}” means one thing for the party and another here. Rename one of them."
                )
                raise InputError(message(name=name), key="skills")
    return merged
