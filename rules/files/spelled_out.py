"""An encounter as a saved fight holds it: with all that it would otherwise take from the release."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.keys import keys_of, write_record
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.snapshot import structured
from threefronts.rules.files.document import read_document, write_document


@dataclass
class _SpelledOut:
    encounter: dict[str, Any]
    fixed_rulings: list[str]
    """Those that the encounter itself sets."""
    skills: dict[str, Any]
    """The built-in skills in use, each under the name by which a combatant lists it."""
    max_hp: list[int]
    """A sheet may leave it to a formula."""


def spelled_out(encounter: AnyEncounter) -> dict[str, Any]:
    built_in = {
        name: write_record(skill)
        for combatant, skills in zip(encounter.combatants, encounter.skills, strict=True)
        for name, skill in zip(combatant.skills, skills, strict=True)
        if skill not in encounter.own_skills
    }
    # An effect or the GM may yet give any status.
    statuses = (skill for skill in encounter.built_in_skills if getattr(skill, "is_status", False))
    built_in |= {s.name: write_record(s) for s in statuses if encounter.skill(s.name) is s}
    document = write_document(encounter.with_every_ruling_fixed())
    max_hp = [combatant.max_hp for combatant in encounter.combatants]
    return vars(_SpelledOut(document, sorted(encounter.fixed_rulings), built_in, max_hp))


def read_spelled_out(values: Mapping[str, Any]) -> AnyEncounter:
    """It is not checked again: a fight that has begun stands, whatever the rules now allow."""
    saved = structured(_SpelledOut, values)
    with located("encounter"):
        empty = read_document({**saved.encounter, "combatant": [], "goal": {}}, draft=True)
        kept = dict(zip(saved.skills, game_of(empty).read_skills(saved.skills.values()), strict=False))
        built_in = {skill.name: skill for skill in (*empty.built_in_skills, *kept.values())}
        empty = replace(empty, built_in_skills=tuple(built_in.values()))
        renamed = {name: skill.name for name, skill in kept.items() if not _names(empty, name, skill)}
        document = _with_skills_renamed(saved.encounter, renamed) if renamed else saved.encounter
        encounter = read_document(document, draft=True, built_in_skills=empty.built_in_skills)
    for who, (combatant, max_hp) in enumerate(zip(encounter.combatants, saved.max_hp, strict=False)):
        if combatant.max_hp != max_hp:
            encounter = encounter.with_combatant(who, hp=max_hp)
    fixed = frozenset(saved.fixed_rulings).intersection(keys_of(encounter.rulings.__class__))
    return replace(encounter, fixed_rulings=fixed)


def _names(encounter: AnyEncounter, name: str, skill: object) -> bool:
    """A translated name may since have been dropped, or given to another skill."""
    with suppress(InputError):
        return encounter.skill(name) is skill
    return False


def _with_skills_renamed(document: dict[str, Any], renamed: Mapping[str, str]) -> dict[str, Any]:
    combatants = [
        values | {"skills": [renamed.get(name, name) for name in values["skills"]]}
        if "skills" in values
        else values
        for values in document["combatant"]
    ]
    return document | {"combatant": combatants}
