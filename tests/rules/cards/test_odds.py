"""The exact odds, by other routes: icepool and algebra."""

from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from threefronts.rules import Fight, odds_table, sample
from threefronts.rules.cards import closed_form
from threefronts.rules.cards.deck import JOKER
from threefronts.rules.cards.edge import chance_at_edge, edge_needed
from threefronts.rules.cards.moves import Attack
from threefronts.rules.cards.rulings import Rulings
from threefronts.rules.core.registry import game_of

EXAMPLE = sample("cards", "example")
TOTALS = {
    "physical": lambda a, d: (
        (a.weapon_power + a.strength, a.weapon_speed + a.agility),
        (d.armor_block + d.shield_block + d.strength, d.armor_dodge + d.shield_dodge + d.agility),
    ),
    "magic": lambda a, d: (
        (a.spell_mana + a.magecraft, a.spell_spirit + a.spirit),
        (d.magic_shield + d.magecraft, d.resist + d.spirit),
    ),
}


def by_icepool(row, rulings):
    attacks, defenses = TOTALS[row.type](row.attacker, row.target)

    def value(rank, other, one):
        if rulings.card_values == "plain" or 2 <= rank <= 10:
            return rank
        if rank == 1:
            return 15 if other > 10 else 1
        return 13 if rank == {"male": 11, "female": 12, "monster": 13}.get(one.counts_as) else 10

    def damage(first, second):
        if not first[1]:
            return 0
        total = attacks[first[0]] + value(first[1], second[1], row.attacker)
        if second[1]:
            return max(0, total - defenses[second[0]] - value(second[1], first[1], row.target))
        return max(0, total - (min(defenses) if rulings.defense_joker == "weaker" else 0))

    deck = dict.fromkeys(product((0, 1), range(1, 14)), 2) | {(0, 0): rulings.jokers}

    def after(first):
        rest = icepool.Die(deck | {first: deck[first] - 1})
        return rest.map(lambda second: damage(first, second), star=False)

    die = icepool.Die(deck).map(after, star=False)
    return {outcome: Fraction(n, die.denominator()) for outcome, n in die.items() if n}


@pytest.mark.parametrize(
    ("values", "joker", "jokers"),
    [*product(("game", "plain"), ("zero", "weaker"), [2]), *product(["game"], ["weaker"], (0, 1, 4))],
)
def test_icepool_agrees_under_every_ruling(values, joker, jokers):
    encounter = EXAMPLE.with_rulings(card_values=values, defense_joker=joker, jokers=jokers)
    for row in odds_table(encounter).attacks[::5]:
        assert row.damage.chances() == by_icepool(row, encounter.rulings)


def dealt_state():
    fight = Fight(EXAMPLE, 3)
    fight.next()
    return fight.state


def test_a_preview_counts_every_card_that_the_chooser_has_not_seen():
    state, move = dealt_state(), Attack("physical", EXAMPLE.who("Ogre"))
    assert game_of(EXAMPLE).preview(state, 0, move).total == 51 * 50
    state.discards.append(state.deck.pop())
    assert game_of(EXAMPLE).preview(state, 0, move).total == 50 * 49


def test_a_preview_gives_away_no_hidden_hand():
    state, move = dealt_state(), Attack("physical", EXAMPLE.who("Ogre"))
    before = game_of(EXAMPLE).preview(state, 0, move)
    for hand in filter(None, state.hands[1:]):
        hand[:], state.deck[:3] = state.deck[:3], list(hand)
        Random(0).shuffle(state.deck)
    assert game_of(EXAMPLE).preview(state, 0, move) == before


def test_a_preview_knows_that_an_empty_deck_is_refilled_from_the_discards():
    state = dealt_state()
    state.deck, state.discards = [], [JOKER, JOKER + 1]
    assert game_of(EXAMPLE).preview(state, 0, Attack("physical", 6)).chances() == {0: 1}


@pytest.mark.parametrize("edge", range(-15, 16, 2))
def test_the_closed_form_counts_pairs_of_plain_cards(edge):
    wins = sum(a + edge > d for a, d in product(range(1, 14), repeat=2))
    assert closed_form.rule_of_thumb(edge)[1] == Fraction(wins, 169)


@pytest.mark.parametrize(("edge", "jokers"), [(1, 0), (2, 2), (7, 1), (13, 4)])
def test_the_one_deck_form_is_exact_for_plain_cards(edge, jokers):
    form = closed_form.chance_from_one_deck().subs({closed_form.e: edge, closed_form.j: jokers})
    assert form == chance_at_edge(edge, Rulings(card_values="plain", jokers=jokers))


def test_the_edge_needed_is_the_least_that_will_do():
    edge = edge_needed(Fraction(3, 5))
    assert chance_at_edge(edge - 1) < Fraction(3, 5) <= chance_at_edge(edge)
    assert edge_needed(0.99) is None
