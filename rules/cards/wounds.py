"""Losing and regaining HP, and the end of the fight."""

from threefronts.rules.cards.formation import close_ranks, stand_up
from threefronts.rules.cards.state import NOBODY, CardsState
from threefronts.rules.core.table import Table


def wound(state: CardsState, table: Table, who: int, damage: int, dealer: int) -> int:
    """Returns the HP really lost."""
    lost = damage if damage < state.hp[who] else state.hp[who]
    if lost:
        state.hp[who] -= lost
        state.wounds[who].append((dealer, lost))
        if not state.hp[who]:
            state.standing[who] = False
            state.fallen.append(who)
            state.measure()
            table.note("knockout", "cards.knockout", who=who)
        elif table.live:
            table.note("hurt", "cards.knockout", who=who, lost=lost, hp=state.hp[who])
    return lost


def mend(state: CardsState, who: int, amount: int) -> dict[int, int]:
    """Heal the oldest wounds first. Returns the HP restored, by who had dealt it."""
    mended: dict[int, int] = {}
    wounds = state.wounds[who]
    while amount and wounds:
        dealer, size = wounds.pop(0)
        restored = min(size, amount)
        if restored < size:
            wounds.insert(0, (dealer, size - restored))
        mended[dealer] = mended.get(dealer, 0) + restored
        state.hp[who] += restored
        amount -= restored
    return mended


def set_hp(state: CardsState, table: Table, who: int, hp: int) -> None:
    """By the GM's ruling, which earns nobody any hate."""
    if hp < state.hp[who]:
        wound(state, table, who, state.hp[who] - hp, NOBODY)
    else:
        mend(state, who, hp - state.hp[who])
    if hp and not state.standing[who] and who not in state.escaped:
        stand_up(state, who)
    settle(state, table)


def settle(state: CardsState, table: Table) -> None:
    """After anyone has moved, dropped, left or come back: the rows, and whether it is over."""
    close_ranks(state, table)
    party, enemies = state.layout.party, state.layout.enemies
    before = (state.over, state.winner)
    got_away = bool(enemies and not party and state.escaped)
    state.over = not (party and enemies)
    is_won = state.over and (party or enemies) and not got_away
    state.winner = ("party" if party else "enemy") if is_won else None
    if state.over and (state.over, state.winner) != before:
        table.note("end", "cards.victory", winner=state.winner, got_away=got_away)
