"""Whom the reader plays, what they are asked, and whose side they are on."""

import pytest

from tests.support.tabs import Browser
from threefronts.rules import Fight, sample
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.saved_fight import write_fight
from threefronts.widgets.fight.drawers import teams_of
from threefronts.widgets.fight.first_fight import FirstFight
from threefronts.widgets.fight.table import FightTable


def table_on(fight):
    tab = Browser().tab()
    tab.open(FightTable(fight.encounter.game_id))
    tab.upload("load_file", "fight.json", write_fight(fight).encode())
    return tab


@pytest.mark.parametrize("page", [FightTable, FirstFight])
def test_with_real_cards_every_card_is_asked_for(page):
    tab = Browser().tab()
    tab.open(page("cards"))
    tab.do("answer", ["real"])
    fight, asked = tab.open(page("cards")).fight, 0
    while fight.question and fight.step < 5:
        question = fight.question
        if question.kind == "draw":
            assert fight.waits_for_reader(question) and "tf-fight-pad" in tab.panel.html
            asked += 1
        tab.do("settle")
    mark = fight.marks[-1]
    drawn = mark.chances + sum(entry.kind == "draw" for entry in mark.tape)
    assert asked == drawn > 3


@pytest.mark.parametrize("game_id", game_ids())
@pytest.mark.parametrize("seats", [set(), {1}])
def test_leaving_the_real_table_gives_back_the_seats_even_after_a_reload(game_id, seats):
    tab = Browser().tab()
    everyone = list(range(len(tab.open(FightTable(game_id)).fight.state.hp)))
    tab.do("control", everyone, False)
    tab.do("control", list(seats), True)
    for action in [("track", "chance", True), ("track", "figures", True), ("start_over",)]:
        tab.do(*action)
    table = tab.open(FightTable(game_id))
    tab.do("track", "chance", False)
    assert table.fight.controlled == set(everyone)
    tab.do("track", "figures", False)
    assert table.fight.controlled == seats


def after_red_betrays_green():
    fight = Fight(sample("grail", "bridge").with_rulings(no_limit=True), seed=1, tactics={"pact": "plain"})
    fight.controlled = {0, 1}
    while not (
        fight.question.who == 0 and any(o.move.verb == "betray" for o in fight.question.offers(fight.state))
    ):
        fight.next()
    fight.answer(("betray",))
    fight.finish_step()
    return table_on(fight)


def test_after_a_betrayal_each_new_team_has_its_seats_and_tactics():
    tab = after_red_betrays_green()
    fight = tab.panel.fight
    tab.do("open_drawer", "players")
    assert list(teams_of(fight.state)) == ["Red", "Green", "Blue"] and "<b>pact</b>" not in tab.panel.html
    tab.do("set_tactics", "Green", "sensible")
    tab.do("set_tactics", "Blue", "plain")
    assert [fight.tactics_name(who) for who in (0, 2, 4)] == ["plain", "sensible", "plain"]
    fight.seek(0)
    assert fight.tactics_name(2) == "plain"


@pytest.mark.parametrize("seats", [[0, 1], [0, 1, 2, 3], []])
@pytest.mark.parametrize(("winner", "tone"), [("Red", "good"), ("Green", "bad")])
def test_after_a_betrayal_the_result_has_the_players_color(seats, winner, tone):
    tab = after_red_betrays_green()
    fight = tab.panel.fight
    fight.controlled = set(seats)
    for who, one in enumerate(fight.encounter.combatants):
        if one.faction != winner:
            tab.do("correct", who, "hp", 0)
    assert fight.state.winner == winner and f"tf-fight-outcome tf-{tone}" in tab.panel.html
