"""Losing HP, and all that follows: who is out, who steps up, and who has won."""

from threefronts.rules.core.table import Table
from threefronts.rules.grail.choices import STEP_UP
from threefronts.rules.grail.state import GrailState


def set_hp(state: GrailState, table: Table, who: int, hp: int) -> None:
    """If someone falls or rises, `settle` must follow."""
    stood = state.hp[who] > 0
    state.hp[who] = hp
    if stood and not hp:
        state.present[who] = state.lost_go[who] = False
        if who not in state.fallen:
            state.fallen.append(who)
        table.note("down", "grail.defeat", who=who)


def settle(state: GrailState, table: Table) -> None:
    roster, hp = state.roster, state.hp
    for faction, members in enumerate(roster.of_faction):
        if any(hp[who] and not roster.is_trooper[who] for who in members):
            state.beaten.discard(faction)
        elif faction not in state.beaten:
            state.beaten.add(faction)
            table.note("beaten", "grail.defeat", factions=(roster.factions[faction],))
        stays = faction not in state.beaten and faction not in state.fled
        for who in members:
            state.present[who] = stays and hp[who] > 0
    state.regroup()
    _decide(state, table)
    if not state.over:
        for members in roster.of_faction:
            _fill_front(state, table, [who for who in members if state.present[who]])


def _decide(state: GrailState, table: Table) -> None:
    sides = [side for side, members in enumerate(state.members) if members]
    before = state.over, state.winner
    state.over = len(sides) < 2 or state.time_is_up
    state.winner = state.teams[sides[0]] if len(sides) == 1 else None
    if len(sides) < 2 and before != (True, state.winner):
        table.note("end", "grail.defeat", factions=state.factions(state.members[sides[0]] if sides else []))


def _fill_front(state: GrailState, table: Table, survivors: list[int]) -> None:
    if survivors and not any(state.in_front[who] for who in survivors):
        who = survivors[0]
        if len(survivors) > 1:
            who = table.choose(STEP_UP, state.leader(survivors), tuple(survivors))[1]
        state.in_front[who] = True
        table.note("step-up", "grail.placement", who=who)
