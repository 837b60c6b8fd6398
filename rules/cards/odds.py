"""Exact odds of an attack, from the totals that play itself would reach with each card."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from operator import add
from typing import NamedTuple

from threefronts.rules.cards import formulas, moves
from threefronts.rules.cards.clash import attack_with, defense_with
from threefronts.rules.cards.class_skills import Play, skill_options
from threefronts.rules.cards.deck import IS_FACE, JOKER, SUIT, full_deck
from threefronts.rules.cards.fleeing import is_halved
from threefronts.rules.cards.refusals import reach_refusal
from threefronts.rules.cards.roster import CardsEncounter, Fighter
from threefronts.rules.cards.skill import ATTACK_TYPES
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.move import Move
from threefronts.rules.core.odds import Attack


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


def pairs_by_damage(attacker: Side, defender: Side, attack_type: str) -> Distribution:
    """Each weight counts pairs of cards."""
    fumbles = [len(defender.pile) - (card in defender.pile) for card in attacker.pile if card >= JOKER]
    pairs = defaultdict(int, {0: sum(fumbles)})
    for attack_is_face, defense_is_face in product((False, True), repeat=2):
        attacks = _totals(attacker, "attack", attack_type, attack_is_face, defense_is_face)
        defenses = _totals(defender, "defense", attack_type, defense_is_face, attack_is_face)
        if count := len(attacks.by_card) * len(defenses.by_card):
            damage = formulas.damage.over(attacks.spread, defenses.spread)
            for dealt, weight in damage.weights.items():
                pairs[dealt] += weight * count // damage.total
        # No card can be turned against itself.
        for card in attacks.by_card.keys() & defenses.by_card.keys():
            pairs[formulas.damage.compute(attacks.by_card[card], defenses.by_card[card])] -= 1
    return Distribution(pairs)


def damage_odds(attacker: Fighter, target: Fighter, attack_type: str, halved: bool = False) -> Distribution:
    """Of a basic attack from a full deck."""
    deck = tuple(full_deck(attacker.rulings.jokers))
    return pairs_by_damage(Side(attacker, deck), Side(target, deck, halved=halved), attack_type)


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
    attacker = Side(state.roster[who], first, _best_bonuses(state, who, "attack", move.type, target))
    bonuses = _best_bonuses(state, target, "defense", move.type, who)
    defender = Side(state.roster[target], second, bonuses, state.barrier[target], is_halved(state, target))
    return pairs_by_damage(attacker, defender, move.type)


def _best_bonuses(state: CardsState, who: int, use: str, attack_type: str, other: int) -> tuple[int, ...]:
    def best(card: int) -> int:
        options = skill_options(state, Play(who, use, attack_type, other, card))
        return sum(sorted((skill.bonus for skill in options.usable), reverse=True)[: options.room])

    return tuple(best(ace) for ace in range(0, JOKER + 1, 13))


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
