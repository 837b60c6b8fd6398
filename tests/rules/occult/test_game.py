from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.occult import PASS, SWING, asked, encounter, foe, hero, refusals, statuses, use, uses_left
from threefronts.rules import InputError, sample
from threefronts.rules.core.quick_table import QuickTable
from threefronts.rules.core.script import scripted
from threefronts.rules.occult.declaration import declare
from threefronts.rules.occult.manifest import GAME
from threefronts.rules.occult.reach import front_of
from threefronts.rules.occult.rulings import COVER_ROLLS, PROMOTIONS, TIES
from threefronts.rules.occult.skill import EFFECTS
from threefronts.rules.occult.validation import check_skill


def random_encounter(random):
    cast = [
        make(
            f"{make.__name__} {number}",
            random.choice(["front", "rear"]) if number else "front",
            hp=random.randint(5, 25),
            action=random.randint(1, 4),
            ward=random.randint(0, 3),
            essence=random.randint(0, 12),
            skills=[skill.name for skill in random.sample(GAME.skills, 7)],
        )
        for make in (hero, foe)
        for number in range(random.randint(1, 4))
    ]
    rulings = {"ties": TIES, "promotion": PROMOTIONS, "cover_roll": COVER_ROLLS}
    return encounter(*cast, **{name: random.choice(list(values)) for name, values in rulings.items()})


class WatchedTable(QuickTable):
    """Chooses at random or by tactics, and checks the state at every choice."""

    def __init__(self, scene, tactics, random, recklessness):
        super().__init__(scene, tactics)
        self.random, self.recklessness = random, recklessness

    def choose(self, decision, who, about=None):
        state, sheets = self.state, self.state.encounter.combatants
        assert state.can_act(who)
        assert all(0 <= hp <= sheet.hp for hp, sheet in zip(state.hp, sheets, strict=True))
        limited = [skill.name for skill in state.kit(who).skills if skill.limit]
        assert min([*state.essence, *(uses_left(state, who, name) for name in limited)]) >= 0
        standing = {side: state.standing(members) for side, members in state.roster.members.items()}
        assert (state.lineup.rows, state.lineup.standing) == (tuple(state.rows), standing)
        are_held = all(front_of(state, side) for side in ("party", "enemy"))
        assert are_held or (state.encounter.rulings.promotion == "next_round" and state.fallen)
        legal = [move for move, refusal in decision.offers(state, who, about) if not refusal]
        assert len(legal) > 1
        suggested = super().choose(decision, who, about)
        assert suggested in legal
        return self.random.choice(legal) if self.random.random() < self.recklessness else suggested


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.sampled_from(list(GAME.tactics)), st.sampled_from([0, 0.5, 1]))
def test_legal_play_ends_and_keeps_the_state_sound(seed, tactics, recklessness):
    random = Random(seed)
    state = WatchedTable(random_encounter(random), tactics, random, recklessness).play(seed)
    assert state.over
    assert {state.encounter.combatants[who].side for who, hp in enumerate(state.hp) if hp} == {
        state.winner
    } - {None}


def test_sensible_tactics_beat_plain_ones():
    scene = sample("occult", "mountain-pass")

    def wins(party, enemy):
        table = QuickTable(scene, {"party": party, "enemy": enemy})
        return sum(table.play(seed).winner == "party" for seed in range(60))

    assert wins("sensible", "sensible") > wins("plain", "sensible") + 15


def test_a_correction_can_reopen_a_finished_fight():
    fight = scripted(encounter(hero("A"), foe("X", hp=9), foe("Y", "rear", hp=9)), [])
    fight.correct(1, "hp", 0)
    fight.correct(2, "hp", 0)
    assert (fight.state.over, fight.state.winner) == (True, "party")
    fight.correct(2, "hp", 3)
    assert (fight.state.over, fight.state.winner, front_of(fight.state, "enemy")) == (False, None, [2])
    assert (fight.state.cycle, asked(fight)) == (1, ("action", "A"))


def test_a_real_table_can_type_its_totals():
    totals = [("attack-total", "A", 15), ("defense-total", "X", 14), ("damage-total", "A", 10)]
    fight = scripted(encounter(hero("A"), foe("X", ward=3)), [("action", "A", SWING), *totals], ["entered"])
    assert fight.state.hp[1] == 33


def test_the_samples_show_every_effect():
    assert {skill.effect for skill in GAME.skills} >= set(EFFECTS)
    for skill in GAME.skills:
        check_skill(skill)


@pytest.mark.parametrize(
    ("cast", "skill", "rule", "words"),
    [
        ([hero("A", "rear"), foe("X")], None, "occult.rear", "A is in the rear"),
        ([hero("A")], None, "occult.round", "Enemies"),
        ([hero("A"), foe("X")], {"effect": "curse"}, "occult.action", "dice, status"),
        ([hero("A"), foe("X")], {"effect": "cover", "direct": True}, "occult.cover", "“direct”"),
    ],
)
def test_what_cannot_be_fought_is_refused_with_its_rule(cast, skill, rule, words):
    with pytest.raises(InputError, match=words) as refused:
        encounter(*cast, skills=[{"name": "Odd"} | skill] if skill else [])
    assert refused.value.rule == rule


def test_strengthening_alternates_between_check_and_damage():
    sheet = encounter(hero("A", accuracy=3, curse=1), foe("X"))["A"]
    steps = [GAME.strengthened(sheet, by, None) for by in (-2, 0, 1, 2)]
    assert [(s.accuracy, s.weapon_damage.bonus, s.curse) for s in steps] == [
        (2, -1, 1),
        (3, 0, 1),
        (4, 0, 1),
        (4, 1, 1),
    ]


def test_a_palette_carries_skills_and_the_tie_ruling():
    scene = encounter(hero("A", essence=2, curse_damage="4", skills=["Heavy Blow"]), foe("X"), ties="reroll")
    commands = {command.comment: command.roll for command in GAME.token(scene, 0).commands}
    assert commands["Accuracy check (tie: Reroll)"] == "2D6+{accuracy}"
    assert commands["Curse damage"] == "C(4)"
    assert (commands["Heavy Blow: check"], commands["Heavy Blow: damage"]) == ("2D6+{accuracy}-1", "3D6+4")


def test_forty_against_forty_plays_to_the_end():
    rows = ["front", "rear"] * 20
    scene = encounter(
        *(make(f"{make.__name__} {n}", row, hp=12) for make in (hero, foe) for n, row in enumerate(rows))
    )
    assert len(QuickTable(scene).play(1).fallen) >= 40


def test_a_status_given_to_someone_down_waits_for_their_revival():
    fight = scripted(encounter(hero("A"), foe("X"), foe("Y")), [])
    fight.correct(2, "hp", 0)
    fight.correct(2, "poisoned", True)
    while fight.state.cycle < 2:
        fight.answer(PASS)
    assert statuses(fight.state, 2) == {"Poisoned"}
    assert "effect-hurt" not in [event.kind for event in fight.events]
    fight.correct(2, "hp", 9)
    while fight.state.cycle < 3:
        fight.answer(PASS)
    assert fight.state.hp[2] == 7


@pytest.mark.parametrize(("cover_roll", "may_sidestep"), [("coverer", False), ("each", True)])
def test_a_covered_ally_may_improve_a_defense_roll_that_is_still_theirs(cover_roll, may_sidestep):
    tank = hero("A", action=2, skills=["Bodyguard"])
    ally = hero("B", action=1, essence=1, skills=["Sidestep", "Iron Skin"])
    scene = encounter(tank, ally, foe("X", action=3), cover_roll=cover_roll)
    script = [("action", "X", SWING), ("target", "X", ("target", 1)), ("react", "A", use("Bodyguard", 1))]
    fight = scripted(scene, script)
    assert (asked(fight) == ("react", "B")) == may_sidestep
    if may_sidestep:
        assert use("Iron Skin") in refusals(fight)
        for answer in (use("Sidestep"), 8, 7):
            fight.answer(answer)
        assert [event.facts["wins"] for event in fight.events if event.kind == "opposed"] == [False]


def test_a_combined_attack_is_direct_and_wide_if_any_part_is():
    wide, rune, direct = map(encounter(hero("A"), foe("X")).skill, ("Hellfire", "Bind Rune", "Straw Doll"))
    for declared in (declare(wide, rune, direct), declare(direct, rune, wide)):
        assert (declared.direct, declared.everyone, str(declared.dice)) == (True, True, "4d6+2")
