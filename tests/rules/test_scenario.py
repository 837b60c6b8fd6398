"""Wounded starts, reinforcements, the hidden and goals, in fights whose course can be worked out by hand.

A giant always drops its victim with one blow and is too big to fall, and a post can hurt nobody.
"""

import pytest

from threefronts.rules import Fight, InputError, balance, load_encounter, odds_table, sample, simulate
from threefronts.rules.core.goal import Goal
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.export import export
from threefronts.rules.files.link import read_link, write_link
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.language import speaking
from threefronts.rules.prep.ladders import ladders_for
from threefronts.rules.retelling import retold
from threefronts.rules.samples import library_encounters

GIANT = {
    "cards": {"weapon_power": 99, "weapon_speed": 99, "range": 5, "smart": True}
    | {"armor_block": 60, "armor_dodge": 60, "magic_shield": 60, "resist": 60},
    "occult": {"accuracy": 99, "evasion": 60, "weapon_damage": "99", "action": 9},
    "grail": {"strength": 99, "agility": 99, "endurance": 60, "luck": 60},
}
POST = {
    "cards": {"armor_block": 30, "armor_dodge": 30, "magic_shield": 30, "resist": 30, "smart": True},
    "occult": {},
    "grail": {"endurance": 30, "agility": 30, "luck": 30},
}
every_game = pytest.mark.parametrize("game", GIANT)


def giant(name, side, **keys):
    return GIANT, {"name": name, "hp": 999} | keys, side


def post(name, side, **keys):
    return POST, {"name": name, "hp": 10} | keys, side


def staged(game, *cast, **rest):
    tables = []
    for stats, keys, side in cast:
        lane = 1 + sum(side in table.values() for table in tables) % 3
        place = {
            "cards": {"side": side, "row": 1, "lane": lane},
            "occult": {"side": side, "row": "front"},
            "grail": {"faction": side, "role": "servant", "row": "front"},
        }
        tables.append(stats[game] | place[game] | keys)
    rulings = {"cards": {"jokers": 0}, "occult": {}, "grail": {"no_limit": True}}[game]
    return read_document({"game": game, "players": "party", "rulings": rulings, "combatant": tables} | rest)


def played(encounter, seed=1):
    fight = Fight(encounter, seed)
    fight.play_out()
    return fight


def ending(encounter, seed=1):
    state = played(encounter, seed).state
    return state.winner, state.cycle, state.goal_outcome


@every_game
def test_hp_lost_counts_from_the_start(game):
    hurt, fallen = post("Hurt", "party", current_hp=4), post("Fallen", "party", current_hp=0)
    encounter = staged(game, hurt, fallen, giant("Ogre", "enemy"))
    assert Fight(encounter).state.hp == [4, 0, 999]
    results = simulate(encounter, 20, 1)
    assert (results.outlook().hp_lost_counts, results.outlook().full_hp) == ({4: 20}, 4)
    assert results.drops == {"Hurt": 20, "Fallen": 0, "Ogre": 0}
    assert results.lengths == {1: 20}


@every_game
def test_the_rear_steps_up_for_a_front_that_has_already_fallen(game):
    rear = post("Rear", "party", row=3 if game == "cards" else "rear")
    encounter = staged(game, post("Front", "party", current_hp=0), rear, giant("Ogre", "enemy"))
    assert ending(encounter) == ("enemy", 1, "")


@every_game
def test_a_side_with_reinforcements_to_come_has_not_lost(game):
    encounter = staged(game, giant("Hero", "party"), post("Scout", "enemy"), post("Late", "enemy", arrives=3))
    fight = played(encounter)
    assert (fight.state.winner, fight.state.cycle, fight.state.fallen) == ("party", 3, [1, 2])
    assert [event.facts for event in fight.events if event.kind == "arrived"] == [{"who": 2}]


@every_game
def test_whoever_never_arrives_has_lost_nothing(game):
    cast = giant("Hero", "party"), post("Late", "party", arrives=5), post("Rat", "enemy")
    outlook = simulate(staged(game, *cast), 10, 1).outlook()
    assert (outlook.hp_lost.value, outlook.anyone_drops.value) == (0, 0)


@every_game
def test_the_gm_can_bring_someone_in_early_or_call_them_off(game):
    encounter = staged(game, giant("Hero", "party"), post("Rat", "enemy"), post("Late", "enemy", arrives=9))
    early, never = Fight(encounter, 1), Fight(encounter, 1)
    early.correct(2, "hp", 10)
    never.remove(2)
    for fight, cycle in ((early, 2), (never, 1)):
        fight.play_out()
        assert (fight.state.winner, fight.state.cycle, fight.state.awaited) == ("party", cycle, ())


@every_game
def test_calling_off_the_last_reinforcement_ends_the_fight_at_once(game):
    fight = Fight(staged(game, giant("Hero", "party"), post("Late", "enemy", arrives=9)), 1)
    fight.next()
    fight.remove(1)
    assert (fight.state.over, fight.state.winner) == (True, "party")


def test_the_late_cannot_be_revived_and_the_fallen_can():
    skill = {"name": "Raise", "effect": "revive", "dice": "5"}
    cast = post("Healer", "party", skills=["Raise"]), post("Late", "party", arrives=9)
    cast += post("Fallen", "party", current_hp=0), post("Rat", "enemy")
    assert played(staged("occult", *cast, skill=[skill], goal={"hold_out": 3})).state.hp == [10, 0, 5, 10]


def test_a_reinforcement_takes_the_nearest_cell_if_its_own_is_taken():
    cast = post("Hero", "party"), post("First", "enemy", lane=2), post("Second", "enemy", lane=2, arrives=2)
    state = played(staged("cards", *cast, goal={"hold_out": 2})).state
    assert (state.row, state.lane) == ([1, 1, 1], [1, 2, 1])


def test_a_late_faction_does_not_count_for_the_turn_limit():
    two = post("A", "party"), post("B", "enemy")
    more = [post(name, name, arrives=2) for name in "CDEFG"]
    limits = [played(staged("grail", *cast, rulings={})).state.last_turn for cast in (two, [*two, *more])]
    assert limits[0] == limits[1]


@every_game
def test_the_hidden_cannot_be_picked_until_they_act(game):
    cast = giant("Hero", "party"), post("Rat", "enemy", hp=9999), post("Spy", "enemy", hp=1, hidden=True)
    encounter = staged(game, *cast)
    assert game_by_id(game).opening_targets(encounter)[0] == [1]
    fight = Fight(encounter, 1)
    fight.reveal(2)
    assert (fight.state.hidden, fight.events[-1].kind) == ((), "revealed")
    assert game_by_id(game).opening_targets(encounter.with_combatant("Spy", hidden=False))[0] == [2]


@every_game
def test_the_hidden_are_seen_as_they_strike(game):
    fight = played(staged(game, post("Hero", "party"), giant("Assassin", "enemy", hidden=True)))
    seen = [event for event in fight.events if event.is_seen_by([0])]
    assert next(event.kind for event in seen if event.facts.get("who") == 1) == "revealed"
    assert not any(1 in event.facts.get("order", ()) for event in seen)
    assert (fight.state.winner, fight.state.hidden) == ("enemy", ())


@every_game
def test_holding_out_wins_at_the_end_of_that_cycle(game):
    def wall(count):
        posts = (post(f"Wall {n}", "party") for n in range(count))
        return staged(game, *posts, giant("Ogre", "enemy"), goal={"hold_out": 2})

    assert ending(wall(3)) == ("party", 2, "held-out")
    assert ending(wall(2)) == ("enemy", 2, "")
    assert played(wall(3)).events[-1].kind == "goal-decided"


@every_game
def test_tactics_go_for_the_leader_whose_fall_ends_the_fight(game):
    cast = giant("Hero", "party"), post("Guard", "enemy", hp=9), post("Leader", "enemy")
    encounter = staged(game, *cast, goal={"defeat": "leader"})
    assert {ending(encounter, seed) for seed in range(6)} == {("party", 1, "defeated")}
    assert played(encounter).state.hp[1:] == [9, 0]


@every_game
def test_losing_the_protected_loses_the_fight_and_the_gm_can_take_it_back(game):
    cast = post("Hero", "party", hp=999), post("Princess", "party", hp=999), post("Leader", "enemy", hp=999)
    fight = Fight(staged(game, *cast, goal={"protect": "Princess", "defeat": "Leader", "hold_out": 2}), 1)
    fight.next()
    fight.correct(1, "hp", 0)
    assert (fight.state.over, fight.state.winner) == (True, "enemy")
    assert (fight.events[-1].facts["outcome"], fight.events[-1].facts["named"]) == ("not-protected", [1])
    fight.correct(1, "hp", 500)
    fight.play_out()
    assert (fight.state.winner, fight.state.goal_outcome) == ("party", "held-out")


@pytest.mark.parametrize(
    ("goal", "winner", "outcome", "difficulty"),
    [
        ({"protect": "A"}, "party", "kept-safe", "easy"),
        ({"hold_out": 50}, "party", "held-out", "easy"),
        ({"defeat": "B"}, "enemy", "out-of-time", "deadly"),
    ],
)
def test_a_goal_decides_a_scene_that_ends_on_the_clock(goal, winner, outcome, difficulty):
    encounter = staged("grail", post("A", "party", hp=999), post("B", "enemy", hp=999), goal=goal, rulings={})
    assert ending(encounter)[::2] == (winner, outcome)
    outlook = simulate(encounter, 10, 1).outlook()
    assert (outlook.on_the_clock, outlook.difficulty) == (False, difficulty)


def full_cast(game):
    cast = giant("Hero", "party", current_hp=500), post("Ann, the Heir", "party", current_hp=0)
    cast += post("Rat", "enemy", count=2, arrives=2), post("Spy", "enemy", hidden=True)
    return staged(game, *cast, goal={"hold_out": 4, "defeat": "Rat, Spy", "protect": "Ann, the Heir"})


@every_game
@pytest.mark.parametrize("language", ["en", "ja", "ko"])
def test_it_all_comes_back_from_files_links_and_saved_fights(game, language, tmp_path):
    with speaking(language):
        encounter = full_cast(game)
        assert encounter.goal == Goal(4, ("Rat 1", "Rat 2", "Spy"), ("Ann, the Heir",))
        assert read_link(write_link(encounter)) == encounter
        assert read_fight(write_fight(played(encounter))).encounter == encounter
        for to in ("toml", "xlsx", "csv"):
            (path := tmp_path / f"staged.{to}").write_bytes((file := export(encounter, to)).content)
            loaded = load_encounter(path)
            assert loaded.combatants == encounter.combatants
            assert loaded.goal == encounter.goal or (to == "csv" and file.left_out)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("hp,arrives,hidden", "26/30,2,yes"),
        ("Max HP,Current HP,Arrives,Hidden", "30,26,2,true"),
        ("HP,現在HP,登場ラウンド,潜伏", "30,26,2,○"),
        ("HP,시작 HP,등장,잠복", "30,26,2,예"),
    ],
)
def test_a_sheet_spells_them_in_any_language(headings, cells, tmp_path):
    rows = f"name,side,row,accuracy,{headings}\nRen,party,front,1,{cells}\nOni,enemy,front,1,9\n"
    (path := tmp_path / "party.csv").write_text(rows, "utf-8")
    ren = load_encounter(path)["Ren"]
    assert (ren.hp, ren.current_hp, ren.arrives, ren.hidden, ren.notes) == (30, 26, 2, True, "")


@pytest.mark.parametrize(
    ("keys", "goal", "message"),
    [
        ({}, {"defeat": "Leadr"}, "goal: defeat: Nobody here is called “Leadr”. Did you mean “Leader”?"),
        ({}, {"defeat": "Hero"}, "goal: Hero is on the players' side"),
        ({}, {"protect": "Leader"}, "goal: Leader is not on the players' side"),
        ({}, {"hold_out": 0}, "goal: hold_out: “0” should be a whole number from 1 to 99"),
        ({"current_hp": 11}, {}, "Hero cannot start with 11 HP"),
        ({"current_hp": 0}, {}, "Hero starts with 0 HP"),
    ],
)
def test_what_makes_no_sense_is_refused(keys, goal, message):
    with pytest.raises(InputError) as caught:
        staged("occult", post("Hero", "party", **keys), post("Leader", "enemy"), goal=goal)
    assert message in str(caught.value)


@every_game
def test_a_goals_names_follow_renames_and_translations(game):
    assert full_cast(game).with_combatant("Spy", name="Mole").goal.defeat[-1] == "Mole"
    english = sample(game, name := next(iter(library_encounters(game))))
    with_goal = read_document(write_document(english) | {"goal": {"defeat": english[-1].name}})
    with speaking("ja"):
        japanese = sample(game, name)
        assert retold(with_goal).goal.defeat == (japanese[-1].name,)
        typed = read_document(write_document(japanese) | {"goal": {"defeat": english[-1].name}})
        assert typed.goal.defeat == (japanese[-1].name,)


@every_game
def test_odds_cover_everyone_and_count_from_a_wounded_start(game):
    cast = post("Hero", "party", hp=9999, current_hp=1), giant("Ogre", "enemy", arrives=2, hidden=True)
    blow = odds_table(staged(game, *cast))["Ogre", "Hero", "physical"]
    assert (blow.in_reach, blow.knockout_chance, blow.attacks_to_drop) == (True, 1, 1)


@every_game
def test_balancing_keeps_whom_the_goal_names_and_scales_wounds(game):
    cast = (
        post("Leader", "enemy", hp=8, current_hp=4),
        post("Guard", "enemy"),
        post("Dead", "enemy", current_hp=0),
    )
    encounter = staged(game, giant("Hero", "party"), *cast, goal={"defeat": "Leader"})
    numbers, hp = (ladders_for([change])[0](encounter, "party") for change in ("numbers", "hp"))
    assert [one.name for one in numbers.rung(numbers.easiest).combatants] == ["Hero", "Leader", "Dead"]
    doubled = hp.rung(70)
    assert [(one.hp, one.current_hp) for one in doubled.combatants[1:]] == [(16, 8), (20, None), (10, 0)]


def test_a_grail_war_with_a_goal_is_balanced_by_wins():
    scene = sample("grail", next(iter(library_encounters("grail"))))
    foe = next(one for one in scene.combatants if one.team != scene[0].team and one.role == "servant")
    encounter = read_document(write_document(scene) | {"goal": {"defeat": foe.name}})
    outcome = balance(encounter, "win_rate", 0.5, ["hp"], seed=1, fights=200)
    assert abs(outcome.measured.value - 0.5) < 0.15
    assert outcome.encounter.goal == encounter.goal
