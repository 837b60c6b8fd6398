"""Odds, Solve, Simulate and Balance."""

import json
import re
from html import unescape

import pytest
from comm import get_comm_manager

from tests.support.encounters import DATA
from threefronts.rules import load_encounter, odds_table, simulate
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.saved_fight import read_fight
from threefronts.widgets.guide import caveat_mark
from threefronts.widgets.kit.markup import join, percent
from threefronts.widgets.prep.odds import MEASURES

every_game = pytest.mark.parametrize("game_id", game_ids())


def run_out(tab):
    while "data-tick" in tab.panel.html:
        tab.do("tick")


@every_game
def test_the_heat_map_shows_every_attack_by_every_measure(open_desk, game_id):
    tab = open_desk(game_id)
    desk, table = tab.panel, odds_table(tab.panel.encounter)
    tab.do("show_step", "odds")
    for attack_type in desk.game.attack_types:
        tab.do("show_type", attack_type)
        for name, measure in MEASURES.items():
            tab.do("show_measure", name)
            for attack in (attack for attack in table if attack.type == attack_type):
                reach = "" if attack.in_reach else ", out of reach"
                value = measure.text(measure.value(attack))
                assert join(f"{attack.attacker.name} on {attack.target.name}{reach}: {value}") in desk.html


def test_it_points_out_who_reaches_nobody_and_whom_monsters_open_on(open_desk):
    tab = open_desk("occult")
    tab.do("set_key", 0, "weapon_damage", "")
    tab.do("set_key", 0, "curse_damage", "")
    tab.do("show_step", "odds")
    text, everyone = join(tab.panel.render()).striptags(), tab.panel.encounter.combatants
    assert f"Can reach nobody with a basic attack at the start: {everyone[0].name}" in text
    [target] = tab.panel.game.opening_targets(tab.panel.encounter)[len(everyone) - 1]
    assert f"{everyone[-1].name} opens on {everyone[target].name}." in text


def test_every_target_that_ties_for_an_opening_is_named(open_desk):
    tab = open_desk("grail")
    tab.panel.begin(load_encounter(DATA / "commands" / "grail_four_equal_factions.csv"))
    tab.do("show_step", "odds")
    assert "Saber opens on any one of these: Archer, Lancer, Rider." in join(tab.panel.render()).striptags()


def test_a_party_with_no_attacks_is_pointed_out_beside_its_simulation(open_desk):
    tab = open_desk("occult")
    warning = "Nobody in the party has a basic attack"
    tab.do("show_step", "simulate")
    assert "fights played" in tab.panel.html and warning not in tab.panel.html
    for who in [tab.panel.encounter.who(one.name) for one in tab.panel.party]:
        tab.do("set_key", who, "weapon_damage", "")
        tab.do("set_key", who, "curse_damage", "")
    tab.do("simulate")
    assert warning in tab.panel.html


@every_game
def test_solve_answers_for_the_picked_attack_and_derives_only_on_request(open_desk, game_id):
    tab = open_desk(game_id)
    desk = tab.panel
    attack = min(
        (a for a in odds_table(desk.encounter) if a.type == "physical"), key=lambda a: a.chance_to_hurt
    )
    tab.do("show_step", "odds")
    tab.do("show_pair", attack.attacker.name, attack.target.name)
    tab.do("want", 75)
    assert f"{attack.attacker.name} needs" in desk.html and "What is +1 worth?" in desk.html
    tab.do(*json.loads(unescape(re.search(r'data-act="([^"]*set_stats[^"]*)"', desk.html)[1])))
    solved = odds_table(desk.encounter)[attack.attacker.name, attack.target.name, "physical"]
    assert solved.chance_to_hurt >= 0.75 > attack.chance_to_hurt and "just enough already" in desk.html
    assert "<math" not in desk.html
    tab.do("toggle_closed_form")
    assert "<math" in desk.html


def test_a_large_heat_map_comes_a_page_at_a_time(open_desk):
    tab = open_desk("occult")
    rows = "".join(f"{side} {n},{side},front,10,1d6\n" for side in ("party", "enemy") for n in range(40))
    tab.upload("load", "many.csv", f"name,side,row,hp,weapon_damage\n{rows}".encode())
    tab.do("show_step", "odds")
    assert 0 < tab.panel.html.count("show_pair") <= 300
    tab.do("show_page", 99)
    assert "enemy 39 on party 39" in tab.panel.html


@every_game
def test_a_simulation_shows_an_estimate_at_once_and_ends_on_the_library_s_figures(open_desk, game_id):
    tab = open_desk(game_id)
    desk = tab.panel
    desk.fights = 150
    tab.do("set_tactics", False, list(desk.game.tactics)[1])
    tab.do("show_step", "simulate")
    assert "Party HP lost" in desk.html
    run_out(tab)
    outlook = simulate(desk.encounter, 150, desk.simulation.seed, desk.tactics, cores=1).outlook()
    assert percent(outlook.hp_lost.value, 1) in desk.html and outlook.label in desk.html
    assert len(set(desk.tactics.values())) == 2

    tab.do("replay", True)
    fight = read_fight(tab.session[f"tab:handoff.{game_id}"])
    assert fight.seed == outlook.worst_seed and fight.state.over and "fight" in tab.went_to


@pytest.mark.parametrize(
    ("start", "stop"),
    [
        ("simulate", ["stop_simulation"]),
        ("simulate", ["set_key", 0, "hp", 5]),
        ("simulate", ["open_ready_made", 0]),
        ("balance", ["stop_balancing"]),
        ("balance", ["fix_ruling", "hate", False]),
    ],
)
def test_long_work_goes_on_behind_other_steps_until_stopped_or_out_of_date(open_desk, start, stop):
    tab = open_desk()
    tab.panel.fights = 100_000
    tab.do(start)
    tab.do("show_step", "table")
    tab.do("tick")
    assert "data-tick" in tab.panel.html
    tab.do(*stop)
    assert "data-tick" not in tab.panel.html


def test_balancing_changes_nothing_until_accepted_and_can_be_undone(open_desk):
    tab = open_desk("occult")
    duel = "name,side,row,hp,weapon_damage\nAki,party,front,12,2d6\nImp,enemy,front,30,2d6\n"
    tab.upload("load", "duel.csv", duel.encode())
    desk, before = tab.panel, tab.panel.encounter
    tab.do("show_step", "balance")
    tab.do("balance")
    run_out(tab)
    assert desk.encounter == before and "fresh fights" in desk.html
    tab.do("use_balanced")
    assert desk.encounter["Aki"] == before["Aki"] and desk.encounter["Imp"] != before["Imp"]
    assert simulate(desk.encounter, 1000, 1, cores=1).win_rate("party").value == pytest.approx(0.8, abs=0.1)
    tab.do("undo")
    assert desk.encounter == before


def test_grail_war_figures_go_by_hp_until_the_limit_is_lifted_and_carry_the_caveat(open_desk):
    tab = open_desk("grail")
    for step in ("odds", "balance", "simulate"):
        tab.do("show_step", step)
        assert join(caveat_mark(tab.panel.game.caveat)) in tab.panel.html and "Win rate" not in tab.panel.html
    tab.do("fix_ruling", "no_limit", True)
    tab.do("simulate")
    assert "Win rate" in tab.panel.html


def test_the_number_of_live_widgets_stays_flat(open_desk):
    tab = open_desk("grail")
    live = len(get_comm_manager().comms)
    for hp in range(1, 201):
        tab.do("set_key", 0, "hp", hp)
    assert len(get_comm_manager().comms) == live
    assert sum(key.startswith("encounter.") for key in tab.browser.local) == 1


@every_game
def test_names_stay_text_on_every_step_and_every_printed_page(open_desk, game_id):
    tab = open_desk(game_id)
    desk, name = tab.panel, '<q>=1+1 {HP} {name} $x$"'
    for action in [("retitle", name), ("set_key", 0, "name", name), ("browse",), ("toggle_closed_form",)]:
        tab.do(*action)
    shown = [join(desk.printable(page)[1]) for page in ("sheet", "aid", "handout")]
    for step in ("build", "odds", "simulate", "table"):
        tab.do("show_step", step)
        shown.append(desk.html)
    assert all("<q>" not in html and "&lt;q&gt;=1+1 {HP} {name} $x$" in html for html in shown)


@every_game
def test_the_handout_tells_nothing_of_the_opponents_but_their_names(open_desk, game_id):
    tab = open_desk(game_id)
    desk = tab.panel
    last, before = len(desk.encounter.combatants) - 1, join(desk.printable("handout")[1])
    tab.do("set_key", last, "hp", 4321)
    tab.do("new_skill", desk.game.skills[0].name)
    tab.do("give_skill", last, desk.encounter.own_skills[-1].name)
    assert join(desk.printable("handout")[1]) == before and desk.encounter.combatants[last].name in before
    assert "4321" in join(desk.printable("sheet")[1])


def test_solve_says_what_is_out_of_reach_and_what_is_already_enough(open_desk):
    tab = open_desk("occult")
    tab.panel.begin(load_encounter(DATA / "commands" / "solve_out_of_reach.csv"))
    tab.do("show_step", "odds")
    assert "cannot make this attack" not in tab.panel.html
    tab.do("show_pair", "Ren", "Wisp")
    assert "Ren cannot make this attack until Wisp is in reach" in tab.panel.html
    assert "Ren has more than enough" in tab.panel.html


def test_solving_applies_a_groups_own_stat_and_figures_say_when_nobody_has_it(open_desk):
    tab = open_desk("grail")
    tab.do("fix_ruling", "physical_attack", "dice + Mystery")
    tab.do("show_step", "odds")
    assert "counts as 0: Mystery" in tab.panel.html
    tab.do("set_stats", 0, {"Mystery": 5})
    assert str(tab.panel.encounter[0].own_stats) == "Mystery = 5"
    assert "counts as 0" not in tab.panel.html
