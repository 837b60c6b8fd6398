"""Why a character may not do something now; None where it may."""

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import Refusal
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.effects.price import against_paying
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.standing import is_targetable
from threefronts.rules.effects.words import ACTION
from threefronts.rules.grail.moves import (
    Action,
    Aimed,
    Attack,
    Betray,
    ChangeRow,
    EndGo,
    Flee,
    Support,
    TrooperAttack,
    UseSkill,
)
from threefronts.rules.grail.reach import candidates, is_placed_for, targets, victims
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.state import GrailState, MainAction


@remembered
def _refusal(reason: str, rule: str, who: int, target: int | None = None) -> Refusal:
    return Refusal(reason, rule, {"who": who} if target is None else {"who": who, "target": target})


def action_refusal(state: GrailState, who: int, move: Action) -> Refusal | None:
    """For a technique or Support named without a target, any one legal target will do."""
    if isinstance(move, EndGo) or not state.is_present(who):
        return absence(state, who)
    if state.lost_go[who] and who != state.acting:
        return _refusal("go-lost", "grail.covering", who)
    if who in state.done:
        return _refusal("go-over", "grail.faction-go", who)
    match move:
        case Betray():
            return _betrayal_refusal(state, who)
        case ChangeRow("sub"):
            return sub_move_refusal(state, who)
        case Attack() | TrooperAttack() if state.main_actions.get(who) == "attack":
            return _refusal("one-attack", "grail.attack", who)
        case _ if who in state.main_actions:
            return _refusal("main-spent", "grail.actions", who)
        case ChangeRow():
            return _move_refusal(state, who)
        case Flee():
            return _rear_refusal(state, who) or _barred(state, who, "ally-fought", "attack", "support")
        case Support(ally):
            return support_refusal(state, who, ally)
        case Invoke(name):
            return unaimed_refusal(state, who, state.playbook.skill(name))
        case Aimed(target=target):
            technique = state.roster.technique(who, move)
            return technique_refusal(state, who, technique) or target_refusal(state, who, technique, target)


def absence(state: GrailState, who: int) -> Refusal | None:
    return None if state.is_present(who) else _refusal("gone", "grail.defeat", who)


def technique_refusal(state: GrailState, who: int, technique: Technique) -> Refusal | None:
    if refusal := _inability(state, who, technique):
        return refusal
    if not is_placed_for(state, who, technique):
        return _refusal("in-rear", "grail.front-only", who)
    return _flight(state, who, technique)


def is_ready(state: GrailState, who: int, technique: Technique) -> bool:
    """For one that is known to have targets in reach."""
    return not (_inability(state, who, technique) or _flight(state, who, technique))


def _inability(state: GrailState, who: int, technique: Technique) -> Refusal | None:
    if technique.move is TrooperAttack and state.roster.combatants[who].role != "servant":
        return _refusal("not-servant", "grail.trooper-attack", who)
    if technique.move is UseSkill and (reason := against_paying(state, who, technique.skill)):
        return Refusal(reason, "grail.skills", {"who": who, "skill": technique.skill.name})
    return None


def _flight(state: GrailState, who: int, technique: Technique) -> Refusal | None:
    return None if technique.skill.aimed_at == "ally" else _barred(state, who, "ally-ran", "flee")


def unaimed_refusal(state: GrailState, who: int, skill: CommonSkill) -> Refusal | None:
    """For an action that is no technique. Its price is the shared effects' to check."""
    if not state.is_within_reach(who, skill, None):
        return _refusal("in-rear", "grail.front-only", who)
    return _barred(state, who, "ally-ran", "flee") if is_hostile(skill) else None


def is_hostile(skill: CommonSkill) -> bool:
    return any(effect.to in ("foe", "foes", "everyone") for effect in skill.effects_at(ACTION))


def target_refusal(state: GrailState, who: int, technique: Technique, target: int | None) -> Refusal | None:
    """Only the reason is found here: `targets` says who is one."""
    reached, at_troopers = targets(state, who).get(technique, ()), technique.move is TrooperAttack
    if target is None:
        if reached:
            return None
        return (
            Refusal("no-target", "grail.trooper-attack") if at_troopers else Refusal("nobody", "grail.attack")
        )
    if target in reached or not state.is_present(target):
        return absence(state, target)
    if target in candidates(state.lineup, who, technique):
        if technique.skill.aimed_at == "foe" and not is_targetable(state, target):
            return _refusal("untargetable", "grail.effects", who, target)
        return _refusal("target-in-rear", "grail.front-only", who, target)
    if technique.skill.aimed_at == "ally":
        return _refusal("enemy", "grail.skills", who, target)
    if target in state.allies(who):
        return _refusal("ally", "grail.attack", who, target)
    return _refusal("not-trooper", "grail.trooper-attack", who, target)


def cover_refusal(state: GrailState, who: int, target: int) -> Refusal | None:
    if refusal := absence(state, who) or absence(state, target):
        return refusal
    if who == target or state.side_of(who) != state.side_of(target):
        return _refusal("not-another-ally", "grail.covering", who)
    if state.lost_go[who]:
        return _refusal("cannot-cover-again", "grail.covering", who)
    if state.roster.rulings.last_cover == "barred" and not state.has_go_left(who):
        return _refusal("no-go-left", "grail.covering", who)
    if not state.in_front[who] and not state.roster.rulings.cover_from_rear:
        return _refusal("covering-from-rear", "grail.covering", who)
    return None


def sub_move_refusal(state: GrailState, who: int) -> Refusal | None:
    return (
        _refusal("sub-spent", "grail.actions", who) if who in state.sub_actions else _move_refusal(state, who)
    )


def _move_refusal(state: GrailState, who: int) -> Refusal | None:
    is_alone = state.front(state.survivors(state.roster.faction_of[who])) == [who]
    return _refusal("last-in-front", "grail.move", who) if is_alone else None


def _betrayal_refusal(state: GrailState, who: int) -> Refusal | None:
    if not victims(state, who):
        return _refusal("no-alliance", "grail.betrayal", who)
    if who in state.main_actions or who in state.sub_actions:
        return _refusal("too-late-to-betray", "grail.betrayal", who)
    return None if state.in_front[who] else _refusal("ambush-from-rear", "grail.ambush", who)


def support_refusal(state: GrailState, who: int, ally: int | None) -> Refusal | None:
    if refusal := _rear_refusal(state, who) or _barred(state, who, "ally-ran", "flee"):
        return refusal
    if ally is None:
        is_alone = state.front(state.allies(who)) == [who]
        return _refusal("nobody-to-support", "grail.support", who) if is_alone else None
    if ally == who or ally not in state.allies(who):
        return _refusal("not-another-ally", "grail.support", who)
    return None if state.in_front[ally] else _refusal("target-in-rear", "grail.support", who, ally)


def _rear_refusal(state: GrailState, who: int) -> Refusal | None:
    return None if state.in_front[who] else _refusal("in-rear", "grail.front-only", who)


def _barred(state: GrailState, who: int, reason: str, *deeds: MainAction) -> Refusal | None:
    """One side cannot both fight and flee."""
    for other, deed in state.main_actions.items():
        if deed in deeds and state.side_of(other) == state.side_of(who):
            return _refusal(reason, "grail.flee", who, other)
    return None
