"""Skills as a GM might write them: each does what it seems to say, or is refused with the reason."""

import pytest

from tests.rules.effects.test_firing import ANN, BOB, Bout, document, on, skill
from threefronts.rules import InputError
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.files.document import read_document


@pytest.mark.parametrize(
    ("only_if", "holds"),
    [
        ("attack and (fire or attack)", True),
        ("attack, (fire or ice)", False),
        ("not (fire or attack)", False),
        ("not(fire or ice)", True),
        ("not (fire and attack)", True),
        ("not (attack, hp = 20)", False),
        ("(hp < 3) or ((attack))", True),
        ("(hp+1)*2 > (max_hp), min(1, 2) = 1", True),
        ("(fire または attack)でない", False),
    ],
)
def test_brackets_group_conditions(only_if, holds):
    bout = Bout(skill(on("dealing_damage", "more_damage", 1, only_if=only_if)))
    assert bout.punch(ANN, BOB, 6, 1).state.hp[BOB] == 20 - 5 - holds


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        (skill(on("hit", "heal", 1, only_if="(fire and attack) or ice")), "“and” within “or”"),
        (skill(on("hit", "heal", 1, only_if="(fire or ice")), "not a condition"),
        (skill(on("hit", "heal", 1, only_if="damage")), "“damage” is not a condition"),
        (skill(on("hit", "heal", 1, only_if="foe.undead")), "“foe.undead” is not a condition"),
        (skill(on("always", "stat", "(max_hp-hp)/5", what="power")), "only its holder's stats"),
        (skill(on("always", "stat", "other.power", what="power")), "only its holder's stats"),
        (skill(on("turn_end", "heal", "other.hp")), "no opponent"),
        (skill(on("go_start", "heal", 1, only_if="other.undead")), "no opponent"),
        (skill(on("fall", "heal", 10)), "done to the fallen"),
        (skill(on("fall", "heal", 10, whose="ally", to="subject")), "done to the fallen"),
        (skill(on("always", "hits", "1d4")), "cannot have dice"),
        (skill(on("hit", "stat", 3, what="power", until="used")), "never used up"),
        (skill(on("always", "untargetable"), is_status=True, until="used"), "never used up"),
        (skill(on("hit", "damage", -3, to="other")), "below 0"),
        (skill(on("always", "less_damage", -3)), "below 0"),
        (skill(on("before_check", "bonus", 1, stacks=True)), "Only what lasts"),
        (skill(on("hit", "scale_damage", 50, to="self", stacks=True)), "no use for “stacks”"),
        (skill(on("taking_damage", "scale_damage", 50), uses=2, at_once=2), "A percentage"),
        (skill(on("always", "bonus", "20d100")), "120 at most"),
        (skill(on("hit", "heal", "20d6+20d6")), "too many dice"),
    ],
)
def test_what_could_never_work_as_it_reads_is_refused(written, reason):
    with pytest.raises(InputError, match=reason):
        read_document(document(written))


def test_a_status_may_have_signs_in_its_name():
    rage = skill(name="Rage (II)", is_status=True)
    trick = skill(
        on("go_start", "status", what="Rage (II)", to="self"),
        on("hit", "gain", 1, what="wins", only_if="Rage (II)"),
    )
    assert Bout(rage, trick).go(ANN).punch(ANN, BOB, 6, 1).state.counters[ANN] == {"wins": 1}


def test_a_chosen_foe_is_the_opponent_of_an_action():
    bout = Bout(skill(on("action", "damage", "other.hp/2", to="foe")), Bob={"hp": 14})
    assert bout.go(ANN, Invoke("Trick", 1, BOB)).state.hp[BOB] == 7


def test_nothing_is_compared_with_an_opposing_result_that_is_not_seen_yet():
    bout = Bout(skill(on("after_check", "gain", 1, what="wins", only_if="total > opposing")))
    assert not bout.punch(ANN, BOB, 1, 6).state.counters
    assert bout.punch(BOB, ANN, 1, 6).state.counters[ANN] == {"wins": 1}


def test_the_largest_amount_can_be_borne_several_times_over():
    bout = Bout(skill(on("action", "heal", 9999, lasts=2), cost=1, paid_in="hp", at_once=3))
    assert bout.go(ANN, Invoke("Trick", 3)).end_turn().state.hp[ANN] == 20
