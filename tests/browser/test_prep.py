import io
import json
import re
import tomllib
from pathlib import Path

from openpyxl import load_workbook
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.browser import settle, tap, wait_until_live
from tests.support.inspection import cut_off, serious_violations
from tests.support.sheets import read, saved

PARTY = """Our party;;;;;;;;;
NAME;Side;Row;Lane;Year;Range;Strength;Agility;Weapon_power;Weapon_speed
さくら;party;1;1;２;1;3;2;6;5
<b>Ren;party;1;2;2;1;2;4;5;6
千恵;party;2;2;1;2;2;2;5;5
"""


def desk(page):
    return page.locator(".tf-panel")


def control(page, name):
    return desk(page).get_by_role("button", name=name, exact=True)


def press(page, name):
    tap(control(page, name))


def load(page, name, content):
    page.get_by_label("Load a file").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )


def title(page):
    return page.get_by_label("Title of the encounter")


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return Path(download.value.path()).read_bytes()


def copied(page, name):
    page.evaluate("navigator.clipboard.writeText('')")
    press(page, name)
    return page.wait_for_function("navigator.clipboard.readText()").json_value()


def test_from_a_spreadsheet_to_a_balanced_printed_encounter(visit):
    page = visit("cards/prep")
    load(page, "party.csv", PARTY.encode("cp932"))
    expect(desk(page)).to_contain_text("さくら, <b>Ren, 千恵")
    press(page, "Choose other opponents")
    tap(control(page, "Use with my party").first)
    expect(control(page, "Encounters")).to_have_attribute("aria-expanded", "false")

    press(page, "Odds")
    tap(desk(page).get_by_role("button", name="<b>Ren on").first)
    expect(desk(page).get_by_role("heading", name="<b>Ren attacks")).to_be_visible()
    press(page, "Closed form")
    expect(desk(page).locator("math").first).to_be_visible()

    control(page, "Simulate").click()
    page.get_by_role("combobox", name="Fights").select_option(label="1,000")
    expect(desk(page)).to_contain_text("The players win")
    control(page, "Balance").click()
    # It varies less than a win rate, and so takes half the fights.
    control(page, "Party HP lost").click()
    page.get_by_role("slider", name="Party HP lost").fill("25")
    control(page, "Find a balance").click()
    control(page, "Use this encounter").click(timeout=200_000)
    expect(desk(page)).to_contain_text("fresh fights. The target was 25%.")

    press(page, "To the table")
    assert json.loads(copied(page, "Copy さくら for CCFOLIA"))["data"]["name"] == "さくら"
    saved = tomllib.loads(downloaded(page, "Download TOML").decode())
    tap(desk(page).get_by_role("button", name="Encounter sheet"))
    expect(page.frame_locator(".tf-print-frame").get_by_role("heading", name=saved["title"])).to_be_attached()
    paper = page.context.new_page()
    paper.set_content(page.locator(".tf-print-frame").element_handle().content_frame().content())
    (sheet,) = PdfReader(io.BytesIO(paper.pdf(prefer_css_page_size=True))).pages
    monster = saved["combatant"][-1]
    assert all(str(word) in sheet.extract_text() for word in ("<b>Ren", monster["name"], monster["hp"]))

    press(page, "Play it")
    expect(page).to_have_url(re.compile("cards/fight"))
    expect(desk(page)).to_contain_text("さくら")


def test_nothing_is_lost_to_a_reload_a_link_or_a_bad_file(visit):
    page = visit("occult/prep")
    title(page).fill("B")
    press(page, "To the table")
    link = copied(page, "Copy a link")
    press(page, "Build")
    title(page).fill("A")

    name = page.get_by_label("Name", exact=True)
    name.fill("")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "めいちゅう", "selectionStart": 5, "selectionEnd": 5})
    keyboard.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    settle(page)
    expect(page.get_by_label("Editing")).not_to_contain_text("めいちゅう")
    keyboard.send("Input.insertText", {"text": "命中"})
    name.press("Enter")
    expect(page.get_by_label("Editing")).to_contain_text("命中")

    load(page, "huge.csv", b"x" * 11_000_000)
    expect(desk(page).get_by_role("alert")).to_contain_text("huge.csv is larger than the limit")
    page.reload()
    wait_until_live(page)
    expect(name).to_have_value("命中")

    linked = visit("occult/prep#" + link.partition("#")[2])
    expect(title(linked)).to_have_value("B")
    press(linked, "Encounters")
    desk(linked).get_by_role("button", name=re.compile(r"^A \d+ combatants")).click()
    expect(linked.get_by_label("Name", exact=True)).to_have_value("命中")
    expect(title(page)).to_have_value("A")


def test_on_a_phone_by_keyboard_and_a_simulation_that_is_abandoned(visit):
    page = visit("grail/prep", width=375)
    for step in ("Library", "Rulings", "Encounters", "Odds", "Balance", "To the table", "Simulate"):
        control(page, step).press("Enter")
        if step == "Simulate":
            page.get_by_role("combobox", name="Fights").select_option(label="1,000")
        settle(page)
        expect(control(page, step)).to_be_focused()
        assert not cut_off(page) + serious_violations(page), step

    page.get_by_role("combobox", name="Fights").select_option(label="100,000")
    expect(desk(page)).to_contain_text("of 100,000 fights played")
    press(page, "Stop")
    expect(desk(page)).not_to_contain_text("100,000 of 100,000")
    control(page, "Run again").click()
    expect(control(page, "Stop")).to_be_visible()
    title(page).fill("Changed")
    title(page).press("Enter")
    settle(page)
    expect(desk(page)).not_to_contain_text("fights played")


def test_the_workbook_template_is_filled_in_loaded_and_downloaded_again(visit):
    page = visit("occult/prep")
    book = load_workbook(io.BytesIO(downloaded(page, "the template")))
    book["Skills"].append(["Juggling", "Keeps <b>three balls up."])
    skills = next(cell.column for cell in book["Combatants"][1] if cell.value == "skills")
    book["Combatants"].cell(2, skills, "Juggling, Ember brand")
    load(page, "tonight.xlsx", saved(book))
    expect(title(page)).to_have_value("tonight")
    press(page, "To the table")
    again, remarks = read(downloaded(page, "Download xlsx"), "again.xlsx")
    assert (again.title, again.skills[0][0].text, remarks) == ("tonight", "Keeps <b>three balls up.", "")


def test_a_skill_is_built_from_blank_on_a_phone_and_fires_on_the_fight_table(visit):
    page = visit("occult/prep", width=375)

    def box(name):
        return page.get_by_role("textbox", name=name, exact=True)

    def type_in(name, text):
        box(name).fill(text)
        box(name).press("Enter")

    def pick(name, label):
        page.get_by_role("combobox", name=name, exact=True).select_option(label=label)

    press(page, "Make a new skill")
    expect(control(page, "Back to the encounter")).to_be_in_viewport()
    type_in("Name", "<b>Opening volley")
    adder = page.get_by_role("combobox", name="Add an effect")
    adder.press("ArrowDown")
    page.keyboard.press("Escape")
    expect(adder).to_have_value('""')
    expect(box("Amount")).to_have_count(0)
    pick("Add an effect", "Direct damage")
    type_in("Amount", "2d6+")
    expect(desk(page).get_by_role("alert")).to_contain_text("is not an amount")
    expect(control(page, "Play it")).to_be_disabled()

    page.reload()
    wait_until_live(page)
    expect(box("Amount")).to_have_value("2d6+")
    assert serious_violations(page) == [] and cut_off(page) == []
    pick("When", "Start of the fight")
    pick("To whom", "every foe")
    type_in("Amount", "accuracy+1")
    expect(desk(page)).to_contain_text("As the fight begins: (Accuracy+1) direct damage to every foe.")
    expect(desk(page).locator(".tf-skill-example")).to_contain_text("Opening volley: 5 direct damage to Oni")
    assert serious_violations(page) == [] and cut_off(page) == []

    control(page, "Play it").click()
    page.wait_for_url("**/fight.html")
    wait_until_live(page)
    log = page.locator("[role=log]")
    press(page, "Next")
    expect(log).to_contain_text("Goro's <b>Opening volley: 5 direct damage to Oni")
    expect(log).to_contain_text("Oni takes 5 damage, and has 35 HP left.")
