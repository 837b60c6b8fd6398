"""One character's turn: the action declaration, reactions, and what comes of them."""

from threefronts.rules.core.table import Decision, Table
from threefronts.rules.occult.aid import give_aid, patients
from threefronts.rules.occult.attack import resolve_attack
from threefronts.rules.occult.chain import shares_of
from threefronts.rules.occult.choices import (
    ACTION,
    ADDITION,
    DONE,
    PASS,
    PATIENT,
    PROPOSE,
    RECIPIENT,
    TARGET,
    addable,
)
from threefronts.rules.occult.costs import hand_over, pay, unaffordable
from threefronts.rules.occult.declaration import PROPOSAL, Declaration, declare
from threefronts.rules.occult.health import afflict
from threefronts.rules.occult.legality import against_declaring
from threefronts.rules.occult.reach import in_reach
from threefronts.rules.occult.reactions import gather_reactions
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.statuses import STATUSES


def take_turn(state: OccultState, table: Table, who: int) -> None:
    if table.live:
        table.note("turn", "occult.order", who=who)
    if state.statuses[who] and _loses_turn(state, table, who):
        return
    kit = state.kits[who]
    move = table.choose(ACTION, who)
    declared = kit.declarations.get(move)
    if declared is None:
        if move == PROPOSE:
            _carry_out(state, table, who, PROPOSAL, ())
        elif move == PASS:
            table.note("passed", "occult.action", who=who)
        else:
            give_item(state, table, who, move[1])
        return
    if not declared.kind:
        _carry_out(state, table, who, declared, choose_patients(state, table, who, declared.skills[0]))
        return
    if kit.extras:
        declared = _add_skills(state, table, who, declared)
    if declared.everyone:
        targets = state.standing[1 - state.roster.side[who]]
    elif len(targets := in_reach(state, who)) > 1:
        state.declaration = declared
        targets = table.choose(TARGET, who, declared)[1:]
        state.declaration = None
    _carry_out(state, table, who, declared, targets)


def choose_patients(state: OccultState, table: Table, who: int, skill: Skill) -> tuple[int, ...]:
    allies = patients(state, who, skill)
    return allies if skill.everyone else (_choose_ally(table, PATIENT, who, skill, allies),)


def give_item(state: OccultState, table: Table, who: int, name: str) -> None:
    item = state.kits[who].by_move["use", name]
    allies = tuple(ally for ally in state.standing[state.roster.side[who]] if ally != who)
    hand_over(state, table, who, item, _choose_ally(table, RECIPIENT, who, item, allies))


def _choose_ally(table: Table, decision: Decision, who: int, skill: Skill, allies: tuple[int, ...]) -> int:
    return allies[0] if len(allies) == 1 else table.choose(decision, who, (skill, allies))[1]


def _loses_turn(state: OccultState, table: Table, who: int) -> bool:
    holding = {status for status in state.statuses[who] if STATUSES[status].skips_turn}
    if holding:
        state.statuses[who] -= holding
        table.note("held", "occult.statuses", who=who)
    return bool(holding)


def _can_add(state: OccultState, who: int, declared: Declaration) -> bool:
    for skill in addable(state.kits[who].additions, declared):
        # Most often the price rules it out, and that is the quicker test.
        if not unaffordable(state, who, skill) and not against_declaring(
            state, who, (*declared.skills, skill)
        ):
            return True
    return False


def _add_skills(state: OccultState, table: Table, who: int, declared: Declaration) -> Declaration:
    while _can_add(state, who, declared):
        state.declaration = declared
        move = table.choose(ADDITION, who, declared)
        state.declaration = None
        if move == DONE:
            break
        skill = state.kits[who].by_move[move]
        declared = declare(*declared.skills, skill)
        if table.live:
            rule = "occult.modifier" if skill.effect == "modifier" else "occult.one-attack"
            table.note("added", rule, who=who, skill=skill)
    return declared


def _carry_out(
    state: OccultState, table: Table, who: int, declared: Declaration, targets: tuple[int, ...]
) -> None:
    if table.live:
        rule = "occult.reach" if declared.kind and not declared.everyone else "occult.action"
        table.note("declared", rule, who=who, declared=declared, targets=targets)
    if declared.has_price:
        pay(state, table, who, *declared.skills)
    roster = state.roster
    outcome = shares = None
    if roster.has_reactions:
        state.actor, state.declaration, state.targets = who, declared, targets
        outcome = gather_reactions(state, table)
        shares = shares_of(state, outcome) if state.chain else None
        state.actor, state.declaration, state.targets, state.chain = -1, None, (), ()
    if outcome and outcome.stopper:
        for target in targets if outcome.stopper.skill.leaks else ():
            afflict(state, table, target, declared.statuses, "occult.nullify")
    elif declared.kind:
        if shares is None:
            unshared = roster.unshared
            shares = unshared[targets[0]] if len(targets) == 1 else [unshared[t][0] for t in targets]
        resolve_attack(state, table, who, declared, shares)
    elif declared.skills:
        give_aid(state, table, who, declared.skills[0], targets)
    else:
        table.note("proposed", "occult.proposal", who=who)
