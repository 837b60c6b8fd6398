"""Scripted fights. Between them they cite every rule."""

import pytest

from tests.support.occult import (
    DONE,
    PASS,
    SWING,
    asked,
    encounter,
    foe,
    hero,
    hit,
    idle,
    refusals,
    statuses,
    use,
    uses_left,
)
from threefronts.rules.core.script import scripted
from threefronts.widgets.rulebook import rulebook_for

SCENARIOS = []
FIRE = ("action", "X", use("Hellfire"))


def scenario(function):
    SCENARIOS.append(function)
    return function


@scenario
def order_runs_by_action_value_then_party_then_file(play):
    scene = encounter(foe("X", action=5), hero("A", action=5), hero("B", action=5), foe("Y", action=9))
    fight = play(scene, idle("Y", "A", "B", "X"))
    assert (fight.state.cycle, asked(fight)) == (2, ("rows", "A"))


@scenario
def the_front_reaches_the_front_and_the_rear_reaches_all(play):
    scene = encounter(hero("A"), hero("B", "rear"), foe("X"), foe("Y"), foe("Z", "rear"))
    assert refusals(play(scene, [("action", "A", SWING)])) == {("target", 4): "occult.reach"}
    script = [*idle("A"), ("action", "B", SWING), ("target", "B", ("target", 4)), *hit("B", "Z", 6)]
    assert play(scene, script).state.hp[4] == 34


@scenario
def rows_change_once_a_round_and_the_front_stays_held(play):
    scene = encounter(hero("A"), hero("B", "rear"), foe("X"))
    assert refusals(play(scene, idle("A", "B", "X"))) == {("move", 0): "occult.rear"}
    swap = [*idle("A", "B", "X"), ("rows", "A", ("move", 1)), ("rows", "A", ("move", 0))]
    assert refusals(play(scene, swap[:-1])) == {("move", 1): "occult.initiative"}
    fight = play(scene, swap)
    assert (fight.state.rows, asked(fight)) == (["rear", "front", "front"], ("action", "A"))


@scenario
def the_rear_moves_up_at_once_or_next_round(play):
    cast = hero("A"), hero("B"), foe("X", hp=1), foe("Y", "rear")
    kill = [("action", "A", SWING), *hit("A", "X", 2)]
    assert refusals(play(encounter(*cast), kill)) == {}
    late = encounter(*cast, promotion="next_round")
    assert refusals(play(late, kill)) == {SWING: "occult.reach"}
    assert play(late, [*kill, *idle("B", "Y")]).state.rows[3] == "front"


@scenario
def cost_reduction_goes_before_a_quicker_characters_skill_and_lasts_a_round(play):
    scene = encounter(
        hero("A", essence=5, skills=["Sacred Circle", "Ley Line"]),
        foe("X", action=3, essence=1, skills=["Second Sight"]),
    )
    assert refusals(play(scene, [])) == {use("Sacred Circle"): "occult.cost-reduction"}
    circle = ("initiative", "A", use("Sacred Circle"))
    first = [("discount", "A", use("Ley Line")), ("initiative", "X", PASS), circle]
    first += [("action", "X", SWING), *hit("X", "A", 7), *idle("A")]
    state = play(scene, first).state
    assert (state.essence[0], state.hp[0], state.party_ward) == (4, 35, {})
    second = [("discount", "A", PASS), ("initiative", "X", PASS), circle]
    assert play(scene, first + second).state.essence[0] == 2


@scenario
def haste_changes_the_order_for_one_round(play):
    scene = encounter(hero("A", essence=1, skills=["Second Sight"]), foe("X", action=4))
    fight = play(scene, [("initiative", "A", use("Second Sight")), *idle("A", "X")])
    assert asked(fight) == ("action", "X")


@scenario
def two_attacks_need_a_combining_skill(play):
    for combiner in ("Bind Rune", "Magical Paradigm Shift"):
        mage = hero("A", accuracy=3, essence=9, skills=["Feast", "Venom Fang", "Keen Edge", combiner])
        scene = encounter(mage, foe("X", ward=3, curse=50))
        assert refusals(play(scene, [("action", "A", SWING)]))[use("Feast")] == "occult.one-attack"
        script = [("action", "A", SWING), ("add", "A", use(combiner)), ("add", "A", use("Feast"))]
        assert refusals(play(scene, script)) == {use("Venom Fang"): "occult.one-attack"}
        assert play(scene, [*script, ("add", "A", DONE), *hit("A", "X", 20)]).state.hp[1] == 40 - (20 + 4 - 3)


@scenario
def a_modifier_adds_to_check_and_damage(play):
    scene = encounter(hero("A", essence=2, skills=["Keen Edge"]), foe("X"))
    rolls = [("attack", "A", 6), ("defense", "X", 7), ("damage", "A", 5)]
    state = play(scene, [("action", "A", SWING), ("add", "A", use("Keen Edge")), *rolls]).state
    assert (state.hp[1], state.essence[0]) == (33, 0)


@scenario
def skills_need_essence_and_uses(play):
    once = {"name": "Once", "dice": "3", "sure": True, "uses": 1}
    scene = encounter(hero("A", essence=1, skills=["Feast", "Once"]), foe("X"), skills=[once])
    fight = play(scene, [("action", "A", use("Once")), *idle("X")])
    assert fight.state.hp[1] == 37
    assert refusals(fight) == {use("Feast"): "occult.cost", use("Once"): "occult.cost"}


@scenario
def a_chain_of_any_depth_resolves_newest_first(play):
    attacker = hero("A", essence=99, skills=["Unravel", "Keen Edge"])
    scene = encounter(attacker, foe("X", essence=99, skills=["Paper Double", "Unravel"]))
    script = [("action", "A", SWING), ("add", "A", DONE), ("react", "X", use("Paper Double"))]
    assert refusals(play(scene, script)) == {use("Keen Edge"): "occult.action-closed"}
    for depth in range(1, 12):
        script.append(("react", "A" if depth % 2 else "X", use("Unravel", depth)))
        fight = play(scene, script)
        while fight.question.purpose == "react":
            fight.answer(PASS)
        assert asked(fight) == (("attack", "A") if depth % 2 else ("action", "X"))


@scenario
def others_react_in_order_and_a_pass_is_not_final(play):
    guards = [
        foe(name, action=action, essence=1, skills=["Iron Skin", "Bodyguard"])
        for name, action in ("X1", "Y2")
    ]
    scene = encounter(hero("A", action=9), *guards)
    script = [("action", "A", SWING), ("target", "A", ("target", 2)), ("react", "Y", PASS)]
    assert refusals(play(scene, script))[SWING] == "occult.action"
    script += [("react", "X", use("Bodyguard", 2)), ("react", "X", use("Iron Skin")), *hit("A", "X", 10)]
    assert play(scene, script).state.hp == [40, 33, 40]


@scenario
def free_counters_cannot_loop(play):
    free = {"name": "No", "effect": "counter"}
    scene = encounter(
        hero("A", skills=["No"]), foe("X", essence=3, skills=["Paper Double", "No"]), skills=[free]
    )
    chain = [("react", "X", use("Paper Double")), ("react", "A", use("No", 1)), ("react", "X", use("No", 2))]
    assert asked(play(scene, [("action", "A", SWING), *chain])) == ("action", "X")


@scenario
def nullifying_stops_damage_and_status_unless_the_skill_leaks(play):
    for skill, borne in (("Paper Double", set()), ("Mist Form", {"Poisoned"})):
        scene = encounter(hero("A", skills=["Venom Fang"]), foe("X", essence=3, skills=[skill]))
        fight = play(scene, [("action", "A", use("Venom Fang")), ("react", "X", use(skill))])
        assert (fight.state.hp[1], statuses(fight.state, 1), asked(fight)) == (40, borne, ("action", "X"))


@scenario
def a_proposal_needs_no_check_and_can_be_stopped(play):
    scene = encounter(hero("A"), foe("X", essence=9, skills=["Silence", "Paper Double"]))
    propose = ("action", "A", ("propose",))
    assert refusals(play(scene, [propose]))[use("Paper Double")] == "occult.reactions"
    for answer, stands in ((PASS, True), (use("Silence"), False)):
        fight = play(scene, [propose, ("react", "X", answer)])
        assert any(event.kind == "proposed" for event in fight.events) == stands


@scenario
def only_the_reflectors_share_turns_back(play):
    witch = foe("X", hp=5, action=1, essence=4, skills=["Hellfire"])
    scene = encounter(hero("A", essence=2, skills=["Mirror Charm"]), hero("B", hp=5), witch)
    fight = play(scene, [FIRE, ("react", "A", use("Mirror Charm")), *hit("X", "B", 8)])
    assert (fight.state.hp, fight.state.winner) == ([40, 0, 0], "party")


@scenario
def each_kind_of_attack_uses_its_own_stats(play):
    caster = hero("A", accuracy=1, curse=2, essence=1, curse_damage="1d6", skills=["Grave Dust"])
    scene = encounter(caster, foe("X", evasion=10, curse=20))
    for move, totals in ((SWING, [8, 17]), (("attack", "curse"), [9, 27]), (use("Grave Dust"), [9, 17])):
        fight = play(scene, [("action", "A", move), ("attack", "A", 7), ("defense", "X", 7)])
        assert [event.facts["total"] for event in fight.events if event.kind == "checked"] == totals
        assert (fight.state.hp[1], asked(fight)) == (40, ("action", "X"))


@scenario
def ties_follow_the_ruling(play):
    tie = [("action", "A", SWING), ("attack", "A", 7), ("defense", "X", 7)]
    following = {"defender": ("action", "X"), "attacker": ("damage", "A"), "reroll": ("attack", "A")}
    for ties, question in following.items():
        assert asked(play(encounter(hero("A"), foe("X"), ties=ties), tie)) == question


@scenario
def ward_and_reduction_come_off_unless_damage_is_direct(play):
    for move, reduction, lost in ((SWING, 0, 7), (SWING, 2, 5), (SWING, 9, 0), (use("Straw Doll"), 2, 10)):
        scene = encounter(hero("A", essence=3, skills=["Straw Doll"]), foe("X", ward=3, reduction=reduction))
        assert play(scene, [("action", "A", move), *hit("A", "X", 10)]).state.hp[1] == 40 - lost


@scenario
def poison_lands_at_zero_damage_drains_and_is_cured(play):
    scene = encounter(hero("A", skills=["Venom Fang"]), foe("X", ward=3, skills=["Blessed Salt"]))
    bite = [("action", "A", use("Venom Fang")), *hit("A", "X", 1)]
    fight = play(scene, bite)
    assert (fight.state.hp[1], statuses(fight.state, 1)) == (40, {"Poisoned"})
    assert refusals(fight)[use("Blessed Salt")] == "occult.end-phase"
    state = play(scene, [*bite, *idle("X"), ("end", "X", use("Blessed Salt"))]).state
    assert (state.hp[1], statuses(state, 1)) == (38, set())


@scenario
def bound_costs_one_turn_and_dazed_costs_two_points(play):
    scene = encounter(hero("A", essence=3, skills=["Binding Gaze", "Grave Dust"]), foe("X"))
    script = [("action", "A", use("Binding Gaze")), *hit("A", "X"), ("action", "A", use("Grave Dust"))]
    script += [*hit("A", "X", 1), ("action", "X", SWING), ("attack", "X", 9), ("defense", "A", 7)]
    assert asked(play(scene, script)) == ("action", "A")


def _firestorm(skill, **rulings):
    tank = hero("A", ward=3, essence=2, skills=[skill])
    witch = foe("X", action=1, essence=4, skills=["Hellfire"])
    return encounter(tank, hero("B"), hero("C", "rear"), hero("D", "rear"), witch, **rulings)


def _defenses(**rolls):
    return [
        ("attack", "X", 7),
        *(("defense", name, roll) for name, roll in rolls.items()),
        ("damage", "X", 8),
    ]


@scenario
def covering_takes_actual_damage_twice(play):
    script = [FIRE, ("react", "A", use("Bodyguard", 1)), *_defenses(A=2, C=2, D=12)]
    assert play(_firestorm("Bodyguard"), script).state.hp[:4] == [40 - 14, 40, 30, 40]


@scenario
def redirecting_takes_it_once_for_each_member(play):
    script = [FIRE, ("react", "A", use("Lightning Rod"))]
    assert play(_firestorm("Lightning Rod"), script + _defenses(A=2)).state.hp[:4] == [40 - 28, 40, 40, 40]
    each = _firestorm("Lightning Rod", cover_roll="each")
    assert play(each, script + _defenses(A=12, B=2, C=2, D=2)).state.hp[:4] == [40 - 21, 40, 40, 40]


@scenario
def handing_over_costs_a_turn_only_in_battle(play):
    scene = encounter(hero("A", skills=["Herbal Tonic"]), hero("B"), foe("X"))
    give = ("give", "Herbal Tonic")
    wound = [("action", "X", SWING), ("target", "X", ("target", 0)), *hit("X", "A", 12)]
    assert asked(play(scene, [("action", "A", give)])) == ("action", "B")
    drink = [[("end", name, use("Herbal Tonic")), ("healing", name, 1)] for name in "AB"]
    fight = play(scene, [*idle("A", "B"), *wound, ("end", "A", give), *drink[0], *drink[1]])
    assert fight.state.hp[0] == 36
    assert [uses_left(fight.state, who, "Herbal Tonic") for who in (0, 1)] == [0, 0]
    handed = play(scene, [("action", "A", give)])
    handed.correct(1, "hp", 5)
    handed.use_skill(1, "Herbal Tonic", 1)
    handed.answer(1)
    assert handed.state.hp[1] > 5 and uses_left(handed.state, 1, "Herbal Tonic") == 0


@scenario
def the_revived_act_from_the_next_round(play):
    healer = hero("B", essence=6, skills=["Call Back", "Mending Chant"])
    scene = encounter(hero("A", hp=5, skills=["Herbal Tonic"]), healer, foe("X", action=1))
    script = [("action", "X", SWING), ("target", "X", ("target", 0)), *hit("X", "A", 9), *idle("B")]
    assert refusals(play(scene, script)) == {
        use("Mending Chant"): "occult.healing",
        SWING: "occult.end-phase",
    }
    script += [("end", "B", use("Call Back")), ("healing", "B", 12), ("rows", "A", DONE), *idle("X")]
    fight = play(scene, script)
    assert (fight.state.hp[0], fight.state.fallen, asked(fight)) == (5, [0], ("action", "A"))


@pytest.mark.parametrize("run", SCENARIOS)
def test_scenario(run):
    run(scripted)


def test_the_scenarios_cite_every_rule():
    cited = set()

    def play(scene, script):
        fight = scripted(scene, script)
        cited.update(event.rule for event in fight.events)
        cited.update(worked.formula.rule for event in fight.events for worked in event.sums)
        if fight.question and fight.question.decision:
            cited.update([fight.question.decision.rule, *refusals(fight).values()])
        return fight

    for run in SCENARIOS:
        run(play)
    # A basic attack or a weapon is played as any attack skill is, so its events cite the same rules.
    assert cited == set(rulebook_for("occult").by_id) - {"occult.basic-attack", "occult.gear"}
