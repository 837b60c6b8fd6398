"""The round: initiative phase, battle phase, end phase."""

from threefronts.rules.core.scenario import arrive, due, end_cycle, reveal
from threefronts.rules.core.table import Table, only_notes
from threefronts.rules.effects import lasting, moments
from threefronts.rules.effects.price import renew_uses
from threefronts.rules.effects.standing import in_force
from threefronts.rules.occult.choices import DISCOUNT, OPENER, PLACEMENT, UPKEEP, usable_openers
from threefronts.rules.occult.costs import pay
from threefronts.rules.occult.health import settle
from threefronts.rules.occult.moves import ChangeRow, Give, Use
from threefronts.rules.occult.reach import change_row, promote
from threefronts.rules.occult.reckoning import main_dice
from threefronts.rules.occult.refusals import against_aid, against_giving, against_moving
from threefronts.rules.occult.roster import TurnOrder
from threefronts.rules.occult.skill import EFFECTS
from threefronts.rules.occult.state import Action, OccultState
from threefronts.rules.occult.turn import carry_out, choose_whom, give_item, note_and_pay, take_turn
from threefronts.rules.occult.vocabulary import INITIATIVE, RULE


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
    while state.extra_goes and not state.to_act and (who := moments.next_extra_go(state)) is not None:
        state.to_act += [who] if state.can_act(who) else []
    return state.to_act[0] if state.to_act else None


def initiative_phase(state: OccultState, table: Table) -> None:
    state.cycle += 1
    state.revived, state.discount, state.haste, state.party_ward = set(), {}, {}, {}
    table.note("round", "occult.round", number=state.cycle)
    if state.is_staged:
        for who in due(state):
            arrive(state, table, who)
        state.regroup()
        settle(state, table)
        if state.over:
            return
    if state.roster.rulings.promotion == "next_round":
        promote(state, table)
    # The rows that the encounter gives are the first round's placement.
    if state.cycle > 1:
        for side in state.roster.members:
            _place(state, table, side)
    holders = state.roster.holders(state.roster.order, "openers")
    for who in holders:
        _open(state, table, who, True)
    moments.begin_turn(state, table, state.order)
    for who in holders:
        _open(state, table, who, False)
    state.order, values = _turn_order(state, table)
    _note_order(state, table, values)
    state.to_act += state.order
    state.phase, state.begun = "battle", ()


@only_notes
def _note_order(state: OccultState, table: Table, values: list[int]) -> None:
    table.note("order", "occult.initiative", order=state.standing(state.order), action_values=values)


def _turn_order(state: OccultState, table: Table) -> TurnOrder:
    if "stat" not in state.present and "strike_first" not in state.present:
        return state.roster.turn_order((), *state.haste.items())
    haste, firsts = dict(state.haste), []
    for who in state.standing(state.playbook.everyone):
        if change := state.sheets[who].action - state.roster.sheets[who].action:
            haste[who] = haste.get(who, 0) + change
        if first := next(in_force(state, who, "strike_first"), None):
            table.note("first", RULE, who=who, skill=first.trigger.source)
            lasting.wear(state, table, first.trigger.borne)
            firsts.append(who)
    return state.roster.turn_order(tuple(firsts), *haste.items())


def _speaker(state: OccultState, side: str, moved: list[int]) -> int | None:
    """The first of a side who is standing speaks for it, as long as anyone may still move."""
    standing = state.lineup.standing[side]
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
    if state.over or not state.can_act(who) or not usable_openers(state, who, costs_first):
        return
    move = table.choose(DISCOUNT if costs_first else OPENER, who, costs_first)
    if not isinstance(move, Use):
        return
    reveal(state, table, who)
    skill, side = state.roster.skills[move.skill], state.roster.sides[who]
    verb, amount = skill.part.verb, main_dice(state, who, skill).bonus
    if verb:
        table.note(verb, EFFECTS[verb].rule, who=who, skill=skill.name, amount=amount)
    else:
        table.note("opened", "occult.initiative", who=who, skill=skill.name)
    pay(state, table, who, [skill])
    match verb:
        case "discount":
            state.discount[who] = amount
        case "haste":
            state.haste[who] = amount
        case "ward":
            state.party_ward[side] = max(state.party_ward.get(side, 0), amount)
    if skill.fired_effects:
        moments.put_in_use(state, table, who, skill, INITIATIVE)
        del state.in_use[who]


def end_phase(state: OccultState, table: Table) -> None:
    """Lasting effects act and count down as it opens, so the harm that they do can be healed in it."""
    state.phase = "end"
    table.note("end-phase", "occult.end-phase")
    moments.wind_down(state, table, state.order)
    for who in state.roster.holders(state.order, "upkeep", "items"):
        _declare_upkeep(state, table, who)
    if state.used:
        renew_uses(state)
    state.phase = "initiative"
    if state.is_staged:
        end_cycle(state)


def _has_upkeep(state: OccultState, who: int) -> bool:
    kit = state.kit(who)
    for skill in kit.upkeep:
        if not against_aid(state, who, skill):
            return True
    return any(not against_giving(state, who, item) for item in kit.consumables)


def _has_gear_to_give(state: OccultState, who: int) -> bool:
    return any(not against_giving(state, who, item) for item in state.kit(who).gear)


def _declare_upkeep(state: OccultState, table: Table, who: int) -> None:
    """Any number of items handed over, then one skill or item."""
    while state.can_act(who) and not state.over:
        has_only_gear = not _has_upkeep(state, who)
        if has_only_gear and not _has_gear_to_give(state, who):
            return
        match table.choose(UPKEEP, who, has_only_gear):
            case Give(item):
                give_item(state, table, who, item)
            case Use() as move:
                action, declared = Action(who), state.roster.declaration(who, move)
                action.targets = tuple(choose_whom(state, table, action, declared.skills[0]))
                if action.targets:
                    note_and_pay(state, table, "occult.end-phase", action, declared)
                    carry_out(state, table, action, declared.skills[0])
                    return
            case _:
                return
