"""The points at which someone chooses, and what is on offer at each.

A question that the GM's correction has made pointless offers nothing legal, and so goes by.
"""

from typing import NamedTuple

from threefronts.rules.core.table import Decision, Offer
from threefronts.rules.effects.choices import action_offers
from threefronts.rules.grail.moves import (
    Action,
    Aimed,
    Ambush,
    Betray,
    ChangeRow,
    Cover,
    Done,
    EndGo,
    Flee,
    GoNext,
    KeepOrder,
    Pursue,
    Stand,
    StepUp,
    Support,
    TrooperAttack,
    Waive,
)
from threefronts.rules.grail.reach import candidates, targets, victims
from threefronts.rules.grail.refusals import absence, action_refusal, cover_refusal, technique_refusal
from threefronts.rules.grail.roster import BASIC_ATTACKS, Technique
from threefronts.rules.grail.state import GrailState

MOST_LISTED_TARGETS = 6
"""With more than this in reach, a technique is chosen first and aimed in a second question."""


class Aim(NamedTuple):
    technique: Technique
    chosen: list[int]


class Blow(NamedTuple):
    target: int
    damage: int


def open_targets(state: GrailState, who: int, aim: Aim) -> list[int]:
    return [target for target in targets(state, who).get(aim.technique, ()) if target not in aim.chosen]


def _order_offers(state: GrailState, who: int, placed: int) -> list[Offer[KeepOrder | GoNext]]:
    unplaced = filter(state.is_present, state.queue[placed:])
    return [Offer(KeepOrder()), *(Offer(GoNext(other)) for other in unplaced)]


def _action_offers(state: GrailState, who: int, about: None) -> list[Offer[Action]]:
    moves: list[Action] = []
    if who not in state.main_actions:
        for technique in state.roster.techniques[who].values():
            moves += _technique_moves(state, who, technique)
        allies = [Support(ally) for ally in state.allies(who) if ally != who]
        moves += [Support()] if action_refusal(state, who, Support()) else allies
    moves += [ChangeRow("sub"), ChangeRow("main"), Flee()]
    if victims(state, who):
        moves.append(Betray())
    moves.append(EndGo())
    return [*_unaimed_offers(state, who), *(Offer(move, action_refusal(state, who, move)) for move in moves)]


def _unaimed_offers(state: GrailState, who: int) -> list[Offer[Action]]:
    if who in state.main_actions or not state.roster.has_other_actions[who]:
        return []
    return [
        Offer(move, action_refusal(state, who, move) or refusal)
        for move, refusal in action_offers(state, who)
        if ("skill", move.skill) not in state.roster.techniques[who]
    ]


def _technique_moves(state: GrailState, who: int, technique: Technique) -> list[Aimed]:
    meant = candidates(state.lineup, who, technique)
    shown = list(targets(state, who).get(technique, ()))
    if technique.move is TrooperAttack and not shown and not state.front(meant):
        return []
    if len(shown) > MOST_LISTED_TARGETS or action_refusal(state, who, technique.at()):
        return [technique.at()]
    if technique is BASIC_ATTACKS["physical"]:
        # One target out of reach is enough to show the rule.
        shown += [other for other in meant if other not in shown][:1]
    return [technique.at(target) for target in shown]


def _target_offers(state: GrailState, who: int, aim: Aim) -> list[Offer[Aimed | Done]]:
    moves: list[Aimed | Done] = [aim.technique.at(target) for target in open_targets(state, who, aim)]
    if moves and aim.chosen:
        moves.append(Done())
    refusal = absence(state, who) or technique_refusal(state, who, aim.technique)
    return [Offer(move, refusal) for move in moves]


def _victim_offers(state: GrailState, who: int, about: None) -> list[Offer[Ambush | Done]]:
    refusal = action_refusal(state, who, Betray())
    return [Offer(Ambush(victim), refusal) for victim in victims(state, who)]


def _step_up_offers(state: GrailState, who: int, faction: str) -> list[Offer[StepUp | Done]]:
    survivors = state.survivors(faction)
    return [] if state.front(survivors) else [Offer(StepUp(other)) for other in survivors]


def _cover_offers(state: GrailState, who: int, blow: Blow) -> list[Offer[Cover | Stand]]:
    return [] if cover_refusal(state, who, blow.target) else [Offer(Cover()), Offer(Stand())]


def _pursuit_offers(state: GrailState, who: int, runner: int) -> list[Offer[Pursue | Waive]]:
    return [] if absence(state, who) or absence(state, runner) else [Offer(Pursue()), Offer(Waive())]


ORDER = Decision[GrailState, int, KeepOrder | GoNext]("order", "grail.faction-go", _order_offers, KeepOrder())
ACTION = Decision[GrailState, None, Action]("action", "grail.actions", _action_offers, EndGo())
TARGET = Decision[GrailState, Aim, Aimed | Done]("target", "grail.attack", _target_offers, Done())
VICTIM = Decision[GrailState, None, Ambush | Done]("victim", "grail.ambush", _victim_offers, Done())
STEP_UP = Decision[GrailState, str, StepUp | Done]("step-up", "grail.placement", _step_up_offers, Done())
COVER = Decision[GrailState, Blow, Cover | Stand]("cover", "grail.covering", _cover_offers, Stand())
PURSUE = Decision[GrailState, int, Pursue | Waive]("pursue", "grail.flee", _pursuit_offers, Waive())
