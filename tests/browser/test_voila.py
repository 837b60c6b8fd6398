"""The widgets are real ipywidgets, so the repository's notebooks run in Voila as it comes."""

from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browser import LIVE_TIMEOUT, move_a_slider
from tests.support.servers import stock_voila

BOOK = Path(__file__).parents[2] / "book"


def test_plain_voila_runs_a_chapter_with_no_other_host(browser, tmp_path):
    with stock_voila(BOOK, tmp_path) as server, browser.new_context() as context:
        refused = []

        def refuse(route):
            refused.append(route.request.url)
            route.abort()

        context.route(lambda url: urlsplit(url).netloc != urlsplit(server.url).netloc, refuse)
        page = context.new_page()
        page.goto(f"{server.url}voila/render/cards/reach.ipynb", timeout=LIVE_TIMEOUT)
        move_a_slider(page)
        expect(page.get_by_role("heading", name="Formation and reach")).to_be_visible()
        # Voila's own template asks a CDN for icons, which the book does not use.
        assert [url for url in refused if "fontawesome" not in url] == []
