"""`threefronts serve` beside stock Voila, on the same chapter, each visitor with an empty cache."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.report import Row
from tests.support.browser import LIVE_TIMEOUT, chromium
from tests.support.servers import eventually, serving, stock_voila
from tests.support.sockets import fetch, whole_visit
from threefronts.book.lab import write_folder

PAGE = "cards/reach"
RUNS = 7
CROWD = 20
OPEN_PAGES = 3
SLOW_LINE = {"offline": False, "latency": 20, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}

# Notes when the title is first on screen, and when every widget has answered Python once.
STOPWATCH = """
window.times = {};
setInterval(() => {
  const widgets = [...document.querySelectorAll(".tf:has(.tf-panel)")];
  if (document.querySelector("h1")?.checkVisibility() && performance.getEntriesByType("paint").length)
    times.text ??= performance.now();
  if (widgets.length && widgets.every((widget) => widget.hasAttribute("data-live")))
    times.widgets ??= performance.now();
}, 5);
"""


@contextmanager
def stock_server():
    with TemporaryDirectory() as name:
        write_folder(Path(name, "book"), "en")
        with stock_voila(Path(name, "book"), Path(name)) as server:
            yield server


def page_times(browser, url, line=None):
    """Milliseconds until the text can be read, and until the widgets answer."""

    def once():
        with browser.new_context() as context:
            page = context.new_page()
            page.add_init_script(STOPWATCH)
            devtools = context.new_cdp_session(page)
            devtools.send("Network.enable")
            # Stock Voila waits on a CDN; refusing that at once can only flatter it.
            devtools.send("Network.setBlockedURLs", {"urls": ["https://*"]})
            if line:
                devtools.send("Network.emulateNetworkConditions", line)
            page.goto(url, wait_until="commit", timeout=LIVE_TIMEOUT)
            page.wait_for_function("times.text && times.widgets", polling=100, timeout=LIVE_TIMEOUT)
            return page.evaluate("[times.text, times.widgets]")

    return [median(column) for column in zip(*(once() for _ in range(RUNS)), strict=True)]


def crowd_time(visit):
    start = time.perf_counter()
    with ThreadPoolExecutor(CROWD) as crowd:
        list(crowd.map(lambda _: visit(), range(CROWD)))
    return 1000 * (time.perf_counter() - start)


def memory_a_page(server, visit):
    before = server.megabytes()
    for _ in range(OPEN_PAGES):
        visit()
    time.sleep(1)
    return (server.megabytes() - before) / OPEN_PAGES


def measure_ours(browser):
    with serving() as server:
        # Fills the store of rendered pages, as the first run after installing does.
        fetch(f"{server.url}en/{PAGE}.html").raise_for_status()
    start = time.perf_counter()
    with serving() as server, ExitStack() as pages:
        url = f"{server.url}en/{PAGE}.html"
        fetch(url).raise_for_status()
        figures = {"start": 1000 * (time.perf_counter() - start)}
        eventually(lambda: len(server.kernels()) == 2)
        figures["text"], figures["widgets"] = page_times(browser, url)
        figures["slow"] = page_times(browser, url, SLOW_LINE)[1]
        time.sleep(1)
        figures["idle"] = server.megabytes()

        def stay():
            pages.enter_context(whole_visit(server.url, PAGE))

        figures["memory"] = memory_a_page(server, stay)
        figures["crowd"] = crowd_time(stay)
    return figures


def measure_stock(browser):
    start = time.perf_counter()
    with stock_server() as server:
        url = f"{server.url}voila/render/{PAGE}.ipynb"

        def stay():
            assert "widget-view" in fetch(url).text

        stay()
        figures = {"start": 1000 * (time.perf_counter() - start)}
        figures["text"], figures["widgets"] = page_times(browser, url)
        figures["slow"] = page_times(browser, url, SLOW_LINE)[1]
        figures["memory"] = memory_a_page(server, stay)
        figures["crowd"] = crowd_time(stay)
    return figures


def measure():
    with chromium() as browser:
        ours, stock = measure_ours(browser), measure_stock(browser)

    def row(what, name, target=None, unit="ms"):
        return Row(what, ours[name], stock[name], unit, target)

    return [
        row("A chapter's text is readable", "text", 8),
        row("Its widgets answer", "widgets", 2),
        row("Its widgets answer at 10 Mbit/s", "slow", 3),
        row(f"{CROWD} visitors at once (ours: widgets answering; stock: pages delivered)", "crowd", 4),
        row("Server memory for each open page", "memory", 2, "MB"),
        Row("Server memory when idle", ours["idle"], unit="MB", limit=300),
        row("Start-up of serve, to the first page", "start"),
    ]
