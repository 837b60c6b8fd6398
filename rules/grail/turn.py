"""The turn clock: initiative, each faction's go, and the end of the scene."""

from threefronts.rules.core.table import Table
from threefronts.rules.grail.actions import take_go
from threefronts.rules.grail.choices import ORDER
from threefronts.rules.grail.health import heal_at
from threefronts.rules.grail.initiative import roll_initiative
from threefronts.rules.grail.moves import KeepOrder
from threefronts.rules.grail.roster import last_turn, turn_limit
from threefronts.rules.grail.state import GrailState

HELPERS_FIRST = {"trooper": 0, "master": 1, "servant": 2}


def step(state: GrailState, table: Table) -> None:
    """The initiative check, or one character's go."""
    state.is_mid_step = True
    if not state.turn_is_open:
        open_turn(state, table)
    else:
        if not state.going:
            _open_go(state, table, state.sides_to_go.pop(0))
        if state.queue:
            take_go(state, table, state.queue.pop(0))
    state.is_mid_step = False
    advance(state, table)


def open_turn(state: GrailState, table: Table) -> None:
    if not state.cycle:
        _start(state, table)
    state.cycle += 1
    state.turn_is_open = True
    table.note("turn", "grail.turn", turn=state.cycle, limit=state.last_turn)
    roll_initiative(state, table)
    state.sides_to_go = state.order.copy()


def advance(state: GrailState, table: Table) -> None:
    """Between steps, pass over whoever has left, and close the go and the turn once nobody is waiting."""
    if state.over or state.is_mid_step or not state.turn_is_open:
        return
    while state.queue and not state.is_present(state.queue[0]):
        del state.queue[0]
    if state.queue:
        return
    heal_at(state, table, "go_end", state.going)
    state.going = []
    while state.sides_to_go and not state.members(state.sides_to_go[0]):
        del state.sides_to_go[0]
    if not state.sides_to_go:
        close_turn(state, table)


def close_turn(state: GrailState, table: Table) -> None:
    state.turn_is_open = False
    state.going, state.queue = [], []
    state.main_actions, state.sub_actions, state.supporters, state.done = {}, set(), {}, set()
    state.timings_passed = {}
    if state.time_is_up:
        state.over = True
        table.note("time-up", "grail.turn-limit", turn=state.cycle)


def _start(state: GrailState, table: Table) -> None:
    table.note("start", "grail.start", count=len(state.roster.factions))
    state.last_turn = last_turn(state.encounter)
    if state.last_turn is None:
        table.note("no-limit", "grail.no-limit")
    else:
        table.note("limit", "grail.turn-limit", turn_limit(state.encounter), turns=state.last_turn)


def _open_go(state: GrailState, table: Table, side: int) -> None:
    members = state.members(side)
    table.note("go", "grail.faction-go", factions=state.factions(side))
    state.going = [who for who in members if who not in state.done]
    heal_at(state, table, "go_start", state.going)
    state.queue = sorted(state.going, key=lambda who: HELPERS_FIRST[state.roster.combatants[who].role])
    placed = 0
    while placed < len(state.queue) - 1:
        move = table.choose(ORDER, state.leader(members), placed)
        if isinstance(move, KeepOrder):
            break
        state.queue.remove(move.who)
        state.queue.insert(placed, move.who)
        placed += 1
