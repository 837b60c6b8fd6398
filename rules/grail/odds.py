"""Exact odds. They count the effects that apply by themselves and for free."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import product
from math import prod
from operator import mul, sub

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.formula import Formula
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.move import Move
from threefronts.rules.core.odds import Attack
from threefronts.rules.effects.amount import LARGEST
from threefronts.rules.effects.odds import check_bonus, damage_of_a_hit
from threefronts.rules.effects.words import ATTACK, DEFENSE
from threefronts.rules.grail.formulas import flee_check, physical_check, winning_margin
from threefronts.rules.grail.moves import Aimed, Ambush, UseSkill
from threefronts.rules.grail.reach import targets
from threefronts.rules.grail.recipe import RESULTS, Recipe
from threefronts.rules.grail.roster import BASIC_ATTACKS, GrailEncounter, Roster, Technique
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.strike import Strike, ambush_strike, strike_of


def check_odds(state: GrailState, strike: Strike, who: int, target: int) -> tuple[Distribution, Distribution]:
    """The attacker's results and the target's, with the bonuses that apply by themselves and for free."""
    roster, kind = state.roster, strike.kind
    if state.attacks_are_plain and not state.in_use:
        return roster.results(who, strike.check, strike.modifiers), roster.results(target, strike.defense, 0)
    bonus = check_bonus(state, who, target, *([kind] if kind == "ambush" else [ATTACK, kind]))
    own = roster.results(who, strike.check, bonus.shifted(strike.modifiers))
    return own, roster.results(target, strike.defense, check_bonus(state, target, who, DEFENSE, kind))


def margin_odds(state: GrailState, strike: Strike, who: int, target: int) -> Distribution:
    return winning_margin.over(*check_odds(state, strike, who, target))


def strike_odds(state: GrailState, strike: Strike, who: int, target: int) -> Distribution:
    chance, damage = hit_odds(state.roster, strike, who, target, *check_odds(state, strike, who, target))
    if state.in_use or not state.attacks_are_plain:
        damage = damage_of_a_hit(state, who, target, damage, ATTACK, strike.kind)
    return _or_a_miss(chance.numerator, chance.denominator, damage)


def hit_odds(
    roster: Roster, strike: Strike, who: int, target: int, own: Distribution, theirs: Distribution
) -> tuple[Fraction, Distribution]:
    """The chance to hit with these results against those, and the damage if it does."""
    recipe = strike.damage
    terms = roster.terms(who, recipe, strike.extra, target)
    checks = (own, theirs) if recipe.results_read - {"margin"} else (winning_margin.over(own, theirs),)
    return _hit_odds(recipe, strike.least_margin, strike.halving, checks, terms)


@remembered
def _hit_odds(
    recipe: Recipe,
    least: int,
    halving: Formula | None,
    checks: tuple[Distribution, ...],
    terms: tuple[int, ...],
) -> tuple[Fraction, Distribution]:
    """`checks` is the margin, or else both results."""
    chance, hitting = _hitting(least, *checks)
    if not chance:
        return chance, Distribution({0: 1})
    if recipe.takes_results:
        hitting = _as_read(recipe, hitting)
    compute, rolls = recipe.formula.compute, _joint(*(dice.distribution for dice in recipe.dice))
    amounts = [compute(*results, *rolled, *terms) for results in hitting for rolled in rolls]
    ways = [m * n for m in hitting.values() for n in rolls.values()]
    damage = Distribution.tally(zip(amounts, ways, strict=True))
    if damage.lowest < 0 or max(amounts) > LARGEST:
        damage = damage.map(lambda amount: max(0, min(amount, LARGEST)))
    return chance, damage.map(lambda full: full and max(halving(full), 0)) if halving else damage


@remembered
def _hitting(least: int, *checks: Distribution) -> tuple[Fraction, dict[tuple[int, ...], int]]:
    """The chance to hit, and the ways to do so, by the margin and any results."""
    ways = _joint(*checks)
    if len(checks) > 1:
        ways = {(winning_margin(*results), *results): n for results, n in ways.items()}
    hitting = {results: n for results, n in ways.items() if results[0] >= least}
    return Fraction(sum(hitting.values()), sum(ways.values())), hitting


def _as_read(recipe: Recipe, hitting: dict[tuple[int, ...], int]) -> dict[tuple[int, ...], int]:
    """With all three results, merged where the damage cannot tell them apart."""
    if recipe.results_read == {"margin"}:
        return {(margin, margin, 0): ways for (margin,), ways in hitting.items()}
    merged, read = defaultdict[tuple[int, ...], int](int), [name in recipe.results_read for name in RESULTS]
    for results, ways in hitting.items():
        merged[tuple(map(mul, results, read))] += ways
    return merged


def _joint(*rolls: Distribution) -> dict[tuple[int, ...], int]:
    weights = [roll.weights for roll in rolls]
    return dict(zip(product(*weights), map(prod, product(*(w.values() for w in weights))), strict=True))


@remembered
def _or_a_miss(hits: int, tries: int, damage: Distribution) -> Distribution:
    weights = {amount: ways * hits for amount, ways in damage.weights.items()}
    return Distribution(weights | {0: weights.get(0, 0) + (tries - hits) * damage.total})


@contextmanager
def supposing(state: GrailState, who: int, technique: Technique) -> Iterator[None]:
    """As if a technique had been declared."""
    before = state.in_use
    state.in_use = {who: (technique.skill,)} if technique.move is UseSkill else {}
    try:
        yield
    finally:
        state.in_use = before


def damage_odds(state: GrailState, who: int, technique: Technique, target: int) -> Distribution:
    """Of one hit, with the Support that `who` has now."""
    strike = strike_of(state.roster.rulings, technique, state.support(who, technique.skill.attack_type))
    with supposing(state, who, technique):
        return strike_odds(state, strike, who, target)


def ambush_odds(encounter: GrailEncounter, who: int, victim: int) -> Distribution:
    return strike_odds(GrailState(encounter), ambush_strike(encounter.rulings), who, victim)


def attacks(encounter: GrailEncounter) -> Iterator[Attack]:
    state, combatants = GrailState(encounter), encounter.combatants
    for who, attacker in enumerate(combatants):
        enemies, reach = sorted(state.enemies(who)), targets(state, who)
        for kind, technique in BASIC_ATTACKS.items():
            strike, reached = strike_of(encounter.rulings, technique), reach.get(technique, ())
            for enemy in enemies:
                damage = strike_odds(state, strike, who, enemy)
                yield Attack(attacker, combatants[enemy], kind, enemy in reached, damage)


def preview(state: GrailState, who: int, move: Move) -> Distribution | None:
    match move:
        case Ambush(victim):
            return strike_odds(state, ambush_strike(state.roster.rulings), who, victim)
        case Aimed(target=int(target)) if (technique := state.roster.technique(who, move)).skill.attack_type:
            return damage_odds(state, who, technique, target)
    return None


@remembered
def dice_gap(dice: Dice) -> Distribution:
    """One side's dice less the other's."""
    return dice.distribution.combine(dice.distribution, sub)


def lead_in(dice: Dice, margins: Distribution) -> int | None:
    """How far ahead the attacker is before the dice, if the margin is just that and their difference."""
    lead = margins.lowest - dice_gap(dice).lowest
    return lead if margins == dice_gap(dice).shifted(lead) else None


def chance_to_win(rulings: Rulings, lead: int) -> Fraction:
    """Of winning an opposed check of the usual dice, when ahead by `lead` before they are rolled."""
    rolled = rulings.dice.distribution
    margins = winning_margin.over(physical_check.over(rolled, 0, lead), physical_check.over(rolled, 0, 0))
    return margins.at_least(rulings.least_margin)


def flee_chance(rulings: Rulings, agility: int, *pursuers: int) -> Fraction:
    """Of outrunning pursuers of these agilities, with ties rolled again."""
    dice = rulings.dice.distribution
    return _escapes(flee_check.over(dice, agility), *(flee_check.over(dice, other) for other in pursuers))


@remembered
def _escapes(own: Distribution, *chasing: Distribution) -> Fraction:
    if not chasing:
        return Fraction(1)
    still_level: defaultdict[tuple[Distribution, ...], Fraction] = defaultdict(Fraction)
    for result, chance in own.chances().items():
        branches: list[tuple[tuple[Distribution, ...], Fraction]] = [((), chance)]
        for theirs in chasing:
            ways = (((), 1 - theirs.at_least(result)), ((theirs,), theirs.chance(result)))
            branches = [(level + more, p * q) for level, p in branches for more, q in ways if q]
        for level, share in branches:
            still_level[level] += share
    again = still_level.pop(chasing, Fraction(0))
    return sum(share * _escapes(own, *level) for level, share in still_level.items()) / (1 - again)
