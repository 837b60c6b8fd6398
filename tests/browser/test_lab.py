"""The same notebooks in JupyterLab."""

import re

from playwright.sync_api import expect

from tests.support.browser import LIVE_TIMEOUT, Visitor, move_a_slider
from tests.support.servers import jupyterlab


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
