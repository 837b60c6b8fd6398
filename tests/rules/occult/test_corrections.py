"""The GM steps in at an open question."""

import pytest

from tests.support.occult import DONE, PASS, SWING, asked, encounter, foe, hero, hit, idle, statuses, use
from threefronts.rules.core.script import scripted

TRIO = encounter(hero("A", action=3), foe("X", action=2, hp=9), foe("Y", "rear", action=1))


def turns(fight, count):
    names = []
    while len(names) < count:
        purpose, name = asked(fight)
        names += [name] * (purpose == "action")
        fight.answer(PASS if purpose == "action" else DONE)
    return "".join(names)


def test_hp_set_during_an_attack_is_what_the_damage_comes_off():
    fight = scripted(encounter(hero("A"), foe("Goro")), [])
    fight.correct(1, "hp", 28)
    for answer in (SWING, 12, 2):
        fight.answer(answer)
    fight.correct(1, "hp", 30)
    fight.answer(7)
    assert fight.state.hp[1] == 23


def test_a_sheet_or_status_changed_while_the_dice_wait_counts():
    fight = scripted(encounter(hero("A"), foe("X")), [("action", "A", SWING)])
    fight.change(0, accuracy=5, weapon_damage="1d6+10")
    fight.correct(0, "dazed", True)
    fight.answer(7)
    assert fight.events[-1].facts["total"] == 5 + 7 - 2
    fight.answer(2)
    fight.change(1, ward=4)
    fight.answer(3)
    assert fight.state.hp[1] == 40 - (13 - 4)


@pytest.mark.parametrize("before", [[], idle("A")], ids=["before its turn", "in its turn"])
def test_a_mistyped_knockout_is_taken_back_whole(before):
    fight = scripted(TRIO, before)
    fight.correct(1, "poisoned", True)
    fight.correct(1, "hp", 0)
    assert (fight.state.rows[2], statuses(fight.state, 1)) == ("front", set())
    fight.correct(1, "hp", 9)
    state = fight.state
    assert (state.rows, statuses(state, 1), state.fallen) == (["front", "front", "rear"], {"Poisoned"}, [])
    assert turns(fight, 5) == "AXYAXY"[len(before) :][:5]


def test_a_turn_lost_to_mistyped_damage_waits_for_the_action_under_way():
    fight = scripted(TRIO, [("action", "A", SWING), *hit("A", "X", 12), ("action", "Y", SWING)])
    fight.correct(1, "hp", 7)
    assert asked(fight) == ("attack", "Y")
    fight.answer(2)
    fight.answer(12)
    assert (fight.state.cycle, turns(fight, 4)) == (1, "XAXY")


def test_the_last_turn_of_a_round_is_given_back_in_the_next():
    fight = scripted(TRIO, idle("A", "X"))
    fight.correct(2, "hp", 0)
    assert fight.state.cycle == 2
    fight.correct(2, "hp", 40)
    assert turns(fight, 4) == "YAXY"


def test_a_knockout_that_ended_the_fight_is_taken_back_where_it_stood():
    fight = scripted(encounter(hero("A"), foe("X")), [("action", "A", SWING)])
    fight.correct(0, "hp", 0)
    assert fight.state.winner == "enemy"
    fight.correct(0, "hp", 40)
    assert (fight.state.over, asked(fight)) == (False, ("attack", "A"))


def test_once_play_has_moved_on_it_is_a_revival():
    fight = scripted(TRIO, [("action", "A", SWING), *hit("A", "X", 12), *idle("Y")])
    fight.correct(1, "hp", 9)
    assert (fight.state.rows[2], fight.state.fallen, turns(fight, 3)) == ("front", [1], "AYA")


def test_a_declared_blow_lands_from_the_fallen_but_not_on_them():
    cast = encounter(hero("A", action=1), hero("B"), foe("X"), foe("Y", "rear"))
    for down, hp in ((0, [0, 40, 33, 40]), (2, [40, 40, 0, 40])):
        fight = scripted(cast, [("action", "A", SWING), *hit("A", "X")])
        fight.correct(down, "hp", 0)
        fight.answer(7)
        assert (fight.state.hp, fight.state.fallen) == (hp, [down])


def test_a_declaration_that_can_no_longer_be_paid_for_is_made_afresh():
    mage = encounter(hero("A", essence=2, skills=["Feast"]), foe("X"), foe("Y"))
    fight = scripted(mage, [("action", "A", use("Feast"))])
    fight.correct(0, "essence", 1)
    fight.answer(("target", 1))
    assert (asked(fight), fight.state.essence[0]) == (("action", "A"), 1)


def test_a_latecomer_goes_last_and_then_by_action_value():
    fight = scripted(TRIO, [])
    fight.join(encounter(hero("L", action=9), foe("X"))["L"])
    assert turns(fight, 6) == "AXYLLA"


def test_a_latecomer_reopens_a_fight_and_holds_the_empty_front():
    fight = scripted(encounter(hero("A"), foe("X", hp=1)), [("action", "A", SWING), *hit("A", "X", 2)])
    fight.join(TRIO["Y"])
    assert (fight.state.over, fight.state.rows[2], asked(fight)) == (False, "front", ("action", "Y"))


def test_a_mistyped_blow_that_ended_the_fight_is_taken_back():
    fight = scripted(encounter(hero("A", action=3), foe("X", action=2, hp=9)), [])
    fight.correct(1, "dazed", True)
    for answer in (SWING, 12, 2, 12):
        fight.answer(answer)
    assert fight.state.winner == "party"
    fight.correct(1, "hp", 4)
    assert (fight.state.cycle, asked(fight)) == (1, ("action", "X"))
    assert (statuses(fight.state, 1), fight.state.fallen) == ({"Dazed"}, [])
