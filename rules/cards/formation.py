"""The two grids: finding a cell, moving, and rows that collapse."""

from collections.abc import Collection

from threefronts.rules.cards.moves import Step
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.table import Table
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

Cell = tuple[int, int]
"""(row, lane)"""

CELLS = [(row, lane) for row in (1, 2, 3) for lane in (2, 1, 3)]
STEPS = {"forward": -1, "back": 1}


def free_cells(taken: Collection[Cell], row: int) -> list[Cell]:
    """Those nearest to `row` first."""
    return sorted((cell for cell in CELLS if cell not in taken), key=lambda cell: abs(cell[0] - row))


def goal_row(state: CardsState, who: int) -> int:
    """Where a fighter will stand once any move that it has declared is made."""
    plan = state.plans.get(who)
    return state.row[who] + (STEPS[plan.direction] if isinstance(plan, Step) else 0)


def taken_cells(state: CardsState, allies: list[int]) -> set[Cell]:
    return {(row, state.lane[ally]) for ally in allies for row in (state.row[ally], goal_row(state, ally))}


def find_cell(state: CardsState, who: int) -> None:
    """For someone who comes onto the grid: its own cell, or else the nearest that no ally has or is after."""
    taken = taken_cells(state, [ally for ally in state.layout.allies(who) if ally != who])
    if (state.row[who], state.lane[who]) not in taken:
        return
    if not (free := free_cells(taken, state.row[who])):
        name = state.roster[who].combatant.name
        raise InputError(_("There is no empty cell for {name}.", name=name), rule="cards.formation")
    state.place(who, *free[0])
    state.rows_before_collapse.pop(state.roster[who].side, None)


def rearrange(state: CardsState, who: int, side: str, row: int, lane: int) -> None:
    """Change the formation as before a fight. Anyone already in the cell trades places."""
    if not state.is_standing(who):
        return
    if side != state.roster[who].side or (row, lane) not in CELLS:
        raise InputError(_("Nobody can leave their own grid."), rule="cards.formation")
    cells = {ally: (state.row[ally], state.lane[ally]) for ally in state.layout.allies(who)}
    cells = {ally: cells[who] if cell == (row, lane) else cell for ally, cell in cells.items()}
    cells[who] = row, lane
    if min(cells.values())[0] > 1:
        raise InputError(_("Row 1 would be left empty."), rule="cards.front-row")
    for ally, cell in cells.items():
        state.place(ally, *cell)


def close_ranks(state: CardsState, table: Table) -> None:
    """Shift a side whose front row is empty, keeping its gaps."""
    first, sides = state.roster[0].side, state.layout.sides
    for side in (first, "party" if first == "enemy" else "enemy"):
        if sides[side] and (front := min(map(state.row.__getitem__, sides[side]))) > 1:
            state.rows_before_collapse.setdefault(side, state.row.copy())
            for who in state.roster[sides[side][0]].allies:
                state.place(who, max(state.row[who] - front + 1, 1))
            table.note("collapse", "cards.collapse", side=side, row=front)
