from fractions import Fraction

import icepool
import pytest

from tests.support.occult import SWING, encounter, foe, hero
from threefronts.rules import Fight, odds_table, sample
from threefronts.rules.core.memory import forget_all
from threefronts.rules.core.registry import game_of
from threefronts.rules.occult.closed_form import e, hit_formula
from threefronts.rules.occult.moves import Attack, Target
from threefronts.rules.occult.odds import edge_needed, hit_chance, tank_damage
from threefronts.rules.occult.rulings import COVER_ROLLS, TIES

TWO_DICE = 2 @ icepool.d6


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def icepool_hits(margin, ties):
    return (
        margin >= 0
        if ties == "attacker"
        else (margin.reroll([0], depth="inf") if ties == "reroll" else margin) > 0
    )


def test_even_stats_under_each_ruling():
    assert [hit_chance(0, ties) for ties in TIES] == [
        Fraction(575, 1296),
        Fraction(721, 1296),
        Fraction(1, 2),
    ]


def test_the_edge_needed_is_the_smallest_that_will_do():
    assert [edge_needed(0.6), edge_needed(0.6, "attacker"), edge_needed(0.5, "reroll"), edge_needed(1)] == [
        2,
        1,
        0,
        11,
    ]


@pytest.mark.parametrize("ties", TIES)
def test_the_table_agrees_with_icepool(ties):
    for attacker, target, kind, _, damage in odds_table(
        sample("occult", "broken-ward").with_rulings(ties=ties)
    ):
        edge = attacker.accuracy - target.evasion if kind == "physical" else attacker.curse - target.curse
        dice = attacker.weapon_damage if kind == "physical" else attacker.curse_damage
        landed = (len(dice.sides) @ icepool.d6 + dice.bonus - target.ward - target.reduction).clip(0)
        assert damage.chances() == chances(icepool_hits(TWO_DICE + edge - TWO_DICE, ties).if_else(landed, 0))


@pytest.mark.parametrize("ties", TIES)
def test_the_closed_form_agrees_with_counting(ties):
    for edge in range(-13, 14):
        assert hit_formula(edge, ties).subs(e, edge) == hit_chance(edge, ties)


@pytest.mark.parametrize("ties", TIES)
@pytest.mark.parametrize("cover_roll", COVER_ROLLS)
def test_redirecting_agrees_with_icepool(ties, cover_roll):
    cast = hero("A", curse=1, ward=5), hero("B", curse=4), hero("C"), foe("X", curse=3)
    scene = encounter(*cast, ties=ties, cover_roll=cover_roll)

    def hits(attack, curse):
        tie = icepool_hits(TWO_DICE + 3 - TWO_DICE - curse, ties) if ties == "reroll" else ties == "attacker"
        return (attack + 3 - TWO_DICE - curse).map(lambda margin: margin > 0 if margin else tie).if_else(1, 0)

    def shares(attack):
        return (
            hits(attack, 1) * 3
            if cover_roll == "coverer"
            else hits(attack, 1) + hits(attack, 4) + hits(attack, 0)
        )

    expected = TWO_DICE.map(shares) * (TWO_DICE + 2 - 5).clip(0)
    assert tank_damage(scene, "X", "Hellfire", "A", "Lightning Rod").chances() == chances(expected)


def test_the_preview_averages_over_targets_until_one_is_picked():
    fight = Fight(encounter(hero("A"), foe("X"), foe("Y", ward=99)))
    fight.controlled = {0}
    game = game_of(fight.encounter)
    assert game.preview(fight.state, 0, Attack("physical")).at_least(1) == hit_chance(0) / 2
    fight.answer(SWING)
    assert [game.preview(fight.state, 0, Target(who)).at_least(1) for who in (1, 2)] == [hit_chance(0), 0]


def test_the_odds_ask_the_one_rule_for_who_wins_a_check(monkeypatch):
    monkeypatch.setattr("threefronts.rules.occult.odds.attack_wins", lambda a, d, ties: a > d - 3)
    forget_all()
    lenient = hit_chance(0)
    monkeypatch.undo()
    forget_all()
    assert lenient == hit_chance(3) < 1
