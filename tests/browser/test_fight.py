from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.support.bouts import bout, every_arena
from tests.support.browser import Visitor, double_tap, settle, tap, wait_until_live
from tests.support.inspection import serious_violations
from threefronts.rules import Fight
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.saved_fight import write_fight
from threefronts.widgets.fight.stage import restarted
from threefronts.widgets.fight.table import FightTable


def press(page, name):
    tap(page.locator(".tf").get_by_role("button", name=name))


def told(page):
    return page.get_by_role("log").text_content()


def reload(page):
    page.reload()
    wait_until_live(page)


def load(page, name, content):
    page.get_by_label("Load").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def load_seeded(page, game_id):
    opening = FightTable(game_id).fight
    fight = restarted(opening, replace(opening.encounter, title="Seeded"), seed=2)
    load(page, "seeded.json", write_fight(fight).encode())
    expect(page.get_by_text("Seeded")).to_be_visible()


@pytest.mark.parametrize("game_id", game_ids())
def test_a_whole_fight_with_undo_reload_save_and_load(visit, game_id):
    page = visit(f"{game_id}/fight")
    log = page.get_by_role("log")
    load_seeded(page, game_id)
    press(page, "Next")
    first = told(page)
    press(page, "Next")
    assert first and told(page) != first
    press(page, "Undo")
    assert told(page) == first

    if page.get_by_role("button", name="To my move").is_enabled():
        press(page, "To my move")
    page.locator(".tf-fight-move").first.focus()
    for _ in range(6):
        page.keyboard.press("Enter")
        settle(page)
        expect(page.locator(".tf :focus")).to_have_count(1)
    halfway = told(page)
    assert halfway != first
    expect(log.locator("a.tf-rule").last).to_be_in_viewport()
    reload(page)
    assert told(page) == halfway

    with page.expect_download() as download:
        press(page, "Save")
    saved = download.value.path().read_bytes()
    press(page, "Play to the end")
    expect(page.locator(".tf-fight-outcome")).to_be_visible()
    ending = told(page)

    load(page, "cut.json", saved[:-30])
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    load(page, "huge.json", b" " * 11_000_000)
    expect(page.get_by_role("alert")).to_contain_text("larger than the limit")
    assert told(page) == ending
    load(page, download.value.suggested_filename, saved)
    expect(log).to_have_text(halfway)
    press(page, "Play to the end")
    expect(log).to_have_text(ending)


def test_a_tracker_on_a_phone_and_its_duplicated_tab_each_keep_their_fight(visit):
    page = visit("grail/fight", width=375)
    load_seeded(page, "grail")
    press(page, "Real table")
    page.get_by_label("Enter the cards and dice").check()
    page.get_by_role("textbox").fill("１３")
    page.keyboard.press("Enter")
    settle(page)
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    press(page, "Next")
    expect(page.get_by_role("log")).to_contain_text("13")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    with page.expect_popup() as popup:
        page.evaluate("void open(location.href)")
    twin = popup.value
    wait_until_live(twin)
    assert told(twin) == told(page)
    press(twin, "Play to the end")
    press(page, "Corrections")
    page.get_by_role("textbox", name="HP").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".tf-fight-board .tf-hp-number", has_text="3/").first).to_be_visible()
    settle(page)
    corrected, ending = told(page), told(twin)
    twin.close()
    reload(page)
    assert told(page) == corrected
    press(page, "Fights")
    press(page, "Finished")
    assert told(page) == ending


def test_on_a_touch_screen_the_dice_pad_says_what_to_enter(browser, served_url):
    with Visitor(browser, served_url, has_touch=True, is_mobile=True) as visit:
        page = visit("grail/fight", width=375)
        press(page, "Real table")
        page.get_by_label("Enter the cards and dice").check()
        expect(page.locator(".tf-fight-pad")).to_be_visible()
        expect(page.get_by_text("before any bonus")).to_be_visible()
        expect(page.get_by_role("textbox")).to_be_hidden()


@every_arena
def test_improvising_on_a_phone_with_double_taps_and_a_reload(browser, served_url, game_id):
    prayer = {"name": "Prayer", "text": "The bell answers.", "uses": 2}
    fight = Fight(replace(bout(game_id, prayer, hp=50), title="Seeded"), seed=2)
    with Visitor(browser, served_url, has_touch=True) as visit:
        page = visit(f"{game_id}/fight", width=375)
        load(page, "seeded.json", write_fight(fight).encode())
        expect(page.get_by_text("Seeded")).to_be_visible()
        card, piece = page.locator(".tf-card"), page.locator('.tf-fight-board [data-who="1"]')

        def press_twice(control):
            double_tap(control, 0.1)
            settle(page)

        press_twice(piece)
        expect(card.get_by_label("Points or dice")).to_be_in_viewport()
        card.get_by_label("Points or dice").fill("7")
        press_twice(card.get_by_role("button", name="Damage"))
        expect(piece).to_contain_text("43/50")

        press_twice(card.get_by_role("button", name="Skills"))
        press_twice(card.get_by_role("button", name="Use now"))
        expect(card.get_by_role("status")).to_contain_text("The bell answers.")
        tap(card.get_by_role("button", name="Effects"))
        card.get_by_label("Give an effect").select_option(label="Give a status")
        card.get_by_role("combobox", name="Status").select_option(label="A new one")
        card.get_by_label("Name", exact=True).fill("Deafened")
        press_twice(card.get_by_role("button", name="Give"))
        expect(piece).to_contain_text("Deafened")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert not serious_violations(page)

        tap(card.get_by_role("button", name="HP"))
        tap(card.get_by_role("button", name="Add a latecomer"))
        card.get_by_label("Name", exact=True).fill("Stranger")
        press_twice(card.get_by_role("button", name="Bring in"))
        story = told(page)
        assert [story.count(part) for part in ("takes 7", "uses Prayer", "Deafened", "joins")] == [1] * 4

        reload(page)
        assert told(page) == story
        expect(page.locator(".tf-fight-board")).to_contain_text("Stranger")
        for _ in range(4):
            press(page, "Undo")
        expect(piece).to_contain_text("50/50")
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()
