"""Exact odds. Those of attacks, and of an ambush's damage, rest on the stand-in."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import repeat
from operator import sub

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.formula import Formula
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.move import Move
from threefronts.rules.core.odds import Attack
from threefronts.rules.grail.combatant import Combatant
from threefronts.rules.grail.formulas import flee_check, winning_margin
from threefronts.rules.grail.moves import Aimed, Ambush
from threefronts.rules.grail.reach import targets
from threefronts.rules.grail.roster import BASIC_ATTACKS, GrailEncounter, Roster, Technique, roster_of
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.strike import Strike, ambush_strike, hits, strike_of


def margin_odds(roster: Roster, strike: Strike, who: int, target: int) -> Distribution:
    own = _results(roster, who, strike.check, strike.modifiers)
    return winning_margin.over(own, _results(roster, target, strike.defense, 0))


@remembered
def _results(roster: Roster, who: int, check: Formula, modifiers: int) -> Distribution:
    return check.over(roster.rulings.dice.distribution, *roster.terms(who, check, modifiers))


def strike_odds(roster: Roster, strike: Strike, who: int, target: int) -> Distribution:
    margins = margin_odds(roster, strike, who, target)
    damage = _damage(margins, strike.damage, *strike.damage_terms(roster, who))
    if halving := strike.halving:
        return damage.map(lambda full: full and max(halving(full), 0))
    return damage


@remembered
def _damage(margins: Distribution, formula: Formula, *terms: int) -> Distribution:
    hitting, hurting = _hitting(margins), {0: margins.total}
    for damage, weight in zip(
        map(formula.compute, hitting, *map(repeat, terms)), hitting.values(), strict=True
    ):
        if damage > 0:
            hurting[damage] = hurting.get(damage, 0) + weight
            hurting[0] -= weight
    return Distribution(hurting)


@remembered
def _hitting(margins: Distribution) -> dict[int, int]:
    return {margin: weight for margin, weight in margins.weights.items() if hits(margin)}


def damage_odds(state: GrailState, who: int, technique: Technique, target: int) -> Distribution:
    """With the Support that `who` has now."""
    strike = strike_of(state.roster.rulings, technique, state.support(who, technique.skill.effect))
    return strike_odds(state.roster, strike, who, target)


def ambush_odds(encounter: GrailEncounter, who: int, victim: int) -> Distribution:
    return strike_odds(roster_of(encounter), ambush_strike(encounter.rulings), who, victim)


def attacks(encounter: GrailEncounter) -> Iterator[Attack]:
    state, combatants = GrailState(encounter), encounter.combatants
    for who, attacker in enumerate(combatants):
        enemies, reach = sorted(state.enemies(who)), targets(state, who)
        for kind, technique in BASIC_ATTACKS.items():
            strike, reached = strike_of(encounter.rulings, technique), reach.get(technique, ())
            for enemy in enemies:
                damage = strike_odds(state.roster, strike, who, enemy)
                yield Attack(attacker, combatants[enemy], kind, enemy in reached, damage)


def preview(state: GrailState, who: int, move: Move) -> Distribution | None:
    match move:
        case Ambush(victim):
            return ambush_odds(state.encounter, who, victim)
        case Aimed(target=int(target)) if (
            technique := state.roster.technique(who, move)
        ).skill.effect != "heal":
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
    """Of hitting an equal, with modifiers of `lead`."""
    strike = strike_of(rulings, BASIC_ATTACKS["physical"])
    anyone = Combatant(name="", faction="", role="servant", row="front", hp=1)
    roster = roster_of(Encounter("grail", "", (anyone,), rulings))
    return margin_odds(roster, replace(strike, modifiers=lead), 0, 0).map(hits).chance(True)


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
