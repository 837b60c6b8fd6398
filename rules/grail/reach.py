"""Whom a technique may be aimed at."""

from collections.abc import Mapping

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects.standing import is_targetable, standing
from threefronts.rules.effects.words import ATTACK
from threefronts.rules.grail.lineup import Group, Lineup
from threefronts.rules.grail.moves import TrooperAttack, UseSkill
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.skill import Skill
from threefronts.rules.grail.state import GrailState


def in_reach(skill: Skill, from_front: bool, at_front: bool, more_range: int = 0) -> bool:
    """From the front and on the front, unless the skill says otherwise. A point of range spans one rear."""
    return (not (from_front or skill.from_rear)) + (not (at_front or skill.reaches_rear)) <= more_range


def is_placed_for(state: GrailState, who: int, technique: Technique) -> bool:
    if state.has_standing and technique in targets(state, who):
        return True
    return in_reach(technique.skill, state.in_front[who], at_front=True)


def candidates(lineup: Lineup, who: int, technique: Technique) -> Group:
    """Those whom it is meant for, in reach or not."""
    side = lineup.side_of[who]
    if technique.move is TrooperAttack:
        return tuple(enemy for enemy in lineup.enemies[side] if lineup.roster.is_trooper[enemy])
    return lineup.members[side] if technique.skill.aimed_at == "ally" else lineup.enemies[side]


def targets(state: GrailState, who: int) -> Mapping[Technique, Group]:
    """For each of a character's techniques that has any."""
    if not state.has_standing:
        return _targets(state.lineup, tuple(state.in_front), who)
    found = {each: _reached(state, who, each) for each in state.roster.techniques[who].values()}
    return {technique: reached for technique, reached in found.items() if reached}


def _reached(state: GrailState, who: int, technique: Technique) -> Group:
    skill, in_front = technique.skill, state.in_front
    return tuple(
        one
        for one in candidates(state.lineup, who, technique)
        if in_reach(skill, in_front[who], in_front[one], _more(state, who, technique, "range", one))
        and (skill.aimed_at == "ally" or is_targetable(state, one))
    )


def most_targets(state: GrailState, who: int, technique: Technique) -> int:
    if not state.has_standing:
        return technique.targets
    return max(technique.targets + _more(state, who, technique, "targets"), 1)


def _more(state: GrailState, who: int, technique: Technique, does: str, other: int = NOBODY) -> int:
    """An attack has its user's range and targets. Any other skill has only its own."""
    skill = technique.skill
    tags = (*([ATTACK, skill.attack_type] if skill.attack_type else ()), *skill.tag_words)
    more = standing(state, who, does, other, tags, [skill] if technique.move is UseSkill else [])
    return more if skill.attack_type else more - standing(state, who, does, other, tags, [])


@remembered
def _targets(lineup: Lineup, in_front: tuple[bool, ...], who: int) -> Mapping[Technique, Group]:
    found = {}
    for technique in lineup.roster.techniques[who].values():
        meant = candidates(lineup, who, technique)
        if reached := [one for one in meant if in_reach(technique.skill, in_front[who], in_front[one])]:
            found[technique] = tuple(reached)
    return found


def victims(state: GrailState, who: int) -> list[int]:
    """Whom a betrayal can fall on: allies of another faction, in either row."""
    faction_of = state.roster.faction_of
    return [ally for ally in state.allies(who) if faction_of[ally] != faction_of[who]]
