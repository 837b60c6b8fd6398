"""What is particular to the static site. The other browser tests run on it too."""

import io
import shutil
from dataclasses import replace

import nbformat
import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor, tap, wait_until_live
from tests.support.servers import eventually, hosting
from threefronts.book.contents import Book, Page, Part
from threefronts.book.site.static.build import build

HOUSE_CELLS = [
    """
import base64, random
import ipywidgets
from threefronts.rules.files.load import read_encounter
from threefronts.widgets.kit.markup import tag
from threefronts.widgets.kit.panel import Panel, act, action

class Luck(Panel):
    said = ""

    def render(self):
        upload = tag("input", type="file", data_act=act("read"), data_limit=10**6)
        return [tag("button", "Roll", data_act=act("roll")), upload, tag("output", self.said)]

    @action
    def roll(self):
        self.said = f"Rolled {random.Random().getrandbits(64)} {random.getrandbits(64)}"

    @action
    def read(self, name, content):
        self.said = read_encounter(name, base64.b64decode(content), report=id).combatants[0].name

Luck()
""",
    """
@ipywidgets.interact(sides=(2, 20))
def mean_roll(sides=6):
    import sympy
    print("Mean", sympy.Rational(sides + 1, 2))
""",
    """
label, button = ipywidgets.Label(), ipywidgets.Button(description="Count", icon="check")
button.on_click(lambda clicked: setattr(label, "value", label.value + "I"))
ipywidgets.VBox([button, label, Luck()])
""",
]

NEVER_PAUSE = """() => {
    const page = {language: "en", edition: {}, stockWidgets: false, cells: ["import colorsys"]};
    onmessage({data: {kind: "open", page}});
    setInterval(() => onmessage({data: {kind: "close"}}), 10);
}"""
KEPT_BYTECODE = """async () => {
    const cache = await caches.open(`threefronts bytecode ${new URL("../../assets/", location)}`);
    const batches = await Promise.all((await cache.matchAll()).map((batch) => batch.text()));
    return batches.flatMap((text) => Object.keys(JSON.parse(text.slice(0, text.indexOf("\\n")))));
}"""


@pytest.fixture(scope="module")
def house_book(tmp_path_factory):
    source = tmp_path_factory.mktemp("house") / "luck.ipynb"
    cells = [nbformat.v4.new_markdown_cell("# Luck"), *map(nbformat.v4.new_code_cell, HOUSE_CELLS)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), source)
    return Book("First edition", (*Book().parts, Part("house", (Page("house", "행운", source, own=True),))))


@pytest.fixture(scope="module")
def house_folder(house_book, tmp_path_factory):
    out = tmp_path_factory.mktemp("host") / "our table"
    build(out, house_book)
    return out


def keeper(browser, url):
    """A visitor whose browser may keep the site for offline use."""
    return Visitor(browser, url, service_workers="allow")


def wait_until_kept(page, url):
    controller = "navigator.serviceWorker.controller"
    page.wait_for_function(f"url => {controller}?.scriptURL === url", arg=f"{url}sw.js", timeout=90_000)


def follow(page, address):
    page.locator(f'#contents a[href$="{address}.html"]').dispatch_event("click")
    page.wait_for_url(f"**/{address}.html")
    wait_until_live(page)


def sheet(*names):
    sides = zip(names, ("party", "enemy"), strict=True)
    return [["name", "side", "row", "lane", "hp"], *([name, side, 1, 1, 20] for name, side in sides)]


def as_csv(rows, encoding):
    return "\r\n".join(",".join(map(str, row)) for row in rows).encode(encoding)


def as_xlsx(rows):
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(saved)
    return saved.getvalue()


def test_text_math_and_pictures_are_there_without_javascript(browser, static_url):
    with Visitor(browser, static_url, java_script_enabled=False) as visit:
        page = visit("cards/attack", live=False)
        for part in ("h1", "article math", "[data-panel] button"):
            expect(page.locator(part).first).to_be_visible()


def test_one_worker_serves_page_after_page_and_loads_nothing_heavy(browser, static_url, static_folder):
    with Visitor(browser, static_url) as visit:
        fetched = []
        visit.context.on("request", lambda request: fetched.append(request.url))
        page = visit("cards/reach")
        (worker,) = page.workers
        for address in ("cards/attack", "guide/credits", "occult/fight"):
            follow(page, address)
        tap(page.get_by_role("button", name="Next", exact=True))
        played = page.get_by_role("log").inner_text()
        follow(page, "grail/prep")
        page.go_back()
        expect(page.get_by_role("log")).to_have_text(played, use_inner_text=True)
        assert page.workers == [worker]
        assert any("/stdlib-" in url for url in fetched)
        assert not [url for url in fetched if any(name in url for name in ("sympy", "openpyxl", "stock"))]
    assert not (static_folder / "assets/stock").exists()


def test_bytecode_is_kept_without_a_pause_and_a_return_visit_compiles_only_what_is_new(browser, static_url):
    with Visitor(browser, static_url) as visit:
        page = visit("cards/reach")
        page.workers[0].evaluate(NEVER_PAUSE)
        eventually(lambda: "colorsys" in str(page.evaluate(KEPT_BYTECODE)))
        before = page.evaluate(KEPT_BYTECODE)
        page.reload()
        wait_until_live(page)
        follow(page, "cards/attack")
        after = eventually(lambda: page.evaluate(KEPT_BYTECODE)[len(before) :])
        assert any("/chapters/attack." in path for path in after)
        assert not set(before) & set(after)


def test_a_failed_start_and_a_dead_worker_each_give_a_notice_and_resume(browser, static_url):
    with Visitor(browser, static_url) as visit:
        visit.context.route("**/*.wasm", lambda route: route.fulfill(status=503))
        page = visit("cards/reach", live=False)
        notice = page.locator(".notice")
        expect(notice).to_have_attribute("data-kind", "failed")
        expect(page.locator("h1")).to_be_visible()
        visit.context.unroute("**/*.wasm")
        notice.get_by_role("button").click()
        wait_until_live(page)

        page.workers[-1].evaluate("onmessage({data: {kind: 'a request that breaks the worker'}})")
        expect(notice).to_have_attribute("data-kind", "lost")
        notice.get_by_role("button").click()
        wait_until_live(page)


def test_a_house_notebook_runs_offline_with_ordinary_widgets_uploads_and_its_own_dice(browser, house_folder):
    with hosting(house_folder.parent) as host, keeper(browser, url := f"{host}our%20table/") as visit:
        wait_until_kept(first := visit("guide/credits"), url)
        first.close()
        visit.context.set_offline(True)
        rolls = []
        for language in ("ja", "ko"):
            page = visit("house/행운", language)
            said = page.locator("[data-panel] output")
            page.locator("[data-panel]").get_by_role("button", name="Roll").click()
            expect(said).to_contain_text("Rolled")
            rolls += said.inner_text().split()[1:]
        assert len(set(rolls)) == 4

        for name, content, expected in [
            # The reader is Korean, so only Japanese that cannot be Korean text is read as Japanese.
            ("ja.csv", as_csv(sheet("蓮", "ゴブリン"), "cp932"), "蓮"),
            ("ko.csv", as_csv(sheet("김하늘", "고블린"), "cp949"), "김하늘"),
            ("en.xlsx", as_xlsx(sheet("Aki", "Goblin")), "Aki"),
        ]:
            upload = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
            page.locator("[data-panel] input").set_input_files(upload)
            expect(said).to_have_text(expected)

        dice, box = page.locator("[data-stock-widget]").all()
        expect(dice).to_contain_text("Mean 7/2")
        for mean in ("Mean 4", "Mean 9/2"):
            dice.get_by_role("slider").press("ArrowRight")
            expect(dice.locator(".widget-output")).to_have_text(mean)
        box.get_by_role("button", name="Count").click(click_count=2)
        expect(box.locator(".widget-label").last).to_have_text("II")
        box.get_by_role("button", name="Roll").click()
        expect(box.locator("output")).to_contain_text("Rolled")


def test_a_new_build_replaces_the_kept_one_spares_its_neighbor_and_can_be_taken_down(
    browser, house_book, house_folder, tmp_path
):
    for name in ("ours", "ours/theirs"):
        shutil.copytree(house_folder, tmp_path / name)
    with hosting(tmp_path) as host, keeper(browser, url := f"{host}ours/") as visit:
        wait_until_kept(reading := visit("guide/credits"), url)
        reading.locator("h1").click()
        neighbor = visit("guide/credits", "theirs/en")
        wait_until_kept(neighbor, f"{url}theirs/")

        build(tmp_path / "ours", replace(house_book, title="Second edition", parts=Book().parts))
        reading.bring_to_front()
        reading.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        keys = "caches.open('threefronts site /ours/').then((c) => c.keys()).then((k) => k.map((r) => r.url))"
        eventually(lambda: not any("/stock/" in key for key in reading.evaluate(keys)))

        visit.context.set_offline(True)
        expect(reading.locator(".brand")).to_have_text("First edition")
        reading.locator('#contents a[href$="cards/reach.html"]').dispatch_event("click")
        # The brand is outside what a page change swaps, so this takes a whole reload.
        expect(reading.locator(".brand")).to_have_text("Second edition")
        wait_until_live(reading)
        neighbor.reload()
        expect(neighbor.locator(".brand")).to_have_text("First edition")

        visit.context.set_offline(False)
        reading.close()
        shutil.rmtree(tmp_path / "ours/theirs")
        neighbor.reload()
        eventually(lambda: not neighbor.evaluate("caches.has('threefronts site /ours/theirs/')"))
        assert neighbor.reload().status == 404
