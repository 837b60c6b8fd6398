"""What may be declared. Each test gives the reason against it, or an empty string."""

from collections.abc import Sequence

from threefronts.rules.core.table import Move, Refusal
from threefronts.rules.occult.aid import patients
from threefronts.rules.occult.chain import Outcome, taker_of
from threefronts.rules.occult.costs import price, unaffordable
from threefronts.rules.occult.reach import holds_front_alone, in_reach
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState

REASONS = {
    "used-up": "occult.cost",
    "too-costly": "occult.cost",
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


def refusal(reason: str, state: OccultState, who: int, *skills: Skill, target: int = -1) -> Refusal | None:
    if not reason:
        return None
    cost = sum(price(state, who, skill) for skill in skills)
    facts = {"who": who, "skills": skills, "target": target, "cost": cost, "essence": state.essence[who]}
    return Refusal(reason, REASONS[reason], facts)


def against_declaring(state: OccultState, who: int, skills: Sequence[Skill]) -> str:
    """Against these skills as one action declaration."""
    roles = [skill.role for skill in skills]
    if "reaction" in roles:
        return "is-reaction"
    if "initiative" in roles:
        return "is-opener"
    if "aid" in roles:
        if len(skills) > 1:
            return "aid-alone"
        return "end-only" if skills[0].end_only else against_aid(state, who, skills[0])
    attacks = roles.count("attack")
    if not attacks:
        return "needs-attack"
    if attacks > 1:
        combiners = sum(skill.effect == "combine" for skill in skills)
        if attacks > 1 + combiners:
            return "too-many-attacks" if combiners else "two-attacks"
    if not in_reach(state, who) and not any(skill.everyone for skill in skills):
        return "nobody-in-reach"
    return unaffordable(state, who, *skills)


def declaration_refusal(state: OccultState, who: int, *skills: Skill) -> Refusal | None:
    return refusal(against_declaring(state, who, skills), state, who, *skills)


def move_refusal(state: OccultState, who: int, moved: Sequence[int] = ()) -> Refusal | None:
    """Against changing rows, when those in `moved` already have in this initiative phase."""
    reason = "already-moved" if who in moved else "last-in-front" if holds_front_alone(state, who) else ""
    return refusal(reason, state, who)


def against_aid(state: OccultState, who: int, skill: Skill) -> str:
    return unaffordable(state, who, skill) or ("" if patients(state, who, skill) else "nobody-to-help")


def against_giving(state: OccultState, who: int, item: Skill) -> str:
    if not state.uses[who, item.name]:
        return "used-up"
    return "" if len(state.standing[state.roster.side[who]]) > 1 else "nobody-to-give"


def reaction_moves(state: OccultState, who: int, skill: Skill, outcome: Outcome) -> list[Move]:
    """The ways to declare a reaction that nothing is against."""
    if skill.effect in ("counter", "cover"):
        return [(*skill.move, aim) for aim in _aims(state, who, skill, outcome)]
    return [skill.move]


def out_of_place(state: OccultState, who: int, skill: Skill, outcome: Outcome) -> str:
    """Against a reaction to the action and the chain as they stand, whatever it costs."""
    for link in state.chain:
        if link.skill is skill and link.who == who and not skill.limit and not price(state, who, skill):
            return "once-a-chain"
    if skill.effect == "counter":
        return "" if _aims(state, who, skill, outcome) else "nothing-to-cancel"
    if state.roster.side[who] == state.roster.side[state.actor]:
        return "own-side"
    kind = state.declaration.kind if state.declaration else ""
    if not (skill.against in ("attack", "action", kind) if kind else _stops_anything(skill)):
        return "wrong-kind"
    if outcome.stopper and (skill.effect != "nullify" or skill.leaks or not outcome.stopper.skill.leaks):
        return "already-stopped"
    if skill.effect == "reflect":
        return "" if who in state.targets and taker_of(state, outcome, who) == who else "not-targeted"
    if skill.effect == "guard":
        is_at_risk = who in outcome.takers or (skill.check and _still_rolls(state, who, outcome))
        return "" if is_at_risk else "not-targeted"
    if skill.effect == "nullify":
        return ""
    for link in outcome.moved.values():
        if link.who == who and link.skill.effect != "reflect":
            return "already-covering"
    return "" if _aims(state, who, skill, outcome) else "nobody-to-cover"


def _still_rolls(state: OccultState, who: int, outcome: Outcome) -> bool:
    """Whether `who` makes the defense roll for a share that an ally has taken over."""
    is_covered = who in outcome.moved and taker_of(state, outcome, who) != state.actor
    return is_covered and state.roster.rulings.cover_roll == "each"


def _stops_anything(skill: Skill) -> bool:
    return skill.effect == "nullify" and skill.against == "action"


def _aims(state: OccultState, who: int, skill: Skill, outcome: Outcome) -> list[int]:
    """The links that a counter could cancel, or the allies whose share could be taken over."""
    if skill.effect == "counter":
        side = state.roster.side
        return [number for number, link in outcome.in_force.items() if side[link.who] != side[who]]
    return [target for target in state.targets if target != who and target not in outcome.moved]
