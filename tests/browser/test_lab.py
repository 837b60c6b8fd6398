"""The same notebooks in JupyterLab."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import LIVE_TIMEOUT, Visitor
from tests.support.servers import eventually, free_port, is_listening


@pytest.fixture
def lab_url(tmp_path):
    port = free_port()
    private = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    (tmp_path / "CONFIG").mkdir()
    # Containers often run as root.
    (tmp_path / "CONFIG" / "jupyter_server_config.json").write_text('{"ServerApp": {"allow_root": true}}')
    command = [sys.executable, "-m", "threefronts.book", "lab", tmp_path / "my book", "--lang", "ja"]
    environment = os.environ | private | {"JUPYTER_TOKEN": "test"}
    with subprocess.Popen([*command, "--no-browser", "--port", str(port)], env=environment) as process:
        try:
            eventually(lambda: process.poll() is not None or is_listening(port))
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()


def test_lab_opens_on_working_widgets_and_its_links_lead_to_rules(browser, lab_url):
    with Visitor(browser, lab_url) as visit:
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
        board = reach.locator(".tf[data-live]").first
        before = board.text_content()
        board.get_by_role("slider").first.press("End")
        expect(board).not_to_have_text(before)
        follow(reach.locator(".jp-MarkdownOutput a[href*='#cards.']:not([href*='/reach.'])").first)
