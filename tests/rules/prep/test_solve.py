"""Exact answers, checked against the whole odds table."""

from fractions import Fraction

import pytest

from tests.support.encounters import reference
from threefronts.rules import InputError, needed, odds_table, plus_one
from threefronts.rules.core.registry import game_ids, game_of
from threefronts.rules.language import speaking
from threefronts.rules.prep.solve import reaching_nobody, solutions


@pytest.mark.parametrize("game_id", game_ids())
def test_the_answer_is_the_least_value_that_gives_the_chance(game_id):
    encounter = reference(game_id)
    for attack in odds_table(encounter).attacks[::7]:
        pair = attack.attacker.name, attack.target.name, attack.type
        need = needed(encounter, *pair, 0.8)
        assert need.chance_now == attack.chance_to_hurt
        if need.value is None:
            assert attack.chance_to_hurt <= need.chance < Fraction(4, 5)
        else:
            less, enough = (
                odds_table(encounter.with_combatant(pair[0], **values))[pair].chance_to_hurt
                for values in ({key: value - 1 for key, value in need.values.items()}, need.values)
            )
            assert less < Fraction(4, 5) <= enough == need.chance


def test_even_stats_hit_575_times_in_1296_and_one_more_point_721():
    even = reference("occult").with_combatant("Ren", accuracy=2).with_combatant("Oni", evasion=2, ward=0)
    need = needed(even, "Ren", "Oni", "physical", Fraction(721, 1296))
    assert (need.key, need.now, need.chance_now, need.value) == ("accuracy", 2, Fraction(575, 1296), 3)
    gains = {(gain.name, gain.key): gain for gain in plus_one(even, "Ren", "Oni", "physical")}
    assert list(gains) == [("Ren", "accuracy"), ("Oni", "evasion"), ("Oni", "ward"), ("Oni", "reduction")]
    assert gains["Ren", "accuracy"].chance == Fraction(146, 1296)
    assert gains["Oni", "ward"].mean_damage == -Fraction(575, 1296)


def test_in_the_card_game_both_suits_are_raised_together_unless_one_is_named():
    cellar = reference("cards")
    pair = "Aki", cellar.combatants[-1].name, "physical"
    both = needed(cellar, *pair, 0.9).values
    assert both["weapon_power"] - both["weapon_speed"] == 2
    assert list(needed(cellar, *pair, 0.5, "strength").values) == ["strength"]


def test_no_accuracy_gets_through_a_thick_ward():
    need = needed(
        reference("occult").with_combatant("Oni", ward=15, reduction=0), "Ren", "Oni", "physical", 0.6
    )
    assert (need.value, need.chance) == (None, Fraction(1, 36))


def test_who_can_reach_nobody():
    bridge = reference("grail")
    assert reaching_nobody(odds_table(bridge)) == [bridge.who(name) for name in ("Mina", "Hana", "Jun")]


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (("Ren", "Mio", "physical", 0.5), "not enemies"),
        (("Ren", "Oni", "curse", 0.5), "no basic attack"),
        (("Ren", "Onni", "physical", 0.5), "Did you mean “Oni”"),
        (("Ren", "Oni", "physical", 60), "at most 100%"),
        (("Ren", "Oni", "physical", 0.5, "acuracy"), "Did you mean “accuracy”"),
    ],
)
def test_a_bad_question_is_refused(question, message):
    with pytest.raises(InputError, match=message):
        needed(reference("occult"), *question)


@pytest.mark.parametrize("game_id", game_ids())
def test_reach_is_that_of_the_whole_encounter(game_id):
    encounter = reference(game_id)
    attacks = odds_table(encounter).attacks[::5]
    reach = [needed(encounter, a.attacker.name, a.target.name, a.type, 0.5).in_reach for a in attacks]
    assert reach == [attack.in_reach for attack in attacks]
    assert set(reach) == {True, False}


@pytest.mark.parametrize(
    ("game_id", "stats"), [("cards", "lane range resist"), ("occult", "hp curse"), ("grail", "hp luck")]
)
def test_a_stat_with_no_bearing_is_never_the_answer(game_id, stats):
    encounter = reference(game_id)
    for stat in stats.split():
        with pytest.raises(InputError, match="does not change the chance"):
            needed(encounter, 0, len(encounter.combatants) - 1, "physical", 0.05, stat)


def test_a_named_stat_is_solved_for_the_attacks_that_it_bears_on():
    armed = reference("occult").with_combatant("Ren", curse_damage="2d6")
    assert [found.attack.type for found in solutions(armed, "Ren", "Oni", 0.5, key="curse")] == ["curse"]


def test_types_and_stats_are_read_and_listed_in_the_readers_language():
    encounter = reference("occult")
    attack = odds_table(encounter).attacks[0]
    pair, label = (attack.attacker.name, attack.target.name), game_of(encounter).attack_types["physical"]
    with speaking("ja"):
        (found,) = solutions(encounter, *pair, 0.6, str(label), "命中力")
        assert (found.attack.type, found.need.key) == ("physical", "accuracy")
        with pytest.raises(InputError, match="選んでください：命中力。"):
            solutions(encounter, *pair, 0.6, "physical", "hp")
