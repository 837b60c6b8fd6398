"""Who else an attack hits, beside the one that it is aimed at."""

from threefronts.rules.cards.class_skills import Play, tags_of
from threefronts.rules.cards.reach import behind, beside, distance_between, in_reach, just_behind, whole_lane
from threefronts.rules.cards.state import CardsState
from threefronts.rules.effects.moments import with_skills
from threefronts.rules.effects.standing import standing


def blow_tags(state: CardsState, blow: Play) -> tuple[str, ...]:
    return with_skills(state, tags_of(state, blow, blow.card), blow.who)


def attack_range(state: CardsState, blow: Play) -> int:
    """With the skills that are in use."""
    more = standing(state, blow.who, "range", blow.other, blow_tags(state, blow))
    return state.roster[blow.who].ranges[blow.type] + more


def in_area(state: CardsState, blow: Play, area: str) -> list[int]:
    """Of those beside the target, only one is hit."""
    layout, target = state.layout, blow.other
    if area == "lane":
        return whole_lane(layout, blow.who, target, attack_range(state, blow))
    return {"behind": just_behind, "beside": beside, "line": behind}[area](layout, target)


def further_targets(state: CardsState, blow: Play) -> list[int]:
    return [foe for foe in in_reach(state.layout, blow.who, attack_range(state, blow)) if foe != blow.other]


def shortfall(state: CardsState, blow: Play) -> tuple[int, int] | None:
    """The distance and the range, if a target was named on the strength of a skill that is not in use."""
    apart, reach = distance_between(state.layout, blow.who, blow.other).result, attack_range(state, blow)
    return (apart, reach) if apart > reach else None
