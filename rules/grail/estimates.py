"""What tactics expect of a check or an attack where effects bear on it, in HP."""

from collections.abc import Sequence

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects import tactics
from threefronts.rules.effects.arena import usual_check_gain
from threefronts.rules.effects.choices import applications_of, declaring
from threefronts.rules.effects.moments import with_skills
from threefronts.rules.effects.occasion import Occasion, can_answer
from threefronts.rules.effects.odds import check_bonus, damage_of_a_hit
from threefronts.rules.effects.words import ACTION, ATTACK, BEFORE_CHECK, DEFENSE, HIT
from threefronts.rules.grail.attack import more_hits
from threefronts.rules.grail.moves import UseSkill
from threefronts.rules.grail.odds import hit_odds, supposing
from threefronts.rules.grail.roster import BASIC_ATTACKS, Roster, Technique
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.strike import Strike, ambush_strike, strike_of
from threefronts.rules.grail.vocabulary import SEALS, VOCABULARY

_A_POINT_OF_INITIATIVE = 0.2


def fall_worth(roster: Roster, who: int) -> float:
    """A Master or Servant who falls is out of the war, which is worth a seal at the least."""
    return roster.combatants[who].max_hp / 2 + (
        0 if roster.is_trooper[who] else VOCABULARY.counters[SEALS].worth
    )


def check_gain(state: GrailState, occasion: Occasion, by: float) -> float:
    """For an attack or a defense, by the odds of the very blow that hangs on it."""
    kind = next((tag for tag in occasion.tags[:2] if tag in (*BASIC_ATTACKS, "ambush")), "")
    if "initiative" in occasion.tags:
        return by * _A_POINT_OF_INITIATIVE
    if not kind or occasion.other == NOBODY:
        return usual_check_gain(state, occasion, by)
    defends = DEFENSE in occasion.tags
    attacker, target = (occasion.other, occasion.who) if defends else (occasion.who, occasion.other)
    blow = state.roster, _strike_under_way(state, attacker, kind), attacker, target, state.hp[target]
    check = defends, occasion.moment != BEFORE_CHECK, occasion.against
    change = _mean_loss(*blow, *check, occasion.value + round(by)) - _mean_loss(*blow, *check, occasion.value)
    return -change if defends else change


def _strike_under_way(state: GrailState, who: int, kind: str) -> Strike:
    if kind == "ambush":
        return ambush_strike(state.roster.rulings)
    declared = [state.roster.technique(who, UseSkill(skill.name)) for skill in state.in_use.get(who, ())]
    technique = next((each for each in declared if each.skill.attack_type), BASIC_ATTACKS[kind])
    return strike_of(state.roster.rulings, technique, state.support(who, kind))


@remembered
def _mean_loss(
    roster: Roster,
    strike: Strike,
    who: int,
    target: int,
    hp: int,
    defends: bool,
    is_rolled: bool,
    seen: int | None,
    value: int,
) -> float:
    """`value` is a result, or the bonus to one that is still to be rolled. `seen` is the other side's."""
    if defends and seen is not None:
        own = Distribution({seen: 1})
        theirs = Distribution({value: 1}) if is_rolled else roster.results(target, strike.defense, value)
    else:
        own = (
            Distribution({value: 1})
            if is_rolled
            else roster.results(who, strike.check, strike.modifiers + value)
        )
        theirs = roster.results(target, strike.defense, 0)
    chance, damage = hit_odds(roster, strike, who, target, own, theirs)
    fall = hp + fall_worth(roster, target)
    lost = sum([ways * (amount if amount < hp else fall) for amount, ways in damage.weights.items()])
    return float(chance) * lost / damage.total


def expected(
    state: GrailState, who: int, technique: Technique, among: Sequence[int], support: int
) -> list[float]:
    """For each target, the HP that a technique should gain its user's side, less its cost."""
    skill = technique.skill
    cost = tactics.price_of(state, who, skill) if skill.cost else 0
    with supposing(state, who, technique):
        gains = [_at_once(state, who, technique, target) for target in among]
        if skill.attack_type:
            strike = strike_of(state.roster.rulings, technique, support)
            gains = [n + _of_attack(state, who, strike, t) for n, t in zip(gains, among, strict=True)]
    return [gain - cost / min(technique.targets, len(among)) for gain in gains]


def _at_once(state: GrailState, who: int, technique: Technique, target: int) -> float:
    if technique.move is not UseSkill:
        return 0
    trigger, occasion = declaring(state, who, technique.skill), Occasion(ACTION, who, target)
    return sum(map(tactics.worth, applications_of(state, occasion, trigger, target)))


def _of_attack(state: GrailState, who: int, strike: Strike, target: int) -> float:
    """Effects are reckoned at their means, which is far quicker than their exact odds."""
    kind, roster = strike.kind, state.roster
    bonus = round(check_bonus(state, who, target, ATTACK, kind).mean)
    guard = round(check_bonus(state, target, who, DEFENSE, kind).mean)
    chance, usual = _usual_hit(roster, strike, who, target, bonus, guard)
    damage = float(damage_of_a_hit(state, who, target, usual, ATTACK, kind).mean)
    hit = Occasion(HIT, who, target, with_skills(state, (ATTACK, kind), who), round(damage))
    for trigger in state.triggers[who].get(HIT, ()):
        if not trigger.is_optional and can_answer(state, hit, trigger):
            damage += sum(map(tactics.worth, applications_of(state, hit, trigger, target)))
    return chance * damage * (1 + more_hits(state, who, kind, target))


@remembered
def _usual_hit(
    roster: Roster, strike: Strike, who: int, target: int, bonus: int, guard: int
) -> tuple[float, Distribution]:
    own = roster.results(who, strike.check, strike.modifiers + bonus)
    chance, damage = hit_odds(roster, strike, who, target, own, roster.results(target, strike.defense, guard))
    return float(chance), Distribution({round(damage.mean): 1})
