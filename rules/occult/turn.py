"""One character's turn: the action declaration, reactions, and what comes of them."""

from threefronts.rules.core.scenario import reveal
from threefronts.rules.core.table import Table
from threefronts.rules.effects import moments
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.effects.standing import standing
from threefronts.rules.occult.aid import give_aid, patients
from threefronts.rules.occult.attack import resolve_attack
from threefronts.rules.occult.chain import Chain
from threefronts.rules.occult.choices import (
    ACTION,
    ADDITION,
    PATIENT,
    RECIPIENT,
    TARGET,
    WAY,
    AllyChoice,
    combinations,
)
from threefronts.rules.occult.costs import hand_over, pay, recipients
from threefronts.rules.occult.declaration import Declaration, declare
from threefronts.rules.occult.deeds import do_deed, ways_to_do
from threefronts.rules.occult.moves import Ally, Attack, Done, Give, Pass, Propose, Target, Use
from threefronts.rules.occult.reach import exposed_to, most_targets
from threefronts.rules.occult.reactions import gather_reactions, resolve_reactions
from threefronts.rules.occult.refusals import against_aid, against_declaring, against_giving, against_paying
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import Action, OccultState
from threefronts.rules.occult.statuses import afflict
from threefronts.rules.occult.vocabulary import REACTION, RULE


def take_turn(state: OccultState, table: Table, who: int) -> None:
    """If the GM's correction spoils a declaration half made, the turn is not spent."""
    if begin_turn(state, table, who) and (action := declare_action(state, table, who)):
        resolve_action(state, table, action, gather_reactions(state, table, action))
    state.action = None


def begin_turn(state: OccultState, table: Table, who: int) -> bool:
    """False if an effect takes it away."""
    table.note("turn", "occult.order", who=who)
    if not (state.lasting or state.triggers[who]) or (
        who in state.begun and not standing(state, who, "lose_go")
    ):
        return True
    state.begun += (who,)
    has_turn = moments.begin_go(state, table, who)
    if not has_turn:
        del state.to_act[0]
    elif state.hp[who] and not state.over:
        return True
    _close_turn(state, table, who)
    return False


def _close_turn(state: OccultState, table: Table, who: int) -> None:
    state.begun = tuple(other for other in state.begun if other != who)
    moments.end_go(state, table, who)


def _end_turn(state: OccultState, table: Table) -> None:
    actor = state.to_act.pop(0)
    # Play has moved on from the turns that the fallen missed.
    for who in list(state.knockouts):
        if state.knockouts[who].lost_turns:
            del state.knockouts[who]
    if state.begun or state.lasting or state.present:
        _close_turn(state, table, actor)


def declare_action(state: OccultState, table: Table, who: int) -> Action | None:
    """The action, if there is one to react to."""
    move = table.choose(ACTION, who, None)
    action = state.action = Action(who)
    match move:
        case Attack() | Use():
            declared = state.roster.declaration(who, move)
            if declared.kind:
                declared = _add_skills(state, table, action, declared)
                targets = _choose_targets(state, table, action, declared)
            else:
                targets = choose_whom(state, table, action, declared.skills[0])
            if targets and state.hp[who] and not against_paying(state, who, declared.skills):
                return _announce(state, table, action, declared, targets)
        case Propose():
            return _announce(state, table, action, declare(), [])
        case Give(item) if give_item(state, table, who, item):
            _end_turn(state, table)
        case Pass() if state.is_active(who):
            table.note("passed", "occult.action", who=who)
            _end_turn(state, table)
    return None


def _add_skills(state: OccultState, table: Table, action: Action, declared: Declaration) -> Declaration:
    who, action.skills = action.who, declared.moves
    while _can_add(state, who, declared):
        move = table.choose(ADDITION, who, declared)
        if isinstance(move, Done):
            break
        action.skills += (move,)
        declared = state.roster.declaration(who, *action.skills)
        rule = "occult.modifier" if _is_modifier(declared.skills[-1]) else "occult.one-attack"
        table.note("added", rule, who=who, skills=[move])
    return declared


def _is_modifier(skill: Skill) -> bool:
    return skill.role == "extra" and skill.part.verb != "combine"


def _can_add(state: OccultState, who: int, declared: Declaration) -> bool:
    for extended in combinations(state.kit(who), declared):
        if not against_declaring(state, who, extended):
            return True
    return False


def _choose_targets(state: OccultState, table: Table, action: Action, declared: Declaration) -> list[int]:
    who = action.who
    foes, most = exposed_to(state, who, declared), most_targets(state, who, declared)
    if declared.everyone or len(foes) <= most or not state.hp[who]:
        return foes
    while len(action.targets) < most and isinstance(move := table.choose(TARGET, who, declared), Target):
        action.targets += (move.foe,)
    return list(action.targets)


def choose_whom(state: OccultState, table: Table, action: Action, skill: Skill) -> list[int]:
    """For an action that is no attack. One that picks nobody has its user as its target."""
    who = action.who
    if skill.role == "deed":
        ways = ways_to_do(state, who, skill)
        way = table.choose(WAY, who, skill) if len(ways) > 1 else next(iter(ways), None)
        if not isinstance(way, Invoke):
            return []
        action.times = way.times
        return [who if way.target is None else way.target]
    allies = patients(state, who, skill)
    chosen = allies if skill.part.everyone else _choose_ally(table, PATIENT, who, skill, allies)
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
    note_and_pay(state, table, rule, action, declared)
    return action


def note_and_pay(state: OccultState, table: Table, rule: str, action: Action, declared: Declaration) -> None:
    if state.hidden:
        reveal(state, table, action.who)
    who, targets, kind, everyone = action.who, action.targets, declared.kind, declared.everyone
    table.note(
        "declared", rule, who=who, skills=declared.moves, attack=kind, everyone=everyone, targets=targets
    )
    pay(state, table, who, declared.skills, action.times)


def resolve_action(state: OccultState, table: Table, action: Action, chain: Chain) -> None:
    action.stage, who, declared = "resolving", action.who, chain.declared
    resolve_reactions(table, chain)
    for link in chain.with_effects:
        if state.hp[link.who] and not state.over:
            moments.put_in_use(state, table, link.who, link.skill, REACTION, who)
    if chain.with_effects and (state.over or not state.hp[who]):
        table.note("cut-short", RULE, who=who)
    elif chain.stopper:
        for target in chain.targets if chain.stopper.skill.part.leaks else ():
            afflict(state, table, who, declared, target, "occult.nullify")
    elif declared.kind:
        resolve_attack(state, table, chain)
    elif declared.skills:
        carry_out(state, table, action, declared.skills[0])
    else:
        table.note("proposed", "occult.proposal", who=who)
    if state.in_use:
        state.in_use = {}
    _end_turn(state, table)


def carry_out(state: OccultState, table: Table, action: Action, skill: Skill) -> None:
    """An action that is no attack."""
    who, targets = action.who, action.targets
    if skill.role == "deed":
        do_deed(state, table, who, skill, Invoke(skill.name, action.times, targets[0]))
        return
    give_aid(state, table, who, skill, targets)
    if skill.fired_effects:
        moments.put_in_use(state, table, who, skill, skill.part.moment, targets[0])
        del state.in_use[who]
