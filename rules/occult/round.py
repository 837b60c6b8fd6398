"""The round: initiative phase, battle phase, end phase."""

from threefronts.rules.core.table import Table
from threefronts.rules.occult.aid import give_aid
from threefronts.rules.occult.choices import DISCOUNT, OPENER, PLACEMENT, UPKEEP, usable_openers
from threefronts.rules.occult.costs import pay
from threefronts.rules.occult.health import drop, lose_hp, settle
from threefronts.rules.occult.moves import ChangeRow, Give, Use
from threefronts.rules.occult.reach import change_row, promote
from threefronts.rules.occult.refusals import against_aid, against_giving, against_moving
from threefronts.rules.occult.skill import EFFECTS
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.statuses import drain
from threefronts.rules.occult.turn import choose_patients, give_item, note_and_pay, take_turn


def step(state: OccultState, table: Table) -> None:
    """Play the initiative phase, the next turn, or the end phase."""
    if state.phase == "initiative":
        initiative_phase(state, table)
    elif (who := _next_to_act(state)) is not None:
        take_turn(state, table, who)
    else:
        end_phase(state, table)


def _next_to_act(state: OccultState) -> int | None:
    while state.to_act and not state.can_act(state.to_act[0]):
        if knockout := state.knockouts.get(state.to_act.pop(0)):
            knockout.lost_turns += 1
    return state.to_act[0] if state.to_act else None


def initiative_phase(state: OccultState, table: Table) -> None:
    state.cycle += 1
    state.revived, state.discount, state.haste, state.party_ward = set(), {}, {}, {}
    table.note("round", "occult.round", number=state.cycle)
    if state.roster.rulings.promotion == "next_round":
        promote(state, table)
    # The rows that the encounter gives are the first round's placement.
    if state.cycle > 1:
        for side in state.roster.members:
            _place(state, table, side)
    holders = state.roster.holders(state.roster.order, "openers")
    for costs_first in (True, False):
        for who in holders:
            _open(state, table, who, costs_first)
    state.order, values = state.roster.turn_order(*state.haste.items())
    table.note("order", "occult.initiative", order=state.standing(state.order), action_values=values)
    state.to_act += state.order
    state.phase = "battle"


def _speaker(state: OccultState, side: str, moved: list[int]) -> int | None:
    """The first of a side who is standing speaks for it, as long as anyone may still move."""
    standing = state.standing(state.roster.members[side])
    for who in reversed(standing):
        if not against_moving(state, who, moved):
            return standing[0]
    return None


def _place(state: OccultState, table: Table, side: str) -> None:
    moved: list[int] = []
    while (speaker := _speaker(state, side, moved)) is not None:
        move = table.choose(PLACEMENT, speaker, moved)
        if isinstance(move, ChangeRow):
            change_row(state, table, move.ally)
            moved.append(move.ally)
        elif state.hp[speaker]:
            return


def _open(state: OccultState, table: Table, who: int, costs_first: bool) -> None:
    if not state.can_act(who) or not usable_openers(state, who, costs_first):
        return
    move = table.choose(DISCOUNT if costs_first else OPENER, who, costs_first)
    if not isinstance(move, Use):
        return
    skill, side = state.roster.skills[move.skill], state.roster.sides[who]
    table.note(skill.effect, EFFECTS[skill.effect].rule, who=who, skill=skill.name, amount=skill.amount)
    pay(state, table, who, [skill])
    match skill.effect:
        case "discount":
            state.discount[who] = skill.amount
        case "haste":
            state.haste[who] = skill.amount
        case "ward":
            state.party_ward[side] = max(state.party_ward.get(side, 0), skill.amount)


def end_phase(state: OccultState, table: Table) -> None:
    state.phase = "end"
    table.note("end-phase", "occult.end-phase")
    _drain(state, table)
    for who in () if state.over else state.roster.holders(state.order, "aids", "items"):
        _declare_upkeep(state, table, who)
    state.phase = "initiative"


def _drain(state: OccultState, table: Table) -> None:
    already_down = state.hp.count(0)
    for who in state.order:
        if state.hp[who] and (loss := drain(state.statuses[who])):
            table.note("drained", "occult.statuses", who=who, damage=loss, hp=lose_hp(state, who, loss))
            if not state.hp[who]:
                drop(state, table, who)
    if state.hp.count(0) > already_down:
        settle(state, table)


def _has_upkeep(state: OccultState, who: int) -> bool:
    kit = state.kit(who)
    for skill in kit.aids:
        if not against_aid(state, who, skill):
            return True
    return any(not against_giving(state, who, item) for item in kit.items)


def _declare_upkeep(state: OccultState, table: Table, who: int) -> None:
    """Any number of items handed over, then one skill or item."""
    while state.can_act(who) and _has_upkeep(state, who):
        match table.choose(UPKEEP, who, None):
            case Give(item):
                give_item(state, table, who, item)
            case Use() as move:
                declared = state.roster.declaration(who, move)
                if targets := choose_patients(state, table, who, declared.skills[0]):
                    note_and_pay(state, table, "occult.end-phase", who, declared, targets)
                    give_aid(state, table, who, declared.skills[0], targets)
                    return
            case _:
                return
