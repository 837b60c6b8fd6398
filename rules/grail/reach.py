"""Whom a technique may be aimed at."""

from collections.abc import Mapping

from threefronts.rules.core.memory import remembered
from threefronts.rules.grail.lineup import Group, Lineup
from threefronts.rules.grail.moves import TrooperAttack
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.skill import Skill
from threefronts.rules.grail.state import GrailState


def in_reach(skill: Skill, from_front: bool, at_front: bool) -> bool:
    """From the front and on the front, unless the skill says otherwise."""
    return (from_front or skill.from_rear) and (at_front or skill.reaches_rear)


def is_placed_for(state: GrailState, who: int, skill: Skill) -> bool:
    return in_reach(skill, state.in_front[who], at_front=True)


def candidates(lineup: Lineup, who: int, technique: Technique) -> Group:
    """Those whom it is meant for, in reach or not."""
    side = lineup.side_of[who]
    if technique.move is TrooperAttack:
        return tuple(enemy for enemy in lineup.enemies[side] if lineup.roster.is_trooper[enemy])
    return lineup.members[side] if technique.skill.effect == "heal" else lineup.enemies[side]


def targets(state: GrailState, who: int) -> Mapping[Technique, Group]:
    """For each of a character's techniques that has any."""
    return _targets(state.lineup, tuple(state.in_front), who)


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
