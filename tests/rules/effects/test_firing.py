"""The vocabulary, in a game with no rules of its own to get in the way. Every figure is worked by hand."""

from fractions import Fraction
from random import Random

import pytest

from tests.support import ring
from tests.support.random_skills import with_random_skills
from threefronts.rules import Fight, InputError
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.odds_table import left_out_of_odds
from threefronts.rules.core.quick_table import QuickTable
from threefronts.rules.core.script import Line, Scene
from threefronts.rules.effects import moments, odds, tactics
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.effects.firing import DEEPEST_CHAIN, MOST_EXTRA_GOES
from threefronts.rules.effects.in_play import unplayed
from threefronts.rules.effects.summoning import MOST_SUMMONED
from threefronts.rules.effects.wording import Wording
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.saved_fight import read_fight, write_fight

ANN, AMY, BOB, BEN = range(4)


def document(*skills, **sheets):
    """Ann and Amy against Bob and Ben. Ann holds the skills that are no statuses, unless her sheet says."""
    held = {"skills": [skill["name"] for skill in skills if not skill.get("is_status")]}
    people = [
        {"name": name, "team": name[0], "hp": 20, "power": 1, **(held if name == "Ann" else {})}
        | sheets.get(name, {})
        for name in ("Ann", "Amy", "Bob", "Ben")
    ]
    return {"game": "ring", "combatant": people, "skill": list(skills)}


def skill(*effects, name="Trick", **keys):
    return {"name": name, "effects": list(effects), **keys}


def on(when, does, amount=None, **keys):
    return {"when": when, "does": does, "amount": amount, **keys}


class Bout(Scene):
    def __init__(self, *skills, **sheets):
        super().__init__(ring.Ring(read_document(document(*skills, **sheets)), cycle=1))

    def punch(self, who, foe, *rolls, uses=()):
        lines = [Line("roll", None, roll) for roll in rolls] + [Line("effect", None, use) for use in uses]
        assert not self.play(lambda state, table: ring.punch(state, table, who, foe), lines)
        return self

    def go(self, who, move=None):
        self.play(lambda state, table: ring.go(state, table, who), [Line("action", who, move or ring.Wait())])
        return self

    def end_turn(self):
        self.play(lambda state, table: moments.end_turn(state, table, range(4)))
        return self


def test_a_bonus_applies_only_to_what_it_names():
    bout = Bout(skill(on("always", "bonus", "power+1", what="attack")))
    assert bout.punch(ANN, BOB, 1, 3).state.hp[BOB] == 15
    assert bout.punch(BOB, ANN, 1, 1).state.hp[ANN] == 15
    (event,) = bout.events
    assert [event.facts[name] for name in ("skill", "formula", "values", "amount")] == [
        "Trick",
        "power+1",
        [1],
        2,
    ]


def test_hp_is_paid_for_as_large_a_bonus_but_never_the_last():
    bout = Bout(skill(on("before_check", "bonus", 1), cost=1, paid_in="HP", at_once=6), Ann={"hp": 5})
    with pytest.raises(InputError):
        bout.punch(ANN, BOB, uses=[Invoke("Trick", 5)])
    assert bout.punch(ANN, BOB, 1, 5, uses=[Invoke("Trick", 4)]).state.hp == [1, 20, 15, 20]


def test_a_reroll_keeps_the_better_result_and_what_a_foe_took_off():
    lucky = skill(on("after_check", "reroll", whose="team"), uses=1)
    jinx = skill(on("after_check", "bonus", -2, whose="foe"), name="Jinx")
    bout = Bout(lucky, jinx, Ann={"skills": ["Trick"]}, Ben={"skills": ["Jinx"]})
    bout.punch(AMY, BOB, 2, 6, 5, uses=[Invoke("Trick")])
    assert [event.facts["result"] for event in bout.events if event.kind == "effect-kept"] == [5]
    assert bout.state.hp[BOB] == 20
    assert bout.state.uses_left(ANN, bout.encounter.skill("Trick")) == 0


def test_sums_come_before_percentages():
    skills = skill(on("always", "scale_damage", 50), name="Half"), skill(on("always", "less_damage", 2))
    assert Bout(*skills).punch(BOB, ANN, 6, 1).state.hp[ANN] == 19


@pytest.mark.parametrize(
    ("sheet", "left"), [({}, 8), ({"resists": "Fire"}, 12), ({"weak_to": "ice, fire"}, 1)]
)
def test_resistance_and_weakness(sheet, left):
    burn = skill(on("hit", "damage", 7, to="other"), tags="fire")
    assert Bout(burn, Bob=sheet).punch(ANN, BOB, 6, 1).state.hp[BOB] == left


def test_draining_and_damage_thrown_back():
    thorns = skill(on("hurt", "damage", "damage/2", to="other", only_if="attack"), name="Thorns")
    bout = Bout(
        skill(on("hit", "heal", "damage-2")), thorns, Ann={"skills": ["Trick"]}, Bob={"skills": ["Thorns"]}
    )
    bout.state.hp[ANN] = 10
    assert bout.punch(ANN, BOB, 6, 1).state.hp[:3] == [11, 20, 15]


def test_damage_over_time_restarts_and_does_not_add_up():
    bout = Bout(skill(on("hit", "damage", 1, to="other", lasts=2)))
    bout.punch(ANN, BOB, 6, 1).end_turn().punch(ANN, BOB, 6, 1).end_turn().end_turn().end_turn()
    assert bout.state.hp[BOB] == 20 - 5 - 1 - 5 - 2
    assert not bout.state.lasting


def test_a_status_changes_stats_until_it_is_cured():
    weak = skill(on("always", "stat", -1, what="Power"), name="Weak", is_status=True, lasts=3)
    hex_, cure = (
        skill(on("action", "status", what="weak", to="foes")),
        skill(on("action", "cure", to="ally"), name="Cure"),
    )
    bout = Bout(weak, hex_, cure, Bob={"skills": ["Cure"]}).go(ANN, Invoke("Trick"))
    assert [sheet.power for sheet in bout.state.sheets] == [1, 1, 0, 0]
    assert [sheet.power for sheet in bout.go(BOB, Invoke("Cure", 1, BEN)).state.sheets] == [1, 1, 0, 1]


def test_half_hp_is_crossed_once():
    bout = Bout(skill(on("half_hp", "stat", 3, what="power", stacks=True)))
    assert [bout.punch(BOB, ANN, 6, 1).state.sheets[ANN].power for _n in range(3)] == [1, 4, 4]


@pytest.mark.parametrize(
    ("until", "goes"),
    [("go_start", [ANN, BOB, AMY]), ("giver_go", [BOB, AMY, ANN]), ("go_end", [ANN, BOB, AMY])],
)
def test_what_lasts_until_a_go_ends_at_that_go(until, goes):
    bout = Bout(skill(on("action", "untargetable", to="ally", until=until))).go(ANN, Invoke("Trick", 1, AMY))
    assert ring.targets(bout.state, BOB) == [ANN]
    assert [bool(bout.end_turn().go(who).state.lasting) for who in goes] == [True, True, False]


def test_a_bonus_for_the_next_check_is_used_up_by_it():
    bout = Bout(skill(on("action", "bonus", 4, to="ally", until="used"))).go(ANN, Invoke("Trick", 1, AMY))
    assert bout.end_turn().punch(AMY, BOB, 1, 5).punch(AMY, BOB, 1, 5).state.hp[BOB] == 15


def test_a_lost_go_is_lost_once():
    bout = Bout(skill(on("hit", "lose_go", to="other"))).punch(ANN, BOB, 6, 1)
    assert [event.kind for event in bout.go(BOB).go(BOB).events].count("effect-go-lost") == 1


def test_text_alone_spends_its_cost_and_is_not_simulated():
    bout = Bout(
        {"name": "Steal", "text": "Takes an item.", "cost": 2, "paid_in": "luck", "uses": 3},
        Ann={"counters": "Luck 3"},
    )
    assert bout.go(ANN, Invoke("Steal")).state.counters_of(ANN) == {"luck": 1}
    with pytest.raises(InputError):
        bout.go(ANN, Invoke("Steal"))
    assert unplayed(bout.encounter) == ["Steal"]


def test_effects_that_set_each_other_off_stop():
    echoes = [skill(on("hurt", "damage", 1, to="other"), name=f"Echo {n}") for n in range(5)]
    held = {"skills": [echo["name"] for echo in echoes], "hp": 999}
    bout = Bout(*echoes, Ann=held, Bob=held).punch(ANN, BOB, 6, 1)
    assert "effect-stopped" in [event.kind for event in bout.events]
    assert 999 * 2 - sum(bout.state.hp[::2]) <= 5 + 5 * 101
    assert DEEPEST_CHAIN == 4


def test_extra_goes_and_summons_have_limits():
    endless = skill(on("go_end", "extra_go"), on("go_start", "summon", 9, what="Imp", sheet="hp 1"))
    fight = Fight(read_document(document(endless, Bob={"hp": 999})), 1)
    while fight.state.cycle < 2:
        most = fight.state.extra_goes.count(ANN)
        fight.next()
    assert most == MOST_EXTRA_GOES
    assert [one.name for one in fight.encounter.combatants[4:]] == [
        f"Imp {n + 1}" for n in range(MOST_SUMMONED)
    ]


def test_odds_count_what_always_applies_and_name_the_rest():
    always = skill(on("always", "bonus", "1d2"), on("dealing_damage", "more_damage", 3, only_if="damage > 4"))
    state = Bout(
        always, skill(on("before_check", "bonus", 8), name="Seal", uses=1), Bob={"resists": "attack"}
    ).state
    assert odds.check_bonus(state, ANN, BOB, "attack").chances() == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    damage = odds.damage_of_a_hit(state, ANN, BOB, Distribution({0: 1, 4: 1, 5: 2}), "attack")
    assert damage.chances() == {0: Fraction(1, 4), 2: Fraction(1, 4), 4: Fraction(1, 2)}
    assert left_out_of_odds(state.encounter) == ["Seal"]


def test_tactics_heal_the_hurt_one_and_keep_a_reroll_for_a_lost_check():
    bout = Bout(skill(on("action", "heal", 8, to="ally")), Ann={"hp": 10}, Amy={"hp": 40})
    bout.state.hp[AMY] = 15
    assert tactics.best_action(bout.state, ANN)[0] == Invoke("Trick", 1, AMY)

    for roll, rerolls in ((6, 0), (1, 1)):
        bout = Bout(skill(on("after_check", "reroll"), uses=1))
        bout.usual = lambda asked, state=bout.state: (
            tactics.sensible(state, ANN, asked.about) if asked.decision else 1
        )
        bout.punch(BOB, ANN, 2, roll)
        assert [event.kind for event in bout.events].count("effect-used") == rerolls


@pytest.mark.parametrize(
    ("effect", "problem"),
    [
        (on("hit", "damage", 1), "needs “to”"),
        (on("hit", "reroll"), "cannot happen"),
        (on("turn_start", "bonus", 1), "needs a duration"),
        (on("turn_start", "heal", "damage"), "not known at the moment"),
        (on("turn_end", "damage", 1, to="other"), "no opponent"),
        (on("hit", "heal", "powr"), "Did you mean “Power”"),
        (on("hit", "status", what="Trick", to="other"), "not a status"),
        (on("hit", "heal", 1, what="x"), "no use for “what”"),
        (on("action", "summon", what="Imp", sheet="power 3"), "“hp” is missing"),
    ],
)
def test_an_effect_that_could_do_nothing_is_refused(effect, problem):
    with pytest.raises(InputError, match=problem):
        read_document(document(skill(effect)))


def test_a_skill_in_sentences():
    effect = on("after_check", "bonus", "-1d6", whose="foe", only_if="attack, other.hp*2 <= max_hp")
    encounter = read_document(document(skill(effect, cost=2, paid_in="hp", uses=1, per="turn")))
    assert Wording(encounter, ring.VOCABULARY).sentences(encounter.own_skills[0]) == [
        "Just after a foe makes a check (attack), if the opponent's HP×2 ≤ full HP: "
        "−1d6 to that same character's check.",
        "Costs 2 HP, 1 use a turn.",
    ]


@pytest.mark.parametrize("seed", range(25))
def test_random_skills_end_save_and_reload(seed):
    encounter = with_random_skills(Random(seed), ring.VOCABULARY, document(), read_document)
    assert read_document(write_document(encounter)) == encounter
    assert all(Wording(encounter, ring.VOCABULARY).sentences(each) for each in encounter.own_skills)
    fight = Fight(encounter, seed)
    for _n in range(6):
        fight.next()
    fight = read_fight(write_fight(fight))
    fight.play_out()
    simulated = QuickTable(encounter).play(seed)
    assert (fight.state.winner, fight.state.hp) == (simulated.winner, simulated.hp) or not simulated.over


@pytest.mark.parametrize(
    ("hp", "moment"), [(16, "half_hp"), (14, "half_hp"), (6, "fall")], ids=["by both", "by the hit", "fall"]
)
def test_a_threshold_is_met_once_when_a_hit_brings_more_damage(hp, moment):
    burst = skill(on(moment, "gain", 1, what="times", to="foes"), name="Burst")
    bout = Bout(
        skill(on("hit", "damage", 4, to="other")), burst, Ann={"skills": ["Trick"]}, Bob={"skills": ["Burst"]}
    )
    bout.state.hp[BOB] = hp
    assert bout.punch(ANN, BOB, 6, 1).state.counters[ANN] == {"times": 1}


def test_an_extra_go_that_is_given_as_a_turn_ends_is_for_the_next():
    assert moments.next_extra_go(Bout(skill(on("turn_end", "extra_go"))).end_turn().state) == ANN
