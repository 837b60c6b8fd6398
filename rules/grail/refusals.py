"""Why a character may not do something now; None where it may."""

from threefronts.rules.core.table import Move, Refusal
from threefronts.rules.grail.reach import target_refusal, targets
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.state import GrailState

_ATTACKS = ("attack", "troopers")


def action_refusal(state: GrailState, who: int, move: Move) -> Refusal | None:
    """For a technique or Support named without a target, any one legal target will do."""
    verb = move[0]
    if not state.present[who]:
        return Refusal("gone", "grail.defeat", {"who": who})
    if verb == "end":
        return None
    if state.lost_go[who]:
        return Refusal("go-lost", "grail.covering", {"who": who})
    if who in state.done:
        return Refusal("go-over", "grail.faction-go", {"who": who})
    if verb == "betray":
        return _betrayal_refusal(state, who)
    if move == ("move", "sub"):
        spent = Refusal("sub-spent", "grail.actions", {"who": who})
        return spent if who in state.subs else move_refusal(state, who)
    if who in state.mains:
        if verb in _ATTACKS and state.mains[who] in _ATTACKS:
            return Refusal("one-attack", "grail.attack", {"who": who})
        return Refusal("main-spent", "grail.actions", {"who": who})
    if verb == "move":
        return move_refusal(state, who)
    if verb == "flee":
        return _rear_refusal(state, who) or _barred(state, who, state.fighters, "ally-fought")
    if verb == "support":
        return _support_refusal(state, who, *move[1:])
    technique = state.roster.techniques[who][move[:2]]
    if refusal := technique_refusal(state, technique):
        return refusal
    if len(move) > 2:
        return target_refusal(state, technique, move[2])
    if targets(state, technique):
        return None
    return Refusal("no-target", "grail.trooper-attack" if verb == "troopers" else "grail.attack")


def move_refusal(state: GrailState, who: int) -> Refusal | None:
    if state.in_front[who] and not any(
        state.in_front[other] for other in state.comrades(who) if other != who
    ):
        return Refusal("last-in-front", "grail.move", {"who": who})
    return None


def technique_refusal(state: GrailState, technique: Technique) -> Refusal | None:
    who, skill = technique.who, technique.skill
    if technique.verb == "troopers" and state.encounter.combatants[who].role != "servant":
        return Refusal("not-servant", "grail.trooper-attack", {"who": who})
    if not state.has_uses(who, skill):
        return Refusal("used-up", "grail.skills", {"who": who, "skill": skill.name})
    if not state.is_placed_for(who, skill):
        return _rear_refusal(state, who)
    if state.runners and skill.effect != "heal":
        return _barred(state, who, state.runners, "ally-ran")
    return None


def cover_refusal(state: GrailState, who: int, target: int) -> Refusal | None:
    facts = {"who": who, "target": target}
    if not state.present[who]:
        return Refusal("gone", "grail.defeat", facts)
    if who == target or state.side_of[who] != state.side_of[target]:
        return Refusal("not-another-ally", "grail.covering", facts)
    if state.lost_go[who]:
        return Refusal("cannot-cover-again", "grail.covering", facts)
    if not state.in_front[who] and not state.encounter.rulings.cover_from_rear:
        return Refusal("covering-from-rear", "grail.covering", facts)
    return None


def victims(state: GrailState, who: int) -> list[int]:
    """Whom a betrayal can fall on: allies of another faction, in either row."""
    faction_of = state.roster.faction_of
    return [other for other in state.allies(who) if faction_of[other] != faction_of[who]]


def _betrayal_refusal(state: GrailState, who: int) -> Refusal | None:
    if not victims(state, who):
        return Refusal("no-alliance", "grail.betrayal", {"who": who})
    if who in state.mains or who in state.subs:
        return Refusal("too-late-to-betray", "grail.betrayal", {"who": who})
    return None if state.in_front[who] else Refusal("ambush-from-rear", "grail.ambush", {"who": who})


def _support_refusal(state: GrailState, who: int, target: int | None = None) -> Refusal | None:
    if refusal := _rear_refusal(state, who) or _barred(state, who, state.runners, "ally-ran"):
        return refusal
    if target is None:
        anyone = any(state.in_front[other] for other in state.allies(who) if other != who)
        return None if anyone else Refusal("nobody-to-support", "grail.support", {"who": who})
    facts = {"who": who, "target": target}
    if target == who or target not in state.allies(who):
        return Refusal("not-another-ally", "grail.support", facts)
    return None if state.in_front[target] else Refusal("target-in-rear", "grail.support", facts)


def _rear_refusal(state: GrailState, who: int) -> Refusal | None:
    return None if state.in_front[who] else Refusal("in-rear", "grail.front-only", {"who": who})


def _barred(state: GrailState, who: int, others: list[int], reason: str) -> Refusal | None:
    for other in others:
        if state.side_of[other] == state.side_of[who]:
            return Refusal(reason, "grail.flee", {"who": who, "target": other})
    return None
