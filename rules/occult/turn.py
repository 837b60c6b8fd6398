"""One character's turn: the action declaration, reactions, and what comes of them."""

from threefronts.rules.core.table import Table
from threefronts.rules.occult.aid import give_aid, patients
from threefronts.rules.occult.attack import resolve_attack
from threefronts.rules.occult.chain import Chain
from threefronts.rules.occult.choices import (
    ACTION,
    ADDITION,
    PATIENT,
    RECIPIENT,
    TARGET,
    AllyChoice,
    combinations,
)
from threefronts.rules.occult.costs import hand_over, pay, recipients
from threefronts.rules.occult.declaration import Declaration, declare
from threefronts.rules.occult.health import afflict
from threefronts.rules.occult.moves import Ally, Attack, Done, Give, Pass, Propose, Target, Use
from threefronts.rules.occult.reach import exposed_to
from threefronts.rules.occult.reactions import gather_reactions, resolve_reactions
from threefronts.rules.occult.refusals import against_aid, against_declaring, against_giving, against_paying
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import Action, OccultState
from threefronts.rules.occult.statuses import holding


def take_turn(state: OccultState, table: Table, who: int) -> None:
    """If the GM's correction spoils a declaration half made, the turn is not spent."""
    if begin_turn(state, table, who) and (action := declare_action(state, table, who)):
        resolve_action(state, table, action, gather_reactions(state, table, action))
    state.action = None


def begin_turn(state: OccultState, table: Table, who: int) -> bool:
    """False if a status takes it away."""
    table.note("turn", "occult.order", who=who)
    if held_by := holding(state.statuses[who]):
        state.statuses[who] -= held_by
        table.note("held", "occult.statuses", who=who)
        del state.to_act[0]
    return not held_by


def _end_turn(state: OccultState) -> None:
    del state.to_act[0]
    # Play has moved on from the turns that the fallen missed.
    for who in list(state.knockouts):
        if state.knockouts[who].lost_turns:
            del state.knockouts[who]


def declare_action(state: OccultState, table: Table, who: int) -> Action | None:
    """The action, if there is one to react to."""
    move = table.choose(ACTION, who, None)
    action = state.action = Action(who)
    match move:
        case Attack() | Use():
            declared = state.roster.declaration(who, move)
            if declared.kind:
                declared = _add_skills(state, table, action, declared)
                targets = _choose_targets(state, table, who, declared)
            else:
                targets = choose_patients(state, table, who, declared.skills[0])
            if targets and state.hp[who] and not against_paying(state, who, declared.skills):
                return _announce(state, table, action, declared, targets)
        case Propose():
            return _announce(state, table, action, declare(), [])
        case Give(item) if give_item(state, table, who, item):
            _end_turn(state)
        case Pass() if state.is_active(who):
            table.note("passed", "occult.action", who=who)
            _end_turn(state)
    return None


def _add_skills(state: OccultState, table: Table, action: Action, declared: Declaration) -> Declaration:
    who, action.skills = action.who, declared.moves
    while _can_add(state, who, declared):
        move = table.choose(ADDITION, who, declared)
        if isinstance(move, Done):
            break
        action.skills += (move,)
        declared = state.roster.declaration(who, *action.skills)
        rule = "occult.modifier" if declared.skills[-1].effect == "modifier" else "occult.one-attack"
        table.note("added", rule, who=who, skills=[move])
    return declared


def _can_add(state: OccultState, who: int, declared: Declaration) -> bool:
    for extended in combinations(state.kit(who), declared):
        if not against_declaring(state, who, extended):
            return True
    return False


def _choose_targets(state: OccultState, table: Table, who: int, declared: Declaration) -> list[int]:
    foes = exposed_to(state, who, declared)
    if declared.everyone or len(foes) < 2 or not state.hp[who]:
        return foes
    move = table.choose(TARGET, who, declared)
    return [move.foe] if isinstance(move, Target) else []


def choose_patients(state: OccultState, table: Table, who: int, skill: Skill) -> list[int]:
    allies = patients(state, who, skill)
    chosen = allies if skill.everyone else _choose_ally(table, PATIENT, who, skill, allies)
    return [] if against_aid(state, who, skill) else chosen


def give_item(state: OccultState, table: Table, who: int, name: str) -> bool:
    item = state.roster.skills[name]
    chosen = _choose_ally(table, RECIPIENT, who, item, recipients(state, who))
    if not chosen or against_giving(state, who, item):
        return False
    hand_over(state, table, who, name, chosen[0])
    return True


def _choose_ally(table: Table, decision: AllyChoice, who: int, skill: Skill, allies: list[int]) -> list[int]:
    if len(allies) < 2:
        return allies
    move = table.choose(decision, who, skill)
    return [move.ally] if isinstance(move, Ally) else []


def _announce(
    state: OccultState, table: Table, action: Action, declared: Declaration, targets: list[int]
) -> Action:
    action.skills, action.targets, action.stage = declared.moves, tuple(targets), "reacting"
    rule = "occult.reach" if declared.kind and not declared.everyone else "occult.action"
    note_and_pay(state, table, rule, action.who, declared, targets)
    return action


def note_and_pay(
    state: OccultState, table: Table, rule: str, who: int, declared: Declaration, targets: list[int]
) -> None:
    kind, everyone = declared.kind, declared.everyone
    table.note(
        "declared", rule, who=who, skills=declared.moves, attack=kind, everyone=everyone, targets=targets
    )
    pay(state, table, who, declared.skills)


def resolve_action(state: OccultState, table: Table, action: Action, chain: Chain) -> None:
    action.stage, declared = "resolving", chain.declared
    resolve_reactions(table, chain)
    if chain.stopper:
        for target in chain.targets if chain.stopper.skill.leaks else ():
            afflict(state, table, target, declared.statuses, "occult.nullify")
    elif declared.kind:
        resolve_attack(state, table, chain)
    elif declared.skills:
        give_aid(state, table, action.who, declared.skills[0], action.targets)
    else:
        table.note("proposed", "occult.proposal", who=action.who)
    _end_turn(state)
