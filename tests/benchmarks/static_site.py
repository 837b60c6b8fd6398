"""How soon the static site's widgets answer, beside Pyodide starting in a worker with nothing to run."""

import statistics
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.report import Row
from tests.support.browser import chromium, wait_until_live
from tests.support.servers import eventually, hosting
from threefronts.book.contents import Book
from threefronts.book.site.static.build import build
from threefronts.book.site.static.fetch import pins
from threefronts.book.site.static.packs import npm_files

RUNS = 5
FIRST_PAGES = ("cards/prep", "cards/reach")
LATER_PAGES = ("cards/attack", "cards/fight", "cards/prep", "occult/reactions", "grail/fight")

BARE = {
    "index.html": b"""<script>
        new Worker("bare.js", {type: "module"}).onmessage = () => document.documentElement.dataset.live = "";
    </script>""",
    "bare.js": b'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage("started");',
}

# The page's own clock, so that Playwright's polling is not counted.
NOTE_WHEN_LIVE = """new MutationObserver(() => {
    if (document.documentElement.hasAttribute("data-live")) window.liveAt ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-live"]})"""
FOLLOW_LINK = """address => {
    window.liveAt = null;
    const start = performance.now();
    document.querySelector(`#contents a[href$="${address}.html"]`).click();
    return start;
}"""


def live_at(page):
    page.wait_for_function("window.liveAt", polling=100, timeout=90_000)
    wait_until_live(page)
    return page.evaluate("liveAt")


@contextmanager
def first_visit(url):
    """A page in a new browser with an empty profile."""
    with chromium() as browser:
        page = browser.new_page()
        page.add_init_script(NOTE_WHEN_LIVE)
        page.goto(url)
        yield page


def read_on(page):
    times = {}
    for address in LATER_PAGES:
        start = page.evaluate(FOLLOW_LINK, address)
        times[f"Later page is live: {address}"] = live_at(page) - start
    eventually(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated")
    page.reload()
    return times | {f"Return visit is live: {LATER_PAGES[-1]}": live_at(page)}


def one_run(url):
    with first_visit(f"{url}bare/") as page:
        times = {"bare": live_at(page)}
    for address in FIRST_PAGES:
        with first_visit(f"{url}book/en/{address}.html") as page:
            times[f"First page is live: {address}"] = live_at(page)
            if address == FIRST_PAGES[-1]:
                times |= read_on(page)
    return times


def measure():
    with tempfile.TemporaryDirectory() as name, hosting(name) as url:
        build(Path(name, "book"), Book())
        Path(name, "bare").mkdir()
        for path, content in (npm_files(pins()["pyodide"]) | BARE).items():
            Path(name, "bare", path).write_bytes(content)
        runs = [one_run(url) for _ in range(RUNS)]
    medians = {what: statistics.median(run[what] for run in runs) for what in runs[0]}
    bare = medians.pop("bare")
    targets = {"First": 1 / 1.75, "Later": 2}
    return [Row(what, ours, bare, target=targets.get(what.split()[0])) for what, ours in medians.items()]
