"""Exact odds, in whole-number weights."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from math import lcm
from operator import add, mul
from typing import NamedTuple

from threefronts.rules.core import odds
from threefronts.rules.core.dice import Dice
from threefronts.rules.core.distribution import Distribution, signed_sum
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.move import Move
from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects.odds import NO_BONUS, check_bonus, damage_of_a_hit
from threefronts.rules.occult.attack import (
    attack_wins,
    damage_rule,
    damage_tags,
    is_direct,
    is_sure,
    protection,
)
from threefronts.rules.occult.chain import Share, chain_of
from threefronts.rules.occult.combatant import STAT
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.formulas import CHECK_DICE, CHECKS, OPPOSED_STATS, damage_taken
from threefronts.rules.occult.moves import DONE, Attack, Done, Target, Use
from threefronts.rules.occult.reach import exposed_to
from threefronts.rules.occult.reckoning import damage_dice, hits_of
from threefronts.rules.occult.roster import OccultEncounter, roster_of
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import Action, OccultState, Reaction

_NOTHING = Distribution({0: 1})


class Ways(NamedTuple):
    """How many ways an opposed check can go to each side."""

    hits: int
    misses: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.hits, self.hits + self.misses)


class Check(NamedTuple):
    """All of one side's check but its dice."""

    stat: str
    value: int
    modifiers: int | Distribution = 0


def check_of(
    state: OccultState, who: int, stat: str, bonus: int = 0, other: int = NOBODY, tags: Sequence[str] = ()
) -> Check:
    added = check_bonus(state, who, other, *tags)
    return Check(stat, getattr(state.sheets[who], stat), bonus if added is NO_BONUS else added.shifted(bonus))


def attack_check(state: OccultState, who: int, declared: Declaration, target: int) -> Check:
    with _declaring(state, who, declared):
        return check_of(state, who, declared.attack_stat, declared.check, target, declared.tags)


def defense_check(state: OccultState, who: int, declared: Declaration, share: Share) -> Check:
    with _declaring(state, who, declared):
        return check_of(state, share.defender, declared.defense_stat, share.check, who, declared.defense_tags)


@contextmanager
def _declaring(state: OccultState, who: int, declared: Declaration) -> Iterator[None]:
    """Supposes that the skills are in use."""
    before, state.in_use = state.in_use, {who: declared.skills}
    try:
        yield
    finally:
        state.in_use = before


@remembered
def totals(check: Check) -> Distribution:
    return CHECKS[check.stat].over(check.value, CHECK_DICE.distribution, check.modifiers)


def _verdicts(attack: Distribution, defense: Distribution, ties: str) -> dict[bool | None, int]:
    return _by_winner(signed_sum([(1, attack), (-1, defense)], 0), ties)


@remembered
def _by_winner(margins: Distribution, ties: str) -> dict[bool | None, int]:
    verdicts = {True: 0, False: 0, None: 0}
    for lead, ways in margins.weights.items():
        verdicts[attack_wins(lead, 0, ties)] += ways
    return verdicts


@remembered
def _contest(attack: Check, defense: Check, ties: str) -> Ways:
    """A rerolled tie starts afresh, so it drops out."""
    verdicts = _verdicts(totals(attack), totals(defense), ties)
    return Ways(verdicts[True], verdicts[False])


def hit_chance(attack: int, ties: str = "defender", defense: int = 0, kind: str = "physical") -> Fraction:
    """For the two sides' stats. Against a defense of 0, `attack` is the edge."""
    attack_stat, defense_stat = OPPOSED_STATS[kind]
    return _contest(Check(attack_stat, attack), Check(defense_stat, defense), ties).chance


def edge_needed(chance: Fraction | float, ties: str = "defender") -> int:
    """The smallest edge that hits at least this often."""
    return next((e for e in range(STAT.low, STAT.high) if hit_chance(e, ties) >= chance), STAT.high)


def check_ways(state: OccultState, who: int, declared: Declaration, share: Share) -> Ways:
    if is_sure(state, who, declared, share.taker):
        return Ways(1, 0)
    attack, defense = (
        attack_check(state, who, declared, share.taker),
        defense_check(state, who, declared, share),
    )
    return _contest(attack, defense, state.roster.rulings.ties)


def check_chance(state: OccultState, who: int, declared: Declaration, target: int) -> Fraction:
    return check_ways(state, who, declared, Share(target, target)).chance


@remembered
def damage_on_hit(dice: Dice | None, ward: int = 0, reduction: int = 0, direct: bool = False) -> Distribution:
    formula, terms = damage_rule(direct, ward, reduction)
    return formula.over(dice.distribution, *terms) if dice else _NOTHING


def landed_damage(state: OccultState, who: int, declared: Declaration, target: int) -> Distribution:
    """Of one hit."""
    return _share_damage(state, who, declared, Share(target, target))


def _share_damage(state: OccultState, who: int, declared: Declaration, share: Share) -> Distribution:
    taker = share.taker
    if (dice := damage_dice(state, who, declared, taker)) is None:
        return _NOTHING
    damage = damage_on_hit(dice, *protection(state, share), is_direct(state, who, declared, taker))
    if share.times > 1:
        damage = damage_taken.over(share.times, damage)
    with _declaring(state, who, declared):
        return damage_of_a_hit(state, who, taker, damage, *damage_tags(state, who, declared, taker))


def attack_damage(state: OccultState, who: int, declared: Declaration, target: int) -> Distribution:
    """What one target takes if nobody reacts."""
    ways = check_ways(state, who, declared, Share(target, target))
    each = _with_misses(landed_damage(state, who, declared, target), ways)
    return _summed(each, hits_of(state, who, declared, target))


def _summed(each: Distribution, hits: int) -> Distribution:
    return signed_sum([(1, each)] * hits, 0) if hits > 1 else each


@remembered
def _with_misses(landed: Distribution, ways: Ways) -> Distribution:
    weights = {damage: weight * ways.hits for damage, weight in landed.weights.items()}
    weights[0] = weights.get(0, 0) + ways.misses * landed.total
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
    state, who, taker = OccultState(encounter), encounter.who(attacker), encounter.who(tank)
    action = Action(who, (encounter.skill(attack).move,), tuple(state.roster.allies[taker]))
    if reaction:
        ally = next((target for target in action.targets if target != taker), taker)
        action.reactions = (Reaction(taker, encounter.skill(reaction).name, ally),)
    chain = chain_of(state, action)
    declared, shares = chain.declared, [share for share in chain.shares if share.taker == taker]
    if not shares:
        return _NOTHING
    each = _share_damage(state, who, declared, shares[0])
    once = _shares_landed(state, who, declared, shares).combine(each, mul)
    return _summed(once, hits_of(state, who, declared, taker))


def _shares_landed(
    state: OccultState, who: int, declared: Declaration, shares: Sequence[Share]
) -> Distribution:
    """How many hit. One attack roll serves them all, so they do not land independently."""
    if is_sure(state, who, declared, shares[0].taker):
        return Distribution({len(shares): 1})
    counts: list[tuple[int, int]] = []
    for attack, weight in totals(attack_check(state, who, declared, shares[0].taker)).weights.items():
        landed = Distribution({0: weight})
        for share in shares:
            defense = totals(defense_check(state, who, declared, share))
            first = _verdicts(Distribution({attack: 1}), defense, state.roster.rulings.ties)
            again = check_ways(state, who, declared, share)
            hits = first[True] * sum(again) + first[None] * again.hits
            misses = first[False] * sum(again) + first[None] * again.misses
            landed = landed.combine(Distribution({1: hits, 0: misses}), add)
        counts += landed.weights.items()
    return Distribution.tally(counts)


def attacks(encounter: OccultEncounter) -> Iterator[odds.Attack]:
    state, sheets = OccultState(encounter), encounter.combatants
    everyone, ties = range(len(sheets)), encounter.rulings.ties
    armor = [protection(state, Share(who, who)) for who in everyone]
    checks = {stat: [check_of(state, who, stat) for who in everyone] for stat in CHECKS}
    for who, attacker in enumerate(sheets):
        for kind, declared in state.roster.usual_attacks(who).items():
            attack, reached = checks[declared.attack_stat][who], set(exposed_to(state, who, declared))
            for foe in state.roster.foes[who]:
                if declared.skills[0].name or state.triggers[who] or state.triggers[foe]:
                    damage = attack_damage(state, who, declared, foe)
                else:
                    ways = _contest(attack, checks[declared.defense_stat][foe], ties)
                    damage = _with_misses(damage_on_hit(declared.dice, *armor[foe]), ways)
                yield odds.Attack(attacker, sheets[foe], kind, foe in reached, damage)


def counted_weapons(encounter: OccultEncounter, who: int) -> list[Skill]:
    weapons = (declared.skills[0] for declared in roster_of(encounter).usual_attacks(who).values())
    return [one for one in weapons if not one.part.statuses and all(map(one.odds_count, one.fired_effects))]


def preview(state: OccultState, who: int, move: Move) -> Distribution | None:
    """Until one target is picked, the odds are averaged over all that the attack could hit."""
    if state.action and state.action.stage != "declaring":
        return None
    skills = state.action.skills if state.action else ()
    if isinstance(move, Attack | Use):
        skills += (move,)
    elif not isinstance(move, Done | Target) or (move == DONE and state.action and state.action.targets):
        return None
    declared = state.roster.declaration(who, *skills)
    targets = [move.foe] if isinstance(move, Target) else exposed_to(state, who, declared)
    if not (declared.dice and targets):
        return None
    return averaged([attack_damage(state, who, declared, target) for target in targets])
