"""Exact odds. Those of attacks, and of an ambush's damage, rest on the stand-in."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from operator import sub

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.formula import Formula
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.table import Move
from threefronts.rules.grail.formulas import (
    ATTACK_CHECKS,
    ambush_check,
    flee_check,
    trooper_damage,
    winning_margin,
)
from threefronts.rules.grail.roster import GrailEncounter, Technique
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.skill import ATTACK_TYPES
from threefronts.rules.grail.stand_in import bonuses, damage_formula
from threefronts.rules.grail.state import GrailState


@cache
def dice_gap(dice: Dice) -> Distribution:
    """One side's dice less the other's."""
    return dice.distribution.combine(dice.distribution, sub)


def chance_to_win(rulings: Rulings, lead: int) -> Fraction:
    """Of winning an opposed check outright, from `lead` points ahead before the dice."""
    return dice_gap(rulings.dice).at_least(1 - lead)


def lead_over(technique: Technique, target: int, modifiers: int = 0) -> int:
    """The margin that equal dice would give."""
    kind = technique.skill.effect
    check = ATTACK_CHECKS[kind].compute
    defense = technique.encounter.combatants[target].stat_for(kind)
    return winning_margin.compute(check(0, technique.stat, modifiers), check(0, defense, 0))


def damage_odds(technique: Technique, target: int, support: int = 0) -> Distribution:
    rulings = technique.encounter.rulings
    modifiers, extra = bonuses(technique, support)
    formula, terms = damage_formula(rulings, technique.stat, extra)
    damage = _damage(rulings.dice, lead_over(technique, target, modifiers), formula, terms)
    return damage.map(trooper_damage.compute) if technique.verb == "troopers" else damage


def ambush_odds(encounter: GrailEncounter, who: int, victim: int) -> Distribution:
    luck, theirs = encounter.combatants[who].luck, encounter.combatants[victim].luck
    lead = winning_margin(ambush_check(0, luck), ambush_check(0, theirs))
    return _damage(encounter.rulings.dice, lead, *damage_formula(encounter.rulings, luck, 0))


def flee_chance(rulings: Rulings, agility: int, *pursuers: int) -> Fraction:
    """Of outrunning pursuers of these agilities, with ties rolled again."""
    dice = rulings.dice.distribution
    theirs = {other: dice.map(partial(flee_check, agility=other)) for other in pursuers}

    @cache
    def escapes(chasing: tuple[int, ...]) -> Fraction:
        if not chasing:
            return Fraction(1)
        still_level: dict[tuple[int, ...], Fraction] = {}
        for roll, chance in dice.chances().items():
            own = flee_check(roll, agility)
            branches: list[tuple[tuple[int, ...], Fraction]] = [((), chance)]
            for other in chasing:
                ways = (((), 1 - theirs[other].at_least(own)), ((other,), theirs[other].chance(own)))
                branches = [(level + more, p * q) for level, p in branches for more, q in ways if q]
            for level, share in branches:
                still_level[level] = still_level.get(level, 0) + share
        again = still_level.pop(chasing, Fraction(0))
        return sum((share * escapes(level) for level, share in still_level.items()), Fraction(0)) / (
            1 - again
        )

    return escapes(pursuers)


def attacks(encounter: GrailEncounter) -> Iterator[Attack]:
    combatants, rulings = encounter.combatants, encounter.rulings
    for attacker in combatants:
        for kind in ATTACK_TYPES:
            check, stat = ATTACK_CHECKS[kind].compute, attacker.stat_for(kind)
            result, (formula, terms) = check(0, stat, 0), damage_formula(rulings, stat, 0)
            for target in combatants:
                if target.team != attacker.team:
                    lead = winning_margin.compute(result, check(0, target.stat_for(kind), 0))
                    reach = attacker.row == target.row == "front"
                    yield Attack(attacker, target, kind, reach, _damage(rulings.dice, lead, formula, terms))


def preview(state: GrailState, who: int, move: Move) -> Distribution | None:
    if move[0] == "ambush":
        return ambush_odds(state.encounter, who, move[1])
    technique = state.roster.techniques[who].get(move[:2])
    if technique is None or len(move) < 3 or technique.skill.effect == "heal":
        return None
    return damage_odds(technique, move[2], state.support(who, technique.skill.effect))


@lru_cache(maxsize=2048)
def _damage(dice: Dice, lead: int, formula: Formula, terms: tuple[int, ...]) -> Distribution:
    gaps, compute = dice_gap(dice), formula.compute
    # A wider margin always deals more, so no two hits merge.
    hits = {compute(gap + lead, *terms): weight for gap, weight in gaps.weights.items() if gap + lead > 0}
    return Distribution({0: gaps.total - sum(hits.values())} | hits)
