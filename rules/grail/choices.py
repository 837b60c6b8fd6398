"""The points at which someone chooses, and what is on offer at each."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from threefronts.rules.core.table import Decision, Move, Offer
from threefronts.rules.grail.reach import candidates, targets
from threefronts.rules.grail.refusals import action_refusal, victims
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.state import GrailState

MOST_LISTED_TARGETS = 6
"""With more than this in reach, a technique is chosen first and aimed in a second question."""


class Aim(NamedTuple):
    verb: str
    name: str
    chosen: tuple[int, ...]


class Blow(NamedTuple):
    target: int
    damage: int
    stand_in: bool


def _order_offers(state: GrailState, who: int, unplaced: tuple[int, ...]) -> Iterator[Offer]:
    yield Offer(("listed",))
    yield from (Offer(("next", other)) for other in unplaced)


def _action_offers(state: GrailState, who: int, about: None) -> Iterator[Offer]:
    moves: list[Move] = []
    if who not in state.mains:
        for technique in state.roster.techniques[who].values():
            moves += _technique_moves(state, technique)
        allies = [("support", ally) for ally in state.allies(who) if ally != who]
        moves += [("support",)] if action_refusal(state, who, ("support",)) else allies
    moves += [("move", "sub"), ("move", "main"), ("flee",)]
    if victims(state, who):
        moves.append(("betray",))
    return (Offer(move, action_refusal(state, who, move)) for move in [*moves, ("end",)])


def _technique_moves(state: GrailState, technique: Technique) -> list[Move]:
    reached = targets(state, technique)
    if technique.verb == "troopers" and not reached:
        return []
    if len(reached) > MOST_LISTED_TARGETS or action_refusal(state, technique.who, technique.move):
        return [technique.move]
    # One target out of reach is enough to show the rule.
    beyond = [other for other in candidates(state, technique) if other not in reached]
    shown = reached + beyond[:1] if technique.move == ("attack", "physical") else reached
    return [(*technique.move, target) for target in shown]


def _target_offers(state: GrailState, who: int, aim: Aim) -> Iterator[Offer]:
    technique = state.roster.techniques[who][aim.verb, aim.name]
    for target in targets(state, technique):
        if target not in aim.chosen:
            yield Offer((*technique.move, target))
    if aim.chosen:
        yield Offer(("done",))


def _one_of(name: str, rule: str, verb: str) -> Decision:
    return Decision(name, rule, lambda state, who, others: [Offer((verb, other)) for other in others])


def _either(name: str, rule: str, *verbs: str) -> Decision:
    def offers(state: GrailState, who: int, about: Any) -> list[Offer]:
        return [Offer((verb,)) for verb in verbs]

    return Decision(name, rule, offers)


ORDER = Decision("order", "grail.faction-go", _order_offers)
ACTION = Decision("action", "grail.actions", _action_offers)
TARGET = Decision("target", "grail.attack", _target_offers)
VICTIM = _one_of("victim", "grail.ambush", "ambush")
STEP_UP = _one_of("step-up", "grail.placement", "step-up")
COVER = _either("cover", "grail.covering", "cover", "stand")
PURSUE = _either("pursue", "grail.flee", "pursue", "waive")
