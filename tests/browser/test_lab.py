"""The same notebooks in JupyterLab."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import LIVE_TIMEOUT, Visitor, settle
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
        notebook = page.locator(".jp-NotebookPanel:visible")

        def arrive(address):
            expect(page).to_have_url(re.compile(rf"/tree/{address}\.ipynb"), timeout=LIVE_TIMEOUT)
            expect(notebook.locator(".tf[data-live]").first).to_be_attached(timeout=LIVE_TIMEOUT)

        def follow(links):
            address, rule = re.fullmatch(
                r"(?:.*/)?(\w+/[\w-]+)\.ipynb.*#(.+)", links.first.get_attribute("href")
            ).groups()
            links.first.click()
            arrive(address)
            expect(notebook.locator(f":is(h2, h3):has([data-jupyter-id='{rule}'])")).to_be_in_viewport()

        arrive("guide/home")
        expect(notebook.locator(".tf-panel").first).to_have_attribute("lang", "ja")
        notebook.locator("a[href*='cards/first-fight']").first.click()
        arrive("cards/first-fight")
        page.goto(f"{lab_url}lab/tree/cards/reach.ipynb")
        arrive("cards/reach")
        board = notebook.locator(".tf").first
        before = board.inner_text()
        board.get_by_role("slider").first.press("End")
        settle(page)
        assert board.inner_text() != before
        follow(notebook.locator(".jp-MarkdownOutput a[href*='#cards.']:not([href*='/reach.'])"))
        follow(notebook.locator(".jp-OutputArea a[href*='#cards.']:visible"))
