"""Losing and regaining HP, and all that follows: who is out, who steps up, and who has won."""

from collections.abc import Iterable

from threefronts.rules.core.table import Table
from threefronts.rules.grail.choices import STEP_UP
from threefronts.rules.grail.moves import StepUp
from threefronts.rules.grail.reach import is_placed_for
from threefronts.rules.grail.skill import Skill
from threefronts.rules.grail.state import GrailState


def set_hp(state: GrailState, table: Table, who: int, hp: int) -> None:
    """If someone falls or rises, `settle` must follow."""
    stood, state.hp[who] = state.hp[who] > 0, hp
    if stood and not hp:
        state.regroup()
        if state.lost_go[who]:
            state.lost_go[who] = False
            state.fell_with_go_lost.add(who)
        if who not in state.fallen:
            state.fallen.append(who)
        table.note("down", "grail.defeat", who=who)


def healing(state: GrailState, skill: Skill, who: int) -> int:
    return min(skill.power, state.missing_hp(who))


def heal(state: GrailState, table: Table, skill: Skill, who: int) -> None:
    amount = healing(state, skill, who)
    state.hp[who] += amount
    table.note("heal", "grail.skills", who=who, skill=skill.name, amount=amount, left=state.hp[who])


def heal_at(state: GrailState, table: Table, timing: str, members: Iterable[int]) -> None:
    """Skills that need no action heal their owners at one of the named timings, each once a turn."""
    for who in filter(state.roster.timed_skills.__getitem__, members):
        if not state.is_present(who) or timing in state.timings_passed.setdefault(who, []):
            continue
        state.timings_passed[who].append(timing)
        for skill in state.roster.timed_skills[who]:
            is_ready = skill.timing == timing and is_placed_for(state, who, skill)
            if is_ready and state.has_uses(who, skill) and state.missing_hp(who):
                state.spend(who, skill)
                heal(state, table, skill, who)


def settle(state: GrailState, table: Table) -> None:
    for faction, members in state.roster.factions.items():
        if any(state.hp[who] and not state.roster.is_trooper[who] for who in members):
            state.beaten.discard(faction)
        elif faction not in state.beaten:
            state.beaten.add(faction)
            table.note("beaten", "grail.defeat", factions=[faction])
    state.regroup()
    _decide(state, table)
    if not state.over:
        for faction in state.roster.factions:
            _fill_front(state, table, faction)


def _decide(state: GrailState, table: Table) -> None:
    sides = [side for side in state.every_side() if state.members(side)]
    before = state.over, state.winner
    state.over = len(sides) < 2 or state.time_is_up
    state.winner = state.side_name(sides[0]) if len(sides) == 1 else None
    if len(sides) < 2 and before != (True, state.winner):
        table.note("end", "grail.defeat", factions=state.factions(sides[0]) if sides else [])


def _fill_front(state: GrailState, table: Table, faction: str) -> None:
    survivors = state.survivors(faction)
    if survivors and not state.front(survivors):
        has_a_choice = len(survivors) > 1
        move = (
            table.choose(STEP_UP, state.leader(survivors), faction) if has_a_choice else StepUp(survivors[0])
        )
        if isinstance(move, StepUp):
            state.in_front[move.who] = True
            table.note("step-up", "grail.placement", who=move.who)
