"""The turn clock: initiative, each faction's go, and the end of the scene."""

from threefronts.rules.core.table import Table
from threefronts.rules.grail.actions import take_go
from threefronts.rules.grail.choices import ORDER
from threefronts.rules.grail.healing import heal_at
from threefronts.rules.grail.initiative import roll_initiative
from threefronts.rules.grail.roster import turn_limit
from threefronts.rules.grail.state import GrailState


def step(state: GrailState, table: Table) -> None:
    """The initiative check, or one character's go."""
    if not state.turn_is_open:
        open_turn(state, table)
        return
    if not state.going:
        _open_go(state, table, state.members[state.to_go.pop(0)])
    take_go(state, table, state.queue.pop(0))
    advance(state, table)


def open_turn(state: GrailState, table: Table) -> None:
    if table.live and not state.cycle:
        _announce(state, table)
    state.cycle += 1
    state.turn_is_open = True
    table.note("turn", "grail.turn", turn=state.cycle, limit=state.roster.limit)
    roll_initiative(state, table)
    state.to_go = state.order.copy()


def advance(state: GrailState, table: Table) -> None:
    """Pass over whoever has left the fight, and close the go and the turn once nobody is waiting."""
    if state.over or not state.turn_is_open:
        return
    while state.queue and not state.present[state.queue[0]]:
        del state.queue[0]
    if state.queue:
        return
    if state.roster.has_timed:
        heal_at(state, table, "go_end", state.going)
    _forget_go(state)
    while state.to_go and not state.members[state.to_go[0]]:
        del state.to_go[0]
    if not state.to_go:
        close_turn(state, table)


def _announce(state: GrailState, table: Table) -> None:
    table.note("start", "grail.start", count=len(state.roster.factions))
    if state.roster.limit is None:
        table.note("no-limit", "grail.no-limit")
    else:
        table.note("limit", "grail.turn-limit", worked=turn_limit(state.encounter))


def _open_go(state: GrailState, table: Table, members: list[int]) -> None:
    state.going = members.copy()
    if table.live:
        table.note("go", "grail.faction-go", factions=state.factions(members))
    if state.roster.has_timed:
        heal_at(state, table, "go_start", members)
    unplaced = sorted(members, key=state.roster.usual_rank.__getitem__)
    while len(unplaced) > 1:
        move = table.choose(ORDER, state.leader(members), tuple(unplaced))
        if move[0] == "listed":
            break
        unplaced.remove(move[1])
        state.queue.append(move[1])
    state.queue += unplaced


def _forget_go(state: GrailState) -> None:
    state.going, state.queue, state.fighters, state.runners = [], [], [], []


def close_turn(state: GrailState, table: Table) -> None:
    _forget_go(state)
    state.turn_is_open = False
    state.supporters, state.mains, state.subs, state.done = {}, {}, set(), set()
    if state.cycle == state.roster.limit:
        state.over = state.time_is_up = True
        table.note("time-up", "grail.turn-limit", turn=state.cycle)
