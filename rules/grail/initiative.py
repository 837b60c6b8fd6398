"""The initiative check that opens every turn."""

from collections.abc import Mapping

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.table import Table
from threefronts.rules.grail.checks import check
from threefronts.rules.grail.formulas import INITIATIVES
from threefronts.rules.grail.state import GrailState

TIE_DIE = Dice((6,))
_ALLIANCE_ROLLERS = 2


def roll_initiative(state: GrailState, table: Table) -> None:
    state.initiative = {side: _result(state, table, side) for side, some in enumerate(state.members) if some}
    state.order = _ranked(state, table, state.initiative)
    if table.live:
        order = tuple((state.factions(state.members[side]), state.initiative[side]) for side in state.order)
        table.note("order", "grail.initiative", order=order)


def rollers(state: GrailState, side: int) -> list[int]:
    front = state.most_agile(side)
    is_alliance = len(front) > 1 and len(state.factions(state.members[side])) > 1
    return front[: _ALLIANCE_ROLLERS if is_alliance else 1]


def _result(state: GrailState, table: Table, side: int) -> int:
    formula, agility = INITIATIVES[state.encounter.rulings.check_dice], state.roster.agility
    results = [check(state, table, formula, "initiative", w, agility[w])[0] for w in rollers(state, side)]
    if table.live and len(results) > 1:
        factions = state.factions(state.members[side])
        table.note("lowest", "grail.alliance", factions=factions, result=min(results))
    return min(results)


def _ranked(state: GrailState, table: Table, results: Mapping[int, int]) -> list[int]:
    order: list[int] = []
    for result in sorted(set(results.values()), reverse=True):
        level = [side for side in results if results[side] == result]
        if len(level) > 1:
            level = _ranked(state, table, {side: _tie_die(state, table, side) for side in level})
        order += level
    return order


def _tie_die(state: GrailState, table: Table, side: int) -> int:
    face = table.roll(TIE_DIE, "tie", state.most_agile(side)[0])
    if table.live:
        table.note("tie", "grail.initiative-check", factions=state.factions(state.members[side]), result=face)
    return face
