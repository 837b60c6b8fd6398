"""The encounter that a fight goes on in, after someone joins it or gets another sheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from threefronts.rules.core.common_keys import entrance_keys
from threefronts.rules.core.dice import Dice
from threefronts.rules.core.encounter import MAX_COMBATANTS, MAX_SKILLS, AnyEncounter, Combatant
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import Whole, fold, shown
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def with_newcomer(encounter: AnyEncounter, combatant: Combatant) -> AnyEncounter:
    if not isinstance(combatant, game_of(encounter).combatant_type):
        raise InputError(_("Only a combatant of this fight's game can join it."))
    if len(encounter.combatants) >= MAX_COMBATANTS:
        raise InputError(_("At most {most} combatants are allowed.", most=MAX_COMBATANTS))
    combatant = changed(combatant, arrives=None)
    encounter.check_fits(combatant, encounter.combatants)
    return replace(encounter, combatants=(*encounter.combatants, combatant))


def with_sheet_changed(encounter: AnyEncounter, who: int, values: Mapping[str, object]) -> AnyEncounter:
    game, who = game_of(encounter), Whole(0, len(encounter.combatants) - 1).read(who)
    recast, group = encounter.with_combatant(who, **values), game.group_key
    old, new = encounter.combatants[who], recast.combatants[who]
    if (old.team, getattr(old, group)) != (new.team, getattr(new, group)):
        raise InputError(_("{name} cannot be moved to another team in mid-fight.", name=old.name), key=group)
    for name in (*game.opening_keys, *entrance_keys(old)):
        if getattr(old, name) != getattr(new, name):
            label = keys_of(new.__class__)[name].label
            raise InputError(_("“{key}” counts only when a fight begins.", key=label), key=name)
    return recast


def with_own_skill(encounter: AnyEncounter, skill: Any) -> AnyEncounter:
    if not isinstance(skill, game_of(encounter).skill_type or ()):
        raise InputError(_("“{value}” is no skill or status of this game.", value=shown(skill)))
    if fold(skill.name) in map(fold, encounter.skill_spellings()):
        raise InputError(_("The name “{name}” is used twice.", name=skill.name), key="name")
    if len(encounter.own_skills) >= MAX_SKILLS:
        raise InputError(_("An encounter can have at most {most} skills of its own.", most=MAX_SKILLS))
    return replace(encounter, own_skills=(*encounter.own_skills, changed(skill)))


def differences(old: Combatant, new: Combatant) -> dict[str, tuple[str, str] | None]:
    """By key, the figure before and after. Text may be the GM's secret, and is left out."""
    pairs = {name: (getattr(old, name), getattr(new, name)) for name in keys_of(old.__class__)}
    return {
        name: (str(was), str(now)) if {type(was), type(now)} <= {int, Dice} else None
        for name, (was, now) in pairs.items()
        if was != now
    }
