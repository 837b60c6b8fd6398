"""The toy game, installed with pip, on each site: in English on a desktop, and in Japanese on a phone."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.support.browser import LIVE_TIMEOUT, Visitor, settle, tap, wait_until_live
from tests.support.editions import write_notebook
from tests.support.inspection import cut_off, serious_violations
from tests.support.servers import hosting, serving
from tests.support.toy import install_toy, python
from threefronts.rules.language import Phrase

HOUSE_CELL = """
from ipywidgets import HTML
from snowballs.rules import chill
HTML(f"A chill of {chill(6, 2, 3)}")
"""
# Without the other games' pages, which take most of a build's time.
BUILD = """
import dataclasses, pathlib, sys
from threefronts.book.house import load_book
from threefronts.book.site.static.build import build
book = load_book(pathlib.Path(sys.argv[2]))
home, *_, toy, house, _closing = book.parts
build(pathlib.Path(sys.argv[1]), dataclasses.replace(book, parts=(home, toy, house)))
"""
SHEET = "name,team,hp,aim\nゆき,Reds,12,3\n<b>Ren,Reds,12,1\nYeti,Blues,9,2\n"


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    """Built for both sites: that renders its pages in one go, which the server would do one at a time."""
    folder = tmp_path_factory.mktemp("toy")
    environment = install_toy(folder / "installed")
    write_notebook(folder / "book" / "house" / "ice.ipynb", "Ice", HOUSE_CELL)
    (folder / "book" / "book.toml").write_text('notebooks = ["house/ice.ipynb"]')
    built = python(environment, "-c", BUILD, folder / "site", folder / "book")
    assert (built.returncode, built.stderr) == (0, "")
    return environment, folder


@pytest.fixture(params=["served", "static"])
def toy_url(request, toy):
    environment, folder = toy
    if request.param == "served":
        with serving(folder / "book", env=environment) as server:
            yield server.url
    else:
        with hosting(folder / "site") as url:
            yield url


class Reader:
    """Finds the tools' controls by their English names, in any language."""

    def __init__(self, page, language):
        self.page, self.language = page, language
        self.panel = page.locator(".tf-panel")

    def word(self, english):
        catalogs = ("threefronts.widgets.prep", "threefronts.widgets", "threefronts.rules")
        order = catalogs if "/prep" in self.page.url else catalogs[1:]
        words = (Phrase(catalog, english).in_language(self.language) for catalog in order)
        return next((word for word in words if word != english), english)

    def button(self, name):
        return self.panel.get_by_role("button", name=self.word(name), exact=True)

    def press(self, name):
        tap(self.button(name))

    def type(self, label, text):
        box = self.panel.get_by_role("textbox", name=self.word(label), exact=True)
        box.fill(text)
        box.press("Enter")
        settle(self.page)

    def load(self, label, name, content):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.panel.get_by_label(self.word(label), exact=True).set_input_files(file)

    def follow(self, link, address):
        link.click()
        expect(self.page).to_have_url(re.compile(f"/{self.language}/{address}$"))
        wait_until_live(self.page)

    def look_over(self):
        """Nothing is cut off, and each link into the toy leads somewhere."""
        assert not cut_off(self.page)
        links = self.page.locator("a[href*='snowballs/']").evaluate_all("all => all.map((a) => a.href)")
        for link in set(links):
            address, _mark, place = link.partition("#")
            response = self.page.request.get(address)
            assert response.ok and (not place or f'id="{place}"' in response.text()), link


def reads_its_rules(reader):
    page = reader.page
    expect(page.locator(".tf-door")).to_have_count(4)
    expect(page.locator("article strong", has_text="Snowballs")).to_be_visible()
    door = page.locator(".tf-door", has_text="Snowballs")
    reader.follow(door.get_by_role("link", name=reader.word("Read the rules")), "snowballs/throwing.html")
    expect(page.locator("math.tf-formula").first).to_contain_text("Chill")
    expect(page.locator(".tf-log")).to_contain_text("Bear throws at Fox.")
    expect(page.locator(".tf-log .tf-result")).to_have_text("2")
    assert page.locator("#contents .part-snowballs > ul > li").count() == 4
    reader.look_over()
    page.locator("#search").fill("indoors")
    reader.follow(page.get_by_role("option", name="Going indoors"), "snowballs/throwing.html#snowballs.out")
    reader.follow(page.locator("article").get_by_role("link", name="fight table"), "snowballs/fight.html")


def plays_a_fight(reader):
    page, log = reader.page, reader.page.get_by_role("log")
    reader.press("Duck")
    expect(log).to_contain_text(re.compile(r"Fox finds \d cover"))
    tap(reader.panel.locator(".tf-fight-move", has_text="Bear"))
    expect(log).to_contain_text("Hare throws at Bear.")
    reader.press("Corrections")
    reader.type("HP", "3")
    expect(page.locator(".tf-piece", has_text="Fox")).to_contain_text("3/12")
    assert not serious_violations(page)
    reader.look_over()
    halfway = log.text_content()
    page.reload()
    wait_until_live(page)
    expect(log).to_have_text(halfway)
    with page.expect_download() as download:
        reader.press("Save")
    reader.press("Play to the end")
    expect(page.locator(".tf-fight-result")).to_contain_text(re.compile("Mittens|Scarves"))
    reader.load("Load", "saved.json", download.value.path().read_bytes())
    expect(log).to_have_text(halfway)
    reader.follow(page.locator("a[rel=next]"), "snowballs/prep.html")


def prepares_an_encounter(reader):
    page, names = reader.page, reader.panel.get_by_label(reader.word("Editing")).get_by_role("option")
    for lacking in ("Odds", "Library", "Skills", "Rulings"):
        expect(reader.button(lacking)).to_have_count(0)
    reader.press("Duplicate")
    reader.type("Name", "Stoat")
    reader.type("Aim", "7")
    reader.press("Hare")
    reader.press("Remove")
    expect(names).to_have_text(["Fox", "Bear", "Owl", "Stoat"])
    reader.look_over()
    reader.load("Load a file", "party.csv", SHEET.encode())
    expect(names).to_have_text(["ゆき", "<b>Ren", "Yeti"])

    reader.press("Simulate")
    reader.button("Reds").click()
    reader.panel.get_by_role("combobox", name=reader.word("Fights")).select_option(label="1,000")
    settle(page)
    expect(reader.panel).to_contain_text(reader.word("Win rate"))
    reader.button("Balance").click()
    reader.button("Find a balance").click()
    reader.button("Use this encounter").click(timeout=120_000)
    reader.press("Build")
    reader.press("Yeti")
    assert int(reader.panel.get_by_role("textbox", name="HP", exact=True).input_value()) > 9

    reader.press("To the table")
    expect(reader.panel).not_to_contain_text("CCFOLIA")
    tap(reader.panel.get_by_role("button", name=reader.word("Encounter sheet")))
    expect(page.frame_locator(".tf-print-frame").locator("body")).to_contain_text("<b>Ren")
    reader.follow(page.locator("a[rel=next]"), "snowballs/reference.html")
    expect(page.locator(".tf-entries > div")).to_have_count(4)
    reader.look_over()


def test_it_has_its_pages_and_tools(browser, toy_url):
    for language, width in (("en", 1280), ("ja", 375)):
        with Visitor(browser, toy_url) as visit:
            reader = Reader(visit("guide/home", language, width), language)
            assert (reader.word("Next") == "Next") == (language == "en")
            reads_its_rules(reader)
            plays_a_fight(reader)
            prepares_an_encounter(reader)
            if language == "en":
                reader.page.goto(urljoin(reader.page.url, "../house/ice.html"))
                expect(reader.page.locator("[data-stock-widget]")).to_contain_text(
                    "A chill of 5", timeout=LIVE_TIMEOUT
                )
