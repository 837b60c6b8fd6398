"""Every point at which someone chooses, with the moves on offer and why some are refused."""

from collections.abc import Iterator, Sequence

from threefronts.rules.core.table import Decision, Move, Offer
from threefronts.rules.occult.chain import outcome_of
from threefronts.rules.occult.costs import unaffordable
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.legality import (
    against_aid,
    against_giving,
    declaration_refusal,
    move_refusal,
    out_of_place,
    reaction_moves,
    refusal,
)
from threefronts.rules.occult.reach import in_reach
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState

PASS: Move = ("pass",)
DONE: Move = ("done",)
PROPOSE: Move = ("propose",)


def _discounts(state: OccultState, who: int, usable: object) -> Iterator[Offer]:
    for skill in state.kits[who].openers:
        reason = unaffordable(state, who, skill) if skill.effect == "discount" else "costs-first"
        yield Offer(skill.move, refusal(reason, state, who, skill))
    yield Offer(PASS)


def _openers(state: OccultState, who: int, usable: object) -> Iterator[Offer]:
    for skill in state.kits[who].openers:
        if skill.effect != "discount":
            yield Offer(skill.move, refusal(unaffordable(state, who, skill), state, who, skill))
    yield Offer(PASS)


def _placements(state: OccultState, who: int, moved: Sequence[int]) -> Iterator[Offer]:
    yield Offer(DONE)
    for ally in state.standing[state.roster.side[who]]:
        yield Offer(("move", ally), move_refusal(state, ally, moved))


def _gifts(state: OccultState, who: int) -> Iterator[Offer]:
    for item in state.kits[who].items:
        yield Offer(("give", item.name), refusal(against_giving(state, who, item), state, who, item))


def _actions(state: OccultState, who: int, about: None) -> Iterator[Offer]:
    kit = state.kits[who]
    for skill in kit.attacks + kit.aids:
        yield Offer(skill.move, declaration_refusal(state, who, skill))
    yield from _gifts(state, who)
    yield Offer(PROPOSE)
    yield Offer(PASS)


def addable(skills: Sequence[Skill], declared: Declaration) -> list[Skill]:
    return [skill for skill in skills if skill.move not in declared.moves]


def _additions(state: OccultState, who: int, declared: Declaration) -> Iterator[Offer]:
    yield Offer(DONE)
    kit = state.kits[who]
    for skill in addable(kit.extras + kit.attacks, declared):
        yield Offer(skill.move, declaration_refusal(state, who, *declared.skills, skill))


def _targets(state: OccultState, who: int, declared: Declaration) -> Iterator[Offer]:
    reached = in_reach(state, who)
    for foe in state.standing[1 - state.roster.side[who]]:
        yield Offer(
            ("target", foe), refusal("" if foe in reached else "out-of-reach", state, who, target=foe)
        )


def _allies(state: OccultState, who: int, about: tuple[Skill, Sequence[int]]) -> Iterator[Offer]:
    return (Offer(("ally", ally)) for ally in about[1])


def _reactions(state: OccultState, who: int, legal: object) -> Iterator[Offer]:
    kit, outcome = state.kits[who], outcome_of(state)
    for skill in kit.reactions:
        if reason := unaffordable(state, who, skill) or out_of_place(state, who, skill, outcome):
            yield Offer(skill.move, refusal(reason, state, who, skill))
        else:
            yield from map(Offer, reaction_moves(state, who, skill, outcome))
    is_active = who == state.actor
    for skill in kit.extras if is_active else kit.attacks[:1]:
        yield Offer(skill.move, refusal("action-closed" if is_active else "not-your-turn", state, who, skill))
    yield Offer(PASS)


def _upkeep(state: OccultState, who: int, about: None) -> Iterator[Offer]:
    kit = state.kits[who]
    for skill in kit.aids:
        yield Offer(skill.move, refusal(against_aid(state, who, skill), state, who, skill))
    yield from _gifts(state, who)
    for skill in kit.attacks[:1]:
        yield Offer(skill.move, refusal("not-now", state, who, skill))
    yield Offer(PASS)


DISCOUNT = Decision("discount", "occult.cost-reduction", _discounts)
OPENER = Decision("initiative", "occult.initiative", _openers)
PLACEMENT = Decision("rows", "occult.rear", _placements)
ACTION = Decision("action", "occult.action", _actions)
ADDITION = Decision("add", "occult.one-attack", _additions)
TARGET = Decision("target", "occult.reach", _targets)
PATIENT = Decision("patient", "occult.healing", _allies)
RECIPIENT = Decision("recipient", "occult.hand-over", _allies)
REACTION = Decision("react", "occult.reactions", _reactions)
UPKEEP = Decision("end", "occult.end-phase", _upkeep)
