"""Exact odds of an attack, from the totals that play itself would reach with each card."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import groupby, product
from math import lcm
from operator import add, sub
from typing import NamedTuple

from threefronts.rules.cards import formulas, moves
from threefronts.rules.cards.clash import attack_with, defense_formula, defense_with
from threefronts.rules.cards.class_skills import (
    Play,
    flat_bonuses,
    skill_sets,
    tags_of,
    usable_skills,
)
from threefronts.rules.cards.deck import IS_FACE, JOKER, SUIT, full_deck
from threefronts.rules.cards.fleeing import is_halved
from threefronts.rules.cards.refusals import reach_refusal
from threefronts.rules.cards.roster import CardsEncounter, Fighter
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.spells import spell_for
from threefronts.rules.cards.state import CardsState, opening
from threefronts.rules.cards.targets import shortfall
from threefronts.rules.cards.vocabulary import ATTACK_TYPES
from threefronts.rules.cards.worth import worth_to_its_target
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.move import Move
from threefronts.rules.core.odds import Attack
from threefronts.rules.effects.odds import NO_BONUS, check_bonus, damage_of_a_hit
from threefronts.rules.effects.words import BEFORE_CHECK, DEALING_DAMAGE, TAKING_DAMAGE


class Side(NamedTuple):
    """An attacker or a defender, before its card is turned."""

    fighter: Fighter
    pile: tuple[int, ...]
    """The cards that it may be."""
    skills: tuple[int, ...] = (0,) * 5
    """What skills add, by the suit of the card."""
    barrier: int = 0
    halved: bool = False


class _Totals(NamedTuple):
    by_card: dict[int, int]
    spread: Distribution


@remembered
def _totals(side: Side, use: str, attack_type: str, face: bool, against_face: bool) -> _Totals:
    """For a pile's face cards, or for its others. A joker gives an attacker no total."""
    fighter, pile, skills, barrier, halved = side
    cards = [card for card in pile if IS_FACE[card] == face]
    if use == "attack":
        totals = {
            c: attack_with(fighter, attack_type, c, against_face, skills[SUIT[c]]).result
            for c in cards
            if c < JOKER
        }
    else:
        totals = {
            c: defense_with(fighter, attack_type, c, against_face, skills[SUIT[c]], barrier, halved).result
            for c in cards
        }
    return _Totals(totals, Distribution(Counter(totals.values())))


def pairs_by_damage(
    attacker: Side, defender: Side, attack_type: str, luck: Distribution = NO_BONUS
) -> Distribution:
    """Each weight counts pairs of cards, once for each way that `luck`, which the attack gains, can fall."""
    fumbles = sum(len(defender.pile) - (c in defender.pile) for c in attacker.pile if c >= JOKER)
    pairs = defaultdict(int, {0: fumbles * luck.total})
    for attack_is_face, defense_is_face in product((False, True), repeat=2):
        attacks = _totals(attacker, "attack", attack_type, attack_is_face, defense_is_face)
        defenses = _totals(defender, "defense", attack_type, defense_is_face, attack_is_face)
        if count := len(attacks.by_card) * len(defenses.by_card) * luck.total:
            spread = attacks.spread if luck is NO_BONUS else attacks.spread.combine(luck, add)
            damage = formulas.damage.over(spread, defenses.spread)
            for dealt, weight in damage.weights.items():
                pairs[dealt] += weight * count // damage.total
        # No card can be turned against itself.
        for card in attacks.by_card.keys() & defenses.by_card.keys():
            for more, ways in luck.weights.items():
                pairs[formulas.damage.compute(attacks.by_card[card] + more, defenses.by_card[card])] -= ways
    return Distribution(pairs)


Declared = Sequence[tuple[Skill, ...]]
"""By the suit of the card."""
_NOTHING: Declared = ((),) * 5


def with_effects(
    state: CardsState,
    attacker: Side,
    defender: Side,
    attack_type: str,
    attack_skills: Declared = _NOTHING,
    defense_skills: Declared = _NOTHING,
) -> Distribution:
    """The damage, with all that applies by itself to either total or to the damage."""
    who, target = attacker.fighter.who, defender.fighter.who
    is_skilled = any(attack_skills) or any(defense_skills)
    if not is_skilled and not has_standing_effects(state, who, target):
        return pairs_by_damage(attacker, defender, attack_type)
    blow, guard = Play(who, "attack", attack_type, target), Play(target, "defense", attack_type, who)
    state, chances = copy(state), defaultdict[int, Fraction](Fraction)
    for firsts, seconds in product(_by_suit(attacker.pile), _by_suit(defender.pile)):
        blow.skills, guard.skills = attack_skills[SUIT[firsts[0]]], defense_skills[SUIT[seconds[0]]]
        state.in_use = {who: blow.skills}
        gained = check_bonus(state, who, target, *tags_of(state, blow, firsts[0]))
        gained = gained.shifted(flat_bonuses(state, blow, firsts[0]))
        state.in_use[target] = guard.skills
        has_a_total = defense_formula(defender.fighter, attack_type, seconds[0])
        held = (
            check_bonus(state, target, who, *tags_of(state, guard, seconds[0])) if has_a_total else NO_BONUS
        )
        held = held.shifted(flat_bonuses(state, guard, seconds[0]))
        luck = gained.shifted(-gained.lowest).combine(held.shifted(-held.lowest), sub)
        first = attacker._replace(pile=firsts, skills=(gained.lowest,) * 5)
        second = defender._replace(pile=seconds, skills=(held.lowest,) * 5)
        margins = pairs_by_damage(first, second, attack_type, luck)
        if is_skilled and attacker.fighter.far_aids and shortfall(state, blow):
            margins = Distribution({0: margins.total})
        chances[0] += Fraction(margins.weights.get(0, 0), luck.total)
        if (hits := Distribution({margin: n for margin, n in margins.weights.items() if margin})).total:
            damage = damage_of_a_hit(state, who, target, hits, *tags_of(state, blow, firsts[0]))
            for dealt, chance in damage.chances().items():
                chances[dealt] += chance * hits.total / luck.total
    common = lcm(*(chance.denominator for chance in chances.values()))
    return Distribution({dealt: int(chance * common) for dealt, chance in chances.items()})


def has_standing_effects(state: CardsState, who: int, target: int) -> bool:
    """Whether anything that need not be declared may bear on an attack."""
    asked = ((who, BEFORE_CHECK), (target, BEFORE_CHECK), (who, DEALING_DAMAGE), (target, TAKING_DAMAGE))
    return any(not each.needs_use for one, moment in asked for each in state.triggers[one].get(moment, ()))


def _by_suit(pile: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [tuple(cards) for _suit, cards in groupby(pile, SUIT.__getitem__)]


def damage_odds(attacker: Fighter, target: Fighter, attack_type: str, halved: bool = False) -> Distribution:
    """Of a basic attack from a full deck, with the effects that apply as the fight begins."""
    deck, state = tuple(full_deck(attacker.rulings.jokers)), opening(attacker.encounter)
    if halved:
        (state := copy(state)).flee([target.who])
    return with_effects(state, Side(attacker, deck), Side(target, deck, halved=halved), attack_type)


def attacks(encounter: CardsEncounter) -> Iterator[Attack]:
    state = CardsState(encounter)
    for attacker in state.roster:
        for foe, name in product(attacker.foes, ATTACK_TYPES):
            target, too_far = (
                state.roster[foe],
                reach_refusal(state.layout, attacker.who, moves.Attack(name, foe)),
            )
            yield Attack(
                attacker.combatant, target.combatant, name, not too_far, damage_odds(attacker, target, name)
            )


def preview(state: CardsState, who: int, move: Move) -> Distribution | None:
    """Damage to the named target if both cards come from the deck and both sides add their best skills."""
    if not isinstance(move, moves.AnyAttack):
        return None
    target, (first, second) = move.target, _piles_known_to(state, who)
    spell = None if isinstance(move, moves.Attack) else spell_for(state, who, move)
    blow, guard = Play(who, "attack", move.type, target), Play(target, "defense", move.type, who)
    attack_skills = [(*filter(None, [spell]), *skills) for skills in _best_skills(state, blow)]
    defender = Side(
        state.roster[target], second, barrier=state.barrier[target], halved=is_halved(state, target)
    )
    attacker = Side(state.roster[who], first)
    return with_effects(state, attacker, defender, move.type, attack_skills, _best_skills(state, guard))


def _best_skills(state: CardsState, play: Play) -> Declared:
    """Those that do most against the named target."""

    def best(card: int) -> tuple[Skill, ...]:
        turned = replace(play, card=card)
        worths = {s.name: worth_to_its_target(state, turned, s) for s in usable_skills(state, turned)}
        sets = skill_sets(state, turned, usable_skills(state, turned))
        return max(((), *sets), key=lambda skills: sum(worths[skill.name] for skill in skills))

    return [best(ace) for ace in range(0, JOKER + 1, 13)]


def _piles_known_to(state: CardsState, who: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """For each of the two cards: any that `who` has not seen, or the discards once the deck runs out."""
    own = state.hand(who)
    hidden = [] if state.real_cards else [card for hand in state.hands if hand is not own for card in hand]
    unseen, discards = tuple(sorted(state.deck + hidden)), tuple(sorted(state.discards))
    left = len(state.deck) - state.unseen
    return unseen if left else discards, unseen if left > 1 else discards


def damage_in_a_turn(attackers: Iterable[Fighter], target: Fighter, halved: bool) -> Distribution:
    """The total if each attacker makes its best basic attack, each from a full deck."""

    def best(attacker: Fighter) -> Distribution:
        types = ATTACK_TYPES if attacker.casts else ["physical"]
        return max((damage_odds(attacker, target, name, halved) for name in types), key=lambda d: d.mean)

    return reduce(lambda total, more: total.combine(more, add), map(best, attackers), Distribution({0: 1}))
