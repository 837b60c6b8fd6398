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
    state.initiative = {
        side: _result(state, table, side) for side in state.every_side() if state.members(side)
    }
    state.order = _ranked(state, table, state.initiative)
    order = [
        {"factions": state.factions(side), "result": state.initiative[side]}
        for side in state.order
        if state.members(side)
    ]
    table.note("order", "grail.initiative", order=order)


def _result(state: GrailState, table: Table, side: int) -> int:
    """The most agile front character rolls. An alliance rolls with two, and keeps the lower."""
    formula, factions = INITIATIVES[state.roster.rulings.check_dice], state.factions(side)
    rollers = state.most_agile(side)[: _ALLIANCE_ROLLERS if len(factions) > 1 else 1]
    results = [
        check(state, table, formula, "initiative", w).result for w in filter(state.is_present, rollers)
    ]
    if len(results) > 1:
        table.note("lowest", "grail.alliance", factions=factions, result=min(results))
    return min(results)


def _ranked(state: GrailState, table: Table, results: Mapping[int, int]) -> list[int]:
    order: list[int] = []
    for result in sorted(set(results.values()), reverse=True):
        level = [side for side in results if results[side] == result]
        if len(level) > 1:
            faces = {side: _tie_die(state, table, side) for side in level if state.members(side)}
            level = _ranked(state, table, faces)
        order += level
    return order


def _tie_die(state: GrailState, table: Table, side: int) -> int:
    factions = state.factions(side)
    face = table.roll(TIE_DIE, "tie", state.most_agile(side)[0])
    table.note("tie", "grail.initiative-check", factions=factions, result=face)
    return face
