"""One character's go: a sub action and a main action, in either order."""

from dataclasses import replace

from threefronts.rules.core.scenario import reveal
from threefronts.rules.core.table import Table
from threefronts.rules.effects import lasting, moments
from threefronts.rules.effects.choices import Invoke, declaring
from threefronts.rules.effects.effect import CHOSEN
from threefronts.rules.effects.firing import carry_out, settle
from threefronts.rules.effects.occasion import Occasion
from threefronts.rules.effects.price import pay
from threefronts.rules.effects.words import GO_START
from threefronts.rules.grail.attack import attack
from threefronts.rules.grail.betrayal import betray
from threefronts.rules.grail.choices import ACTION, TARGET, Aim, open_targets
from threefronts.rules.grail.fleeing import flee
from threefronts.rules.grail.moves import (
    Action,
    Aimed,
    Betray,
    ChangeRow,
    Done,
    EndGo,
    Flee,
    Support,
    UseSkill,
)
from threefronts.rules.grail.reach import most_targets
from threefronts.rules.grail.refusals import absence, is_hostile, sub_move_refusal, technique_refusal
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.state import GrailState

_RULES = {"attack": "grail.attack", "troopers": "grail.trooper-attack", "skill": "grail.skills"}


def take_go(state: GrailState, table: Table, who: int) -> None:
    state.acting = who
    if state.lost_go[who]:
        state.lost_go[who] = False
        table.note("go-lost", "grail.covering", who=who)
        if state.lasting:
            lasting.at_go_start(state, table, who)
            lasting.at_go_end(state, table, who)
    elif _begins(state, table, who):
        while _has_a_choice(state, who) and not isinstance(move := table.choose(ACTION, who, None), EndGo):
            perform(state, table, who, move)
        has_acted = who in state.main_actions or who in state.sub_actions
        if not has_acted and not state.over and state.is_present(who):
            table.note("nothing", "grail.actions", who=who)
        moments.end_go(state, table, who)
    state.acting = None
    if state.is_present(who):
        state.done.add(who)


def _begins(state: GrailState, table: Table, who: int) -> bool:
    """False if an effect takes the go away."""
    if not (state.triggers[who] or state.lasting) or not state.is_first_time(who, GO_START):
        return True
    if not (begins := moments.begin_go(state, table, who)):
        moments.end_go(state, table, who)
    return begins


def _has_a_choice(state: GrailState, who: int) -> bool:
    if state.over or not state.is_present(who):
        return False
    return who not in state.main_actions or not sub_move_refusal(state, who)


def perform(state: GrailState, table: Table, who: int, move: Action) -> None:
    if state.hidden:
        reveal(state, table, who)
    match move:
        case Aimed():
            _use(state, table, who, state.roster.technique(who, move), move.target)
        case Invoke():
            state.main_actions[who] = "attack" if is_hostile(state.playbook.skill(move.skill)) else "skill"
            moments.take_action(state, table, who, move)
        case ChangeRow(action):
            if action == "sub":
                state.sub_actions.add(who)
            else:
                state.main_actions[who] = "move"
            state.in_front[who] = not state.in_front[who]
            table.note("move", "grail.move", who=who, forward=state.in_front[who], sub=action == "sub")
        case Support(int(ally)):
            state.main_actions[who] = "support"
            state.supporters.setdefault(ally, []).append(who)
            table.note("support", "grail.support", who=who, target=ally)
        case Flee():
            state.main_actions[who] = "flee"
            flee(state, table, who)
        case Betray():
            betray(state, table, who)


def _use(state: GrailState, table: Table, who: int, technique: Technique, first: int | None) -> None:
    skill, verb = technique.skill, technique.move.verb
    chosen = [] if first is None else [first]
    wants_more = len(chosen) < most_targets(state, who, technique)
    if wants_more and not (chosen := _aim(state, table, who, Aim(technique, chosen))):
        return
    state.main_actions[who] = "attack" if skill.aimed_at == "foe" else "skill"
    if skill.cost:
        pay(state, table, who, skill)
    else:
        state.spend(who, skill)
    table.note(
        verb, _RULES[verb], who=who, name=skill.name, targets=chosen, noble_phantasm=skill.noble_phantasm
    )
    if technique.move is UseSkill and (skill.fired_effects or skill.tags):
        _put_in_use(state, table, who, technique, chosen)
        chosen = [] if state.over else list(filter(state.is_present, chosen))
    if skill.attack_type and chosen:
        attack(state, table, who, technique, chosen)
    if state.in_use:
        state.in_use = {}


def _put_in_use(state: GrailState, table: Table, who: int, technique: Technique, targets: list[int]) -> None:
    """What a skill does to its target at once, it does to each of them."""
    moments.put_in_use(state, table, who, technique.skill, "action", targets[0])
    if len(targets) == 1:
        return
    trigger = declaring(state, who, technique.skill)
    aimed = replace(trigger, effects=tuple(e for e in trigger.effects if e.to in (*CHOSEN, "other")))
    for target in targets[1:]:
        carry_out(state, table, Occasion("action", who, target), aimed, chosen=target)
    settle(state, table)


def _aim(state: GrailState, table: Table, who: int, aim: Aim) -> list[int]:
    """The targets, of which the GM's corrections may leave none."""
    while len(aim.chosen) < most_targets(state, who, aim.technique) and open_targets(state, who, aim):
        move = table.choose(TARGET, who, aim)
        if isinstance(move, Done) or move.target is None:
            break
        aim.chosen.append(move.target)
    if absence(state, who) or technique_refusal(state, who, aim.technique):
        return []
    return list(filter(state.is_present, aim.chosen))
