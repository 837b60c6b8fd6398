"""What exact odds take from effects: all that applies by itself, for free, to a check or to damage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import lcm

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.modifiers import modified
from threefronts.rules.effects.moments import with_skills
from threefronts.rules.effects.occasion import Occasion, applications, can_answer, in_order
from threefronts.rules.effects.playbook import Trigger
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.words import BEFORE_CHECK, DEALING_DAMAGE, TAKING_DAMAGE

NO_BONUS = Distribution({0: 1})


def check_bonus(state: EffectsState, who: int, other: int, *tags: str) -> Distribution:
    """As `before_check` would give it, if nobody chose anything."""
    if BEFORE_CHECK not in state.triggers[who]:
        return NO_BONUS
    return _after(state, Occasion(BEFORE_CHECK, who, other, with_skills(state, tags, who, other)), NO_BONUS)


def damage_of_a_hit(
    state: EffectsState, dealer: int, taker: int, damage: Distribution, *tags: str
) -> Distribution:
    """As `before_damage` would leave it, if nobody chose anything."""
    for moment, who, other in ((DEALING_DAMAGE, dealer, taker), (TAKING_DAMAGE, taker, dealer)):
        if moment in state.triggers[who]:
            damage = _after(state, Occasion(moment, who, other, with_skills(state, tags, dealer)), damage)
    return damage


def _counted(state: EffectsState, occasion: Occasion) -> Iterator[tuple[Trigger, Effect]]:
    for trigger in in_order(state, occasion):
        skill = trigger.skill
        if not (skill and (skill.is_optional or skill.cost or skill.uses)) and can_answer(
            state, occasion, trigger
        ):
            for effect in trigger.effects:
                if effect.is_direct and state.vocabulary.verbs[effect.does].works == "modifier":
                    yield trigger, effect


def _after(state: EffectsState, occasion: Occasion, values: Distribution) -> Distribution:
    """No damage is taken, and so none is modified, where a hit deals none."""
    is_skipped = occasion.moment == TAKING_DAMAGE
    spared = values.weights.get(0, 0) if is_skipped else 0
    if spared == values.total:
        return values
    rest = Distribution({value: n for value, n in values.weights.items() if value or not is_skipped})
    reached = rest.total
    for trigger, effect in _counted(state, occasion):
        outcomes = [_outcomes(state, replace(occasion, value=v), trigger, effect) for v in rest.weights]
        rest = _mixed(list(rest.weights.values()), outcomes)
    return _mixed([spared, reached], [NO_BONUS, rest])


def _outcomes(state: EffectsState, occasion: Occasion, trigger: Trigger, effect: Effect) -> Distribution:
    for each in applications(state, occasion, trigger, effect):
        if effect.amount:
            amounts = effect.amount.chances(*each.figures(effect.amount))
            return amounts.map(lambda amount: modified(effect.does, occasion.value, amount))
    return Distribution({occasion.value: 1})


def _mixed(weights: Sequence[int], parts: Sequence[Distribution]) -> Distribution:
    common = lcm(*(part.total for part in parts))
    return Distribution.tally(
        (outcome, n * weight * (common // part.total))
        for weight, part in zip(weights, parts, strict=True)
        for outcome, n in part.weights.items()
    )
