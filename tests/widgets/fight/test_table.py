import json
import re
from html import unescape
from pathlib import Path

import pytest
from comm import get_comm_manager
from markupsafe import Markup

from tests.support.outcomes import alterations
from tests.support.tabs import Browser
from threefronts.rules import Fight, load_encounter, sample
from threefronts.rules.cards.deck import JOKER
from threefronts.rules.core.formula import altered
from threefronts.rules.core.registry import game_by_id, game_ids, game_of
from threefronts.rules.core.script import scripted
from threefronts.rules.files.document import write_document
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.occult.formulas import accuracy_check
from threefronts.widgets.course.rulings import RulingsSheet
from threefronts.widgets.edition import EDITION
from threefronts.widgets.fight.handoff import hand_over
from threefronts.widgets.fight.log import STEPS_SHOWN
from threefronts.widgets.fight.table import FightTable
from threefronts.widgets.kit.markup import percent
from threefronts.widgets.narration import narrate

DATA = Path(__file__).parents[2] / "data"
every_game = pytest.mark.parametrize("game_id", game_ids())


def table_of(game_id, steps=0, browser=None):
    """A tab on a fight with a known seed."""
    tab = (browser or Browser()).tab()
    tab.open(RulingsSheet(game_id))
    encounter = FightTable(game_id).fight.encounter
    hand_over(tab.panel, Fight(tab.panel.ruled(encounter), seed=2))
    tab.open(FightTable(game_id))
    for _ in range(steps):
        tab.do("next")
    return tab


def buttons(panel):
    """(text, action) of each button."""
    found = re.findall(r'<button[^>]*? data-act="([^"]*)"[^>]*>(.*?)</button>', panel.html, re.S)
    return [(Markup(text).striptags(), json.loads(unescape(does))) for does, text in found]


def log_of(panel):
    return re.search(r'role="log".*?(?=<div class="tf-fight-play")', panel.html, re.S)[0]


def until(tab, holds):
    while not holds(tab.panel.fight):
        assert tab.panel.fight.question
        tab.do("settle")


@every_game
def test_the_opening_picture_is_always_the_same(game_id):
    assert FightTable(game_id).html == FightTable(game_id).html


@every_game
def test_next_plays_to_the_end_adding_to_the_log_and_undo_takes_each_step_back(game_id):
    tab = table_of(game_id)
    table, logs = tab.panel, []
    widgets = len(get_comm_manager().comms)
    while table.fight.question:
        logs.append(log_of(table))
        assert [text for text, _ in buttons(table) if re.search("(?i)next|undo", text)] == ["Undo", "Next"]
        tab.do("next")
    assert "The fight is over" in table.html
    assert log_of(table).count('data-key="step-') <= STEPS_SHOWN
    assert logs[0] != logs[1]
    for log in reversed(logs):
        tab.do("undo")
        assert log_of(table) == log
    assert len(get_comm_manager().comms) == widgets


@every_game
def test_legal_moves_are_buttons_with_odds_and_illegal_ones_say_why(game_id):
    tab = table_of(game_id)
    table, fight = tab.panel, tab.panel.fight
    previews = refusals = 0
    while fight.question and not (previews and refusals):
        if fight.waits_for_reader(fight.question):
            offers = fight.question.offers(fight.state)
            shown = {tuple(does[1]): text for text, does in buttons(table) if does[0] == "answer"}
            assert set(shown) == {move.words for move, refusal in offers if not refusal}
            for move, refusal in offers:
                if refusal:
                    refusals += 1
                    assert f'data-rule="{refusal.rule}"' in table.html.partition("tf-fight-refused")[2]
                elif damage := game_of(fight.encounter).preview(fight.state, fight.question.who, move):
                    previews += 1
                    assert f"{percent(damage.at_least(1))}avg. {float(damage.mean):.1f}" in shown[move.words]
        tab.do("settle")
    assert previews
    assert refusals


def test_another_fighters_choices_stay_hidden():
    tab = table_of("cards")
    tab.do("control", [0], False)
    until(tab, lambda fight: fight.question.kind == "choose" and fight.question.who == 0)
    assert not [does for _, does in buttons(tab.panel) if does[0] == "answer"]
    tab.do("control", [0], True)
    assert [does for _, does in buttons(tab.panel) if does[0] == "answer"]


def test_every_step_of_a_long_log_can_be_read():
    tab = table_of("occult")
    tab.do("play_on", False)
    while tab.panel.playing:
        tab.do("tick")
    read = log_of(tab.panel)
    while "Earlier steps" in tab.panel.html:
        tab.do("turn_log", -1)
        read += log_of(tab.panel)
    assert read.count("<li") == narrate(tab.panel.fight).count("<li")


def answered(fight, answer):
    copy = read_fight(write_fight(fight))
    copy.answer(answer)
    return write_fight(copy)


def test_the_tracker_takes_dice_figures_and_corrections():
    tab = table_of("grail")
    table, fight = tab.panel, tab.panel.fight
    tab.do("track", "chance", True)
    tab.do("track", "figures", True)
    for kind, typed, value in [("roll", "５", 5), ("entered", " 12 ", 12)]:
        until(tab, lambda fight, kind=kind: fight.question.kind == kind)
        expected = answered(fight, value)
        tab.do("type_answer", {"figure": "lots"})
        assert "should be a whole number" in table.html
        tab.do("type_answer", {"figure": typed})
        assert write_fight(fight) == expected
    tab.do("next")
    before, log = fight.state.hp[0], log_of(table)
    tab.do("correct", 0, "hp", "３")
    assert fight.state.hp[0] == 3
    assert log_of(table) != log
    tab.do("undo")
    assert (fight.state.hp[0], log_of(table)) == (before, log)


def test_a_tracker_that_types_only_dice_is_never_stopped_for_a_figure():
    tab = table_of("grail")
    tab.do("track", "chance", True)
    while question := tab.panel.fight.question:
        assert question.kind != "entered"
        tab.do("settle")


def test_the_tracker_offers_each_card_that_can_have_been_drawn():
    tab = table_of("cards")
    tab.do("track", "chance", True)
    until(tab, lambda fight: fight.question.kind == "draw")
    fight = tab.panel.fight
    offered = [does for _, does in buttons(tab.panel) if does[0] == "answer"]
    assert {card for *_, card in offered} >= {card for card in fight.question.pile if card <= JOKER}
    expected = answered(fight, offered[7][1])
    tab.do(*offered[7])
    assert write_fight(fight) == expected


@every_game
def test_a_reload_brings_the_fight_back_with_its_seats_and_what_can_be_redone(game_id):
    tab = table_of(game_id, steps=5)
    tab.do("undo")
    team = tab.panel.fight.encounter.combatants[-1].team
    tab.do("set_tactics", team, list(game_by_id(tab.panel.game_id).tactics)[-1])
    tab.do("control", [0], False)
    before = tab.panel
    after = tab.open(FightTable(game_id))
    assert (after.html, write_fight(after.fight)) == (before.html, write_fight(before.fight))


def test_a_fight_handed_over_shows_and_the_one_before_can_be_got_back():
    tab = table_of("occult", steps=3)
    first = write_fight(tab.panel.fight)
    played = Fight(load_encounter(DATA / "occult.toml").with_combatant(0, name="Guest"), seed=1)
    played.play_out()
    hand_over(tab.open(RulingsSheet("occult")), played)
    assert tab.went_to == "../occult/fight.ipynb"
    assert tab.open(FightTable("occult")).fight.state == played.state
    tab.do("open_drawer", "fights")
    (reopen,) = [does for _, does in buttons(tab.panel) if does[0] == "reopen"]
    tab.do(*reopen)
    assert write_fight(tab.open(FightTable("occult")).fight) == first


def test_browsing_the_samples_leaves_no_clutter_and_the_editions_own_come_first(monkeypatch):
    own = load_encounter(DATA / "occult.toml").with_combatant(0, name="Guest")
    monkeypatch.setattr(
        EDITION, "encounters", [write_document(sample("grail", "bridge")), write_document(own)]
    )
    tab = table_of("occult")
    for number in (2, 1, 0):
        tab.do("start", number)
    assert tab.panel.fight.encounter == own
    assert len(tab.browser.copies) == 1


def test_coming_back_opens_the_fight_that_was_left_open():
    tab = table_of("cards", steps=2)
    left_open = write_fight(tab.panel.fight)
    tab.do("start", 0)
    tab.do("next")
    tab.do("reopen", tab.panel.shelf.others()[0].key)
    tab.close()
    assert write_fight(tab.browser.tab().open(FightTable("cards")).fight) == left_open


def test_loading_the_same_things_again_adds_no_copies():
    tab = table_of("grail", steps=2)
    saved, played = write_fight(tab.panel.fight).encode(), tab.panel.shelf.held.key
    for _ in range(3):
        tab.upload("load_file", "mine.toml", (DATA / "grail.toml").read_bytes())
        tab.upload("load_file", "saved.json", saved)
        tab.do("start", 0)
        tab.do("reopen", played)
    assert len(tab.browser.copies) == 2 and not tab.panel.problem


@pytest.mark.parametrize(("undone", "is_kept"), [(1, False), (4, True)])
def test_going_another_way_from_far_back_keeps_the_moves_that_were_undone(undone, is_kept):
    tab = table_of("occult", steps=6)
    for _ in range(undone):
        tab.do("undo")
    before = write_fight(tab.panel.fight)
    tab.do("correct", 0, "hp", 1)
    assert [copy.text for copy in tab.panel.shelf.others()] == [before] * is_kept


def test_a_step_that_the_rules_have_changed_under_says_so_and_starts_again():
    lines = [("action", "Ren", ("attack", "physical")), ("attack", "Ren", 7)]
    saved = write_fight(scripted(sample("occult", "duel"), lines)).encode()
    tab = table_of("occult")
    with altered({accuracy_check: alterations(accuracy_check)["plus 3"]}):
        tab.upload("load_file", "duel.json", saved)
        assert "has to start again" in tab.panel.html
        assert "Accuracy check" in log_of(tab.panel)
        tab.do("next")
        assert "has to start again" not in tab.panel.html
        assert tab.panel.fight.question.purpose == "action"
        tab.do("undo")
        assert "Accuracy check" in log_of(tab.panel)


def test_a_fight_saves_to_a_file_and_loads_elsewhere():
    tab, other = table_of("cards", steps=6), table_of("cards")
    tab.do("save_file")
    ((name, content),) = tab.downloads.items()
    other.upload("load_file", name, content)
    assert other.panel.html == tab.panel.html


def test_an_encounter_file_starts_a_fight():
    tab = table_of("grail", steps=2)
    tab.upload("load_file", "mine.toml", (DATA / "grail.toml").read_bytes())
    assert (tab.panel.fight.encounter, tab.panel.fight.has_begun) == (
        load_encounter(DATA / "grail.toml"),
        False,
    )


def test_a_bad_file_gets_a_message_and_leaves_the_fight_alone():
    tab = table_of("occult", steps=3)
    saved, stored = write_fight(tab.panel.fight), dict(tab.browser.local)
    for name, content, message in [
        ("cut.json", saved[:-20], "damaged or cut short"),
        ("newer.json", saved.replace('"format":2', '"format":3', 1), "needs a newer"),
        ("other.json", write_fight(Fight(sample("grail", "bridge"))), "another game: The Grail War game"),
        ("other.toml", (DATA / "cards.toml").read_text("utf-8"), "another game: The Card Academy game"),
    ]:
        tab.upload("load_file", name, content.encode())
        assert re.search(f"{name}.*{message}", tab.panel.html)
    tab.do("load_file", "huge.json", None)
    assert "larger than the limit" in tab.panel.html
    assert (write_fight(tab.panel.fight), tab.browser.local) == (saved, stored)


def test_a_kept_fight_that_cannot_be_read_is_reported_and_left_alone():
    tab = table_of("occult", steps=2)
    ((key, stored),) = tab.browser.copies.items()
    tab.browser.local[key] = newer = stored.replace('"format":2', '"format":3', 1)
    tab.close()
    fresh = tab.browser.tab()
    assert "needs a newer" in fresh.open(FightTable("occult")).html
    fresh.do("start", 1)
    fresh.do("next")
    assert tab.browser.local[key] == newer


def test_only_a_fight_that_has_not_begun_takes_new_rulings():
    browser = Browser()
    begun, waiting, loaded = (table_of("occult", steps, browser) for steps in (1, 0, 0))
    loaded.upload("load_file", "unplayed.json", write_fight(waiting.panel.fight).encode())
    sheet = browser.tab()
    sheet.open(RulingsSheet("occult"))
    sheet.do("rule", "ties", "attacker")
    for tab, ties in [(begun, "defender"), (waiting, "attacker"), (loaded, "defender")]:
        for table in (tab.panel, tab.open(FightTable("occult"))):
            assert table.fight.encounter.rulings.ties == ties
            assert ("differ from the default" in table.html) == (ties == "attacker")
            assert ("keeps its own rulings" in table.html) == (ties == "defender")
    begun.do("start_over")
    assert begun.panel.fight.encounter.rulings.ties == "attacker"
