"""Skills that restore HP, as a main action or at one of the named timings."""

from threefronts.rules.core.table import Table
from threefronts.rules.grail.skill import Skill
from threefronts.rules.grail.state import GrailState


def missing_hp(state: GrailState, who: int) -> int:
    return state.encounter.combatants[who].hp - state.hp[who]


def heal(state: GrailState, table: Table, skill: Skill, who: int) -> None:
    amount = min(skill.power, missing_hp(state, who))
    state.hp[who] += amount
    if table.live:
        table.note("heal", "grail.skills", who=who, skill=skill.name, amount=amount, left=state.hp[who])


def heal_at(state: GrailState, table: Table, timing: str, members: list[int]) -> None:
    for who in members:
        for skill in state.roster.timed[who]:
            ready = skill.timing == timing and state.is_placed_for(who, skill) and state.has_uses(who, skill)
            if ready and state.present[who] and missing_hp(state, who):
                state.spend(who, skill)
                heal(state, table, skill, who)
