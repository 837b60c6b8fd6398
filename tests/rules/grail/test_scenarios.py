"""Whole fights with every die and choice written out."""

import pytest

from tests.support.grail import BLUE_FIRST, LISTED, RED_FIRST, A, B, encounter, fighter, hits, waits
from threefronts.rules.core.script import scripted
from threefronts.rules.core.table import Refusal
from threefronts.rules.core.tape import IllegalMove
from threefronts.widgets.rulebook import rulebook_for

SCENARIOS = []


def scenario(play):
    """Each returns the fights that it played and the refusals that it met."""
    SCENARIOS.append(play)
    return play


def refusal(fight, *move):
    with pytest.raises(IllegalMove) as refused:
        fight.answer(move)
    return refused.value.refusal


@scenario
def a_duel_ends_after_two_turns_with_initiative_rolled_in_each():
    fight = scripted(encounter(A, B), [*RED_FIRST, *waits("A", "B"), *BLUE_FIRST, *waits("B", "A")])
    assert (fight.state.over, fight.state.winner, fight.state.cycle) == (True, None, 2)
    return [fight]


@scenario
def with_no_limit_a_third_turn_comes():
    fight = scripted(encounter(A, B, no_limit=True), [*RED_FIRST, *waits("A", "B")] * 2)
    assert (fight.state.over, fight.state.cycle) == (False, 3)
    return [fight]


@scenario
def an_alliance_keeps_the_lower_of_its_best_two_and_ties_go_to_a_die():
    allies = fighter("A", "Red", alliance="x", agility=5), fighter("C", "Green", alliance="x", agility=4)
    slow = fighter("D", "Green", alliance="x", agility=1)
    rolls = [("initiative", "A", 16), ("initiative", "C", 8), ("initiative", "B", 9)]
    ties = [("tie", "A", 3), ("tie", "B", 3), ("tie", "A", 1), ("tie", "B", 2)]
    fight = scripted(encounter(*allies, slow, B), rolls + ties)
    assert (fight.state.initiative, fight.state.order) == ({0: 12, 1: 12}, [1, 0])
    return [fight]


@scenario
def type_one_rolls_larger_dice_and_doubles_agility():
    fight = scripted(encounter(A, B, check_dice="2d10"), [("initiative", "A", 20), ("initiative", "B", 2)])
    assert fight.state.initiative == {0: 26, 1: 8}
    return [fight]


@scenario
def a_faction_fixes_its_order_before_anyone_acts():
    red = A, fighter("M", "Red", "master"), fighter("T", "Red", "trooper")
    order = [("order", "A", ("next", 0)), ("order", "A", "listed")]
    fight = scripted(encounter(*red, B), [*RED_FIRST, *order, *waits("A", "T", "M")])
    assert fight.question.who == 3
    return [fight]


@scenario
def actions_come_in_either_order_and_the_front_is_never_empty():
    met = encounter(A, fighter("M", "Red", "master", "rear"), B)
    fight = scripted(met, [*RED_FIRST, LISTED])
    from_rear = refusal(fight, "attack", "magic")
    assert from_rear.rule == "grail.front-only"
    forward = [*RED_FIRST, LISTED, ("action", "M", ("move", "sub")), *hits("M", ("B", 2), 9, 8)]
    fight = scripted(met, [*forward, *hits("A", ("B", 2), 9, 9), ("action", "A", ("move", "sub"))])
    assert (fight.state.hp, fight.state.in_front) == ([30, 30, 25], [False, True, True])
    alone = refusal(fight, "move", "main")
    assert alone.rule == "grail.move"
    return [fight, from_rear, alone]


@scenario
def support_stacks_on_the_check_or_the_damage_and_ends_with_the_turn():
    red = A, fighter("M", "Red", "master", strength=1, magic=5), fighter("N", "Red", "master", strength=2)
    helped = [line for name in "MN" for line in (("action", name, ("support", 0)), *waits(name))]
    script = [*RED_FIRST, LISTED, *helped, *hits("A", ("B", 3), 8, 9)]
    assert scripted(encounter(*red, B), script).state.hp[3] == 30 - (2 + 4)
    assert scripted(encounter(*red, B, support_adds_to="damage"), script).state.hp[3] == 30
    script = [*RED_FIRST, LISTED, *helped, *hits("A", ("B", 3), 10, 9, "magic"), *waits("A", "B")]
    fight = scripted(encounter(*red, B, support_adds_to="damage"), script)
    assert (fight.state.hp[3], fight.state.support(0, "magic")) == (30 - (1 + 2 + 7), 0)
    return [fight]


@scenario
def a_trooper_attack_rolls_once_and_halves_rounding_down():
    blue = B, fighter("T", "Blue", "trooper"), fighter("U", "Blue", "trooper", hp=3)
    aim = [("action", "A", ("troopers", "physical", 2)), ("target", "A", ("troopers", "physical", 3))]
    dice = [("physical", "A", 10), ("defense", "T", 9), ("cover", "B", "stand"), ("cover", "U", "stand")]
    dice += [("defense", "U", 7), ("cover", "B", "stand"), ("cover", "T", "stand")]
    fight = scripted(encounter(A, *blue), [*RED_FIRST, *aim, *dice])
    assert (fight.state.hp, fight.state.fallen) == ([30, 30, 28, 0], [3])
    ordinary = [*RED_FIRST, *hits("A", ("T", 2), 10, 9), ("cover", "B", "stand"), ("cover", "U", "stand")]
    assert scripted(encounter(A, *blue), ordinary).state.hp[2] == 25
    assert scripted(encounter(A, *blue, damage="margin"), ordinary).state.hp[2] == 29
    return [fight]


@scenario
def a_noble_phantasm_strikes_several_and_is_then_used_up():
    met = encounter(fighter("A", "Red", skills=["Drowning Bell"]), B, fighter("M", "Blue", "master", "rear"))
    bell = ("skill", "Drowning Bell")
    script = [*RED_FIRST, ("action", "A", (*bell, 2)), ("target", "A", (*bell, 1)), ("magic", "A", 10)]
    script += [("defense", "M", 9), ("cover", "B", "stand"), ("defense", "B", 5)]
    fight = scripted(met, [*script, ("order", "B", "listed"), *waits("M", "B"), *RED_FIRST])
    assert fight.state.hp == [30, 30 - (5 + 2 + 2), 30 - (1 + 2 + 2)]
    assert refusal(fight, *bell).reason == "effect-used-up"
    return [fight]


@scenario
def healing_comes_at_its_timing_and_stops_at_full():
    skills = ["Second Wind", "Unyielding", "Quiet Prayer", "Mending Charm"]
    script = [*BLUE_FIRST, *hits("B", ("A", 0), 16, 6), ("action", "A", ("skill", "Mending Charm", 0))]
    fight = scripted(encounter(fighter("A", "Red", skills=skills), B), script)
    healed = [
        (event.facts["skill"], event.facts["result"]) for event in fight.events if event.kind == "effect"
    ]
    assert healed == [("Second Wind", 21), ("Unyielding", 23), ("Mending Charm", 29), ("Quiet Prayer", 30)]
    return [fight]


@scenario
def a_critical_counts_under_a_groups_own_rule():
    met = encounter(A | {"critical": 5}, B, physical_damage="margin")
    attack, first, defense = hits("A", ("B", 1), 5, 8)
    fight = scripted(met, [*RED_FIRST, attack, first, ("critical", "A", 6), defense])
    assert fight.state.hp == [30, 27]
    return [fight]


@scenario
def covering_costs_a_go_in_the_next_turn_and_cannot_be_repeated_until_then():
    met = encounter(A, fighter("M", "Red", "master"), B)
    blow = hits("B", ("M", 1), 10, 8)
    first = [*RED_FIRST, LISTED, *waits("M", "A"), *blow, ("cover", "A", "cover")]
    fight = scripted(met, [*first, *BLUE_FIRST, *blow, LISTED, *waits("M")])
    assert (fight.state.hp, fight.state.over) == ([24, 24, 30], True)
    assert [event.facts["who"] for event in fight.events if event.kind == "go-lost"] == [0]
    return [fight]


@scenario
def the_rear_covers_only_by_ruling():
    red, script = (A, fighter("M", "Red", "master", "rear")), [*BLUE_FIRST, *hits("B", ("A", 0), 10, 8)]
    assert scripted(encounter(*red, B), script).state.hp == [24, 30, 30]
    fight = scripted(encounter(*red, B, cover_from_rear=True), [*script, ("cover", "M", "cover")])
    assert fight.state.hp == [30, 24, 30]
    return [fight]


@scenario
def the_owner_fills_an_empty_front_and_troopers_alone_are_out():
    red = (
        fighter("A", "Red", hp=1),
        fighter("M", "Red", "master", "rear", hp=1),
        fighter("T", "Red", "trooper", "rear"),
    )
    script = [*BLUE_FIRST, *hits("B", ("A", 0), 10, 8), ("step-up", "M", ("step-up", 1))]
    script += [("order", "M", "listed"), *waits("T", "M"), ("initiative", "M", 2), ("initiative", "B", 9)]
    fight = scripted(encounter(*red, B), [*script, *hits("B", ("M", 1), 10, 8)])
    assert (fight.state.winner, fight.state.hp[2], fight.state.fallen) == ("Blue", 30, [0, 1])
    return [fight]


@scenario
def the_bar_on_fleeing_runs_both_ways():
    met = encounter(A, fighter("M", "Red", "master"), B)
    fought = scripted(met, [*RED_FIRST, LISTED, ("action", "M", ("support", 0)), *waits("M")])
    assert refusal(fought, "flee").reason == "ally-fought"
    chase = [("action", "M", "flee"), ("pursue", "B", "pursue"), ("flee", "M", 7), ("pursuit", "B", 8)]
    ran = scripted(met, [*RED_FIRST, LISTED, *chase, *waits("M")])
    assert {refusal(ran, "attack", "physical").reason, refusal(ran, "support").reason} == {"ally-ran"}
    return [ran]


@scenario
def a_runner_must_beat_every_pursuer_and_ties_are_rolled_again():
    met = encounter(A, B, fighter("C", "Green"))
    start = [*RED_FIRST, ("initiative", "C", 2), ("action", "A", "flee")]
    chase = [("pursue", "B", "pursue"), ("pursue", "C", "pursue"), ("flee", "A", 9)]
    chase += [("pursuit", "B", 8), ("pursuit", "C", 9), ("flee", "A", 3)]
    assert not scripted(met, [*start, *chase, ("pursuit", "C", 4)]).state.fled
    fight = scripted(met, [*start, *chase, ("pursuit", "C", 2)])
    assert (fight.state.lineup.present, fight.state.over) == ({1, 2}, False)
    assert scripted(met, [*start, ("pursue", "B", "waive"), ("pursue", "C", "waive")]).state.fled == {"Red"}
    return [fight]


@scenario
def a_betrayal_costs_no_action_and_no_turn_and_splits_the_initiative():
    green = fighter("C", "Green", alliance="x"), fighter("M", "Green", "master", "rear", alliance="x")
    script = [("initiative", "A", 12), ("initiative", "C", 12), ("initiative", "B", 4)]
    script += [("order", "A", ("next", 1)), LISTED, ("action", "C", ("support", 0)), *waits("M")]
    script += [("action", "A", "betray"), ("victim", "A", ("ambush", 2)), ("ambush", "A", 10)]
    script += [("defense", "M", 7), ("cover", "C", "stand"), *hits("A", ("C", 1), 9, 8), *waits("B")]
    script += [("initiative", "C", 9), ("initiative", "B", 4), ("initiative", "A", 12)]
    fight = scripted(encounter(fighter("A", "Red", alliance="x"), *green, B), script)
    assert (fight.state.hp, fight.state.cycle) == ([30, 25, 26, 30], 2)
    assert [fight.state.side_name(side) for side in fight.state.order] == ["Red", "Green", "Blue"]
    return [fight]


@scenario
def a_table_with_the_full_game_types_its_own_figures():
    script = [("initiative", "A", 40), ("initiative", "B", 1), ("action", "A", ("attack", "magic", 1))]
    script += [("magic", "A", 20), ("defense", "B", 20), ("damage", "B", 17)]
    fight = scripted(encounter(A, B), script, typed=["entered"])
    assert fight.state.hp == [30, 13]
    assert not any(event.sums for event in fight.events if event.kind != "limit")
    return [fight]


@scenario
def a_correction_can_end_a_fight_and_reopen_it():
    fight = scripted(encounter(A, B), [*RED_FIRST, *hits("A", ("B", 1), 16, 2)])
    fight.correct(0, "hp", 0)
    assert fight.state.winner == "Blue"
    fight.correct(0, "hp", 5)
    assert (fight.state.over, fight.state.winner, fight.question.who) == (False, None, 1)
    return [fight]


@pytest.mark.parametrize("play", SCENARIOS, ids=lambda play: play.__name__)
def test_scenario(play):
    assert play()


def citations(source):
    """The rules that a refusal cites, or a fight's events, their sums and its open question."""
    if isinstance(source, Refusal):
        return {source.rule}
    cited = {event.rule for event in source.events}
    cited |= {worked.formula.rule for event in source.events for worked in event.sums}
    return cited | {
        question.decision.rule for question in [source.question] if question and question.decision
    }


def test_between_them_the_scenarios_cite_every_rule():
    cited = {rule for play in SCENARIOS for source in play() for rule in citations(source)}
    # Each check in a fight cites its own rule, and none the general one of which it is a case.
    # Seals and the game's own skills are effects, which cite the rule of effects.
    uncited = {"grail.dice", "grail.command-seals", "grail.real-skills"}
    assert cited ^ set(rulebook_for("grail").by_id) == uncited
