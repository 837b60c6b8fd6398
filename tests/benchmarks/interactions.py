"""The slowest answer of every widget: from the reader's gesture to the redrawn, laid-out page."""

import tempfile
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import expect

from tests.benchmarks.report import Row
from tests.support.browser import LIVE_TIMEOUT, Visitor, chromium, wait_until_live
from tests.support.servers import build_once, hosting, jupyterlab, serving
from threefronts.book.contents import Book
from threefronts.book.notebooks import live_cells, read_notebook

LIMIT = 50
GESTURES = 40
LIVE_PAGES = [entry for entry in Book().pages if live_cells(entry) and entry.folder != "guide"]
KINDS = {"fight": "fight table", "prep": "prep desk", "toggle_closed_form": "first closed form"}

USE_EVERY_WIDGET = Path(__file__).with_name("gestures.js").read_text("utf-8")


def on_site(browser, url):
    for entry in LIVE_PAGES:
        with Visitor(browser, url, service_workers="block") as visit:
            yield entry, visit(entry.address)


def in_lab(browser, url):
    for entry in (entry for entry in LIVE_PAGES if entry.folder == "cards"):
        widgets = sum(cell["metadata"].get("tags") == ["widget"] for cell in read_notebook(entry)["cells"])
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(f"{url}lab/tree/{entry.address}.ipynb?reset&token=test")
            expect(page.locator(".tf[data-live]")).to_have_count(widgets, timeout=LIVE_TIMEOUT)
            yield entry, page


def first_estimate(page):
    """From opening the prep desk's simulation to its first figures."""
    return page.evaluate(
        """() => new Promise((resolve) => {
            const [desk, start] = [document.querySelector(".tf"), performance.now()];
            const check = () => desk.querySelector(".tf-figures") && resolve(performance.now() - start);
            new MutationObserver(check).observe(desk, {childList: true, subtree: true});
            desk.querySelector(`[data-act='["show_step","simulate"]']`).click();
        })"""
    )


def rows(route, pages):
    """For each kind of page, its slowest action."""
    timed = defaultdict(list)
    for entry, page in pages:
        if entry.name == "prep" and route != "JupyterLab":
            timed["first estimate of a simulation"].append((first_estimate(page), entry.address))
            page.reload()
            wait_until_live(page)
        for time, action in page.evaluate(USE_EVERY_WIDGET, GESTURES):
            kind = KINDS.get(action) or KINDS.get(entry.name) or f"chapters of {entry.folder}"
            timed[kind].append((time, f"{entry.address}, `{action}`"))
    for kind, times in timed.items():
        time, where = max(times)
        yield Row(f"{route}: {kind} ({where})", time, limit=500 if "estimate" in kind else LIMIT)


def measure():
    with chromium() as browser, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build_once(folder / "site")
        with serving() as server:
            found = list(rows("Served", on_site(browser, server.url)))
        with hosting(folder / "site") as url:
            found += rows("Static", on_site(browser, url))
        with jupyterlab(folder, "en") as url:
            return [*found, *rows("JupyterLab", in_lab(browser, url))]
