"""The slowest answer of every widget: from the reader's gesture to the redrawn, laid-out page."""

import tempfile
from pathlib import Path

from tests.benchmarks.report import Row
from tests.support.browser import Visitor, chromium
from tests.support.servers import build_once, hosting, serving
from threefronts.book.contents import Book
from threefronts.book.notebooks import live_cells

LIMIT = 50
GESTURES = 40

USE_EVERY_WIDGET = Path(__file__).with_name("gestures.js").read_text("utf-8")


def slowest(browser, url):
    """By page: the time and name of its slowest action."""
    found = {}
    for entry in (entry for entry in Book().pages if live_cells(entry)):
        with Visitor(browser, url, service_workers="block") as visit:
            found[entry.address] = max(visit(entry.address).evaluate(USE_EVERY_WIDGET, GESTURES))
    return found


def measure():
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        build_once(Path(folder) / "site")
        with serving() as server:
            routes = {"served": slowest(browser, server.url)}
        with hosting(Path(folder) / "site") as url:
            routes["static"] = slowest(browser, url)
    return [
        Row(f"{address}, {route} (`{name}`)", time, limit=LIMIT)
        for route, pages in routes.items()
        for address, (time, name) in pages.items()
    ]
