"""Exact odds, in whole-number weights."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from operator import sub

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.table import Move
from threefronts.rules.occult.attack import attack_wins, ward_of
from threefronts.rules.occult.chain import outcome_of, shares_of
from threefronts.rules.occult.choices import DONE
from threefronts.rules.occult.declaration import Declaration, declare
from threefronts.rules.occult.formulas import (
    CHECK_DICE,
    OPPOSED_STATS,
    actual_damage,
    damage_taken,
    direct_damage,
)
from threefronts.rules.occult.reach import in_reach, row_reaches
from threefronts.rules.occult.roster import OccultEncounter, Share
from threefronts.rules.occult.state import Link, OccultState
from threefronts.rules.occult.statuses import check_penalty

_NO_DAMAGE = Dice(())


@lru_cache(maxsize=1)
def margins() -> Distribution:
    """The attacker's dice minus the defender's."""
    return CHECK_DICE.distribution.combine(CHECK_DICE.distribution, sub)


@lru_cache(maxsize=1024)
def _check_weights(edge: int, ties: str) -> tuple[int, int]:
    """(hits, misses). A rerolled tie starts afresh, so it drops out."""
    ways = {True: 0, False: 0, None: 0}
    for margin, weight in margins().weights.items():
        ways[attack_wins(edge + margin, 0, ties)] += weight
    return ways[True], ways[False]


def hit_chance(edge: int, ties: str = "defender") -> Fraction:
    """`edge` is the attacker's stat and modifiers minus the defender's."""
    hits, misses = _check_weights(edge, ties)
    return Fraction(hits, hits + misses)


def edge_needed(chance: Fraction | float, ties: str = "defender") -> int:
    """The smallest edge that hits at least this often."""
    widest = max(margins().weights) + 1
    return next((edge for edge in range(-widest, widest) if hit_chance(edge, ties) >= chance), widest)


@lru_cache(maxsize=1024)
def damage_on_hit(dice: Dice, ward: int = 0, reduction: int = 0, direct: bool = False) -> Distribution:
    if direct:
        return dice.distribution.map(direct_damage.compute)
    compute = actual_damage.compute
    return dice.distribution.map(lambda roll: compute(roll, ward, reduction))


def edge_of(state: OccultState, who: int, declared: Declaration, defender: int) -> int:
    stats, statuses = state.roster.stats, state.statuses
    edge = stats[declared.attack_stat][who] + declared.check - stats[declared.defense_stat][defender]
    if statuses[who] or statuses[defender]:
        edge += check_penalty(statuses[who]) - check_penalty(statuses[defender])
    return edge


def _weights_against(state: OccultState, who: int, declared: Declaration, target: int) -> tuple[int, int]:
    if declared.sure:
        return 1, 0
    return _check_weights(edge_of(state, who, declared, target), state.roster.rulings.ties)


def check_chance(state: OccultState, who: int, declared: Declaration, target: int) -> Fraction:
    hits, misses = _weights_against(state, who, declared, target)
    return Fraction(hits, hits + misses)


def landed_damage(state: OccultState, declared: Declaration, target: int) -> Distribution:
    reduction = state.roster.sheets[target].reduction
    return damage_on_hit(declared.dice or _NO_DAMAGE, ward_of(state, target), reduction, declared.direct)


def attack_damage(state: OccultState, who: int, declared: Declaration, target: int) -> Distribution:
    """What one target takes if nobody reacts."""
    return _with_misses(
        landed_damage(state, declared, target), *_weights_against(state, who, declared, target)
    )


def _with_misses(landed: Distribution, hits: int, misses: int) -> Distribution:
    weights = {damage: weight * hits for damage, weight in landed.weights.items()}
    weights[0] = weights.get(0, 0) + misses * landed.total
    return Distribution(weights)


def averaged(distributions: Sequence[Distribution]) -> Distribution:
    """The result for one of several targets, each as likely as the next."""
    common = lcm(*(each.total for each in distributions))
    return Distribution.tally(
        (damage, weight * (common // each.total))
        for each in distributions
        for damage, weight in each.weights.items()
    )


def tank_damage(
    encounter: OccultEncounter, attacker: str, attack: str, tank: str, reaction: str = ""
) -> Distribution:
    """What `tank` takes from an attack on everyone. A covering `reaction` covers the first ally."""
    state, declared = OccultState(encounter), declare(encounter.skill(attack))
    state.actor, taker = encounter.who(attacker), encounter.who(tank)
    state.targets = state.standing[state.roster.side[taker]]
    if reaction:
        ally = next((target for target in state.targets if target != taker), taker)
        state.chain = (Link(taker, encounter.skill(reaction), ally),)
    shares = [share for share in shares_of(state, outcome_of(state)) if share.taker == taker]
    return _shared_damage(state, state.actor, declared, shares) if shares else Distribution({0: 1})


def _shared_damage(
    state: OccultState, who: int, declared: Declaration, shares: Sequence[Share]
) -> Distribution:
    """One attack roll and one damage roll serve all the shares, so they do not land independently."""
    ties, dice = state.roster.rulings.ties, CHECK_DICE.distribution
    by_attack_roll: list[tuple[int, int]] = []
    for attack, weight in dice.weights.items():
        landing = Distribution({0: weight})
        for share in shares:
            edge = edge_of(state, who, declared, share.defender) - share.check
            hits, misses = _check_weights(edge, ties)
            ways = {True: 0, False: 0, None: 0}
            for defense, count in dice.weights.items():
                ways[declared.sure or attack_wins(edge + attack, defense, ties)] += count
            hit = ways[True] * (hits + misses) + ways[None] * hits
            miss = ways[False] * (hits + misses) + ways[None] * misses
            landing = landing.combine(Distribution({share.times: hit, 0: miss}), int.__add__)
        by_attack_roll += landing.weights.items()
    taker = shares[0].taker
    reduction = state.roster.sheets[taker].reduction + shares[0].reduction
    each = damage_on_hit(declared.dice or _NO_DAMAGE, ward_of(state, taker), reduction, declared.direct)
    return Distribution.tally(by_attack_roll).combine(each, damage_taken.compute)


def basic_attack_odds(encounter: OccultEncounter) -> Iterator[Attack]:
    # The same dice with the same best result fall the same way, so many pairs share one distribution.
    landed: dict[tuple[tuple[int, ...], int], Distribution] = {}
    dealt: dict[tuple[object, int], Distribution] = {}
    for attacker in encounter.combatants:
        foes = [sheet for sheet in encounter.combatants if sheet.side != attacker.side]
        for kind, dice in attacker.basic_damage.items():
            attack_stat, defense_stat = OPPOSED_STATS[kind]
            attack, highest = getattr(attacker, attack_stat), sum(dice.sides) + dice.bonus
            for target in foes:
                edge = attack - getattr(target, defense_stat)
                blow = dice.sides, actual_damage.compute(highest, target.ward, target.reduction)
                if (blow, edge) not in dealt:
                    if blow not in landed:
                        landed[blow] = damage_on_hit(dice, target.ward, target.reduction)
                    dealt[blow, edge] = _with_misses(
                        landed[blow], *_check_weights(edge, encounter.rulings.ties)
                    )
                yield Attack(attacker, target, kind, row_reaches(attacker.row, target.row), dealt[blow, edge])


def preview(state: OccultState, who: int, move: Move) -> Distribution | None:
    """Until one target is picked, the odds are averaged over all that the attack could hit."""
    if state.actor >= 0:
        return None
    skills = state.declaration.skills if state.declaration else ()
    if skill := state.kits[who].by_move.get(move):
        skills += (skill,)
    elif move != DONE and move[0] != "target":
        return None
    declared = declare(*skills)
    if not declared.dice:
        return None
    foes = state.standing[1 - state.roster.side[who]] if declared.everyone else in_reach(state, who)
    targets = move[1:] if move[0] == "target" else foes
    return averaged([attack_damage(state, who, declared, target) for target in targets])
