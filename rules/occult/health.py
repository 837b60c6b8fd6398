"""HP and statuses changing, and what follows from it."""

from collections.abc import Iterable

from threefronts.rules.core.table import Table
from threefronts.rules.occult.reach import count_ranks, promote
from threefronts.rules.occult.roster import TEAMS
from threefronts.rules.occult.state import HEALTHY, OccultState


def drop(state: OccultState, table: Table, who: int) -> None:
    """Call `settle` once everyone whom the same blow drops is down."""
    state.hp[who] = 0
    state.statuses[who] = HEALTHY
    state.benched.add(who)
    if who not in state.fallen:
        state.fallen.append(who)
    count_ranks(state, state.roster.side[who])
    if table.live:
        table.note("down", "occult.down", who=who)


def raise_up(state: OccultState, who: int, hp: int) -> None:
    was_down = not state.hp[who]
    state.hp[who] = hp
    if was_down:
        count_ranks(state, state.roster.side[who])


def settle(state: OccultState, table: Table) -> None:
    """End the fight if a side is down; otherwise fill an empty front, if that happens at once."""
    party, enemies = state.standing
    state.over = not (party and enemies)
    state.winner = TEAMS[0 if party else 1] if state.over and (party or enemies) else None
    if state.over:
        table.note("over", "occult.down", winner=state.winner)
    elif state.roster.rulings.promotion == "at_once":
        promote(state, table)


def afflict(state: OccultState, table: Table, who: int, statuses: Iterable[str], rule: str) -> None:
    for status in statuses:
        state.statuses[who] |= {status}
        if table.live:
            table.note("afflicted", rule, who=who, status=status)
