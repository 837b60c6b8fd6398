"""The served site over a slow, silent or failing connection, and the wait for a reader's own picture."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor, double_tap, settle, tap, wait_until_live
from tests.support.lines import line_to
from threefronts.rules.core.fight import Fight
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.widgets.fight.table import FightTable


@pytest.fixture
def line(served_url):
    with line_to(served_url) as opened:
        yield opened


@pytest.fixture
def reader(browser, line):
    with Visitor(browser, line.url) as visitor:
        yield visitor


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def saved(page):
    with page.expect_download() as download:
        tap(button(page, "Save"))
    return write_fight(read_fight(download.value.path().read_bytes()))


def test_dice_typed_ahead_go_to_their_fighters_in_order_and_none_slides_past_a_refusal(reader, line):
    fight = Fight(FightTable("grail").fight.encounter, seed=2)
    fight.controlled, fight.typed = set(range(len(fight.encounter.combatants))), {"roll"}
    fight.next()
    page = reader("grail/fight")
    file = {"name": "dice.json", "mimeType": "text/plain", "buffer": write_fight(fight).encode()}
    page.get_by_label("Load").set_input_files(file)
    page.get_by_role("textbox").focus()
    fight = read_fight(saved(page))
    line.round_trip = 0.4

    page.get_by_role("textbox").press_sequentially("999\n10\n14\n")
    settle(page)
    expect(page.get_by_role("alert")).to_contain_text("Not entered: 10, 14")
    expect(page.get_by_role("textbox")).to_have_value("999")
    assert saved(page) == write_fight(fight)

    page.get_by_role("textbox").clear()
    page.keyboard.type("12\n10\n14\n", delay=70)
    settle(page)
    for die in (12, 10, 14):
        fight.answer(die)
    assert saved(page) == write_fight(fight)


def test_an_impatient_second_press_removes_nobody_else(reader, line):
    page = reader("cards/prep")
    names = page.get_by_label("Editing").locator("option")
    before = names.all_text_contents()
    line.round_trip = 1
    double_tap(button(page, "Remove"), 0.3)
    settle(page)
    expect(names).to_have_text(before[1:])


def test_only_a_first_visit_shows_the_opening_picture_and_it_keeps_an_early_click(reader):
    page = reader.context.new_page()
    held = []
    page.route_web_socket("**/live/**", lambda socket: held.append(socket))
    page.goto(f"{reader.url}en/occult/fight.html")
    widget = page.locator("[data-panel][data-picture]")
    room = widget.bounding_box()
    button(widget, "Next").click()
    held.pop().connect_to_server()
    expect(button(page, "Undo")).to_be_enabled()
    told = page.get_by_role("log").text_content()

    page.route("**/site.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    expect(page.locator("footer")).to_be_visible()
    expect(page.locator(".tf-fight-next")).to_be_hidden()
    held.pop().continue_()
    assert widget.bounding_box()["height"] == room["height"]
    expect(page.locator(".tf-fight-next")).to_be_hidden()
    page.wait_for_timeout(100)
    held.pop().connect_to_server()
    expect(page.get_by_role("log")).to_have_text(told)


def test_a_silent_line_is_noticed_and_what_was_typed_into_it_arrives_on_resuming(reader, line):
    page = reader("cards/prep")
    title, name = page.get_by_label("Title of the encounter"), page.get_by_label("Name", exact=True)
    line.is_silent, began = True, time.monotonic()
    title.fill("Sent into silence")
    name.fill("Not yet left")
    expect(page.locator(".notice")).to_have_attribute("data-kind", "lost")
    assert time.monotonic() - began < 10
    expect(page.locator(".tf :is(input, select, button):enabled")).to_have_count(0)
    line.cut()
    button(page, "Resume").click()
    wait_until_live(page)
    settle(page)
    page.reload()
    wait_until_live(page)
    expect(title).to_have_value("Sent into silence")
    expect(name).to_have_value("Not yet left")


def test_search_and_previews_outlive_a_failed_request(reader):
    page = reader("guide/glossary")
    for file in ("entries.en.json", "search.json", "ranking.js"):
        page.route(f"**/{file}*", lambda route: route.abort(), times=1)
    search = page.get_by_role("combobox")
    search.focus()
    expect(page.locator(".found [role=status]")).to_contain_text("could not load")
    search.fill("hate")
    expect(page.get_by_role("option").first).to_contain_text("Hate")
    search.blur()
    page.locator("article a[href*='#cards.']").first.hover()
    expect(page.get_by_role("tooltip")).to_be_visible()
