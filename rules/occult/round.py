"""The round: initiative phase, battle phase, end phase."""

from threefronts.rules.core.table import Decision, Table
from threefronts.rules.occult.aid import give_aid
from threefronts.rules.occult.choices import DISCOUNT, DONE, OPENER, PASS, PLACEMENT, UPKEEP
from threefronts.rules.occult.costs import pay, unaffordable
from threefronts.rules.occult.health import drop, settle
from threefronts.rules.occult.legality import against_aid, against_giving
from threefronts.rules.occult.reach import change_row, holds_front_alone, promote
from threefronts.rules.occult.skill import EFFECTS
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.statuses import STATUSES
from threefronts.rules.occult.turn import choose_patients, give_item, take_turn


def step(state: OccultState, table: Table) -> None:
    """Play the initiative phase, the next turn, or the end phase."""
    if state.phase == "initiative":
        _initiative_phase(state, table)
        state.phase = "battle"
        return
    order = state.order
    while state.turn < len(order):
        who = order[state.turn]
        if who not in state.benched:
            take_turn(state, table, who)
            state.turn += 1
            return
        state.turn += 1
    state.phase = "end"
    _end_phase(state, table)
    state.phase = "initiative"


def _initiative_phase(state: OccultState, table: Table) -> None:
    roster = state.roster
    state.cycle += 1
    state.turn = 0
    if table.live:
        table.note("round", "occult.round", number=state.cycle)
    if roster.has_openers:
        state.discount, state.haste, state.party_ward, state.order = {}, {}, [0, 0], roster.order
    if state.benched:
        state.benched = {who for who in state.benched if not state.hp[who]}
        promote(state, table)
    # The rows that the encounter gives are the first round's placement.
    if roster.has_teams and state.cycle > 1:
        for standing in state.standing:
            _place(state, table, standing)
    if roster.has_openers:
        openers = [who for who in roster.order if state.hp[who] and state.kits[who].openers]
        for decision in (DISCOUNT, OPENER):
            for who in openers:
                _open(state, table, decision, who)
        if state.haste:
            state.order = roster.ordered(state.haste)
    if table.live:
        values = [(w, roster.sheets[w].action + state.haste.get(w, 0)) for w in state.order if state.hp[w]]
        table.note("order", "occult.initiative", values=tuple(values))


def _can_move(state: OccultState, standing: tuple[int, ...], moved: tuple[int, ...]) -> bool:
    left = [who for who in standing if who not in moved] if moved else standing
    # At most one of them holds the front alone.
    return len(left) > 1 or (len(left) == 1 and not holds_front_alone(state, left[0]))


def _place(state: OccultState, table: Table, standing: tuple[int, ...]) -> None:
    """The first of a side who is standing speaks for it."""
    moved: tuple[int, ...] = ()
    while _can_move(state, standing, moved):
        move = table.choose(PLACEMENT, standing[0], moved)
        if move == DONE:
            return
        change_row(state, table, move[1])
        moved += move[1:]


def _open(state: OccultState, table: Table, decision: Decision, who: int) -> None:
    usable = []
    for skill in state.kits[who].openers:
        if (skill.effect == "discount") == (decision is DISCOUNT) and not unaffordable(state, who, skill):
            usable.append(skill)
    if not usable or (move := table.choose(decision, who, usable)) == PASS:
        return
    skill = state.kits[who].by_move[move]
    if table.live:
        table.note(skill.effect, EFFECTS[skill.effect].rule, who=who, skill=skill)
    pay(state, table, who, skill)
    if skill.effect == "ward":
        side = state.roster.side[who]
        state.party_ward[side] = max(state.party_ward[side], skill.amount)
    else:
        (state.discount if decision is DISCOUNT else state.haste)[who] = skill.amount


def _end_phase(state: OccultState, table: Table) -> None:
    if table.live:
        table.note("end-phase", "occult.end-phase")
    if any(state.statuses):
        _drain(state, table)
    if state.roster.has_upkeep and not state.over:
        for who in state.order:
            kit = state.kits[who]
            if (kit.aids or kit.items) and who not in state.benched:
                _declare_upkeep(state, table, who)


def _drain(state: OccultState, table: Table) -> None:
    already_down = state.hp.count(0)
    for who in state.order:
        statuses = state.statuses[who]
        if statuses and state.hp[who] and (loss := sum([STATUSES[status].drain for status in statuses])):
            state.hp[who] = max(state.hp[who] - loss, 0)
            table.note("drained", "occult.statuses", who=who, damage=loss, hp=state.hp[who])
            if not state.hp[who]:
                drop(state, table, who)
    if state.hp.count(0) > already_down:
        settle(state, table)


def _has_upkeep(state: OccultState, who: int) -> bool:
    kit = state.kits[who]
    for skill in kit.aids:
        if not against_aid(state, who, skill):
            return True
    return bool(kit.items) and any(not against_giving(state, who, item) for item in kit.items)


def _declare_upkeep(state: OccultState, table: Table, who: int) -> None:
    """Any number of items handed over, then one skill or item."""
    kit = state.kits[who]
    while _has_upkeep(state, who):
        move = table.choose(UPKEEP, who)
        if move[0] == "give":
            give_item(state, table, who, move[1])
            continue
        if move != PASS:
            skill = kit.by_move[move]
            targets = choose_patients(state, table, who, skill)
            if table.live:
                declared = kit.declarations[move]
                table.note("declared", "occult.end-phase", who=who, declared=declared, targets=targets)
            pay(state, table, who, skill)
            give_aid(state, table, who, skill, targets)
        return
