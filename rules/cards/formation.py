"""The two grids: who may stand where, moving, and rows that collapse."""

from collections.abc import Iterator

from threefronts.rules.cards.fighter import CardsEncounter
from threefronts.rules.cards.hands import check_hands
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.table import Refusal, Table
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

CELLS = [(row, lane) for row in (1, 2, 3) for lane in (2, 1, 3)]
STEPS = {"forward": -1, "back": 1}


def check_encounter(encounter: CardsEncounter) -> None:
    check_formation(encounter)
    check_hands(encounter)
    for skill in encounter.own_skills:
        skill.check()


def check_formation(encounter: CardsEncounter) -> None:
    taken: dict[tuple[str, int, int], str] = {}
    for who, one in enumerate(encounter.combatants):
        first = taken.setdefault((one.side, one.row, one.lane), one.name)
        if first != one.name:
            problem = _.later("{first} and {second} both stand in row {row}, lane {lane}. A cell holds one.")
            message = problem(first=first, second=one.name, row=one.row, lane=one.lane)
            raise InputError(message, rule="cards.formation", key="lane", who=who)
    missing = {"party": _("The party has nobody in it."), "enemy": _("There is no enemy to fight.")}
    for side, message in missing.items():
        rows = [(one.row, who) for who, one in enumerate(encounter.combatants) if one.side == side]
        if not rows:
            raise InputError(message, rule="cards.formation", key="side")
        row, who = min(rows)
        if row > 1:
            name = encounter.combatants[who].name
            message = _("Row 1 must hold at least one fighter. Move {name} or an ally there.", name=name)
            raise InputError(message, rule="cards.front-row", key="row", who=who)


def free_cells(taken: set[tuple[int, int]], row: int) -> list[tuple[int, int]]:
    """The (row, lane) of each empty cell, those nearest to `row` first."""
    return sorted((cell for cell in CELLS if cell not in taken), key=lambda cell: abs(cell[0] - row))


def places(encounter: CardsEncounter, side: str, row: int) -> Iterator[dict[str, int]]:
    taken = {(one.row, one.lane) for one in encounter.combatants if one.side == side}
    has_front = any(cell[0] == 1 for cell in taken)
    return ({"row": r, "lane": lane} for r, lane in free_cells(taken, row if has_front else 1))


def move_refusal(state: CardsState, who: int, direction: str) -> Refusal | None:
    """Moves that allies have declared at the same moment count as made."""
    row, lane = state.row[who] + STEPS[direction], state.lane[who]
    if not 1 <= row <= 3:
        return Refusal("off-grid", "cards.formation")
    holds_front = row == 1
    for ally in state.up(state.fighters[who].allies):
        if ally != who:
            plan = state.plans.get(ally)
            goal = state.row[ally] + (STEPS[plan[1]] if plan and plan[0] == "move" else 0)
            if state.lane[ally] == lane and row in (goal, state.row[ally]):
                return Refusal("occupied", "cards.move", {"by": ally})
            holds_front |= goal == 1
    return None if holds_front else Refusal("front-row", "cards.front-row")


def rearrange(state: CardsState, who: int, side: str, row: int, lane: int) -> None:
    """Change the formation as before a fight. Anyone already in the cell trades places."""
    fighter = state.fighters[who]
    if not state.standing[who]:
        return
    if side != fighter.combatant.side or (row, lane) not in CELLS:
        raise InputError(_("Nobody can leave their own grid."), rule="cards.formation")
    cells = {ally: (state.row[ally], state.lane[ally]) for ally in state.up(fighter.allies)}
    cells = {ally: cells[who] if cell == (row, lane) else cell for ally, cell in cells.items()} | {
        who: (row, lane)
    }
    if min(cells.values())[0] > 1:
        raise InputError(_("Row 1 would be left empty."), rule="cards.front-row")
    for ally, cell in cells.items():
        state.row[ally], state.lane[ally] = cell
    state.measure()


def close_ranks(state: CardsState, table: Table) -> None:
    """Shift a side whose front row is empty, keeping its gaps."""
    state.measure()
    first = state.fighters[0]
    for side, is_enemy in ((first.allies, first.is_enemy), (first.foes, not first.is_enemy)):
        standing = state.layout.enemies if is_enemy else state.layout.party
        if standing and (front := min(map(state.row.__getitem__, standing))) > 1:
            for who in side:
                state.row[who] = max(state.row[who] - front + 1, 1)
            state.measure()
            table.note("collapse", "cards.collapse", enemy=is_enemy, row=front)


def stand_up(state: CardsState, who: int) -> None:
    """Put a revived fighter back on the grid, as near as possible to where it fell."""
    taken = {(state.row[ally], state.lane[ally]) for ally in state.up(state.fighters[who].allies)}
    if (state.row[who], state.lane[who]) in taken:
        state.row[who], state.lane[who] = free_cells(taken, state.row[who])[0]
    state.standing[who] = True
