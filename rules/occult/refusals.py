"""Why a move is not allowed. Each `against_` test gives the reason, or an empty string."""

from collections.abc import Collection, Sequence

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import Refusal
from threefronts.rules.effects.price import means_of
from threefronts.rules.occult.aid import patients
from threefronts.rules.occult.chain import Chain
from threefronts.rules.occult.costs import cost_in, recipients, total_price
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.deeds import ways_to_do
from threefronts.rules.occult.reach import exposed_to, front_of, in_range, in_reach
from threefronts.rules.occult.reckoning import is_met
from threefronts.rules.occult.roster import Kit
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.vocabulary import END_PHASE, RULE

REASONS = {
    "used-up": "occult.cost",
    "too-costly": "occult.cost",
    "cannot-pay": "occult.cost",
    "no-target": RULE,
    "untargetable": RULE,
    "not-met": RULE,
    "pointless": RULE,
    "passive": RULE,
    "deed-alone": "occult.action",
    "two-attacks": "occult.one-attack",
    "too-many-attacks": "occult.one-attack",
    "needs-attack": "occult.modifier",
    "aid-alone": "occult.action",
    "is-reaction": "occult.reactions",
    "is-opener": "occult.initiative",
    "end-only": "occult.end-phase",
    "not-now": "occult.end-phase",
    "costs-first": "occult.cost-reduction",
    "nobody-in-reach": "occult.reach",
    "out-of-reach": "occult.reach",
    "nobody-to-help": "occult.healing",
    "nobody-to-give": "occult.hand-over",
    "last-in-front": "occult.rear",
    "already-moved": "occult.initiative",
    "not-your-turn": "occult.action",
    "action-closed": "occult.action-closed",
    "own-side": "occult.reactions",
    "wrong-kind": "occult.reactions",
    "nothing-to-cancel": "occult.reactions",
    "once-a-chain": "occult.reactions",
    "not-targeted": "occult.reactions",
    "already-stopped": "occult.nullify",
    "nobody-to-cover": "occult.cover",
    "already-covering": "occult.cover",
}
"""The rule behind each reason."""


def refusal(reason: str, state: OccultState, who: int, *skills: Skill) -> Refusal | None:
    facts = {"who": who, "cost": total_price(state, who, skills), "essence": state.essence[who]}
    return Refusal(reason, REASONS[reason], facts) if reason else None


def _is_used_up(state: OccultState, who: int, skill: Skill) -> bool:
    left = state.uses_left(who, skill)
    return left is not None and left <= 0


def against_paying(state: OccultState, who: int, skills: Sequence[Skill]) -> str:
    essence = state.essence[who]
    for skill in skills:
        if skill.limit and _is_used_up(state, who, skill):
            return "used-up"
        if skill.essence_cost:
            essence -= state.reduced(who, skill.essence_cost)
        elif skill.cost and cost_in(skill.currency, skills) > means_of(state, who, skill.currency):
            return "cannot-pay"
    return "too-costly" if essence < 0 else ""


@remembered
def against_combining(declared: Declaration) -> str:
    """Against these skills as one action declaration, whoever makes it."""
    roles = [skill.role for skill in declared.skills]
    if "reaction" in roles:
        return "is-reaction"
    if "initiative" in roles:
        return "is-opener"
    if "passive" in roles:
        return "passive"
    if "aid" in roles or "deed" in roles:
        if len(roles) > 1:
            return "aid-alone" if "aid" in roles else "deed-alone"
        return "end-only" if declared.skills[0].part.moment == END_PHASE else ""
    if not declared.attacks:
        return "needs-attack"
    combiners = sum(skill.part.verb == "combine" for skill in declared.skills)
    if len(declared.attacks) > 1 + combiners:
        return "too-many-attacks" if combiners else "two-attacks"
    return ""


def against_declaring(state: OccultState, who: int, declared: Declaration) -> str:
    if reason := against_combining(declared):
        return reason
    if not declared.kind:
        return against_aid(state, who, declared.skills[0])
    if exposed_to(state, who, declared):
        return against_paying(state, who, declared.skills)
    return "no-target" if declared.everyone or in_range(state, who, declared) else "nobody-in-reach"


def against_targeting(state: OccultState, who: int, declared: Declaration, foe: int) -> str:
    if foe in exposed_to(state, who, declared):
        return ""
    if declared.everyone or foe in in_reach(state, who, declared):
        return "not-met"
    return "untargetable" if foe in in_range(state, who, declared) else "out-of-reach"


def declaration_refusal(state: OccultState, who: int, declared: Declaration) -> Refusal | None:
    return refusal(against_declaring(state, who, declared), state, who, *declared.skills)


def against_aid(state: OccultState, who: int, skill: Skill) -> str:
    """Against an aid, or any other action that is no attack."""
    if reason := against_paying(state, who, [skill]):
        return reason
    if skill.role == "deed":
        return "" if ways_to_do(state, who, skill) else "pointless"
    return "" if patients(state, who, skill) else "nobody-to-help"


def against_giving(state: OccultState, who: int, item: Skill) -> str:
    if not item.is_gear and _is_used_up(state, who, item):
        return "used-up"
    return "" if recipients(state, who) else "nobody-to-give"


def against_moving(state: OccultState, who: int, moved: Collection[int] = ()) -> str:
    """Against changing rows, when those in `moved` already have in this initiative phase."""
    if who in moved:
        return "already-moved"
    is_alone = state.rows[who] == "front" and front_of(state, state.roster.sides[who]) == [who]
    return "last-in-front" if is_alone else ""


def against_reacting(state: OccultState, who: int, skill: Skill, chain: Chain) -> str:
    return against_spending(state, who, skill, chain) or against_answering(chain, who, skill)


def against_spending(state: OccultState, who: int, skill: Skill, chain: Chain) -> str:
    """A reaction must be paid for, and a free one is made once in a chain."""
    if reason := against_paying(state, who, (skill,)):
        return reason
    if skill.part.conditions and not is_met(state, who, skill, chain.actor, chain.declared.tags):
        return "not-met"
    is_repeat = (who, skill.name) in chain.spoken
    return "once-a-chain" if is_repeat and not skill.limit and not state.price(who, skill) else ""


@remembered
def answers(chain: Chain, kits: tuple[Kit, ...]) -> dict[int, list[Skill]]:
    """For each who has any, the reactions that are in place, if they can be paid for."""
    return {
        who: skills
        for who, kit in enumerate(kits)
        if (skills := [skill for skill in kit.reactions if not against_answering(chain, who, skill)])
    }


def against_answering(chain: Chain, who: int, skill: Skill) -> str:
    """Against a reaction to the action and the chain as they stand, whatever it costs."""
    part, against = skill.part, skill.part.what or "attack"
    effect, kind, stopper, sides = part.verb, chain.declared.kind, chain.stopper, chain.roster.sides
    if effect == "counter":
        return "" if chain.cancelable[sides[who]] else "nothing-to-cancel"
    if sides[who] == sides[chain.actor]:
        return "own-side"
    stops_anything = effect == "nullify" and against == "action"
    if not (against in ("attack", "action", kind) if kind else stops_anything):
        return "wrong-kind"
    if stopper and (effect != "nullify" or part.leaks or not stopper.skill.part.leaks):
        return "already-stopped"
    if effect == "nullify":
        return ""
    if effect == "reflect":
        return "" if who in chain.targets and chain.taker_for(who) == who else "not-targeted"
    if effect == "guard":
        still_rolls = (
            who in chain.moved and chain.taker_for(who) != chain.actor and chain.defender_for(who) == who
        )
        return "" if who in chain.takers or (part.check and still_rolls) else "not-targeted"
    if not effect:
        return "" if who in chain.takers or not part.while_in_use else "not-targeted"
    if who in chain.coverers:
        return "already-covering"
    return "" if chain.coverable_by(who) else "nobody-to-cover"
