"""Autosave, links and rulings."""

import base64
import json
from dataclasses import replace

import pytest

from threefronts.rules import sample
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.export import export
from threefronts.rules.files.link import read_link, write_link
from threefronts.rules.files.load import read_encounter
from threefronts.widgets.prep.desk import PrepDesk
from threefronts.widgets.prep.history import History


def shelved(tab):
    return {copy.title: copy.key for copy in tab.panel.shelf.others()}


def follow(tab, link):
    tab.do("hello", {"stored": tab.remembered(), "fragment": link})


def set_sheet(browser, **rulings):
    browser.local["rulings.occult"] = json.dumps(rulings)
    browser.spread()


def test_a_reload_brings_back_a_draft_and_the_players_faction(open_desk):
    tab = open_desk("grail")
    tab.do("pick_players", tab.panel.encounter.combatants[-1].faction)
    tab.do("set_key", 0, "faction", "Alone")
    before = tab.panel
    after = tab.open(PrepDesk("grail"))
    assert before.fault and (after.encounter, after.players) == (before.encounter, before.players)


@pytest.mark.parametrize("game_id", game_ids())
def test_undo_and_redo_outlast_the_page_and_another_encounter(open_desk, browser, game_id):
    tab = open_desk(game_id)
    states = [tab.panel.encounter]
    party = replace(states[0], combatants=tuple(tab.panel.party[:1])).with_combatant(0, name="さくら")
    sheet = base64.b64encode(export(party, "csv").content).decode()
    for edit in [("retitle", "Mine"), ("load", "party.csv", sheet), ("remove", 1)]:
        tab.do(*edit)
        states.append(tab.panel.encounter)
    assert len(set(states)) == 4 and len(browser.copies) == 1
    tab.do("open_ready_made", 0)
    tab.do("open_earlier", shelved(tab)["Mine"])
    for action, place in [("undo", 2), ("undo", 1), ("undo", 0), ("undo", 0), ("redo", 1), ("redo", 2)]:
        tab.close()
        tab = open_desk(game_id)
        tab.do(action)
        assert tab.panel.encounter == states[place]


def test_history_keeps_the_last_edit_however_long_and_few_long_ones_before_it():
    history = History("")
    for number in range(300):
        history = history.edited(f"A long text that differs in {number} alone.")
    assert len(history.earlier) == 200 and len(json.dumps(history[1:])) < 4000
    for letter in "abc":
        history = history.edited(letter * 60_000)
    assert len(history.earlier) == 1 and history.back().text == "b" * 60_000


@pytest.mark.parametrize("kept", [7, [[[1, 2]], []], [[[0, 5, "junk"]], []]])
def test_a_damaged_history_does_not_cost_the_encounter(open_desk, browser, kept):
    header = json.dumps([9.0, "Mine", {"history": kept}])
    browser.local["encounter.cards.1"] = header + '\n{"game": "cards", "title": "Mine"}'
    tab = open_desk()
    tab.do("undo")
    assert tab.panel.encounter.title == tab.open(PrepDesk("cards")).encounter.title == "Mine"


def test_two_tabs_keep_their_own_encounters(open_desk):
    first = open_desk()
    first.do("retitle", "Shared")
    second = open_desk(duplicate_of=first)
    second.do("retitle", "Second")
    first.do("retitle", "First")
    assert first.open(PrepDesk("cards")).encounter.title == "First"
    assert second.open(PrepDesk("cards")).encounter.title == "Second"
    assert list(shelved(first)) == ["Second"]


def test_a_link_shows_its_encounter_and_the_autosaved_one_can_be_got_back(open_desk):
    tab = open_desk()
    tab.do("retitle", "A")
    follow(tab, write_link(replace(sample("cards", "cellar"), title="B")))
    assert tab.panel.encounter.title == "B"
    tab.do("open_earlier", shelved(tab)["A"])
    assert tab.panel.encounter.title == "A" and list(shelved(tab)) == ["B"]


def test_a_damaged_link_leaves_the_encounter_alone(open_desk):
    tab = open_desk()
    tab.do("retitle", "A")
    follow(tab, write_link(sample("cards", "cellar"))[:-9])
    assert "cut short" in tab.panel.html and tab.panel.encounter.title == "A"


def test_looking_through_the_samples_shelves_only_the_gm_s_own_work(open_desk):
    tab = open_desk()
    tab.do("retitle", "Mine")
    for index in range(3):
        tab.do("open_ready_made", index)
    assert list(shelved(tab)) == ["Mine"]


def test_each_sample_that_the_party_has_faced_is_kept(open_desk):
    tab, titles = open_desk(), set()
    for index in range(3):
        tab.do("face", index)
        titles.add(tab.panel.encounter.title)
    tab.do("start_afresh")
    assert set(shelved(tab)) == titles and len(titles) == 3


def test_coming_back_opens_the_encounter_that_was_left_open(open_desk):
    tab = open_desk()
    for title in ("Left open", "Changed last"):
        tab.do("open_ready_made", 0)
        tab.do("retitle", title)
    tab.do("open_earlier", shelved(tab)["Left open"])
    tab.close()
    assert open_desk().panel.encounter.title == "Left open"


def test_opening_the_same_things_again_adds_no_copies(open_desk, browser):
    tab = open_desk()
    tab.do("retitle", "Mine")
    own_link = write_link(tab.panel.encounter.with_every_ruling_fixed())
    theirs = replace(sample("cards", "cellar"), title="Theirs")
    for _ in range(3):
        open_desk(duplicate_of=tab).do("open_ready_made", 1)
        follow(tab, write_link(theirs))
        tab.upload("load", "theirs.toml", export(theirs, "toml").content)
        follow(tab, own_link)
        tab.do("face", 2)
    assert len(shelved(tab)) == 2 and len(browser.copies) == 3


@pytest.mark.parametrize(("rows", "left"), [(slice(2), []), (slice(None), ["Mine"])], ids=["party", "all"])
def test_a_sheet_that_is_revised_and_loaded_again_is_one_edit(open_desk, browser, rows, left):
    tab, cellar = open_desk(), sample("cards", "cellar")
    tab.do("retitle", "Mine")
    for hp in (31, 32, 33):
        sheet = replace(cellar, combatants=cellar.combatants[rows]).with_combatant(0, hp=hp)
        tab.upload("load", "sheet.csv", export(sheet, "csv").content)
    assert list(shelved(tab)) == left and len(browser.copies) == len(left) + 1
    tab.do("undo")
    assert tab.panel.encounter.combatants[0].hp == 32


def test_a_file_loaded_again_does_not_replace_the_edits_made_to_it(open_desk):
    tab, content = open_desk(), export(sample("cards", "cellar"), "toml").content
    tab.upload("load", "a.toml", content)
    tab.do("retitle", "Edited")
    tab.upload("load", "a.toml", content)
    assert list(shelved(tab)) == ["Edited"]


def test_unreadable_stored_data_is_reported_and_never_destroyed(open_desk, browser):
    stored = {"encounter.cards.1": "{broken", "encounter.cards.2": '[9.0, "Later", {}]\n{"format": 99}'}
    browser.local |= stored
    tab = open_desk()
    assert "needs a newer Three Fronts" in tab.panel.html
    tab.do("retitle", "New")
    tab.do("open_earlier", "encounter.cards.1")
    assert "It is damaged." in tab.panel.html and tab.panel.encounter.title == "New"
    assert stored.items() <= browser.local.items()


def test_an_encounter_follows_the_sheet_and_does_not_keep_what_came_from_it(open_desk, browser):
    tab = open_desk("occult")
    set_sheet(browser, ties="attacker")
    tab.do("retitle", "Mine")
    assert tab.panel.encounter.rulings.ties == "attacker" and "differ from the default" in tab.panel.html
    tab.close()
    set_sheet(browser, ties="reroll")
    assert tab.open(PrepDesk("occult")).encounter.rulings.ties == "reroll"


def test_a_file_s_own_ruling_beats_the_sheet_even_if_it_is_the_default(open_desk, browser):
    set_sheet(browser, ties="attacker", promotion="next_round")
    tab = open_desk("occult")
    own = sample("occult", "broken-ward").with_rulings(ties="defender")
    tab.upload("load", "own.toml", export(own, "toml").content)
    rulings = tab.open(PrepDesk("occult")).encounter.rulings
    assert (rulings.ties, rulings.promotion) == ("defender", "next_round")
    assert "overrides your rulings sheet" in tab.panel.html
    tab.do("follow_sheet")
    assert tab.panel.encounter.rulings.ties == "attacker"


def test_links_files_and_fights_carry_the_rulings_in_force(open_desk, browser):
    set_sheet(browser, ties="attacker")
    tab, copied = open_desk("occult"), []
    tab.panel.copy_text = copied.append
    for action in [("copy_link",), ("save_as", "toml"), ("play",)]:
        tab.do(*action)
    ((name, content),) = tab.downloads.items()
    for carried in (read_link(copied[0].partition("#")[2]), read_encounter(name, content)):
        assert carried == tab.panel.encounter and {"ties", "promotion"} <= carried.fixed_rulings
    assert '"attacker"' in tab.session["tab:handoff.occult"]
    tab.do("save_as", "csv")
    assert "leaves out the rulings" in tab.panel.html
