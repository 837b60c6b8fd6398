"""Each shared verb and moment, as this game carries it out."""

from fractions import Fraction

import pytest

from tests.support.occult import (
    DONE,
    PASS,
    SWING,
    act,
    asked,
    encounter,
    foe,
    hero,
    hit,
    idle,
    on,
    play,
    refusals,
    skill,
    statuses,
    swing,
    use,
)
from threefronts.rules import InputError, odds_table
from threefronts.rules.occult.odds import hit_chance
from threefronts.rules.occult.scene import Scene
from threefronts.widgets.narration import narrate


def cast(*effects, others=(), statuses=(), against=(), **keys):
    """A has one skill, Trick, and faces X."""
    skills = [skill("Trick", *effects, **keys), *(each | {"is_status": True} for each in statuses)]
    return encounter(
        hero("A", essence=5, skills=["Trick"]), foe("X", **dict(against)), *others, skills=skills
    )


@pytest.mark.parametrize(
    ("effect", "dealt", "taken"),
    [
        (on("always", "more_damage", 3), 11, 10),
        (on("always", "less_damage", 3), 8, 7),
        (on("always", "scale_damage", 150), 8, 15),
        (on("always", "damage_roll", 3, what="physical"), 11, 10),
        (on("always", "damage_roll", 3, what="curse"), 8, 10),
        (on("always", "direct"), 10, 10),
        (on("always", "stat", 4, what="reduction"), 8, 6),
        (on("always", "more_damage", 3, only_if="rear"), 8, 10),
        (on("always", "more_damage", 3, only_if="other.front"), 11, 10),
    ],
)
def test_what_always_applies_is_in_play_and_in_the_odds(effect, dealt, taken):
    scene = cast(effect, against={"ward": 2, "weapon_damage": "10"}).with_combatant("A", weapon_damage="10")
    assert play(scene, act("A"), hit("A", "X"), act("X"), hit("X", "A")).state.hp == [40 - taken, 40 - dealt]
    odds = odds_table(scene)
    assert [max(odds[*pair, "physical"].damage.weights) for pair in ("AX", "XA")] == [dealt, taken]


def test_a_bonus_and_a_sure_hit_are_in_the_odds():
    assert odds_table(cast(on("always", "bonus", 2)))["A", "X", "physical"].damage.mean == hit_chance(2) * 7
    assert odds_table(cast(on("always", "sure")))["A", "X", "physical"].damage.mean == 7
    rolled = sum(hit_chance(face) for face in range(1, 5)) * Fraction(7, 4)
    assert odds_table(cast(on("always", "bonus", "1d4")))["A", "X", "physical"].damage.mean == rolled


def test_a_bonus_after_the_check_is_offered_once_both_totals_are_seen():
    scene = cast(on("after_check", "bonus", 2, what="defense"), cost=1)
    parry = [act("X"), ("attack", "X", 8), ("defense", "A", 6), ("effect", "A", ("invoke", "Trick", 1))]
    fight = play(scene, idle("A"), parry)
    assert (fight.state.hp[0], fight.state.essence[0], asked(fight)) == (40, 4, ("action", "A"))


def test_a_skill_with_only_text_spends_its_price_and_can_be_nullified():
    scene = cast(text="Reads a mind.", cost=2, uses=1, against={"essence": 4, "skills": ["Silence"]})
    fight = play(scene, act("A", "Trick"), ("react", "X", PASS), idle("X"))
    assert (fight.state.essence[0], refusals(fight)) == (3, {use("Trick"): "occult.cost"})
    assert "Reads a mind." in narrate(fight)
    assert "Reads a mind." not in narrate(play(scene, act("A", "Trick"), ("react", "X", use("Silence"))))


def test_a_chosen_foe_must_be_in_reach():
    scene = cast(on("action", "damage", 4, to="foe"), others=[foe("Y"), foe("Z", "rear")])
    fight = play(scene, act("A", "Trick"))
    assert [move.target for move, _refusal in fight.question.offers(fight.state)] == [1, 2]
    assert Scene(scene).declare("A", "Trick", target="Y").resolve().state.hp == [40, 40, 36, 40]


def test_an_action_can_be_paid_for_several_times_at_once():
    scene = cast(on("action", "damage", 4, to="foes"), cost=2, at_once=3)
    state = play(scene, act("A", "Trick"), ("way", "A", ("invoke", "Trick", 2))).state
    assert (state.hp[1], state.essence[0]) == (32, 1)


def test_cost_reduction_applies_to_effects_too():
    scene = cast(on("go_start", "damage", 4, to="foes"), cost=2, use="automatic")
    scene = scene.with_combatant("A", skills=["Trick", "Ley Line"])
    assert play(scene, ("discount", "A", use("Ley Line"))).state.essence[0] == 4


def test_the_untargetable_are_passed_over_but_not_by_an_attack_on_everyone():
    scene = cast(on("always", "untargetable"), against={"essence": 4, "skills": ["Hellfire"]})
    assert refusals(play(scene, idle("A"))) == {SWING: "occult.effects"}
    assert play(scene, idle("A"), swing("X", "A", 5, "Hellfire")).state.hp[0] == 33
    crowd = cast(on("always", "untargetable"), others=[hero("B"), hero("C")])
    assert refusals(play(crowd, idle("A", "B", "C"), act("X"))) == {("target", 0): "occult.effects"}


def test_less_range_keeps_the_rear_to_the_enemy_front():
    scene = cast(on("always", "range", -1), others=[hero("B"), foe("Y", "rear")]).with_combatant(
        "A", row="rear"
    )
    assert Scene(scene).in_reach("A") == [1]


def test_an_attack_with_a_condition_takes_only_the_targets_that_meet_it():
    banish = on("action", "attack", "3d6", what="curse", only_if="other.undead")
    assert refusals(play(cast(banish))) == {use("Trick"): "occult.effects"}
    scene = cast(banish, others=[foe("Y", tags="undead")])
    assert play(scene, swing("A", "Y", 9, "Trick")).state.hp == [40, 40, 31]


def test_striking_first_in_the_initiative_phase_lasts_that_round():
    scene = cast(on("initiative", "strike_first"), uses=1, against={"action": 9})
    fight = play(scene, ("initiative", "A", use("Trick")), idle("A", "X"))
    assert (fight.state.cycle, asked(fight)) == (2, ("action", "X"))


def test_a_changed_action_value_counts_from_the_next_round():
    fight = play(cast(on("action", "stat", -1, what="action", to="self")), act("A", "Trick"), idle("X"))
    assert asked(fight) == ("action", "X")


def test_a_turn_is_lost_and_another_is_given():
    scene = cast(on("action", "lose_go", to="foes"), on("action", "extra_go"), uses=1)
    fight = play(scene, act("A", "Trick"))
    assert (fight.state.cycle, asked(fight)) == (1, ("action", "A"))
    assert asked(play(scene, act("A", "Trick"), idle("A", "A"))) == ("action", "X")


@pytest.mark.parametrize("action", [9, -9])
def test_what_lasts_until_the_next_turn_ends_there_and_undo_brings_it_back(action):
    scene = cast(on("action", "stat", 5, what="ward", until="go_start")).with_combatant("A", action=action)
    fight = play(scene, idle("X") if action < 0 else [], act("A", "Trick"))
    assert fight.state.sheets[0].ward == 5
    fight.answer(PASS)
    assert (asked(fight), fight.state.sheets[0].ward) == (("action", "A"), 0)
    fight.undo()
    assert fight.state.sheets[0].ward == 5


def test_extra_hits_that_are_left_for_one_attack_are_used_up_by_it():
    scene = cast(on("action", "hits", 1, until="used", to="self"))
    twice = [*swing("A", "X", 3), *hit("A", "X", 4)]
    fight = play(scene, act("A", "Trick"), idle("X"), twice, idle("X"), swing("A", "X", 5))
    assert (fight.state.hp[1], asked(fight)) == (28, ("action", "X"))


def test_a_reaction_of_shared_effects_holds_for_that_attack_unless_it_is_canceled():
    scene = cast(on("reaction", "less_damage", 4), cost=1, against={"essence": 2, "skills": ["Unravel"]})
    blow = [*idle("A"), act("X"), ("react", "A", use("Trick"))]
    held = [("react", "X", PASS), ("react", "A", PASS), *hit("X", "A", 10)]
    assert (
        play(scene, blow, held, blow[:2], ("react", "A", PASS), hit("X", "A", 10)).state.hp[0] == 40 - 6 - 10
    )
    canceled = [("react", "X", use("Unravel", 1)), ("react", "A", PASS), *hit("X", "A", 10)]
    assert play(scene, blow, canceled).state.hp[0] == 30


def test_a_reaction_that_drops_the_attacker_ends_the_attack():
    scene = cast(on("reaction", "damage", 9, to="other"), against={"hp": 9}, others=[foe("Y")])
    fight = play(scene, idle("A"), act("X"), ("react", "A", use("Trick")))
    assert (fight.state.hp, asked(fight)) == ([40, 0, 40], ("action", "Y"))


def test_the_opening_of_a_turn_is_not_repeated_when_a_declaration_is_made_afresh():
    scene = cast(on("go_start", "damage", 1, to="self"), others=[foe("Y")])
    fight = play(scene.with_combatant("A", skills=["Trick", "Feast"]), act("A", "Feast"))
    fight.correct(0, "essence", 0)
    fight.answer(("target", 1))
    assert (fight.state.hp[0], asked(fight)) == (39, ("action", "A"))


def test_a_status_answers_its_bearers_fall_and_then_ends():
    bomb = skill("Ticking", on("fall", "damage", 6, to="allies"))
    scene = cast(dice="5", status="Ticking", statuses=[bomb], against={"hp": 8}, others=[foe("Y", "rear")])
    first = [act("A", "Trick"), *hit("A", "X"), *idle("X", "Y"), ("rows", "X", DONE)]
    state = play(scene, first, swing("A", "X", 3)).state
    assert (state.hp, state.lasting, state.rows[2]) == ([40, 0, 34], [], "front")


def test_one_who_is_summoned_by_a_fall_keeps_the_fight_going():
    scene = cast(on("fall", "summon", what="Ghost", sheet="hp 3")).with_combatant("A", hp=1)
    fight = play(scene, idle("A"), swing("X", "A", 5))
    assert (fight.state.over, asked(fight)) == (False, ("action", "Ghost 1"))
    assert "end" not in [event.kind for event in fight.events]


def test_a_cure_can_name_one_status_and_the_gm_can_set_any():
    rot = skill("Rot", on("always", "stat", -1, what="evasion"), lasts=2)
    scene = Scene(cast(on("action", "cure", what="Rot", to="ally"), statuses=[rot]))
    scene.correct("A", "Rot", True).correct("A", "dazed", True).declare("A", "Trick").resolve()
    assert statuses(scene.state, 0) == {"Dazed"}


def test_an_attack_skill_that_has_a_statuss_name_does_not_hide_it():
    scene = encounter(hero("A", skills=["Bound"]), foe("X"), skills=[skill("Bound", status="bound")])
    assert asked(play(scene, act("A", "Bound"), hit("A", "X"))) == ("action", "A")


@pytest.mark.parametrize(
    ("status", "sheet", "lost"),
    [
        ("Burning", {"weak_to": "fire"}, 6),
        ("Poisoned", {"resists": "毒"}, 6),
        ("Burning", {"skills": ["Fearful"]}, 6),
        ("Burning", {"skills": ["Brittle"]}, 7),
    ],
)
def test_a_status_that_someone_bears_is_no_tag_of_the_damage_that_they_take(status, sheet, lost):
    asking = {"Fearful": "fire", "Brittle": "self.fire"}
    skills = [
        skill(name, on("taking_damage", "more_damage", 1, only_if=word)) for name, word in asking.items()
    ]
    scene = encounter(
        hero("A"), foe("X", **sheet), skills=[*skills, skill("Brand", status=status, sure=True)]
    )
    branded = Scene(scene.with_combatant("A", skills=["Brand"])).declare("A", "Brand").resolve()
    assert branded.declare("A", "physical").resolve(attack=9, defense=2, damage=6).state.hp[1] == 40 - lost


def test_a_skill_with_no_attack_has_no_opponent():
    with pytest.raises(InputError, match="no opponent"):
        encounter(hero("A"), foe("X"), skills=[skill("Own", on("action", "damage", 9, to="other"))])


def test_each_target_falls_once_to_what_follows_a_hit_on_both():
    splash = skill("Splash", on("hit", "damage", 3, to="foes"), effect="physical", dice="2d6", everyone=True)
    burst = skill("Burst", on("fall", "damage", 5, to="foes"))
    scene = encounter(
        hero("A", skills=["Splash"]), foe("X"), foe("Y", hp=9, skills=["Burst"]), skills=[splash, burst]
    )
    rolls = [("attack", "A", 12), ("defense", "X", 2), ("defense", "Y", 2), ("damage", "A", 7)]
    assert play(scene, act("A", "Splash"), rolls).state.hp == [35, 40 - 7 - 3 - 3, 0]


@pytest.mark.parametrize("keys", [{"effect": "physical", "dice": "2d6"}, {}], ids=["attack", "modifier"])
def test_a_percentage_that_goes_with_an_attack_is_of_the_damage_dealt(keys):
    double = skill("Double", on("action" if keys else "with_attack", "scale_damage", 200), **keys)
    scene = encounter(hero("A", skills=["Double"]), foe("X"), skills=[double])
    declared = [act("A", "Double")] if keys else [act("A"), ("add", "A", use("Double"))]
    assert play(scene, declared, hit("A", "X", 7)).state.hp == [40, 26]
