"""The turn clock: initiative, each faction's go, and the end of the scene."""

from threefronts.rules.core.scenario import arrive, due, end_cycle
from threefronts.rules.core.table import Table
from threefronts.rules.effects import moments
from threefronts.rules.effects.occasion import Occasion
from threefronts.rules.grail.actions import take_go
from threefronts.rules.grail.choices import ORDER
from threefronts.rules.grail.health import settle
from threefronts.rules.grail.initiative import roll_initiative
from threefronts.rules.grail.moves import KeepOrder
from threefronts.rules.grail.roster import last_turn, starters, turn_limit
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.vocabulary import FACTION_END, FACTION_START

HELPERS_FIRST = {"trooper": 0, "master": 1, "servant": 2}


def step(state: GrailState, table: Table) -> None:
    """The initiative check, or one character's go."""
    state.is_mid_step = True
    if not state.turn_is_open:
        open_turn(state, table)
    else:
        if not state.going:
            _open_go(state, table, state.sides_to_go.pop(0))
        if state.queue and not state.over:
            take_go(state, table, state.queue.pop(0))
    state.is_mid_step = False
    advance(state, table)


def open_turn(state: GrailState, table: Table) -> None:
    if not state.cycle:
        _start(state, table)
    state.cycle += 1
    state.turn_is_open = True
    table.note("turn", "grail.turn", turn=state.cycle, limit=state.last_turn)
    if state.is_staged:
        for who in due(state):
            arrive(state, table, who)
        settle(state, table)
    moments.begin_turn(state, table, state.playbook.everyone)
    if not state.over:
        roll_initiative(state, table)
    state.sides_to_go = state.order.copy()


def advance(state: GrailState, table: Table) -> None:
    """Between steps, pass over whoever has left, and close the go and the turn once nobody is waiting."""
    if state.over or state.is_mid_step or not state.turn_is_open:
        return
    # Effects may ask questions here, at which the GM may correct something.
    state.is_mid_step = True
    if not _is_anyone_queued(state):
        gone, state.going = state.going, []
        _faction_timing(state, table, FACTION_END, gone)
        while state.sides_to_go and not state.members(state.sides_to_go[0]):
            del state.sides_to_go[0]
        if not state.sides_to_go and not state.over and not _open_extra_go(state, table):
            moments.end_turn(state, table, state.playbook.everyone)
            close_turn(state, table)
    state.is_mid_step = False


def _is_anyone_queued(state: GrailState) -> bool:
    while state.queue and not state.is_present(state.queue[0]):
        del state.queue[0]
    return bool(state.queue)


def _faction_timing(state: GrailState, table: Table, moment: str, members: list[int]) -> None:
    for who in members.copy():
        is_answered = moment in state.triggers[who] and state.is_present(who) and not state.over
        if is_answered and state.is_first_time(who, moment):
            moments.answer(state, table, Occasion(moment, who))


def _open_extra_go(state: GrailState, table: Table) -> bool:
    """It is the character's alone, with both actions afresh."""
    if (who := moments.next_extra_go(state)) is None:
        return False
    table.note("extra-go", "grail.effects", who=who)
    state.going, state.queue = [who], [who]
    state.main_actions.pop(who, None)
    state.sub_actions.discard(who)
    state.done.discard(who)
    state.timings_passed[who] = [FACTION_START, FACTION_END]
    return True


def close_turn(state: GrailState, table: Table) -> None:
    state.turn_is_open = False
    state.going, state.queue = [], []
    state.main_actions, state.sub_actions, state.supporters, state.done = {}, set(), {}, set()
    state.timings_passed = {}
    if state.is_staged:
        end_cycle(state, state.time_is_up)
    if state.time_is_up and not state.over:
        state.over = True
        table.note("time-up", "grail.turn-limit", turn=state.cycle)


def _start(state: GrailState, table: Table) -> None:
    table.note("start", "grail.start", count=len({one.faction for one in starters(state.encounter)}))
    state.last_turn = last_turn(state.encounter)
    if state.last_turn is None:
        table.note("no-limit", "grail.no-limit")
    else:
        table.note("limit", "grail.turn-limit", turn_limit(state.encounter), turns=state.last_turn)


def _open_go(state: GrailState, table: Table, side: int) -> None:
    members = state.members(side)
    table.note("go", "grail.faction-go", factions=state.factions(side))
    state.going = [who for who in members if who not in state.done]
    _faction_timing(state, table, FACTION_START, state.going)
    state.queue = sorted(state.going, key=lambda who: HELPERS_FIRST[state.roster.combatants[who].role])
    placed = 0
    while placed < len(state.queue) - 1 and not state.over:
        move = table.choose(ORDER, state.leader(members), placed)
        if isinstance(move, KeepOrder):
            break
        state.queue.remove(move.who)
        state.queue.insert(placed, move.who)
        placed += 1
