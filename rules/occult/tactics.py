"""How characters choose when the reader does not."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.scenario import opening_state, target_weight
from threefronts.rules.core.state import equal_best
from threefronts.rules.core.table import Tactics
from threefronts.rules.effects import tactics as weighing
from threefronts.rules.effects.choices import Invoke, applications_of
from threefronts.rules.effects.occasion import Occasion
from threefronts.rules.effects.playbook import Trigger
from threefronts.rules.effects.words import ACTION, HIT
from threefronts.rules.occult import choices
from threefronts.rules.occult.aid import patients
from threefronts.rules.occult.chain import Chain, chain_of
from threefronts.rules.occult.costs import cost_in, recipients, total_price
from threefronts.rules.occult.declaration import Declaration, declare
from threefronts.rules.occult.deeds import chance_of, ways_to_do
from threefronts.rules.occult.moves import DONE, PASS, Ally, Attack, ChangeRow, Done, Pass, Target, Use
from threefronts.rules.occult.odds import check_chance, landed_damage
from threefronts.rules.occult.reach import exposed_to, front_of, most_targets
from threefronts.rules.occult.reckoning import hits_of, main_dice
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
from threefronts.rules.occult.vocabulary import END_PHASE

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
    """The mean damage, if all its hits land."""


@remembered
def estimates(roster: Roster, who: int, attack: Declaration) -> Mapping[int, Estimate]:
    """By foe, going by the sheets alone."""
    fresh = OccultState(roster.encounter)
    return {
        foe: Estimate(
            float(check_chance(fresh, who, attack, foe)),
            float(landed_damage(fresh, who, attack, foe).mean) * hits_of(fresh, who, attack, foe),
        )
        for foe in roster.foes[who]
    }


def _worths(state: OccultState, who: int, attack: Declaration) -> dict[int, float]:
    """By foe: the share of their HP that a single attack skill should take."""
    known = estimates(state.roster, who, attack)
    worths = {}
    for foe in exposed_to(state, who, attack):
        (chance, damage), left = known[foe], state.hp[foe]
        if attack.statuses and left > damage + _STATUS_WORTH and _would_afflict(state, attack, foe):
            damage += _STATUS_WORTH
        worths[foe] = chance if damage >= left else chance * damage / left
        if attack.with_effects:
            worths[foe] += chance * _gain_on_hit(state, who, attack, foe, min(damage, left)) / left
        if state.is_staged:
            worths[foe] *= target_weight(state, who, foe)
    return worths


def _would_afflict(state: OccultState, attack: Declaration, foe: int) -> bool:
    borne = state.statuses_of(foe)
    return any(state.playbook.status(name).name not in borne for name in attack.statuses)


def _gain_on_hit(state: OccultState, who: int, attack: Declaration, foe: int, damage: float) -> float:
    skill, hit = attack.skills[0], Occasion(HIT, who, foe, attack.tags, round(damage))
    effects = tuple(effect for effect in skill.fired_effects if effect.when in (HIT, ACTION))
    found = applications_of(state, hit, Trigger(who, skill.name, effects, skill), foe)
    return sum([weighing.worth(each) for each in found if not each.is_direct])


def _worth(state: OccultState, who: int, attack: Declaration) -> float:
    worths = _worths(state, who, attack).values()
    if attack.everyone:
        return sum(worths)
    most = most_targets(state, who, attack)
    return sum(sorted(worths)[-most:]) if most > 1 else max(worths)


def _health(state: OccultState, who: int) -> float:
    return state.hp[who] / state.roster.sheets[who].hp


def _needed_aid(state: OccultState, who: int, in_end_phase: bool) -> Attack | Use | None:
    """Reviving comes first, then healing, then curing."""
    found: dict[str, Attack | Use] = {}
    for skill in state.kit(who).aids:
        verb = skill.part.verb
        can_wait = skill.part.moment == END_PHASE or verb == "cure"
        if (can_wait and not in_end_phase) or against_paying(state, who, [skill]):
            continue
        for ally in patients(state, who, skill):
            if verb != "heal" or _health(state, ally) < (_HURT if in_end_phase else _IN_DANGER):
                found.setdefault(verb, skill.move)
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
    if state.kit(who).is_intricate:
        return _weigh_actions(state, who, usable)
    if len(usable) > 1:
        return max(usable, key=lambda attack: _worth(state, who, attack)).moves[0]
    return usable[0].moves[0] if usable else PASS


def _weigh_actions(state: OccultState, who: int, usable: list[Declaration]) -> choices.SkillMove:
    """The best attack that is not rash, unless a skill of shared effects is worth more than its damage."""
    safe = [attack for attack in usable if not _is_rash(state, who, attack.skills)] or usable
    attack = max(safe, key=lambda attack: _worth(state, who, attack), default=None)
    deeds = [skill for skill in state.kit(who).deeds if skill.part.moment == ACTION]
    deed = _best_deed(state, who, deeds, _mean_damage(state, who, attack) if attack else 0)
    return deed or (attack.moves[0] if attack else PASS)


def _is_rash(state: OccultState, who: int, skills: Sequence[Skill]) -> bool:
    """Whether paying for them in HP would leave their user in danger."""
    for skill in skills:
        if skill.paid_in and skill.currency == "hp":
            left = state.hp[who] - cost_in("hp", skills)
            return left < _IN_DANGER * state.roster.sheets[who].hp
    return False


def _mean_damage(state: OccultState, who: int, attack: Declaration) -> float:
    in_hp = sorted([worth * state.hp[foe] for foe, worth in _worths(state, who, attack).items()])
    return sum(in_hp if attack.everyone else in_hp[-most_targets(state, who, attack) :])


def _profits(state: OccultState, who: int, skill: Skill, ways: Sequence[Invoke]) -> dict[Invoke, float]:
    """In HP, for each way to use a skill of shared effects. What has only text is the GM's to use."""
    chance = chance_of(state, who, skill)
    return {
        way: weighing.gain(chance, way) - weighing.price_of(state, who, skill, way.times)
        for way in sorted(ways, key=lambda way: state.preference[who if way.target is None else way.target])
        if skill.all_effects
    }


def _best_deed(state: OccultState, who: int, deeds: Sequence[Skill], to_beat: float) -> Attack | Use | None:
    best = None
    for skill in deeds:
        for profit in _profits(state, who, skill, ways_to_do(state, who, skill)).values():
            if profit > to_beat:
                best, to_beat = skill.move, profit
    return best


def _best_way(state: OccultState, who: int, skill: Skill) -> Invoke:
    ways = ways_to_do(state, who, skill)
    profits = _profits(state, who, skill, ways)
    return max(profits, key=profits.__getitem__, default=ways[0])


def _is_profitable(state: OccultState, who: int, skill: Skill) -> bool:
    ways = chance_of(state, who, skill).moves()
    return any(profit > 0 for profit in _profits(state, who, skill, ways).values())


def _upkeep(state: OccultState, who: int, has_only_gear: bool) -> Attack | Use | Pass:
    if aid := _needed_aid(state, who, True):
        return aid
    deeds = [skill for skill in state.kit(who).deeds if skill.suits_end_phase]
    return (_best_deed(state, who, deeds, 0) if deeds else None) or PASS


@remembered
def _reserve(kit: Kit) -> int:
    return max((skill.essence_cost for skill in kit.reactions + kit.aids), default=0)


def _spare_essence(state: OccultState, who: int) -> int:
    """What is left after keeping enough for one reaction or one healing."""
    return max(state.essence[who] - _reserve(state.kit(who)), 0)


@remembered
def _plans(kit: Kit, declared: Declaration) -> list[Declaration]:
    """Ways to go on with an attack. A combining skill is worth having only with a second attack."""
    plans = []
    for more in choices.combinations(kit, declared):
        if more.skills[-1].part.verb == "combine":
            plans += [plan for plan in choices.combinations(kit, more) if plan.skills[-1].role == "attack"]
        else:
            plans.append(more)
    return plans


def _add(state: OccultState, who: int, declared: Declaration) -> Attack | Use | Done:
    spare = max(_spare_essence(state, who) - total_price(state, who, declared.skills), 0)
    for plan in _plans(state.kit(who), declared):
        added = plan.skills[len(declared.skills) :]
        is_wanted = added[0].role == "attack" or total_price(state, who, added) <= spare
        if is_wanted and not against_declaring(state, who, plan) and not _is_rash(state, who, plan.skills):
            return added[0].move
    return DONE


@remembered
def _first_alone(declared: Declaration) -> Declaration:
    return declare(declared.skills[0])


def _aim(state: OccultState, who: int, declared: Declaration) -> Target:
    worths = _worths(state, who, _first_alone(declared))
    if declared.with_effects or declared.with_conditions or choices.picked(state):
        worths = {foe: worths.get(foe, 0) for foe in _unpicked(state, who, declared)}
    return Target(max(state.by_preference(worths), key=worths.__getitem__))


def _unpicked(state: OccultState, who: int, declared: Declaration) -> list[int]:
    return [foe for foe in exposed_to(state, who, declared) if foe not in choices.picked(state)]


def _neediest_patient(state: OccultState, who: int, skill: Skill) -> Ally:
    return Ally(min(state.by_preference(patients(state, who, skill)), key=lambda ally: _health(state, ally)))


def _neediest_recipient(state: OccultState, who: int, item: Skill) -> Ally:
    return Ally(min(state.by_preference(recipients(state, who)), key=lambda ally: _health(state, ally)))


def _react(state: OccultState, who: int, action: Action) -> Use | Pass:
    chain = chain_of(state, action)
    for skill in answers(chain, state.kits).get(who, ()):
        if not against_spending(state, who, skill, chain):
            allies = state.by_preference(chain.coverable_by(who)) if skill.part.verb == "cover" else ()
            for aim in allies or choices.aims(chain, who, skill):
                if _is_worth_it(state, who, chain, skill, aim):
                    return Use(skill.name, aim)
    return PASS


def _is_worth_it(state: OccultState, who: int, chain: Chain, skill: Skill, aim: int | None) -> bool:
    verb = skill.part.verb
    if _is_rash(state, who, (skill,)):
        return False
    if verb == "counter" and aim:
        return chain.links[aim].verb in ("nullify", "reflect", "counter")
    if not chain.declared.kind:
        return bool(chain.declared.skills)
    if verb == "guard" or not verb:
        return (who, skill.name) not in chain.spoken
    if verb == "reflect":
        return True
    blows = _blows(state.roster, chain.actor, chain.declared)
    if verb == "nullify":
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
        if _is_worth_opening(state, who, skill):
            return skill.move
    return PASS


def _is_worth_opening(state: OccultState, who: int, skill: Skill) -> bool:
    verb, amount = skill.part.verb, main_dice(state, who, skill).bonus
    if verb == "discount":
        return skill.cost < amount
    if verb == "ward" and state.party_ward.get(state.roster.sides[who], 0) >= amount:
        return False
    if total_price(state, who, (skill,)) > _spare_essence(state, who) or _is_rash(state, who, (skill,)):
        return False
    return bool(verb) or _is_profitable(state, who, skill)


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
    return Target(state.by_preference(_unpicked(state, who, declared))[0])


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
        choices.UPKEEP.by(_upkeep),
        choices.WAY.by(_best_way),
        (weighing.DECISION, weighing.sensible),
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
        (weighing.DECISION, weighing.plain),
    ]
)
TACTICS = {"sensible": _SENSIBLE, "plain": _PLAIN}


def opening_targets(encounter: OccultEncounter) -> dict[int, list[int]]:
    state = opening_state(OccultState, encounter)
    targets: dict[int, list[int]] = {who: [] for who in range(len(encounter.combatants))}
    for who in state.standing(targets):
        move = _act(state, who, None)
        if not isinstance(move, Pass) and (declared := state.roster.declaration(who, move)).kind:
            targets[who] = equal_best(_worths(state, who, declared))
    return targets
