"""The desk never takes the opponents for the players."""

from dataclasses import replace

import pytest

from threefronts.rules import export, sample
from threefronts.rules.core.registry import game_ids
from threefronts.widgets.fight.table import FightTable
from threefronts.widgets.kit.markup import join
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.desk import PrepDesk

HARBOR = sample("grail", "harbor")
STRANGERS = b"name,faction,role,row,hp\nOgre,Wild,servant,front,30\n"


def names(combatants):
    return [one.name for one in combatants]


def opponents(desk):
    return draft.opponents_of(desk.encounter, desk.players)


def load(tab, encounter):
    tab.upload("load", "a.toml", export(encounter, "toml").content)


def test_heroes_added_last_and_renamed_stay_the_players_everywhere(open_desk):
    tab = open_desk("grail")
    tab.do("start_afresh")
    for shelf, index in [("opponent", 0), ("character", 0), ("character", 1)]:
        tab.do("add", shelf, index)
    for who in (1, 2):
        tab.do("set_key", who, "faction", "Heroes")
    desk = tab.open(PrepDesk("grail"))
    assert desk.party == list(desk.encounter.combatants[1:])
    stats = join(desk.printable("handout")[1]).partition("</table>")[0]
    assert [one.name in stats for one in desk.encounter.combatants] == [False, True, True]
    tab.do("play")
    assert tab.open(FightTable("grail")).fight.controlled == {1, 2}


def test_unknown_players_are_asked_for_before_a_handout_or_a_verdict(open_desk):
    tab, printed = open_desk("grail"), []
    desk, desk.print_page = tab.panel, lambda *page: printed.append(page)
    load(tab, replace(HARBOR, players=""))
    tab.do("retitle", "An edit settles nothing")
    for action in [("print_out", "handout"), ("balance",), ("simulate",), ("face", 0)]:
        tab.do(*action)
        assert desk.problem and "Who are the players?" in desk.html
    tab.do("show_step", "simulate")
    assert not (printed or desk.simulation or desk.balancing)
    tab.do("pick_players", "Blue")
    tab.do("print_out", "handout")
    assert printed and desk.simulation and "Who are the players?" not in desk.html
    tab.do("undo")
    assert desk.players == ""


def test_when_the_last_player_is_removed_nobody_takes_their_place(open_desk):
    tab = open_desk("grail")
    while tab.panel.party:
        tab.do("remove", 0)
    assert tab.panel.players == "" and "Who are the players?" in tab.panel.html


@pytest.mark.parametrize("is_alone", [False, True])
def test_an_opponent_from_the_library_never_joins_the_players(open_desk, is_alone):
    tab = open_desk("grail")
    load(tab, replace(HARBOR, players="Blue", combatants=HARBOR.combatants[2 * is_alone :]))
    tab.do("add", "opponent", 0)
    assert tab.panel.encounter.combatants[-1] in opponents(tab.panel)


def test_a_new_faction_s_sheet_removes_nobody_until_the_gm_says_whom(open_desk):
    tab = open_desk("grail")
    desk = tab.panel
    load(tab, HARBOR)
    ours, theirs = names(desk.party), names(opponents(desk))
    tab.upload("load", "wild.csv", STRANGERS)
    assert (names(desk.party), names(opponents(desk))) == (ours, [*theirs, "Ogre"])
    tab.do("seat_sheet", False)
    assert (names(desk.party), names(opponents(desk))) == (ours, ["Ogre"])
    assert f"in place of {', '.join(theirs)}" in desk.html and "Everyone else stays" not in desk.html
    tab.do("seat_sheet", True)
    assert (names(desk.party), names(opponents(desk))) == (["Ogre"], theirs)
    tab.do("undo")
    assert desk.encounter == HARBOR


def test_a_sheet_marked_as_the_players_replaces_them_even_under_the_opponents_name(open_desk):
    tab = open_desk("grail")
    load(tab, HARBOR)
    theirs = names(opponents(tab.panel))
    tab.upload("load", "ours.csv", b"name,faction,role,row,hp,players\nKnight,Blue,servant,front,30,yes\n")
    assert (names(tab.panel.party), names(opponents(tab.panel))) == (["Knight"], theirs)


@pytest.mark.parametrize("game_id", game_ids())
def test_the_opponents_sheet_leaves_the_party(open_desk, game_id):
    tab = open_desk(game_id)
    desk, party = tab.panel, tab.panel.party
    sheet = replace(desk.encounter, combatants=(opponents(desk)[-1],))
    tab.upload("load", "foes.csv", export(sheet, "csv").content)
    assert desk.problem is None and desk.party == party


def test_the_table_seats_the_players_or_says_whom_it_assumed(browser):
    tab = browser.tab()
    table = tab.open(FightTable("grail"))
    for players, seats in [("Blue", {2, 3}), ("", {0, 1})]:
        tab.upload("load_file", "a.toml", export(replace(HARBOR, players=players), "toml").content)
        assert table.fight.controlled == seats and ("Red is assumed" in table.html) == (not players)


@pytest.mark.parametrize("are_players", [False, True])
def test_a_sheet_with_no_side_changes_nothing_until_the_gm_says_whose_it_is(open_desk, are_players):
    tab = open_desk("occult")
    desk, before = tab.panel, tab.panel.encounter
    ours, theirs = names(desk.party), names(opponents(desk))
    tab.upload("load", "goblins.csv", b"name,row,hp,accuracy\nGoblin,front,9,2\n")
    tab.do("show_step", "odds")
    tab.do("retitle", "Meanwhile")
    assert desk.encounter.combatants == before.combatants and "whose these are: Goblin" in desk.html
    tab.do("claim_sheet", are_players)
    expected = (["Goblin"], theirs) if are_players else (ours, ["Goblin"])
    assert (names(desk.party), names(opponents(desk))) == expected and "claim_sheet" not in desk.html
    assert "does not say" not in desk.html


def test_a_sheet_with_no_side_can_be_canceled(open_desk):
    tab = open_desk("occult")
    before = tab.panel.html
    tab.upload("load", "goblins.csv", b"name,row,hp,accuracy\nGoblin,front,9,2\n")
    tab.do("dismiss_report")
    tab.do("claim_sheet", True)
    assert tab.panel.html == before


def test_a_corrected_sheet_keeps_the_answer_to_who_the_players_are(open_desk):
    tab = open_desk("grail")
    sheet = STRANGERS + b"Knight,Blue,servant,front,20\n"
    tab.upload("load", "war.csv", sheet)
    tab.do("pick_players", "Blue")
    shelved = len(tab.panel.shelf.others())
    tab.upload("load", "war.csv", sheet.replace(b"20", b"25"))
    assert ([one.hp for one in tab.panel.party], len(tab.panel.shelf.others())) == ([25], shelved)


def test_another_spelling_of_a_faction_is_that_faction(open_desk):
    tab = open_desk("grail")
    load(tab, HARBOR)
    tab.do("set_key", 1, "faction", "red")
    tab.upload("load", "wild.csv", STRANGERS.replace(b"Wild", b"BLUE"))
    assert tab.panel.encounter.groups == HARBOR.groups


def test_a_second_tonic_can_be_added(open_desk):
    tab = open_desk("occult")
    tab.do("set_key", 0, "skills", ["Herbal Tonic"])
    tab.do("pick_skill", True)
    assert '["give_skill",0,"Herbal Tonic"]' in tab.panel.html.replace("&quot;", '"')
    tab.do("give_skill", 0, "Herbal Tonic")
    assert tab.panel.encounter.combatants[0].skills == ("Herbal Tonic",) * 2
