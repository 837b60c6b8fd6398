"""The Sacred Sword, and a sample of each kind that the genre has, with the numbers worked by hand."""

from fractions import Fraction

import pytest

from tests.support.occult import (
    DONE,
    act,
    asked,
    encounter,
    foe,
    hero,
    hit,
    idle,
    play,
    refusals,
    statuses,
    swing,
    use,
    uses_left,
)
from threefronts.rules import Fight, odds_table, sample, simulate
from threefronts.rules.effects.in_play import unplayed
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.occult.manifest import GAME
from threefronts.rules.occult.moves import Use
from threefronts.widgets.narration import narrate

REROLL = ("invoke", "Sacred Sword", 1)


def duel(*skills, against=(), **keys):
    return encounter(hero("A", essence=9, skills=skills, **keys), foe("X", **dict(against)))


@pytest.mark.parametrize("name", ["Sacred Sword", "御神刀", "어신도"])
def test_the_sacred_sword_rerolls_one_accuracy_check(name):
    again = [act("A"), ("attack", "A", 3), ("effect", "A", REROLL), ("attack", "A", 10)]
    fight = play(
        duel(name), again, ("defense", "X", 9), ("damage", "A", 7), idle("X"), act("A"), ("attack", "A", 2)
    )
    assert (fight.state.hp[1], asked(fight)) == (33, ("defense", "X"))


def test_the_sacred_sword_is_not_for_curses_or_evasion_and_is_the_only_official_skill():
    scene = duel("Sacred Sword", curse_damage="1d6")
    curse = [act("A", ("attack", "curse")), ("attack", "A", 2), ("defense", "X", 7)]
    assert play(scene, curse, swing("X", "A", 5)).state.hp[0] == 35
    assert [skill.name for skill in GAME.skills if skill.credit] == ["Sacred Sword"]


def test_gear_changes_hands_with_what_it_adds_and_what_is_spent_of_it():
    giver = hero("A", skills=["Sacred Sword", "Prayer Beads", "Katana"])
    scene = encounter(giver, hero("B"), foe("X"))
    spend = [act("A"), ("attack", "A", 3), ("effect", "A", REROLL), ("attack", "A", 2), ("defense", "X", 9)]
    gifts = [("end", "A", ("give", name)) for name in giver["skills"]]
    fight = play(scene, spend, idle("B", "X"), gifts)
    for state in fight.state, read_fight(write_fight(fight)).state:
        assert [sheet.ward for sheet in state.sheets] == [0, 2, 0]
        assert uses_left(state, 1, "Sacred Sword") == 0
        assert [len(state.kit(who).attacks) for who in (0, 1)] == [1, 2]


def test_a_sword_that_is_handed_over_unused_rerolls_for_its_new_holder_alone():
    scene = encounter(hero("A", skills=["Sacred Sword"]), hero("B"), foe("X"))
    fight = play(scene, act("A", ("give", "Sacred Sword")), act("B"), ("attack", "B", 3))
    assert asked(fight) == ("effect", "B")
    assert not fight.state.triggers[0]


def test_a_weapon_has_its_own_damage_is_never_used_up_and_is_in_the_odds():
    scene = encounter(
        {"name": "A", "side": "party", "row": "front", "hp": 9, "skills": "Katana"}, foe("X", ward=3)
    )
    cut = swing("A", "X", 7, "Katana")
    assert play(scene, cut, idle("X"), cut).state.hp[1] == 40 - 2 * (7 + 5 - 3)
    assert odds_table(scene)["A", "X", "physical"].damage.mean == Fraction(575, 1296) * 9


def test_a_long_spear_reaches_the_rear_from_the_front():
    scene = encounter(hero("A", skills=["Long Spear"]), foe("X"), foe("Y", "rear"))
    fight = play(scene, act("A", "Long Spear"), ("target", "A", ("target", 2)), hit("A", "Y", 6))
    assert fight.state.hp == [40, 40, 32]


def test_gear_adds_to_stats_in_play_odds_and_palettes():
    scene = duel("Prayer Beads", ward=1, curse=3, against={"weapon_damage": "10"})
    assert play(scene, idle("A"), act("X"), hit("X", "A")).state.hp[0] == 33
    assert odds_table(scene)["X", "A", "physical"].damage.weights.keys() == {0, 7}
    assert {"ward": 3, "curse": 4}.items() <= GAME.token(scene, 0).stats.items()


def test_an_item_restores_essence_up_to_the_full_amount_in_the_end_phase():
    scene = duel("Feast", "Sacred Sake")
    assert refusals(play(scene))[use("Sacred Sake")] == "occult.end-phase"
    assert asked(play(scene, idle("A", "X"))) == ("action", "A")
    feasts = [swing("A", "X", 2, "Feast"), idle("X"), ("end", "A", use("Sacred Sake")), ("effect", "A", 6)]
    state = play(scene, *feasts).state
    assert (state.essence[0], uses_left(state, 0, "Sacred Sake")) == (9, 0)


def test_an_item_with_only_text_is_spent_and_left_to_the_gm():
    fight = play(duel("Smoke Bomb"), act("A", "Smoke Bomb"))
    assert "who can slip away" in narrate(fight)
    assert (uses_left(fight.state, 0, "Smoke Bomb"), asked(fight)) == (0, ("action", "X"))
    assert unplayed(fight.encounter) == ["Smoke Bomb"]


def test_a_buff_lasts_three_rounds_and_helps_attacks_only():
    def tie(attacker, defender):
        return [act(attacker), ("attack", attacker, 7), ("defense", defender, 7)]

    won = [*tie("A", "X"), ("damage", "A", 5), *idle("X")]
    chant = [act("A", "War Chant"), act("X"), ("attack", "X", 8), ("defense", "A", 7), ("damage", "X", 2)]
    fight = play(duel("War Chant"), chant, won, won, tie("A", "X"))
    assert (fight.state.hp, fight.state.essence[0], asked(fight)) == ([38, 30], 6, ("action", "X"))


def test_a_debuff_lasts_two_rounds():
    rounds = [swing("A", "X", 3, "Withering Hex"), idle("X"), *[swing("A", "X", 8), idle("X")] * 2]
    assert play(duel("Withering Hex", against={"ward": 4}), *rounds).state.hp[1] == 40 - 2 - 7 - 4


@pytest.mark.parametrize(
    ("keys", "lost"),
    [
        ({}, 7 + 3 + 1),
        ({"weak_to": "炎"}, 14 + 6 + 2),
        ({"resists": "fire"}, 3 + 1 + 0),
        ({"skills": ["Fire-Rat Robe"]}, 3 + 1 + 0),
        ({"weak_to": "ice"}, 7 + 3 + 1),
    ],
)
def test_fire_burns_for_two_rounds_by_resistance_and_weakness(keys, lost):
    burns = [idle("X"), ("effect", "X", 3), idle("A", "X"), ("effect", "X", 1)]
    state = play(duel("Kindling Charm", against=keys), swing("A", "X", 4, "Kindling Charm"), *burns).state
    assert (state.hp[1], statuses(state, 1)) == (40 - lost, set())


def test_each_of_three_hits_has_its_own_check_and_meets_the_ward():
    scene = duel("Flurry", against={"ward": 2})
    miss = [("attack", "A", 2), ("defense", "X", 7)]
    assert play(scene, swing("A", "X", 6, "Flurry"), miss, hit("A", "X", 1)).state.hp[1] == 40 - 8 - 3
    assert GAME.preview(play(scene).state, 0, Use("Flurry")).mean == 3 * Fraction(575, 1296) * Fraction(11, 2)


def test_up_to_three_targets_share_one_attack_roll_and_one_damage_roll():
    scene = encounter(hero("A", essence=3, skills=["Forked Lightning"]), *map(foe, "WXYZ"))
    picks = [act("A", "Forked Lightning"), *(("target", "A", ("target", who)) for who in (4, 1))]
    rolls = [("attack", "A", 7), ("defense", "Z", 2), ("defense", "W", 12)]
    assert play(scene, picks, ("target", "A", DONE), rolls, ("damage", "A", 6)).state.hp[1:] == [
        40,
        40,
        40,
        33,
    ]
    third = [("target", "A", ("target", 2)), *rolls, ("defense", "X", 6), ("damage", "A", 6)]
    assert play(scene, picks, third).state.hp[1:] == [40, 33, 40, 33]


def test_draining_heals_half_of_the_actual_damage():
    scene = duel("Life Drain", against={"ward": 2})
    assert play(scene, idle("A"), swing("X", "A", 10), swing("A", "X", 7, "Life Drain")).state.hp == [33, 33]


def test_dice_add_a_stat_as_it_is_now():
    scene = duel("Icicle Lance", "Prayer Beads", curse=4)
    assert play(scene, swing("A", "X", 6, "Icicle Lance")).state.hp[1] == 40 - 11
    assert ("2D6+5", "Icicle Lance: damage") in GAME.token(scene, 0).commands


def test_hp_is_a_cost_but_never_the_last_of_it():
    fight = play(duel("Blood Price"), act("A"), ("add", "A", use("Blood Price")), hit("A", "X", 20))
    assert (fight.state.hp, fight.state.essence[0]) == ([37, 20], 9)
    assert asked(play(duel("Blood Price", hp=3), act("A"))) == ("attack", "A")


def test_the_summoned_join_the_front_and_act_last():
    fight = play(duel("Call Wisps"), act("A", "Call Wisps"), idle("X"))
    assert [(c.name, c.side, c.hp) for c in fight.encounter.combatants[2:]] == [
        ("Wisp 1", "party", 5),
        ("Wisp 2", "party", 5),
    ]
    assert (fight.state.rows, asked(fight)) == (["front"] * 4, ("action", "Wisp 1"))


def test_a_boss_acts_twice_and_being_bound_costs_it_one_of_the_turns():
    scene = duel("Binding Gaze", against={"skills": ["Double Action"], "action": 9})
    fight = play(scene, idle("X", "A", "X", "X"), act("A", "Binding Gaze"), hit("A", "X"))
    assert (fight.state.cycle, asked(fight), statuses(fight.state, 1)) == (3, ("action", "X"), set())


def test_a_boss_changes_at_half_hp():
    scene = duel("Venom Fang", against={"skills": ["True Form"], "hp": 20, "evasion": 3})
    bite = [swing("A", "X", 6, "Venom Fang"), idle("X")]
    assert statuses(play(scene, *bite).state, 1) == {"Poisoned"}
    state = play(scene, *bite, swing("A", "X", 2), swing("X", "A", 7)).state
    assert (state.hp, statuses(state, 1), state.sheets[1].evasion) == ([30, 9], {"Enraged"}, 1)


def test_the_tactics_use_the_samples():
    fights = [Fight(sample("occult", "snowbound"), seed) for seed in range(6)]
    for fight in fights:
        fight.play_out()
    named = {event.facts.get("skill") for fight in fights for event in fight.events}
    assert named >= {
        "Sacred Sword",
        "Flurry",
        "Kindling Charm",
        "Call Wisps",
        "True Form",
        "Sacred Sake",
        "War Chant",
    }
    assert "Smoke Bomb" not in named


def test_the_odds_name_only_the_weapons_that_they_do_not_count():
    def left_out(*skills, **keys):
        unarmed = {"name": "A", "side": "party", "row": "front", "hp": 9, "skills": skills}
        venom = {"name": "Dagger", "gear": True, "dice": "1d6", "status": "Poisoned"}
        return odds_table(encounter(unarmed | keys, foe("X"), skills=[venom])).left_out

    assert left_out("Long Spear", "Katana", "Prayer Beads") == ["Katana"]
    assert left_out("Katana", weapon_damage="1d6") == ["Katana"]
    assert left_out("Dagger") == ["Dagger"]


def test_the_snowbound_inn_can_be_lost():
    assert 20 < simulate(sample("occult", "snowbound"), 40, seed=1, cores=1).wins["party"] < 38
