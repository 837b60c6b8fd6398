"""Whom a technique may be aimed at."""

from threefronts.rules.core.table import Refusal
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.state import GrailState


def candidates(state: GrailState, technique: Technique) -> list[int]:
    """Those on the right side for it, in reach or not."""
    who = technique.who
    return state.allies(who) if technique.skill.effect == "heal" else state.enemies(who)


def in_reach(state: GrailState, technique: Technique, among: list[int]) -> list[int]:
    if technique.verb == "troopers":
        among = [target for target in among if state.roster.is_trooper[target]]
    if technique.skill.reaches_rear:
        return among
    return [target for target in among if state.in_front[target]]


def targets(state: GrailState, technique: Technique) -> list[int]:
    return in_reach(state, technique, candidates(state, technique))


def target_refusal(state: GrailState, technique: Technique, target: int) -> Refusal | None:
    facts = {"who": technique.who, "target": target}
    heals = technique.skill.effect == "heal"
    if not state.present[target]:
        return Refusal("gone", "grail.defeat", {"who": target})
    if (state.side_of[target] == state.side_of[technique.who]) != heals:
        return Refusal("enemy", "grail.skills", facts) if heals else Refusal("ally", "grail.attack", facts)
    if in_reach(state, technique, [target]):
        return None
    if technique.verb == "troopers" and not state.roster.is_trooper[target]:
        return Refusal("not-trooper", "grail.trooper-attack", facts)
    return Refusal("target-in-rear", "grail.front-only", facts)
