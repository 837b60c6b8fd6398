"""Whom a technique may be aimed at."""

from threefronts.rules.grail.moves import TrooperAttack
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.skill import Skill
from threefronts.rules.grail.state import GrailState


def in_reach(skill: Skill, from_front: bool, at_front: bool) -> bool:
    """From the front and on the front, unless the skill says otherwise."""
    return (from_front or skill.from_rear) and (at_front or skill.reaches_rear)


def is_placed_for(state: GrailState, who: int, skill: Skill) -> bool:
    return in_reach(skill, state.in_front[who], at_front=True)


def candidates(state: GrailState, who: int, technique: Technique) -> list[int]:
    """Those whom it is meant for, in reach or not."""
    if technique.skill.effect == "heal":
        return state.allies(who)
    if technique.move is TrooperAttack:
        return [enemy for enemy in state.enemies(who) if state.roster.is_trooper[enemy]]
    return state.enemies(who)


def targets(state: GrailState, who: int, technique: Technique) -> list[int]:
    skill, in_front = technique.skill, state.in_front
    return [one for one in candidates(state, who, technique) if in_reach(skill, in_front[who], in_front[one])]


def victims(state: GrailState, who: int) -> list[int]:
    """Whom a betrayal can fall on: allies of another faction, in either row."""
    faction_of = state.roster.faction_of
    return [ally for ally in state.allies(who) if faction_of[ally] != faction_of[who]]
