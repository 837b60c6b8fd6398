"""Losing and regaining HP, statuses, who is down and who has won."""

from collections.abc import Iterable

from threefronts.rules.core.table import Table
from threefronts.rules.occult.reach import promote
from threefronts.rules.occult.state import HEALTHY, Knockout, OccultState


def lose_hp(state: OccultState, who: int, damage: int) -> int:
    """Returns the HP left."""
    left = state.hp[who] = max(state.hp[who] - damage, 0)
    return left


def drop(state: OccultState, table: Table, who: int) -> None:
    """Call `settle` once everyone whom the same blow drops is down."""
    state.knockouts[who] = Knockout(state.statuses[who], is_first_fall=who not in state.fallen)
    state.hp[who], state.statuses[who] = 0, HEALTHY
    if who not in state.fallen:
        state.fallen.append(who)
    table.note("down", "occult.down", who=who)


def revive(state: OccultState, who: int, hp: int) -> None:
    state.hp[who] = hp
    state.revived.add(who)


def settle(state: OccultState, table: Table) -> None:
    """End the fight if a side is down; otherwise fill an empty front, if that happens at once."""
    left = {side for side, hp in zip(state.roster.sides, state.hp, strict=True) if hp}
    state.over = len(left) < 2
    state.winner = left.pop() if len(left) == 1 else None
    if state.over:
        table.note("end", "occult.down", winner=state.winner)
    elif state.roster.rulings.promotion == "at_once":
        promote(state, table)


def afflict(state: OccultState, table: Table, who: int, statuses: Iterable[str], rule: str) -> None:
    for status in statuses:
        state.statuses[who] |= {status}
        table.note("afflicted", rule, who=who, status=status)
