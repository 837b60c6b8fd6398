"""Goals, reinforcements and the hidden, on the desk, on paper and at the table."""

from markupsafe import Markup

from tests.rules.test_scenario import every_game, giant, post, staged
from tests.support.tabs import Browser
from tests.widgets.fight.test_card import press, text
from threefronts.rules import Fight
from threefronts.rules.core.goal import Goal
from threefronts.widgets.fight.handoff import hand_over
from threefronts.widgets.fight.table import FightTable
from threefronts.widgets.kit.markup import join
from threefronts.widgets.prep.desk import PrepDesk
from threefronts.widgets.prep.printables import encounter_sheet, players_handout


def ambush(game):
    foes = post("Rat", "enemy"), post("Spy", "enemy", hidden=True), post("Boss", "enemy", arrives=2)
    return staged(game, giant("Hero", "party", current_hp=500), *foes, goal={"defeat": "Boss"})


@every_game
def test_the_desk_edits_a_goal_whose_names_follow_the_cast(game):
    tab = Browser().tab()
    tab.open(PrepDesk(game))
    desk = tab.panel
    hero = desk.party[0]
    who, foe = next(pair for pair in enumerate(desk.encounter.combatants) if pair[1].team != hero.team)
    tab.do("hold_out", "４")
    tab.do("name_in_goal", "defeat", foe.name)
    tab.do("name_in_goal", "protect", hero.name)
    tab.do("set_key", who, "name", "Leader")
    assert desk.encounter.goal == Goal(4, ("Leader",), (hero.name,))
    assert "Defeat Leader, or hold out to the end of" in text(tab)
    tab.do("set_key", who, "arrives", "2")
    tab.do("set_key", who, "hidden", True)
    assert "Leader Arrives: 2, Hidden" in text(tab)
    tab.do("remove", who)
    tab.do("unname", hero.name)
    tab.do("hold_out", "")
    assert not desk.encounter.goal


@every_game
def test_the_sheet_prints_it_all_and_the_handout_gives_nobody_away(game):
    sheet, handout = encounter_sheet(ambush(game)), players_handout(ambush(game), "party")
    sheet, handout = (Markup(join(page)).striptags() for _title, page in (sheet, handout))
    assert all(words in sheet for words in ("Defeat Boss.", "Starting HP", "Arrives", "Hidden"))
    assert "Rat" in handout
    assert not any(words in handout for words in ("Spy", "Boss", "Hidden", "Arrives", "unseen"))


@every_game
def test_the_table_shows_the_goal_and_the_gm_brings_in_and_reveals(game):
    fight, tab = Fight(ambush(game), seed=2), Browser().tab()
    fight.controlled = {0}
    tab.open(FightTable(game))
    hand_over(tab.panel, fight)
    tab.open(FightTable(game))
    assert "Defeat someone unseen." in text(tab)
    assert "Arrives in" in text(tab)
    for who, label in ((2, "Show to the players"), (3, "Bring in now")):
        tab.do("pick_fighter", who)
        press(tab, label)
    assert (tab.panel.fight.state.hp, tab.panel.fight.state.hidden) == ([500, 10, 10, 10], ())
    tab.do("play_on", False)
    while tab.panel.playing:
        tab.do("tick")
    assert "Goal met: the players have defeated Boss." in text(tab)
