"""Exact odds of an attack.

Every total is a fixed part plus a card, so the pairs of cards are counted once, by the gap between
their numbers, and those counts serve all fighters who read cards alike.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import add
from typing import NamedTuple

from threefronts.rules.cards import formulas
from threefronts.rules.cards.choices import Play, room_for_skills, usable_skills
from threefronts.rules.cards.clash import fumbled_pair
from threefronts.rules.cards.deck import IS_FACE, JOKER, PAIR, SUIT, card_numbers, full_deck
from threefronts.rules.cards.fighter import CardsEncounter, Fighter
from threefronts.rules.cards.fleeing import is_halved
from threefronts.rules.cards.reach import within
from threefronts.rules.cards.skill import ATTACK_TYPES
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.table import Move

Gaps = dict[tuple[int, int], dict[int, int]]
"""By the ace of each card's suit (or JOKER): how many pairs of cards give each gap."""


class Piles(NamedTuple):
    attack: tuple[int, ...]
    defense: tuple[int, ...] | None = None
    """None if the defense card comes from what is left of the same pile."""
    by_suit: bool = False
    """Whether to tell ♥ from ♣ and ♠ from ♦, as skills do."""


class Situation(NamedTuple):
    piles: Piles | None = None
    """None for a full deck."""
    attack_skills: Sequence[int] = (0,) * 5
    """What skills add, by the suit of the card."""
    defense_skills: Sequence[int] = (0,) * 5
    barrier: int = 0
    halved: bool = False


_BASIC = Situation()


def _classes(pile: tuple[int, ...], by_suit: bool) -> list[tuple[int, int, int]]:
    """(card, the ace of its suit, how many like it), merging cards that the rules cannot tell apart."""
    alike = Counter(JOKER if c >= JOKER else c if by_suit else PAIR[c] * 26 + c % 13 for c in pile)
    return [(card, SUIT[card] * 13, count) for card, count in alike.items()]


@lru_cache(maxsize=64)
def _count_gaps(piles: Piles, attacker: str, defender: str, values: str, halved: bool) -> Gaps:
    attack_numbers, defense_numbers = card_numbers(attacker, values), card_numbers(defender, values)
    if halved:
        defense_numbers = tuple(tuple(map(formulas.fleeing_card.compute, row)) for row in defense_numbers)
    one_pile = piles.defense is None
    defenses = _classes(piles.attack if piles.defense is None else piles.defense, piles.by_suit)
    gaps: Gaps = defaultdict(lambda: defaultdict(int))
    for first, first_ace, firsts in _classes(piles.attack, piles.by_suit):
        against = defense_numbers[IS_FACE[first]]
        for second, second_ace, seconds in defenses:
            gap = attack_numbers[IS_FACE[second]][first] - against[second]
            gaps[first_ace, second_ace][gap] += firsts * (seconds - (one_pile and first == second))
    return dict(gaps)


def edges_and_gaps(
    attacker: Fighter, target: Fighter, attack_type: str, situation: Situation = _BASIC
) -> Iterator[tuple[int, int, int | None, dict[int, int]]]:
    """For each two suits: their aces, attack minus defense before cards (None if fumbled), and the gaps."""
    rulings = attacker.rulings
    piles, attack_skills, defense_skills, barrier, halved = situation
    piles = piles or Piles(tuple(full_deck(rulings.jokers)))
    kinds = attacker.combatant.counts_as, target.combatant.counts_as
    for (first, second), gaps in _count_gaps(piles, *kinds, rulings.card_values, halved).items():
        if first == JOKER:
            yield first, second, None, gaps
            continue
        edge = attacker.attacks[attack_type][PAIR[first]](0) + attack_skills[SUIT[first]]
        pair = fumbled_pair(target, attack_type) if second == JOKER else PAIR[second]
        if pair is not None:
            edge -= target.defenses[attack_type][pair](0) + defense_skills[SUIT[second]] + barrier
        yield first, second, edge, gaps


def damage_odds(
    attacker: Fighter, target: Fighter, attack_type: str, situation: Situation = _BASIC
) -> Distribution:
    """By default a basic attack from a full deck."""
    margins: defaultdict[int, int] = defaultdict(int)
    for _, _, edge, gaps in edges_and_gaps(attacker, target, attack_type, situation):
        if edge is None:
            margins[0] += sum(gaps.values())
        else:
            for gap, weight in gaps.items():
                margins[edge + gap] += weight
    damage = formulas.damage.compute
    return Distribution.tally([(damage(margin, 0), weight) for margin, weight in margins.items()])


def basic_attacks(encounter: CardsEncounter) -> Iterator[Attack]:
    state = CardsState(encounter)
    for attacker in state.fighters:
        reached = {name: within(state, attacker.who, attacker.ranges[name]) for name in ATTACK_TYPES}
        for foe in attacker.foes:
            target = state.fighters[foe]
            for name in ATTACK_TYPES:
                odds = damage_odds(attacker, target, name)
                yield Attack(attacker.combatant, target.combatant, name, foe in reached[name], odds)


def preview(state: CardsState, who: int, move: Move) -> Distribution | None:
    """Damage to the named target if both cards come from the deck and both sides add their best skills."""
    if move[0] not in ("attack", "line"):
        return None
    attack_type, target = "magic" if move[0] == "line" else move[1], move[-1]
    attack_skills = _best_bonuses(state, who, Play("attack", attack_type, target))
    defense_skills = _best_bonuses(state, target, Play("defense", attack_type, who))
    piles = _piles_known_to(state, who)._replace(by_suit=any(attack_skills + defense_skills))
    situation = Situation(
        piles, attack_skills, defense_skills, state.barrier[target], is_halved(state, target)
    )
    return damage_odds(state.fighters[who], state.fighters[target], attack_type, situation)


def _best_bonuses(state: CardsState, who: int, play: Play) -> list[int]:
    def best(drawn: Play) -> int:
        bonuses = sorted((skill.bonus for skill in usable_skills(state, who, drawn)), reverse=True)
        return 0 if who in state.fleeing else sum(bonuses[: room_for_skills(state, who, drawn)])

    return [best(play._replace(card=ace)) for ace in range(0, JOKER + 1, 13)]


def _piles_known_to(state: CardsState, who: int) -> Piles:
    """Any card that `who` has not seen may be the top one, until the discards are shuffled back."""
    own = state.hand(who)
    hidden = [] if state.real_cards else [card for hand in state.hands if hand is not own for card in hand]
    unseen, discards = tuple(sorted(state.deck + hidden)), tuple(sorted(state.discards))
    left = len(state.deck) - state.unseen
    return Piles(unseen) if left > 1 else Piles(unseen, discards) if left else Piles(discards)


def damage_in_a_turn(attackers: Iterable[Fighter], target: Fighter, halved: bool) -> Distribution:
    """The total if each attacker makes its best basic attack, each from a full deck."""

    def best(attacker: Fighter) -> Distribution:
        types = ATTACK_TYPES if attacker.casts else ["physical"]
        return max(
            (damage_odds(attacker, target, name, Situation(halved=halved)) for name in types),
            key=lambda d: d.mean,
        )

    return reduce(lambda total, more: total.combine(more, add), map(best, attackers), Distribution({0: 1}))
