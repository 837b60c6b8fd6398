"""How characters choose when the reader does not."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.state import equal_best
from threefronts.rules.core.table import Tactics
from threefronts.rules.occult import choices
from threefronts.rules.occult.aid import patients
from threefronts.rules.occult.chain import Chain, chain_of
from threefronts.rules.occult.costs import price, recipients, total_price
from threefronts.rules.occult.declaration import Declaration, declare
from threefronts.rules.occult.moves import DONE, PASS, Ally, Attack, ChangeRow, Done, Pass, Target, Use
from threefronts.rules.occult.odds import check_chance, landed_damage
from threefronts.rules.occult.reach import exposed_to, front_of
from threefronts.rules.occult.refusals import (
    against_declaring,
    against_moving,
    against_paying,
    against_spending,
    answers,
)
from threefronts.rules.occult.roster import Kit, OccultEncounter, Roster
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import Action, OccultState

_IN_DANGER = 0.35
"""The share of full HP below which someone is worth a turn's healing, or a place in the rear."""
_HURT = 0.65
_STATUS_WORTH = 4
"""In HP."""
_WORTH_STOPPING = 0.3
"""The share of a target's HP that an attack must threaten."""


class Estimate(NamedTuple):
    chance: float
    damage: float
    """The mean damage of a hit."""


@remembered
def estimates(roster: Roster, who: int, attack: Declaration) -> Mapping[int, Estimate]:
    """By foe, going by the sheets alone."""
    fresh = OccultState(roster.encounter)
    return {
        foe: Estimate(
            float(check_chance(fresh, who, attack, foe)), float(landed_damage(fresh, attack, foe).mean)
        )
        for foe in roster.foes[who]
    }


def _worths(state: OccultState, who: int, attack: Declaration) -> dict[int, float]:
    """By foe: the share of their HP that a single attack skill should take."""
    known, status = estimates(state.roster, who, attack), attack.skills[0].status
    worths = {}
    for foe in exposed_to(state, who, attack):
        (chance, damage), left = known[foe], state.hp[foe]
        if status and status not in state.statuses[foe] and left > damage + _STATUS_WORTH:
            damage += _STATUS_WORTH
        worths[foe] = chance if damage >= left else chance * damage / left
    return worths


def _worth(state: OccultState, who: int, attack: Declaration) -> float:
    worths = _worths(state, who, attack).values()
    return sum(worths) if attack.everyone else max(worths)


def _health(state: OccultState, who: int) -> float:
    return state.hp[who] / state.roster.sheets[who].hp


def _needed_aid(state: OccultState, who: int, in_end_phase: bool) -> Attack | Use | None:
    """Reviving comes first, then healing, then curing."""
    found: dict[str, Attack | Use] = {}
    for skill in state.kit(who).aids:
        can_wait = skill.end_only or skill.effect == "cure"
        if (can_wait and not in_end_phase) or against_paying(state, who, [skill]):
            continue
        for ally in patients(state, who, skill):
            if skill.effect != "heal" or _health(state, ally) < (_HURT if in_end_phase else _IN_DANGER):
                found.setdefault(skill.effect, skill.move)
    return found.get("revive") or found.get("heal") or found.get("cure")


@remembered
def _attacks(kit: Kit) -> list[Declaration]:
    return [declare(skill) for skill in kit.attacks]


def _usable_attacks(state: OccultState, who: int) -> list[Declaration]:
    return [attack for attack in _attacks(state.kit(who)) if not against_declaring(state, who, attack)]


def _act(state: OccultState, who: int, about: None) -> choices.SkillMove:
    if aid := _needed_aid(state, who, False):
        return aid
    usable = _usable_attacks(state, who)
    if len(usable) > 1:
        return max(usable, key=lambda attack: _worth(state, who, attack)).moves[0]
    return usable[0].moves[0] if usable else PASS


@remembered
def _reserve(kit: Kit) -> int:
    return max((skill.cost for skill in kit.reactions + kit.aids), default=0)


def _spare_essence(state: OccultState, who: int) -> int:
    """What is left after keeping enough for one reaction or one healing."""
    return max(state.essence[who] - _reserve(state.kit(who)), 0)


@remembered
def _plans(kit: Kit, declared: Declaration) -> list[Declaration]:
    """Ways to go on with an attack. A combining skill is worth having only with a second attack."""
    plans = []
    for more in choices.combinations(kit, declared):
        if more.skills[-1].effect == "combine":
            plans += [plan for plan in choices.combinations(kit, more) if plan.skills[-1].role == "attack"]
        else:
            plans.append(more)
    return plans


def _add(state: OccultState, who: int, declared: Declaration) -> Attack | Use | Done:
    spare = max(_spare_essence(state, who) - total_price(state, who, declared.skills), 0)
    for plan in _plans(state.kit(who), declared):
        added = plan.skills[len(declared.skills) :]
        is_wanted = added[0].role == "attack" or total_price(state, who, added) <= spare
        if is_wanted and not against_declaring(state, who, plan):
            return added[0].move
    return DONE


@remembered
def _first_alone(declared: Declaration) -> Declaration:
    return declare(declared.skills[0])


def _aim(state: OccultState, who: int, declared: Declaration) -> Target:
    worths = _worths(state, who, _first_alone(declared))
    return Target(max(state.by_preference(worths), key=worths.__getitem__))


def _neediest_patient(state: OccultState, who: int, skill: Skill) -> Ally:
    return Ally(min(state.by_preference(patients(state, who, skill)), key=lambda ally: _health(state, ally)))


def _neediest_recipient(state: OccultState, who: int, item: Skill) -> Ally:
    return Ally(min(state.by_preference(recipients(state, who)), key=lambda ally: _health(state, ally)))


def _react(state: OccultState, who: int, action: Action) -> Use | Pass:
    chain = chain_of(state, action)
    for skill in answers(chain, who, state.kit(who)):
        if not against_spending(state, who, skill, chain):
            allies = state.by_preference(chain.coverable_by(who)) if skill.effect == "cover" else ()
            for aim in allies or choices.aims(chain, who, skill):
                if _is_worth_it(state, who, chain, skill, aim):
                    return Use(skill.name, aim)
    return PASS


def _is_worth_it(state: OccultState, who: int, chain: Chain, skill: Skill, aim: int | None) -> bool:
    if skill.effect == "counter" and aim:
        return chain.links[aim].skill.effect in ("nullify", "reflect", "counter")
    if not chain.declared.kind:
        return bool(chain.declared.skills)
    if skill.effect == "guard":
        return (who, skill.name) not in chain.spoken
    if skill.effect == "reflect":
        return True
    blows = _blows(state.roster, chain.actor, chain.declared)
    if skill.effect == "nullify":
        return _threat(state, blows, chain.takers) >= _WORTH_STOPPING
    saved = [target for target in chain.targets if target != who] if aim is None else [aim]
    burden = blows[who] * (len(saved) + chain.takers.count(who)) / state.hp[who]
    return burden < _HURT and burden < _threat(state, blows, saved)


@remembered
def _blows(roster: Roster, who: int, declared: Declaration) -> Mapping[int, float]:
    """By foe: the mean damage of an attack, if it hits."""
    parts = [estimates(roster, who, declare(skill)) for skill in declared.attacks]
    return {foe: sum(part[foe].damage for part in parts) for foe in roster.foes[who]}


def _threat(state: OccultState, blows: Mapping[int, float], takers: Sequence[int]) -> float:
    """The shares of their HP that the attacker's foes among `takers` stand to lose, added up."""
    return sum([blows[taker] / state.hp[taker] for taker in takers if taker in blows and state.hp[taker]])


def _open(state: OccultState, who: int, costs_first: bool) -> choices.SkillMove:
    for skill in choices.usable_openers(state, who, costs_first):
        if skill.effect == "discount":
            if skill.cost < skill.amount:
                return skill.move
        elif skill.effect == "ward" and state.party_ward.get(state.roster.sides[who], 0) >= skill.amount:
            continue
        elif price(state, who, skill) <= _spare_essence(state, who):
            return skill.move
    return PASS


def _place(state: OccultState, who: int, moved: Sequence[int]) -> ChangeRow | Done:
    """The badly hurt fall back."""
    hurt = [ally for ally in front_of(state, state.roster.sides[who]) if _health(state, ally) < _IN_DANGER]
    for ally in hurt and state.by_preference(hurt):
        if not against_moving(state, ally, moved):
            return ChangeRow(ally)
    return DONE


def _first_attack(state: OccultState, who: int, about: None) -> choices.SkillMove:
    return next((attack.moves[0] for attack in _usable_attacks(state, who)), PASS)


def _any_target(state: OccultState, who: int, declared: Declaration) -> Target:
    return Target(state.by_preference(exposed_to(state, who, declared))[0])


_SENSIBLE: Tactics = dict(
    [
        choices.PLACEMENT.by(_place),
        choices.DISCOUNT.by(_open),
        choices.OPENER.by(_open),
        choices.ACTION.by(_act),
        choices.ADDITION.by(_add),
        choices.TARGET.by(_aim),
        choices.PATIENT.by(_neediest_patient),
        choices.RECIPIENT.by(_neediest_recipient),
        choices.REACTION.by(_react),
        choices.UPKEEP.by(lambda state, who, about: _needed_aid(state, who, True) or PASS),
    ]
)
_PLAIN: Tactics = dict(
    [
        *_SENSIBLE.items(),
        choices.PLACEMENT.by(lambda state, who, moved: DONE),
        choices.DISCOUNT.by(lambda state, who, costs_first: PASS),
        choices.OPENER.by(lambda state, who, costs_first: PASS),
        choices.ACTION.by(_first_attack),
        choices.ADDITION.by(lambda state, who, declared: DONE),
        choices.TARGET.by(_any_target),
        choices.REACTION.by(lambda state, who, action: PASS),
        choices.UPKEEP.by(lambda state, who, about: PASS),
    ]
)
TACTICS = {"sensible": _SENSIBLE, "plain": _PLAIN}


def opening_targets(encounter: OccultEncounter) -> dict[int, list[int]]:
    state = OccultState(encounter)
    targets: dict[int, list[int]] = {who: [] for who in range(len(encounter.combatants))}
    for who in targets:
        move = _act(state, who, None)
        if not isinstance(move, Pass) and (declared := state.roster.declaration(who, move)).kind:
            targets[who] = equal_best(_worths(state, who, declared))
    return targets
