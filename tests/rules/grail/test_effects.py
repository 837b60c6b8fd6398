"""The shared effects in the Grail War. Everyone has 30 HP, strength 4, agility 3, magic 2 and luck 1."""

from random import Random

import pytest

from tests.support.grail import (
    BLUE_FIRST,
    RED_FIRST,
    A,
    B,
    encounter,
    facts,
    fighter,
    hits,
    on,
    results,
    waits,
)
from tests.support.outcomes import outcomes
from tests.support.random_skills import with_random_skills
from threefronts.book.contract.random_play import random_play
from threefronts.rules import Fight, odds_table, sample
from threefronts.rules.core.quick_table import QuickTable
from threefronts.rules.core.script import scripted
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.grail.actions import perform
from threefronts.rules.grail.manifest import GAME
from threefronts.rules.grail.moves import Attack, UseSkill
from threefronts.rules.grail.odds import preview
from threefronts.rules.grail.scene import Scene
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.vocabulary import VOCABULARY
from threefronts.rules.prep.solve import needed
from threefronts.widgets.narration import narrate

M, N, D = fighter("M", "Red", "master", "rear"), fighter("N", "Blue", "master", "rear"), fighter("D", "Blue")


STRIKE = on("action", "attack", what="physical")


def holding(*effects, holder="A", others=(), statuses=(), **keys):
    everyone = [one | {"skills": ["S"]} if one["name"] == holder else one for one in (A, B, *others)]
    return encounter(*everyone, skills=[{"name": "S", "effects": list(effects)} | keys, *statuses])


def refused(scene):
    return [each["reason"] for each in facts(scene, "refused")]


def timed_heal(when, only_if="front"):
    return {"use": "automatic", "effects": [on(when, "heal", 3, only_if=only_if)]}


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ({}, {"effects": [STRIKE]}),
        (
            {"check": -1, "power": 6, "targets": 2},
            {
                "effects": [
                    STRIKE,
                    on("action", "bonus", -1),
                    on("action", "more_damage", 6),
                    on("action", "targets", 1),
                ]
            },
        ),
        (
            {"effect": "magic", "power": 9},
            {"effects": [STRIKE | {"what": "magic"}, on("action", "more_damage", 9)]},
        ),
        (
            {"effect": "heal", "power": 9, "targets": 2},
            {"effects": [on("action", "heal", 9, to="ally"), on("action", "targets", 1)]},
        ),
        ({"effect": "heal", "power": 3, "timing": "go_start"}, timed_heal("faction_start")),
        ({"effect": "heal", "power": 3, "timing": "own_go"}, timed_heal("go_start")),
        (
            {"effect": "heal", "power": 3, "timing": "go_end", "from_rear": True},
            timed_heal("faction_end", None),
        ),
    ],
)
def test_a_short_form_plays_exactly_as_its_long_form(short, long):
    def played(keys, seed):
        everyone = (one | {"skills": ["S"]} for one in (A, B, M, N, D))
        fight = Fight(encounter(*everyone, skills=[{"name": "S", "uses": 2} | keys], no_limit=True), seed)
        fight.play_out()
        return fight.events

    stories = [played(short, seed) for seed in range(3)]
    assert stories == [played(long, seed) for seed in range(3)]
    assert not short or any("S" in event.facts.values() for events in stories for event in events)


@pytest.mark.parametrize(("points", "reached"), [(0, "AB"), (1, "AB AN MB"), (2, "AB AN MB MN")])
def test_each_point_of_range_spans_one_rear(points, reached):
    everyone = (one | {"skills": ["S"]} for one in (A, M))
    met = encounter(*everyone, B, N, skills=[{"name": "S", "effects": [on("always", "range", points)]}])
    pairs = [a + b for a in "AM" for b in "BN"]
    assert [pair for pair in pairs if not refused(Scene(met).physical(*pair, [8, 8]))] == reached.split()
    assert [pair for pair in pairs if odds_table(met)[*pair, "magic"].in_reach] == reached.split()


def test_more_targets_share_one_check():
    scene = Scene(holding(on("always", "targets", 1), others=[D])).act(
        "A", Attack("physical"), ["B", "D"], [10, 8, 9]
    )
    assert scene.state.hp == [30, 24, 25]


def test_more_hits_each_have_their_checks_and_stop_at_a_fall():
    met = holding(STRIKE, on("action", "hits", 2))
    assert Scene(met).skill("A", "S", ["B"], [10, 8, 2, 8, 9, 8]).state.hp == [30, 30 - 6 - 5]
    assert len(results(Scene(met).skill("A", "S", ["B"], [16, 2, 16, 2]))) == 4
    assert len(results(Scene(met).physical("A", "B", [10, 8]))) == 2


@pytest.mark.parametrize("does", ["range", "targets", "hits"])
def test_what_shapes_the_next_attack_only_is_used_up_by_it(does):
    scene = Scene(holding(on("fight_start", does, 1, until="used", to="self"))).initiative([16, 2])
    assert [each.does for each in scene.state.lasting] == [does]
    assert scene.physical("A", "B", [10, 8, 10, 8][: 4 if does == "hits" else 2]).state.lasting == []


def test_the_untargetable_are_not_offered_but_areas_reach_them():
    hidden = {"name": "Hide", "effects": [on("always", "untargetable")]}
    met = holding(on("action", "damage", 3, to="foes"), statuses=[hidden]).with_combatant(
        "B", skills=["Hide"]
    )
    assert refused(Scene(met).act("A", Attack("physical", 1))) == ["untargetable"]
    assert refused(Scene(met).physical("A", "B")) == ["nobody"]
    assert Scene(met).skill("A", "S").state.hp == [30, 27]


def test_striking_first_takes_the_side_to_the_head_of_the_order():
    met = holding(on("fight_start", "strike_first", until="used"))
    scene = Scene(met).initiative([2, 16])
    assert (scene.state.order, scene.initiative([2, 16]).state.order) == ([0, 1], [1, 0])


def test_a_go_that_an_effect_takes_is_lost_once():
    met = holding(on("hit", "lose_go", to="other"))
    fight = scripted(met, [*RED_FIRST, *hits("A", ("B", 1), 10, 8), *BLUE_FIRST])
    assert (len(facts(fight, "effect-go-lost")), fight.question.who, fight.state.cycle) == (1, 1, 2)


def test_an_extra_go_comes_after_every_side_and_before_the_turn_ends():
    script = [*RED_FIRST, *hits("A", ("B", 1), 10, 8), *waits("B"), *hits("A", ("B", 1), 9, 8)]
    fight = scripted(holding(on("always", "extra_go")), script)
    assert (fight.state.hp, fight.state.cycle) == ([30, 19], 2)


def test_the_summoned_are_troopers_who_go_with_their_side():
    met = encounter(A | {"skills": ["Call Riders"]}, B)
    fight = scripted(met, [*RED_FIRST, ("action", "A", ("invoke", "Call Riders", 1))])
    summoned = fight.encounter.combatants[2:]
    assert [(c.name, c.faction, c.role, c.row, c.hp) for c in summoned] == [
        (f"Steppe Raider {n}", "Red", "trooper", "front", 6) for n in (1, 2)
    ]
    assert fight.state.queue[-1] == 3
    scene = Scene(met).skill("A", "Call Riders").troopers("B", [2, 3], [12, 5, 16])
    assert scene.state.hp == [30, 30, 6 - (16 - 8 + 4) // 2, 6]


def test_a_faction_that_has_lost_its_last_servant_summons_nobody():
    met = holding(on("fall", "summon", what="Imp", sheet="hp 3")).with_combatant("A", hp=1)
    state = Scene(met).physical("B", "A", [10, 8]).state
    assert (len(state.hp), state.winner) == (2, "Blue")


def test_a_status_hurts_at_each_turns_end_and_can_be_cured():
    burning = {
        "name": "Burning",
        "is_status": True,
        "lasts": 3,
        "effects": [on("turn_end", "damage", 2, to="self")],
    }
    balm = {"name": "Balm", "effects": [on("action", "cure", what="Burning")]}
    met = holding(on("action", "status", what="Burning", to="foe"), statuses=[burning, balm])
    script = [*RED_FIRST, ("action", "A", ("skill", "S", 1)), *waits("B"), *BLUE_FIRST]
    fight = scripted(
        met.with_combatant("B", skills=["Balm"]),
        [*script, ("action", "B", ("invoke", "Balm", 1)), *waits("A")],
    )
    assert (fight.state.hp, fight.state.over) == ([30, 28], True)


def test_damage_at_the_last_turns_end_can_still_win_the_fight():
    met = holding(on("turn_end", "damage", 15, to="foes"))
    fight = scripted(met, [*RED_FIRST, *waits("A", "B")] * 2)
    assert (fight.state.winner, facts(fight, "time-up")) == ("Red", [])


def test_a_changed_stat_counts_in_checks_damage_and_support():
    met = holding(on("action", "stat", 3, what="strength"), others=[fighter("C", "Red")])
    scene = Scene(met).skill("A", "S").refresh().physical("A", "B", [8, 8])
    assert scene.state.hp[1] == 30 - (3 + 7)
    assert scene.refresh().support("A", "C").state.support(2, "physical") == 7


def test_draining_thorns_counters_and_weakness():
    drain = holding(
        on("hit", "heal", "damage/2"),
        on("hurt", "damage", 1, to="other"),
        on("hit", "gain", 2, what="phantasm"),
    )
    scene = (
        Scene(drain.with_combatant("B", weak_to="魔術")).physical("B", "A", [12, 6]).magic("A", "B", [10, 7])
    )
    assert (scene.state.hp, scene.state.counters_of(0)) == ([20 + 5, 29 - 10], {"phantasm": 2})


def test_a_skill_with_only_text_spends_its_cost_and_the_main_action():
    met = holding(text="Reads a mind.", cost=4, paid_in="hp", uses=1)
    fight = scripted(met, [*RED_FIRST, ("action", "A", ("invoke", "S", 1))])
    assert (fight.state.hp, fight.question.who) == ([26, 30], 1)
    assert "Reads a mind." in narrate(fight)
    assert refused(Scene(met).skill("A", "S").refresh().skill("A", "S")) == ["effect-used-up"]


def test_what_is_chosen_needs_the_front_and_what_happens_by_itself_does_not():
    blast, regrowth = on("action", "damage", 3, to="foes"), on("turn_start", "gain", 1, what="phantasm")
    scene = Scene(holding(blast, regrowth, holder="M", others=[M])).initiative([9, 4]).skill("M", "S")
    assert (refused(scene), scene.state.counters_of(2)) == (["in-rear"], {"phantasm": 1})
    assert Scene(holding(blast, holder="M", others=[M], from_rear=True)).skill("M", "S").state.hp[1] == 27


def test_a_typed_result_is_final_but_protection_still_counts():
    met = holding(on("always", "bonus", 5), on("always", "less_damage", 2))
    script = [
        *BLUE_FIRST,
        ("action", "B", ("attack", "physical", 0)),
        ("physical", "B", 20),
        ("defense", "A", 7),
    ]
    fight = scripted(met, [*script, ("damage", "A", 9)], typed=["entered"])
    assert (results(fight), fight.state.hp) == ([4, 12, 20, 7], [23, 30])


@pytest.mark.parametrize("move", [Attack("physical", 1), UseSkill("Smite", 1)], ids=str)
def test_odds_count_what_applies_by_itself(move):
    smite = {
        "name": "Smite",
        "tags": "holy",
        "power": 1,
        "effects": [on("hit", "heal", 1), on("dealing_damage", "more_damage", "luck")],
    }
    armor = on("always", "less_damage", 6), on("always", "bonus", "1d2", what="defense")
    met = holding(*armor, holder="B", statuses=[smite]).with_combatant("A", skills=["Smite"])
    state = GrailState(met.with_combatant("B", weak_to="holy", hp=99))
    dealt = outcomes(
        state, lambda state, table: perform(state, table, 0, move), lambda state, _: 99 - state.hp[1]
    )
    assert preview(state, 0, move).chances() == dealt


def test_a_preview_counts_what_only_its_own_skill_adds():
    met = holding(STRIKE, on("action", "bonus", "luck"), on("dealing_damage", "more_damage", "magic"))
    plain = holding(check=1, power=2)
    assert len({preview(GrailState(each), 0, UseSkill("S", 1)) for each in (met, plain)}) == 1


def test_solving_counts_an_allys_bonus_as_the_table_does():
    met = holding(on("before_check", "bonus", 3, whose="ally"), holder="M", others=[M])
    need = needed(met, "A", "B", "physical", 0.5)
    assert (need.chance_now, need.value) == (odds_table(met)["A", "B", "physical"].chance_to_hurt, 2)


def test_tactics_use_a_skill_that_is_worth_more_than_an_attack_and_not_one_that_is_less():
    def first_move(*effects, **keys):
        return GAME.tactics["sensible"]["action"](GrailState(holding(*effects, **keys)), 0, None).words[0]

    assert [first_move(on("action", "damage", n, to="foes")) for n in (1, 9)] == ["attack", "invoke"]
    assert [first_move(on("action", "damage", n, to="foe")) for n in (1, 9)] == ["attack", "skill"]
    rider = STRIKE, on("hit", "damage", 4, to="other")
    assert [first_move(*rider, cost=n, paid_in="hp") for n in (1, 9)] == ["skill", "attack"]


@pytest.mark.parametrize("seed", range(12))
def test_random_skills_always_end_save_and_reload(seed):
    random = Random(seed)
    document = write_document(sample("grail", random.choice(["bridge", "seals", "warband"])))
    met = with_random_skills(random, VOCABULARY, document, read_document)
    by_tactics = Fight(met, seed)
    by_tactics.play_out()
    assert by_tactics.state.over
    assert QuickTable(met).play(seed) == by_tactics.state
    meddled = Fight(met, seed)
    for _act in random_play(meddled, random, 25):
        pass
    for fight in by_tactics, meddled:
        again = read_fight(write_fight(fight))
        assert (again.state, narrate(again)) == (fight.state, narrate(fight))
        again.play_out()
        assert again.state.over
