"""Rows: who reaches whom, and who must step forward."""

from threefronts.rules.core.table import Table
from threefronts.rules.occult.state import OccultState


def row_reaches(row: str, enemy_row: str) -> bool:
    """From the front, the enemy front; from the rear, everyone."""
    return row == "rear" or enemy_row == "front"


def in_reach(state: OccultState, who: int) -> tuple[int, ...]:
    """The foes who are standing, in the rows that `who` reaches."""
    foes = 1 - state.roster.side[who]
    return state.fronts[foes] if state.in_front[who] else state.standing[foes]


def holds_front_alone(state: OccultState, who: int) -> bool:
    return state.fronts[state.roster.side[who]] == (who,)


def count_ranks(state: OccultState, side: int) -> None:
    """Bring `standing` and `fronts` up to date with HP and rows."""
    hp, in_front = state.hp, state.in_front
    standing = state.standing[side] = tuple([who for who in state.roster.members[side] if hp[who]])
    state.fronts[side] = tuple([who for who in standing if in_front[who]])


def change_row(state: OccultState, table: Table, who: int) -> None:
    state.in_front[who] = not state.in_front[who]
    count_ranks(state, state.roster.side[who])
    table.note("moved", "occult.initiative", who=who, to_front=state.in_front[who])


def promote(state: OccultState, table: Table) -> None:
    """A rear with nobody in front of it becomes the front."""
    for side, standing in enumerate(state.standing):
        if standing and not state.fronts[side]:
            for who in standing:
                state.in_front[who] = True
            state.fronts[side] = standing
            table.note("promoted", "occult.rear", movers=standing)
