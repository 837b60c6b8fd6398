"""Rows: who reaches whom, and who must step forward."""

from threefronts.rules.core.table import Table
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.state import OccultState

REACH = {"front": ("front",), "rear": ("front", "rear")}
"""From each row, the enemy rows that an attack reaches."""


def in_reach(state: OccultState, who: int) -> list[int]:
    """The foes who are standing, in the rows that `who` reaches."""
    hp, rows = state.hp, state.rows
    reached = REACH[rows[who]]
    return [foe for foe in state.roster.foes[who] if hp[foe] and rows[foe] in reached]


def exposed_to(state: OccultState, who: int, declared: Declaration) -> list[int]:
    """Whom an attack could strike. One on everyone reaches both rows."""
    return state.standing(state.roster.foes[who]) if declared.everyone else in_reach(state, who)


def front_of(state: OccultState, side: str) -> list[int]:
    return [who for who in state.roster.members[side] if state.hp[who] and state.rows[who] == "front"]


def change_row(state: OccultState, table: Table, who: int) -> None:
    state.rows[who] = "rear" if state.rows[who] == "front" else "front"
    table.note("moved", "occult.initiative", who=who, row=state.rows[who])


def promote(state: OccultState, table: Table) -> None:
    """A rear with nobody in front of it becomes the front."""
    for side, members in state.roster.members.items():
        if not front_of(state, side) and (rear := state.standing(members)):
            for who in state.knockouts.keys() & members:
                if state.rows[who] == "front":
                    state.knockouts[who].promoted += tuple(rear)
            for who in rear:
                state.rows[who] = "front"
            table.note("promoted", "occult.rear", movers=rear)
