"""The GM steps in while a question is open."""

import pytest

from tests.support.grail import BLUE_FIRST, LISTED, RED_FIRST, A, B, encounter, fighter, hits, waits
from threefronts.rules import InputError
from threefronts.rules.core.keys import read_record
from threefronts.rules.core.script import scripted
from threefronts.rules.grail.combatant import Combatant

M = fighter("M", "Red", "master")
PACT = A | {"alliance": "x"}, fighter("C", "Green", alliance="x"), B
PACT_FIRST = [("initiative", "A", 12), ("initiative", "C", 12), ("initiative", "B", 4), LISTED]


def asked(fight):
    return fight.question.purpose, fight.encounter.combatants[fight.question.who].name


def play(fight, *answers):
    for answer in answers:
        fight.answer(answer)
    return fight


def join(fight, *sheet, **keys):
    fight.join(read_record(Combatant, fighter(*sheet, **keys)))
    fight.controlled.add(len(fight.state.hp) - 1)


def test_a_correction_in_mid_attack_counts():
    met = encounter(A, B | {"hp": 40})
    fight = scripted(met, [*RED_FIRST, *hits("A", ("B", 1), 12, 9)[:2]])
    fight.correct(1, "hp", 28)
    fight.correct(1, "hp", 30)
    assert play(fight, 9).state.hp[1] == 30 - (3 + 4)


def test_a_stat_changed_while_its_dice_are_awaited_counts():
    fight = scripted(encounter(A, B), [*RED_FIRST, *hits("A", ("B", 1), 9, 9)[:1]])
    fight.change(0, strength=7)
    assert play(fight, 9, 9).state.hp[1] == 30 - (3 + 7)


def test_a_declared_blow_lands_though_its_maker_falls_and_nothing_lands_on_the_fallen():
    script = [*RED_FIRST, LISTED, *hits("M", ("B", 2), 12, 9)[:2]]
    met = encounter(A, M, B, fighter("N", "Blue", "master", "rear"))
    fight = scripted(met, script)
    fight.correct(1, "hp", 0)
    assert (play(fight, 9).state.hp, asked(fight)) == ([30, 0, 23, 30], ("action", "A"))
    fight = scripted(met, script)
    fight.correct(2, "hp", 0)
    assert not {"hit", "damage", "cover"} & {event.kind for event in play(fight, 9).events}


def test_a_cover_is_not_asked_for_once_it_is_pointless():
    script = [*BLUE_FIRST, *hits("B", ("M", 1), 12, 9)]
    for who, what, value, hp in (1, "hp", 0, [30, 0, 30]), (0, "lost_go", True, [30, 23, 30]):
        fight = scripted(encounter(A, M, B), script)
        assert asked(fight) == ("cover", "A")
        fight.correct(who, what, value)
        assert (fight.state.hp, fight.question.purpose == "cover") == (hp, False)


def test_a_skill_is_not_spent_if_its_user_is_moved_back_while_aiming():
    met = encounter(A | {"skills": ["Rain of Cinders"]}, M, B, fighter("N", "Blue", "master"))
    fight = scripted(met, [*RED_FIRST, LISTED, *waits("M"), ("action", "A", ("skill", "Rain of Cinders", 2))])
    fight.correct(0, "row", "rear")
    assert (asked(fight), fight.state.used, fight.state.main_actions) == (("action", "A"), {}, {})


def test_a_go_lost_by_ruling_is_the_next_one_and_not_this():
    fight = scripted(encounter(A, B), RED_FIRST)
    fight.correct(0, "lost_go", True)
    play(fight, ("attack", "physical", 1), 12, 9, "end", 12, 4)
    assert (fight.state.hp[1], asked(fight)) == (23, ("action", "B"))


def test_a_mistyped_knockout_costs_no_go():
    fight = scripted(encounter(A, M, B), [*RED_FIRST, LISTED])
    fight.correct(1, "hp", 0)
    fight.correct(2, "hp", 25)
    fight.correct(1, "hp", 10)
    assert [asked(fight), asked(play(fight, "end"))] == [("action", "A"), ("action", "M")]
    # The last of its faction to act: the go has passed to Blue, and comes back.
    fight.correct(1, "hp", 0)
    fight.correct(2, "hp", 20)
    fight.correct(1, "hp", 10)
    assert [asked(fight), asked(play(fight, "end"))] == [("action", "B"), ("action", "M")]
    assert (play(fight, "end").state.cycle, fight.question.purpose) == (2, "initiative")


@pytest.mark.parametrize("turns_before", [0, 1], ids=["the turn", "the scene"])
def test_a_mistyped_knockout_that_ends_the_turn_gives_the_go_back(turns_before):
    turn = [*BLUE_FIRST, *waits("B"), LISTED, *waits("M")]
    fight = scripted(encounter(A, M, B), [*turn, *waits("A")] * turns_before + turn)
    cursor = fight.cursor
    fight.correct(0, "hp", 0)
    assert fight.state.time_is_up if turns_before else asked(fight) == ("initiative", "M")
    fight.correct(0, "hp", 10)
    assert (asked(fight), fight.state.cycle, fight.state.hp[0]) == (("action", "A"), turns_before + 1, 10)
    fight.undo()
    assert (fight.cursor, fight.state.hp[0]) == (cursor, 30)


@pytest.mark.parametrize("timing", ["go_start", "own_go"])
def test_a_go_that_is_given_back_does_not_heal_again(timing):
    mending = {"name": "Mending", "effect": "heal", "timing": timing, "power": 3}
    fight = scripted(encounter(A | {"skills": ["Mending"]}, M, B, skills=[mending]), [])
    fight.correct(0, "hp", 10)
    assert (asked(play(fight, 12, 4, "listed", "end")), fight.state.hp[0]) == (("action", "A"), 13)
    for who, hp in (0, 0), (2, 20), (0, 13):
        fight.correct(who, "hp", hp)
    assert (asked(play(fight, "end")), fight.state.hp[0]) == (("action", "A"), 13)
    assert play(fight, "end", 12, 4, "listed", "end").state.hp[0] == 16


def test_a_mistyped_knockout_costs_neither_place_nor_support_and_forgives_no_lost_go():
    rear = fighter("N", "Red", "master", "rear"), fighter("O", "Red", "master", "rear")
    fight = scripted(encounter(A, *rear, B), BLUE_FIRST)
    fight.correct(0, "lost_go", True)
    fight.correct(0, "hp", 0)
    assert asked(fight) == ("step-up", "N")
    fight.correct(0, "hp", 10)
    assert asked(fight) == ("action", "B")
    assert (fight.state.in_front, fight.state.lost_go[0]) == ([True, False, False, True], True)
    fight = scripted(encounter(A, M, B), [*RED_FIRST, LISTED, ("action", "M", ("support", 0))])
    fight.correct(0, "hp", 0)
    fight.correct(0, "hp", 10)
    assert (fight.state.support(0, "physical"), asked(play(fight, "end"))) == (4, ("action", "A"))


def test_a_runner_who_falls_takes_nobody_away():
    fight = scripted(encounter(A, M, B), [*RED_FIRST, LISTED, ("action", "M", "flee")])
    fight.correct(1, "hp", 0)
    assert (fight.state.fled, asked(fight)) == (set(), ("action", "A"))


def test_a_latecomer_joins_its_side_s_go():
    fight = scripted(encounter(A, B), RED_FIRST)
    join(fight, "N", "Red", "trooper", "rear")
    assert [asked(fight), asked(play(fight, "end"))] == [("action", "A"), ("action", "N")]


def test_a_new_faction_steps_up_waits_for_the_next_turn_and_leaves_the_limit_alone():
    fight = scripted(encounter(A, B), RED_FIRST)
    join(fight, "C", "Green", row="rear")
    assert (fight.state.in_front[2], fight.state.last_turn) == (True, 2)
    assert asked(play(fight, "end", "end", 4, 5, 16)) == ("action", "C")
    assert play(fight, "end", "end", "end").state.time_is_up
    with pytest.raises(InputError) as error:
        join(fight, "D", "Gold")
    assert error.value.rule == "grail.turn-limit"


def test_after_a_betrayal_a_latecomer_is_with_its_faction_or_else_with_the_alliance():
    betrayal = [("action", "A", "betray"), ("ambush", "A", 2), ("defense", "C", 9)]
    fight = scripted(encounter(*PACT), PACT_FIRST + betrayal)
    names = [fight.state.side_name(side) for side in range(3)]
    join(fight, "N", "Red", alliance="x")
    join(fight, "O", "Gold", alliance="x")
    assert fight.state.sides == ((1, 4), (2,), (0, 3))
    assert (names, fight.state.side_name(0)) == (["Green", "Blue", "Red"], "x")


def test_a_latecomer_reopens_a_fight_only_if_there_is_someone_to_fight():
    fight = scripted(encounter(A, B | {"hp": 1}), [*RED_FIRST, *hits("A", ("B", 1), 12, 9)])
    join(fight, "N", "Red")
    assert fight.state.winner == "Red"
    join(fight, "O", "Blue")
    assert (fight.state.over, fight.state.winner, asked(fight)) == (False, None, ("action", "N"))
    assert asked(play(fight, "end")) == ("action", "O")


@pytest.mark.parametrize(
    ("sheet", "rule"),
    [
        ({"faction": "Gold", "role": "trooper"}, "grail.defeat"),
        ({"faction": "Blue", "alliance": "x"}, "grail.alliance"),
        ({"faction": "Gold", "alliance": "Blue"}, "grail.alliance"),
        ({"faction": "Red"}, "grail.flee"),
    ],
)
def test_a_latecomer_with_no_legal_place_is_refused_and_nothing_changes(sheet, rule):
    script = [*RED_FIRST, ("initiative", "C", 2), ("action", "A", "flee")]
    script += [("pursue", "B", "waive"), ("pursue", "C", "waive")]
    fight = scripted(encounter(A, B, fighter("C", "Green")), script)
    with pytest.raises(InputError) as error:
        join(fight, "N", **sheet)
    assert (error.value.rule, len(fight.state.hp), asked(fight)) == (rule, 3, ("action", "B"))
