"""The initiative check that opens every turn."""

from collections.abc import Mapping

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.table import Table
from threefronts.rules.effects import lasting
from threefronts.rules.effects.standing import in_force
from threefronts.rules.grail.checks import check
from threefronts.rules.grail.state import GrailState

TIE_DIE = Dice((6,))
_ALLIANCE_ROLLERS = 2


def roll_initiative(state: GrailState, table: Table) -> None:
    state.initiative = {
        side: _result(state, table, side) for side in state.every_side() if state.members(side)
    }
    state.order = _ranked(state, table, state.initiative)
    if state.has_standing:
        state.order.sort(key=lambda side: not _strikes_first(state, table, side))
    order = [
        {"factions": state.factions(side), "result": state.initiative[side]}
        for side in state.order
        if state.members(side)
    ]
    table.note("order", "grail.initiative", order=order)


def _result(state: GrailState, table: Table, side: int) -> int:
    """The most agile front character rolls. An alliance rolls with two, and keeps the lower."""
    recipe, factions = state.roster.initiative, state.factions(side)
    rollers = state.most_agile(side)[: _ALLIANCE_ROLLERS if len(factions) > 1 else 1]
    results = [
        check(state, table, recipe, "initiative", w, ("initiative",)).result
        for w in filter(state.is_present, rollers)
    ]
    if len(results) > 1:
        table.note("lowest", "grail.alliance", factions=factions, result=min(results))
    return min(results, default=0)


def _strikes_first(state: GrailState, table: Table, side: int) -> bool:
    """A side goes as one, so any of its characters can take it to the head of the order."""
    for who in state.members(side):
        for each in in_force(state, who, "strike_first"):
            table.note(
                "first", "grail.effects", who=who, skill=each.trigger.source, factions=state.factions(side)
            )
            lasting.wear(state, table, each.trigger.borne)
            return True
    return False


def _ranked(state: GrailState, table: Table, results: Mapping[int, int]) -> list[int]:
    order: list[int] = []
    for result in sorted(set(results.values()), reverse=True):
        level = [side for side in results if results[side] == result]
        if len(level) > 1 and not state.over:
            faces = {side: _tie_die(state, table, side) for side in level if state.members(side)}
            level = _ranked(state, table, faces)
        order += level
    return order


def _tie_die(state: GrailState, table: Table, side: int) -> int:
    factions = state.factions(side)
    face = table.roll(TIE_DIE, "tie", state.most_agile(side)[0])
    table.note("tie", "grail.initiative-check", factions=factions, result=face)
    return face
