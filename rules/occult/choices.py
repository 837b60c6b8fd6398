"""Every point at which someone chooses, with the moves on offer and why some are refused."""

from collections.abc import Iterator, Sequence

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import Decision, Offer
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.occult.aid import patients
from threefronts.rules.occult.chain import Chain, chain_of
from threefronts.rules.occult.costs import recipients
from threefronts.rules.occult.declaration import Declaration, declare
from threefronts.rules.occult.deeds import ways_to_do
from threefronts.rules.occult.moves import (
    DONE,
    PASS,
    Ally,
    Attack,
    ChangeRow,
    Done,
    Give,
    Pass,
    Propose,
    Target,
    Use,
)
from threefronts.rules.occult.reach import exposed_to
from threefronts.rules.occult.reckoning import is_met
from threefronts.rules.occult.refusals import (
    against_aid,
    against_combining,
    against_giving,
    against_moving,
    against_paying,
    against_reacting,
    against_targeting,
    declaration_refusal,
    refusal,
)
from threefronts.rules.occult.roster import Kit
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import Action, OccultState
from threefronts.rules.occult.vocabulary import RULE

SkillMove = Attack | Use | Pass
ActionMove = Attack | Use | Give | Propose | Pass


def _offer(state: OccultState, who: int, skill: Skill, reason: str) -> Offer[Attack | Use]:
    return Offer(skill.move, refusal(reason, state, who, skill))


def against_opening(state: OccultState, who: int, skill: Skill, costs_first: bool) -> str:
    if costs_first and skill.part.verb != "discount":
        return "costs-first"
    if skill.part.conditions and not is_met(state, who, skill):
        return "not-met"
    return against_paying(state, who, [skill])


def openers(state: OccultState, who: int, costs_first: bool) -> list[Skill]:
    """Cost reduction has a moment of its own, before the other initiative skills."""
    return [skill for skill in state.kit(who).openers if costs_first or skill.part.verb != "discount"]


def usable_openers(state: OccultState, who: int, costs_first: bool) -> list[Skill]:
    return [s for s in openers(state, who, costs_first) if not against_opening(state, who, s, costs_first)]


def _openers(state: OccultState, who: int, costs_first: bool) -> Iterator[Offer[SkillMove]]:
    for skill in openers(state, who, costs_first):
        yield _offer(state, who, skill, against_opening(state, who, skill, costs_first))
    yield Offer(PASS)


def _placements(state: OccultState, who: int, moved: Sequence[int]) -> Iterator[Offer[ChangeRow | Done]]:
    yield Offer(DONE)
    for ally in state.standing(state.roster.allies[who]):
        yield Offer(ChangeRow(ally), refusal(against_moving(state, ally, moved), state, ally))


def _gifts(state: OccultState, who: int) -> Iterator[Offer[Give]]:
    for item in state.kit(who).items:
        yield Offer(Give(item.name), refusal(against_giving(state, who, item), state, who, item))


def _actions(state: OccultState, who: int, about: None) -> Iterator[Offer[ActionMove]]:
    if not state.is_active(who):
        # The GM has given someone a lost turn back, and that goes first.
        yield Offer(PASS, refusal("not-your-turn", state, who))
        return
    kit = state.kit(who)
    for skill in kit.attacks + kit.aids + kit.deeds:
        yield Offer(skill.move, declaration_refusal(state, who, declare(skill)))
    yield from _gifts(state, who)
    yield Offer(Propose())
    yield Offer(PASS)


@remembered
def extensions(kit: Kit, declared: Declaration) -> list[Declaration]:
    """An attack with one more skill in it, in each way that is worth showing."""
    more = [skill for skill in kit.extras + kit.attacks if skill.move not in declared.moves]
    return [declare(*declared.skills, skill) for skill in more]


@remembered
def combinations(kit: Kit, declared: Declaration) -> list[Declaration]:
    """Those of them whose skills go together."""
    return [extended for extended in extensions(kit, declared) if not against_combining(extended)]


def _additions(state: OccultState, who: int, declared: Declaration) -> Iterator[Offer[Attack | Use | Done]]:
    yield Offer(DONE)
    for extended in extensions(state.kit(who), declared):
        yield Offer(extended.moves[-1], declaration_refusal(state, who, extended))


def picked(state: OccultState) -> tuple[int, ...]:
    """The targets so far of an attack that has several."""
    return state.action.targets if state.action else ()


def _targets(state: OccultState, who: int, declared: Declaration) -> Iterator[Offer[Target | Done]]:
    reached = exposed_to(state, who, declared)
    for foe in state.lineup.foes[who]:
        if foe not in picked(state):
            reason = "" if foe in reached else against_targeting(state, who, declared, foe)
            yield Offer(Target(foe), refusal(reason, state, who))
    if picked(state):
        yield Offer(DONE)


def _ways(state: OccultState, who: int, skill: Skill) -> list[Offer[Invoke]]:
    return [Offer(move) for move in ways_to_do(state, who, skill)]


def _patients(state: OccultState, who: int, skill: Skill) -> list[Offer[Ally]]:
    return [Offer(Ally(ally)) for ally in patients(state, who, skill)]


def _recipients(state: OccultState, who: int, item: Skill) -> list[Offer[Ally]]:
    return [Offer(Ally(ally)) for ally in recipients(state, who)]


def aims(chain: Chain, who: int, skill: Skill) -> Sequence[int | None]:
    """The ways to declare a reaction that nothing is against."""
    if skill.part.verb == "counter":
        return chain.cancelable[chain.roster.sides[who]]
    return chain.coverable_by(who) if skill.part.verb == "cover" else [None]


def _reactions(state: OccultState, who: int, action: Action) -> Iterator[Offer[SkillMove]]:
    kit, chain = state.kit(who), chain_of(state, action)
    for skill in kit.reactions:
        if reason := against_reacting(state, who, skill, chain):
            yield _offer(state, who, skill, reason)
        else:
            yield from (Offer(Use(skill.name, aim)) for aim in aims(chain, who, skill))
    is_actor = who == action.who
    for skill in kit.extras if is_actor else kit.attacks[:1]:
        yield _offer(state, who, skill, "action-closed" if is_actor else "not-your-turn")
    yield Offer(PASS)


def _upkeep(state: OccultState, who: int, has_only_gear: bool) -> Iterator[Offer[SkillMove | Give]]:
    kit = state.kit(who)
    for skill in kit.upkeep:
        yield _offer(state, who, skill, against_aid(state, who, skill))
    yield from _gifts(state, who)
    for skill in kit.attacks[:1]:
        yield _offer(state, who, skill, "not-now")
    yield Offer(PASS)


Opening = Decision[OccultState, bool, SkillMove]
AllyChoice = Decision[OccultState, Skill, Ally | Pass]

PLACEMENT: Decision[OccultState, Sequence[int], ChangeRow | Done] = Decision(
    "rows", "occult.rear", _placements, DONE
)
DISCOUNT: Opening = Decision("discount", "occult.cost-reduction", _openers, PASS)
OPENER: Opening = Decision("initiative", "occult.initiative", _openers, PASS)
ACTION: Decision[OccultState, None, ActionMove] = Decision("action", "occult.action", _actions, PASS)
ADDITION: Decision[OccultState, Declaration, Attack | Use | Done] = Decision(
    "add", "occult.one-attack", _additions, DONE
)
TARGET: Decision[OccultState, Declaration, Target | Done | Pass] = Decision(
    "target", "occult.reach", _targets, PASS
)
WAY: Decision[OccultState, Skill, Invoke | Pass] = Decision("way", RULE, _ways, PASS)
PATIENT: AllyChoice = Decision("patient", "occult.healing", _patients, PASS)
RECIPIENT: AllyChoice = Decision("recipient", "occult.hand-over", _recipients, PASS)
REACTION: Decision[OccultState, Action, SkillMove] = Decision("react", "occult.reactions", _reactions, PASS)
UPKEEP: Decision[OccultState, bool, SkillMove | Give] = Decision(
    "end", "occult.end-phase", _upkeep, PASS, is_minor=bool
)
"""The reader is not stopped every round for the chance to hand over gear."""
