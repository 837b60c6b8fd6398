"""Losing and regaining HP, and the end of the fight."""

from threefronts.rules.cards.formation import CELLS, close_ranks, find_cell
from threefronts.rules.cards.state import CardsState, Wound
from threefronts.rules.core.scenario import arrive, due, judge, to_come
from threefronts.rules.core.table import NOBODY, Table


def lose_hp(state: CardsState, table: Table, who: int, damage: int, dealer: int) -> int:
    """Returns the HP really lost. Only a fall is noted."""
    if lost := min(damage, state.hp[who]):
        state.hp[who] -= lost
        state.wounds[who].append(Wound(dealer, lost))
        if not state.hp[who]:
            state.fallen.append(who)
            state.regroup()
            table.note("down", "cards.knockout", who=who)
    return lost


def wound(state: CardsState, table: Table, who: int, damage: int, dealer: int) -> int:
    if (lost := lose_hp(state, table, who, damage, dealer)) and state.hp[who]:
        table.note("hurt", "cards.knockout", who=who, lost=lost, hp=state.hp[who])
    return lost


def missing_hp(state: CardsState, who: int) -> int:
    return state.roster[who].max_hp - state.hp[who]


def mend(state: CardsState, who: int, amount: int, *, latest_first: bool = False) -> list[Wound]:
    """Restore HP, as a rule to the oldest wounds first. Returns as much of each as was healed."""
    amount, mended = min(amount, missing_hp(state, who)), []
    state.hp[who] += amount
    if state.hp[who] == amount:
        state.regroup()
    for hurt in reversed(state.wounds[who]) if latest_first else state.wounds[who]:
        if healed := min(hurt.hp, amount):
            mended.append(Wound(hurt.dealer, healed))
            hurt.hp -= healed
            amount -= healed
    state.wounds[who] = [hurt for hurt in state.wounds[who] if hurt.hp]
    return mended


def set_hp(state: CardsState, table: Table, who: int, hp: int, *, latest_first: bool = False) -> None:
    """By the GM's ruling, which earns nobody any hate."""
    was_standing = state.is_standing(who)
    if hp < state.hp[who]:
        wound(state, table, who, state.hp[who] - hp, NOBODY)
    else:
        mend(state, who, hp - state.hp[who], latest_first=latest_first)
    if state.is_standing(who) and not was_standing:
        find_cell(state, who)
    settle(state, table)


def bring_in(state: CardsState, table: Table) -> None:
    """The reinforcements that are due, each to its own cell or the nearest. On a full grid they wait."""
    for who in due(state):
        if len(state.layout.allies(who)) < len(CELLS):
            arrive(state, table, who)
            state.place(who, state.roster[who].combatant.row)
            find_cell(state, who)
    settle(state, table)
    state.rows_before_collapse = {}


def settle(state: CardsState, table: Table) -> None:
    """After anyone has moved, dropped, left or come: the rows, and whether it is over."""
    close_ranks(state, table)
    standing = [side for side, members in state.layout.sides.items() if members]
    if state.awaited:
        standing = list({*standing, *map(state.team_of, to_come(state))})
    before = (state.over, state.winner)
    got_away = standing == ["enemy"] and bool(state.escaped)
    state.over = len(standing) < 2
    state.winner = standing[0] if len(standing) == 1 and not got_away else None
    if state.is_staged and judge(state):
        return
    if state.over and (state.over, state.winner) != before:
        table.note("end", "cards.victory", winner=state.winner, got_away=got_away)
