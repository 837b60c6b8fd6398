from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor, settle, tap, wait_until_live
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
