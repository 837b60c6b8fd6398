"""Rows: who reaches whom, and who must step forward."""

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import Table
from threefronts.rules.effects.standing import is_targetable
from threefronts.rules.occult.combatant import ROWS
from threefronts.rules.occult.declaration import Declaration, declare
from threefronts.rules.occult.lineup import Lineup
from threefronts.rules.occult.reckoning import granted, is_met
from threefronts.rules.occult.state import OccultState

REACH = {"front": ("front",), "rear": ("front", "rear")}
"""From each row, the enemy rows that an attack reaches."""
_NOTHING_DECLARED = declare()


def in_range(state: OccultState, who: int, declared: Declaration = _NOTHING_DECLARED) -> list[int]:
    """The foes who are standing, in the rows that `who` reaches."""
    if "range" not in state.present:
        return _reached(state.lineup, who, 0)
    more = {foe: granted(state, who, declared, "range", foe) for foe in state.lineup.foes[who]}
    return [foe for foe in more if foe in _reached(state.lineup, who, more[foe])]


@remembered
def _reached(lineup: Lineup, who: int, more: int) -> list[int]:
    """Each point of range is a row. Less range never takes away the enemy front."""
    usual = REACH[lineup.rows[who]]
    rows = tuple(ROWS)[: max(len(usual) + more, 1)] if more else usual
    return [foe for foe in lineup.foes[who] if lineup.rows[foe] in rows]


def in_reach(state: OccultState, who: int, declared: Declaration = _NOTHING_DECLARED) -> list[int]:
    """Those of them who can be picked as a target."""
    foes = in_range(state, who, declared)
    return [foe for foe in foes if is_targetable(state, foe)] if "untargetable" in state.present else foes


def exposed_to(state: OccultState, who: int, declared: Declaration) -> list[int]:
    """Whom an attack could strike. One on everyone reaches both rows, and even those who cannot be picked."""
    foes = state.lineup.foes[who] if declared.everyone else in_reach(state, who, declared)
    for skill in declared.with_conditions:
        foes = [foe for foe in foes if is_met(state, who, skill, foe, declared.tags)]
    return foes


def most_targets(state: OccultState, who: int, declared: Declaration) -> int:
    return max(1 + granted(state, who, declared, "targets"), 1) if "targets" in state.present else 1


def front_of(state: OccultState, side: str) -> list[int]:
    return state.lineup.front[side]


def change_row(state: OccultState, table: Table, who: int) -> None:
    state.place(who, "rear" if state.rows[who] == "front" else "front")
    table.note("moved", "occult.initiative", who=who, row=state.rows[who])


def promote(state: OccultState, table: Table) -> None:
    """A rear with nobody in front of it becomes the front."""
    for side, members in state.roster.members.items():
        if not front_of(state, side) and (rear := state.lineup.standing[side]):
            for who in state.knockouts.keys() & members:
                if state.rows[who] == "front":
                    state.knockouts[who].promoted += tuple(rear)
            for who in rear:
                state.place(who, "front")
            table.note("promoted", "occult.rear", movers=rear)
