"""Losing HP, and all that follows: who is out, who steps up, and who has won."""

from threefronts.rules.core.scenario import judge, to_come
from threefronts.rules.core.table import Table
from threefronts.rules.grail.choices import STEP_UP
from threefronts.rules.grail.moves import StepUp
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


def settle(state: GrailState, table: Table) -> None:
    for faction, members in state.roster.factions.items():
        if any(
            (state.hp[who] or who in state.awaited) and not state.roster.is_trooper[who] for who in members
        ):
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
    if state.awaited:
        sides = list({*sides, *map(state.side_of, to_come(state))})
    before = state.over, state.winner
    state.over = len(sides) < 2 or state.time_is_up
    state.winner = state.side_name(sides[0]) if len(sides) == 1 else None
    if state.is_staged and judge(state, state.time_is_up):
        return
    if len(sides) < 2 and before != (True, state.winner):
        table.note("end", "grail.defeat", factions=_factions_left(state, sides[0]) if sides else [])


def _factions_left(state: GrailState, side: int) -> list[str]:
    return state.factions(side) or state.roster.factions_of(to_come(state))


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
