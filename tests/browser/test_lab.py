"""The same notebooks in JupyterLab."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from tests.support.browser import LIVE_TIMEOUT, Visitor, double_tap, move_a_slider, settle, tap
from tests.support.lines import line_to
from tests.support.servers import jupyterlab
from threefronts.book.lab import write_folder
from threefronts.rules import sample
from threefronts.rules.files.link import write_link


def test_lab_opens_on_working_widgets_and_its_links_lead_to_rules(browser, tmp_path):
    with jupyterlab(tmp_path, "ja") as lab_url, Visitor(browser, lab_url) as visit:
        page = visit.context.new_page()
        page.goto(f"{lab_url}?token=test")

        def arrive(name):
            notebook = page.get_by_role("tabpanel", name=f"{name}.ipynb", exact=True)
            expect(page).to_have_url(re.compile(rf"/tree/\w+/{name}\.ipynb"), timeout=LIVE_TIMEOUT)
            expect(notebook.locator(".tf[data-live]").first).to_be_attached(timeout=LIVE_TIMEOUT)
            return notebook

        def follow(link):
            name, rule = re.search(r"([\w-]+)\.ipynb.*#(.+)", link.get_attribute("href")).groups()
            link.click()
            notebook = arrive(name)
            expect(notebook.locator(f":is(h2, h3):has([data-jupyter-id='{rule}'])")).to_be_in_viewport()
            return notebook

        home = arrive("home")
        expect(home.locator(".tf-panel").first).to_have_attribute("lang", "ja")
        home.locator("a[href*='cards/first-fight']").first.click()
        follow(arrive("first-fight").locator(".tf[data-live] a.tf-rule:visible").first)
        page.get_by_role("tab", name="first-fight.ipynb").click()
        arrive("first-fight").locator(".jp-MarkdownOutput a[href*='/reach.']").first.click()
        reach = arrive("reach")
        move_a_slider(reach)
        follow(reach.locator(".jp-MarkdownOutput a[href*='#cards.']:not([href*='/reach.'])").first)

        page.get_by_role("tab", name="home.ipynb").click()
        arrive("home").locator("a[href*='occult/prep']").click()
        desk = arrive("prep")
        desk.locator("input[data-act*=retitle]").fill("今夜の戦闘")
        desk.locator("button[data-act='[\"play\"]']").first.click()
        expect(arrive("fight").locator(".tf-fight-title")).to_have_text("今夜の戦闘")


def test_lab_takes_a_double_tap_once_and_loses_nothing_to_a_silent_line_or_a_dead_kernel(browser, tmp_path):
    with jupyterlab(tmp_path, "en") as url, line_to(url) as line, Visitor(browser, line.url) as visit:
        page = visit.context.new_page()
        page.goto(f"{line.url}lab/tree/cards/prep.ipynb?token=test")
        desk = page.locator(".tf[data-live]")
        names, title = desk.get_by_label("Editing").locator("option"), desk.get_by_label("Title of the")
        expect(title).to_be_visible(timeout=LIVE_TIMEOUT)
        before = names.all_text_contents()
        double_tap(desk.get_by_role("button", name="Remove", exact=True), 0.1)
        settle(page)
        expect(names).to_have_text(before[1:])

        desk.get_by_label("Notes").press_sequentially("Two\nlines")
        expect(desk.get_by_label("Notes")).to_have_value("Two\nlines")
        tap(title)

        def type_into_silence(text):
            title.fill(text)
            title.press("Enter")
            expect(desk.get_by_role("alert")).to_contain_text("not answering", timeout=10_000)
            expect(desk.get_by_role("alert")).to_be_in_viewport()
            expect(title).to_be_disabled()

        line.round_trip = 16
        type_into_silence("Only slow")
        line.round_trip = 0
        expect(title).to_be_enabled()
        expect(desk.get_by_role("alert")).to_have_count(0)

        (session,) = page.request.get(f"{url}api/sessions?token=test").json()
        assert page.request.delete(f"{url}api/sessions/{session['id']}?token=test").ok
        expect(page.get_by_text("No Kernel").first).to_be_visible()
        type_into_silence("Typed to nobody")
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        expect(title).to_have_value("Typed to nobody", timeout=LIVE_TIMEOUT)
        for _ in range(4):
            tap(desk.get_by_role("button", name="Undo"))
        expect(names).to_have_text(before)


def test_lab_leaves_keys_to_widgets_opens_encounter_links_and_tells_of_a_typo(browser, tmp_path):
    write_folder(folder := tmp_path / "my book", "en")
    (folder / "book.toml").write_text('rulings.grail.turn_roundng = "down"')
    link = write_link(replace(sample("occult", "duel"), title="Sent by link"))
    with jupyterlab(tmp_path, "en") as url, Visitor(browser, url) as visit:
        page = visit.context.new_page()
        page.goto(f"{url}lab/tree/occult/prep.ipynb?token=test#{link}")
        notebook = page.locator(".jp-NotebookPanel:visible")
        cells = notebook.locator(".jp-Cell")
        expect(notebook.get_by_label("Title of the")).to_have_value("Sent by link", timeout=LIVE_TIMEOUT)
        expect(notebook.get_by_text(re.compile("not in force.*turn_roundng"))).to_be_visible()

        def press_on(control, *keys):
            count = cells.count()
            control.click()
            control.focus()
            for key in keys:
                page.keyboard.press(key)
            expect(control).to_be_focused()
            expect(cells).to_have_count(count)

        press_on(notebook.get_by_label("Editing"), "Escape", "b", "x")

        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{url}lab/tree/house/example.ipynb?reset")
        expect(notebook.locator("h1")).to_contain_text("Second wind", timeout=LIVE_TIMEOUT)
        expect(page.get_by_text("Three Fronts | Idle")).to_be_visible(timeout=LIVE_TIMEOUT)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
        expect(notebook.locator(".jp-RenderedImage img")).to_be_attached(timeout=LIVE_TIMEOUT)
        press_on(notebook.get_by_role("slider"), "ArrowRight", "ArrowUp", "b", "x")
        expect(notebook.locator(".widget-readout")).to_have_text("26")
