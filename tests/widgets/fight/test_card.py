"""A fighter's card, worked through the controls that it shows."""

import json
import re
from html import unescape

import pytest
from markupsafe import Markup

from tests.rules.effects.test_firing import on, skill
from tests.support.bouts import bout, every_arena
from tests.support.controls import Controls
from tests.support.tabs import Browser
from tests.widgets.fight.test_table import buttons, log_of
from threefronts.rules import Fight
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.widgets.fight.handoff import hand_over
from threefronts.widgets.fight.table import FightTable

PRAYER = {"name": "Prayer", "text": "The <b>bell</b> answers.", "cost": 3, "paid_in": "hp", "uses": 2}
POTION = skill(on("any_time", "heal", 6, to="ally"), name="Potion", uses=1)


def table_with(game_id, *skills, **keys):
    tab = Browser().tab()
    tab.open(FightTable(game_id))
    hand_over(tab.panel, Fight(bout(game_id, *skills, **keys), seed=2))
    tab.open(FightTable(game_id))
    tab.do("pick_fighter", 0)
    return tab


def text(tab):
    return Markup(tab.panel.html).striptags()


def press(tab, label):
    tab.do(*next(does for shown, does in buttons(tab.panel) if shown == label))
    assert not tab.panel.problem


def submit(tab, action, **typed):
    """With the fields that the form has, as they are filled in unless typed over."""
    forms = re.findall(r'<form[^>]*? data-act="([^"]*)"[^>]*>(.*?)</form>', tab.panel.html, re.S)
    does, form = next((json.loads(unescape(does)), form) for does, form in forms if action in does)
    fields = {
        name: unescape(value) for value, name in re.findall(r'value="([^"]*)"[^>]*? name="(\w+)"', form)
    }
    fields |= dict.fromkeys(re.findall(r'type="submit" name="(\w+)"', form), "")
    tab.do(*does, {name: typed.get(name, value) for name, value in fields.items()})


def options(tab, menu):
    return [does[2] for does in Controls(tab.panel.html).actions["choose"] if does[1].startswith(menu)]


@every_arena
def test_the_card_is_out_of_sight_until_a_fighter_is_tapped_and_each_one_can_be(game_id):
    table = FightTable(game_id)
    assert 'tf-card"' not in table.html and "Ask at every chance" not in table.html
    table.perform("correct", 1, "hp", 0)
    board = table.html.partition("tf-fight-board")[2].partition("tf-fight-story")[0]
    assert set(map(int, re.findall(r'data-who="(\d+)"', board))) == set(range(len(table.fight.state.hp)))


@every_arena
def test_damage_is_told_on_the_card_taken_back_there_and_kept_through_a_reload(game_id):
    tab = table_with(game_id, weak_to="fire", notes="Owes <i>money</i>")
    assert "Owes &lt;i&gt;money" in tab.panel.html
    tab.do("choose", "tag-0", "fire")
    submit(tab, "deal", amount="７", does="damage")
    assert text(tab).count("takes 14 damage, and has 486 HP left") == 2
    submit(tab, "deal", amount="4", does="heal")
    press(tab, "Take it back")
    submit(tab, "deal", amount="lots+", does="damage")
    assert "not an amount" in text(tab)
    log = log_of(tab.panel)
    tab.open(FightTable(game_id))
    assert (tab.panel.fight.state.hp[0], log_of(tab.panel)) == (486, log)


@every_arena
def test_at_a_real_table_the_card_itself_asks_for_the_dice(game_id):
    tab = table_with(game_id)
    tab.do("track", "chance", True)
    step, asked = tab.panel.fight.step, tab.panel.fight.question.purpose
    submit(tab, "deal", amount="2d6", does="damage")
    assert tab.panel.html.count("tf-fight-asked") == 1
    assert tab.panel.html.index("tf-fight-asked") < tab.panel.html.index('role="log"')
    submit(tab, "type_answer", figure="9")
    assert (tab.panel.fight.state.hp[0], tab.panel.fight.question.purpose) == (491, asked)
    submit(tab, "deal", amount="2d6", does="damage")
    tab.do("next")
    assert (tab.panel.fight.step, tab.panel.fight.question.purpose) == (step, asked)


@every_arena
def test_a_skill_with_only_text_is_paid_for_and_leads_to_its_result(game_id):
    tab = table_with(game_id, PRAYER, POTION)
    press(tab, "Skills")
    assert "The &lt;b&gt;bell" in tab.panel.html and "Potion would do nothing now" in text(tab)
    press(tab, "Use now")
    tab.do("pick_fighter", 1)
    submit(tab, "deal", amount="9", does="damage")
    assert "The result is yours to apply" in text(tab)
    press(tab, "Done")
    assert "The result is yours to apply" not in text(tab)
    assert tab.panel.fight.state.hp[:2] == [497, 491]


@every_arena
def test_the_lead_outlasts_a_reload_a_slip_and_another_skill_until_it_is_done(game_id):
    tab = table_with(game_id, PRAYER, {"name": "Curse", "text": "Milk sours."})
    tab.do("use_skill", 0, "Prayer", None, 1)
    submit(tab, "deal", amount="90", does="damage")
    press(tab, "Take it back")
    tab.do("use_skill", 0, "Curse", None, 1)
    tab.do("control", [0], True)
    tab.open(FightTable(game_id))
    assert tab.panel.to_apply == ["Prayer", "Curse"] and "Apply the result" in text(tab)
    press(tab, "Done")
    tab.open(FightTable(game_id))
    assert "yours to apply" not in text(tab)
    tab.do("undo")
    assert tab.panel.to_apply == ["Prayer"]
    tab.do("undo")
    assert not tab.panel.to_apply


@every_arena
@pytest.mark.parametrize("prayer", [PRAYER, {"name": "Prayer", "text": "It is free."}])
def test_the_same_lead_follows_such_a_skill_when_it_is_someones_action(game_id, prayer):
    tab = table_with(game_id, prayer)
    tab.do("close_card")
    while not (uses := [does for shown, does in buttons(tab.panel) if shown.startswith("Prayer")]):
        tab.do("settle")
    tab.do(*uses[0])
    while "Apply the result" not in text(tab):
        assert tab.panel.fight.state.cycle < 2
        tab.do("settle")
    press(tab, "Apply the result")
    assert "Points or dice" in text(tab)


@every_arena
def test_every_effect_on_offer_can_be_given_and_ended(game_id):
    tab = table_with(game_id)
    press(tab, "Effects")
    for does in options(tab, "does"):
        tab.do("choose", "does", does)
        for until in options(tab, "until")[:: 1 if does in ("stat", "status", "damage", "bonus") else 4]:
            tab.do("choose", "until", until)
            submit(tab, "give", amount="2", name=f"Cursed {until}")
            assert not tab.panel.problem, (does, until)
            press(tab, "End it")
            assert not tab.panel.fight.state.lasting
            tab.panel.fight.seek(0)


@every_arena
@pytest.mark.parametrize("language", LANGUAGES)
def test_latecomers_of_each_kind_can_join_and_every_pane_shows_them(game_id, language):
    with speaking(language):
        tab = table_with(game_id, PRAYER, POTION)
        count = len(tab.panel.fight.state.hp)
        tab.do("choose", "pane", "latecomer")
        for source in options(tab, "source")[:: 2 if language == "en" else 9]:
            tab.do("choose", "source", source)
            submit(tab, "bring_in")
            assert (tab.panel.problem, tab.panel.view.who) == (None, count), source
            for pane in ("skills", "effects", "sheet", "latecomer"):
                tab.panel.perform("choose", "pane", pane)
            tab.do("undo")


@every_arena
def test_a_latecomer_is_played_by_whoever_plays_their_team(game_id):
    tab = table_with(game_id)
    fight = tab.panel.fight
    for group, members in fight.encounter.members.items():
        tab.do("choose", "pane", "latecomer")
        tab.do("choose", "group-blank", group)
        submit(tab, "bring_in", name="Stranger", hp="12")
        assert (tab.panel.view.who in fight.controlled) == (members[0] in fight.controlled)
        assert fight.state.hp[-1] == 12 and "Stranger joins the fight" in text(tab)
        tab.do("undo")


@every_arena
def test_a_change_for_good_is_told_with_its_figures_but_never_with_the_notes(game_id):
    tab = table_with(game_id)
    tab.do("change", 0, "hp", "600")
    tab.do("change", 0, "notes", "A traitor")
    assert "500 → 600" in log_of(tab.panel) and "traitor" not in log_of(tab.panel)


@every_arena
def test_skills_can_be_added_to_a_list_in_which_a_name_has_a_comma(game_id):
    tab = table_with(game_id, {"name": "光、あれ", "text": "Light."}, POTION, PRAYER, skills=["光、あれ"])
    press(tab, "Sheet")
    listed = re.search(r"<textarea[^>]*skills[^>]*>(.*?)</textarea>", tab.panel.html, re.S)[1].strip()
    tab.do("change", 0, "skills", f"{listed}\nPotion, Prayer")
    assert tab.panel.fight.encounter[0].skills == ("光、あれ", "Potion", "Prayer")


@every_arena
def test_a_fighter_can_be_moved(game_id):
    tab = table_with(game_id)
    tab.do("next")
    board = tab.panel.guide.board(tab.panel.fight.state, (), None)
    moves = [does for does in Controls(tab.panel.html).actions["correct"] if does[2] in ("row", "cell")]
    boards = set()
    for does in moves:
        tab.do(*does)
        boards.add(tab.panel.guide.board(tab.panel.fight.state, (), None))
    assert boards - {board}


def test_a_latecomer_can_found_a_faction():
    tab = table_with("grail")
    tab.do("choose", "pane", "latecomer")
    tab.do("choose", "group-blank", "")
    tab.do("choose", "role-blank", "servant")
    submit(tab, "bring_in")
    fight = tab.panel.fight
    assert fight.encounter.members["Newcomers"] == (len(fight.state.hp) - 1,)
    assert tab.panel.view.who not in fight.controlled


@every_arena
def test_a_potion_is_not_offered_for_a_scratch_unless_the_reader_asks_at_every_chance(game_id):
    asked = []
    for asks_always in (False, True):
        tab = table_with(game_id, skill(on("any_time", "heal", 6), name="Potion", cost=30, paid_in="hp"))
        tab.do("open_drawer", "players")
        assert "Ask at every chance" in text(tab)
        tab.do("ask_always", asks_always)
        submit(tab, "deal", amount="1", does="damage")
        asked.append("use a skill?" in text(tab))
    assert asked == [False, True]


@every_arena
@pytest.mark.parametrize(("choice", "is_used"), [("Leave to tactics", True), ("Do not offer", False)])
def test_the_reader_can_stop_being_asked_about_a_skill_and_be_asked_again(game_id, choice, is_used):
    tab = table_with(
        game_id, skill(on("go_start", "gain", 1, what="Zeal"), name="Vow", use="optional"), counters="Zeal 0"
    )
    while "Asked too often?" not in text(tab):
        tab.do("settle")
    who = tab.panel.fight.question.who
    press(tab, choice)
    assert tab.panel.fight.state.counters_of(who)["zeal"] == is_used
    tab.open(FightTable(game_id))
    while tab.panel.fight.state.cycle < 3:
        assert "use a skill?" not in text(tab)
        tab.do("settle")
    tab.do("open_drawer", "players")
    press(tab, "Ask")
    assert not tab.panel.fight.unasked_skills
