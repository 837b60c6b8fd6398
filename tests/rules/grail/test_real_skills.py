"""The game's own skills, seals and criticals, with every figure worked by hand.

Everyone has 30 HP, strength 4, agility 3, magic 2 and luck 1, unless a test says otherwise.
"""

from fractions import Fraction

import icepool
import pytest

from tests.support.grail import A, B, encounter, facts, fighter, results
from threefronts.rules import Fight, InputError, odds_table
from threefronts.rules.core.script import scripted
from threefronts.rules.grail.criticals import CHECK_DICE, with_criticals
from threefronts.rules.grail.manifest import GAME
from threefronts.rules.grail.scene import Scene

MASTER = fighter("M", "Red", "master", "rear", skills=["令呪"])
ALLY = fighter("C", "Red")


def having(*skills, others=(), **keys):
    return Scene(encounter(A | {"skills": list(skills)} | keys, B, *others))


def with_a_master(*others, **keys):
    return Scene(encounter(A, B, MASTER | keys, *others))


@pytest.mark.parametrize(
    ("names", "skill"),
    [
        ("仕切り直し|Disengage|전열 재정비", "Disengage C"),
        ("縮地A|축지 A|shukuchi (rank A)", "Shukuchi A"),
        ("直感|Instinct|직감", "Instinct C"),
        ("騎乗：Ｂ|기승 B", "Riding B"),
        ("代償儀式", "Sacrificial Rite"),
        ("令呪|영주", "Command Seal"),
        ("回復", "Recovery"),
        ("強化支援", "Empowering Aid"),
        ("後手逆転", "Late Reversal"),
    ],
)
def test_each_goes_by_its_name_in_any_language_and_is_credited(names, skill):
    found = {encounter(A, B).skill(name) for name in names.split("|")}
    assert [(each.name, bool(each.credit)) for each in found] == [(skill, True)]


@pytest.mark.parametrize(("rank", "result"), [("C", 13), ("B", 14), ("A", 15)])
def test_disengage_helps_its_holder_flee_and_does_nothing_else(rank, result):
    assert results(having(f"仕切り直し{rank}").flee("A", [8, 9])) == [result, 12]
    assert results(having(f"仕切り直し{rank}").flee("B", [9, 8])) == [12, 11]


@pytest.mark.parametrize(("rank", "bonus"), [("C", 2), ("B", 3), ("A", 4)])
def test_shukuchi_is_for_initiative_or_an_ambush_once_a_turn(rank, bonus):
    def allied():
        red = A | {"skills": [f"縮地{rank}"], "alliance": "x"}
        scene = Scene(encounter(red, B, fighter("C", "Green", alliance="x"), no_limit=True))
        return scene.ready("A", f"縮地{rank}", "before_check").ready("A", f"縮地{rank}", "before_check")

    assert results(allied().betray("A", "C", [8, 8])) == [9 + bonus, 9]
    assert results(allied().physical("A", "B", [8, 8])) == [12, 12]
    scene = allied().initiative([8, 16, 2]).betray("A", "C", [8, 8])
    assert results(scene) == [11 + bonus, 19, 5, 9, 9]
    while scene.state.turn_is_open:
        scene.step()
    assert 11 + bonus in results(scene.initiative([2, 3, 8]))[5:]


def test_a_sacrificial_rite_trades_up_to_six_hp_once_a_turn():
    scene = (
        having("代償儀式").ready("A", "代償儀式", "before_check", 6).ready("A", "代償儀式", "before_check")
    )
    scene.physical("A", "B", [5, 8]).physical("B", "A", [2, 8])
    assert (results(scene), scene.state.hp) == ([15, 12, 6, 12], [24, 30 - (3 + 4)])
    too_much = having("代償儀式").ready("A", "代償儀式", "before_check", 7)
    assert results(too_much.physical("A", "B", [5, 8])) == [9, 12]


@pytest.mark.parametrize(("rank", "rolls"), [("C", 3), ("B", 4)])
def test_instinct_rolls_again_and_keeps_the_better(rank, rolls):
    scene = having(f"直感{rank}")
    for _time in range(3):
        scene.ready("A", f"直感{rank}", "after_check")
    scene.physical("A", "B", [3, 12, 8]).refresh().physical("A", "B", [10, 2, 16]).refresh()
    assert scene.state.hp[1] == 30 - (4 + 4) - (12 if rank == "C" else 0)
    assert len([each for each in facts(scene, "check") if each["who"] == 0]) == rolls
    assert scene.state.uses_left(0, scene.encounter.skill(f"直感{rank}")) == 0


@pytest.mark.parametrize(
    ("rank", "agility", "taken"), [("C", 7, 11), ("B", 7, 9), ("A", 7, 7), ("A", 20, 2), ("C", 3, 14)]
)
def test_riding_cuts_damage_only_while_supporting(rank, agility, taken):
    def rider():
        return having(f"騎乗{rank}", others=[ALLY], agility=agility)

    assert rider().physical("B", "A", [14, 4]).state.hp[0] == 30 - 14
    assert rider().support("A", "C").physical("B", "A", [14, 4]).state.hp[0] == 30 - taken
    assert rider().support("A", "C").physical("B", "C", [14, 4], cover="A").state.hp == [30 - taken, 30, 30]


def test_seals_add_eight_each_and_there_are_three():
    scene = with_a_master().ready("M", "令呪", "before_check", 2).physical("A", "B", [2, 16])
    assert (results(scene), scene.state.counters_of(2)) == ([2 + 4 + 16, 20], {"seals": 1})
    scene.refresh().ready("M", "令呪", "before_check", 2).physical("A", "B", [2, 16])
    assert results(scene)[2:] == [6, 20]


@pytest.mark.parametrize(("seals", "taken"), [(1, 3), (2, 0)])
def test_a_seal_takes_fifteen_off_damage(seals, taken):
    scene = with_a_master().ready("M", "令呪", "taking_damage", seals).physical("B", "A", [16, 2])
    assert (scene.state.hp[0], scene.state.counters_of(2)) == (30 - taken, {"seals": 3 - seals})


def test_seals_reroll_one_after_another():
    scene = with_a_master(counters="令呪 2")
    for _time in range(3):
        scene.ready("M", "令呪", "after_check")
    scene.physical("B", "A", [10, 2, 11, 5])
    assert (results(scene), scene.state.hp[0], scene.state.counters_of(2)) == (
        [14, 6, 15, 9],
        30,
        {"seals": 0},
    )


def test_an_attacker_rerolls_before_the_defense_is_seen_and_a_defender_after_the_attack():
    met = encounter(A, B, MASTER, MASTER | {"name": "N", "faction": "Blue"})
    fight, asked = scripted(met, []), []
    fight.asks_always = True
    while len(asked) < 2:
        question = fight.question
        occasion = question.purpose == "effect" and question.about.occasion
        if occasion and occasion.moment == "after_check" and "physical" in occasion.tags:
            asked.append((question.who, occasion.against))
        if question.kind == "choose":
            fight.answer("hold" if occasion else fight.suggestion(question, fight.state))
        else:
            fight.answer({"roll": 9 - question.who}.get(question.kind))
    assert asked == [(2, None), (3, 13)]


def test_seals_are_a_masters_and_for_their_own_servant_alone():
    red = A | {"alliance": "x"}, MASTER | {"alliance": "x"}, fighter("T", "Red", "trooper", alliance="x")
    met = encounter(*red, B, fighter("C", "Green", alliance="x"))
    for other in "CT":
        assert results(Scene(met).ready("M", "令呪", "before_check").physical(other, "B", [8, 8])) == [12, 12]
    with pytest.raises(InputError, match="Only a Master"):
        encounter(A | {"skills": ["令呪"]}, B)


def test_recovery_heals_three_times_magic_for_eight_counters():
    scene = having("回復", others=[ALLY], magic=4, counters="宝具カウンター 15")
    scene.ready("A", "回復", "hurt", target="C").ready("A", "回復", "hurt", target="C")
    assert scene.physical("B", "C", [16, 2]).state.hp[2] == 30 - 18 + 12
    assert scene.refresh().physical("B", "C", [9, 8]).state.hp[2] == 24 - 5
    assert scene.state.counters_of(0) == {"phantasm": 7}


def test_empowering_aid_adds_four_to_the_next_check_only():
    scene = having("強化支援", others=[ALLY], counters="phantasm 3").ready(
        "A", "強化支援", "hurt", target="C"
    )
    scene.physical("B", "A", [9, 8]).physical("C", "B", [5, 16]).refresh().physical("C", "B", [5, 16])
    assert (results(scene)[2::2], scene.state.counters_of(0)) == ([13, 9], {"phantasm": 0})


def test_late_reversal_takes_six_off_a_foes_check():
    scene = having("後手逆転", counters="phantasm 12").ready("A", "後手逆転", "after_check")
    assert scene.physical("B", "A", [14, 8]).state.hp == [30, 30]
    assert scene.ready("A", "後手逆転", "after_check").physical("A", "B", [8, 12]).state.hp == [
        30,
        30 - (2 + 4),
    ]
    assert scene.state.counters_of(0) == {"phantasm": 0}


def test_a_critical_is_kept_and_rolled_again_but_not_on_a_tie_die():
    assert results(having(critical=9).physical("A", "B", [9, 9, 4, 9])) == [26, 13]
    assert having(critical=4).initiative([4, 4, 2, 10, 4, 5]).state.order == [1, 0]


def test_typed_dice_ask_for_each_roll_of_a_critical():
    script = [("initiative", "A", 20), ("critical", "A", 20), ("critical", "A", 3), ("initiative", "B", 20)]
    fight = scripted(encounter(A | {"critical": 20}, B, check_dice="2d10"), script)
    assert fight.state.initiative == {0: 43 + 6, 1: 26}


@pytest.mark.parametrize(("dice", "number"), [("2d8", 9), ("2d8", 2), ("2d10", 11)])
def test_odds_with_criticals_are_within_their_bound(dice, number):
    deep = (2 @ icepool.d(int(dice[2:]))).explode([number], depth=14)
    met = encounter(A | {"critical": number}, B | {"critical": number}, check_dice=dice)
    truth = (deep - deep).map(lambda margin: margin + 4 if margin > 0 else 0)
    ours = odds_table(met)["A", "B", "physical"].damage
    off = sum(abs(ours.chance(n) - truth.probability(n)) for n in {*truth, *ours.weights}) / 2
    assert 0 < off < Fraction(1, 10**6)


def test_a_number_that_the_dice_cannot_show_is_no_critical():
    assert with_criticals(CHECK_DICE["2d8"], 18) == CHECK_DICE["2d8"].distribution
    for number, lines in (9, 1), (18, 0), (None, 0):
        commands = GAME.token(encounter(A | {"critical": number}, B), 0).commands
        assert [roll for roll, said in commands if "Critical" in said] == ["2D8"] * lines


def test_sensible_tactics_keep_seals_for_a_knockout():
    spent = 0
    for seed in range(12):
        fight = Fight(encounter(A | {"hp": 14}, B | {"hp": 999}, MASTER), seed)
        fight.play_out()
        spent += 3 - fight.state.counters_of(2)["seals"]
        safe = Fight(encounter(A | {"hp": 999}, B | {"hp": 999}, MASTER), seed)
        safe.play_out()
        assert safe.state.counters_of(2) == {"seals": 3}
    assert spent
