"""Chromium, and pages that are watched for errors and for requests to other hosts."""

import os
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

LIVE_TIMEOUT = 90_000
DOUBLE_TAP_MS = 250
_FORGET = "localStorage.clear(); sessionStorage.clear(); document.querySelector('.tf-print-frame')?.remove()"


@contextmanager
def chromium():
    """The one named by the CHROMIUM variable, else one on PATH, else Playwright's own."""
    # The headless shell is the same engine without the window, and takes half the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield browser


def wait_until_live(page):
    """Every widget has answered; a notice instead fails at once."""
    failure = ".notice:not([hidden], [data-kind=starting])"
    page.wait_for_selector(f"html[data-live], {failure}", state="attached", timeout=LIVE_TIMEOUT)
    assert not page.locator(failure).count(), page.locator(".notice").inner_text()


def settle(page):
    """Wait until no widget is busy, then look as a reader does: a quicker press would be a double tap."""
    page.wait_for_function("!document.querySelector('.tf[data-busy]')", timeout=LIVE_TIMEOUT)
    page.wait_for_timeout(DOUBLE_TAP_MS)


def tap(control):
    """One deliberate press. Tests that press a widget again and again go through this."""
    control.click()
    settle(control.page)


def double_tap(control, gap, times=2):
    """Taps on one spot, `gap` seconds apart by their time stamps, however busy the machine is."""
    control.hover()
    box, began = control.bounding_box(), time.time()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    mouse = control.page.context.new_cdp_session(control.page)
    for when in (began + gap * count for count in range(times)):
        time.sleep(max(0, when - time.time()))
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": when}
            mouse.send("Input.dispatchMouseEvent", event | spot)
    mouse.detach()


def move_a_slider(within):
    """The first widget that has one comes to life, and Python answers."""
    widget = within.locator(".tf[data-live]:has([type=range])").first
    before = widget.text_content(timeout=LIVE_TIMEOUT)
    widget.get_by_role("slider").first.press("End")
    expect(widget).not_to_have_text(before)


class Visitor:
    """One person's browser, at one site. Its tabs share their storage."""

    def __init__(self, browser, url, **options):
        self.url = url
        self.faults = []
        # Left on, the static site's service worker would fetch the whole book for every test.
        defaults = {"permissions": ["clipboard-read", "clipboard-write"], "service_workers": "block"}
        # With no GPU, drawing animations is a third of a fight's work.
        defaults["reduced_motion"] = "reduce"
        self.context = browser.new_context(**defaults | options)
        self.context.on("weberror", lambda error: self.faults.append(f"Page error: {error.error.stack}"))
        self.context.on("request", self._check_host)

    def __call__(self, address, language="en", width=1280, *, live=True):
        """A new tab on a page such as "cards/reach" or "cards/reach#cards.reach"."""
        return self.open_in(self.context.new_page(), address, language, width, live=live)

    def open_in(self, page, address, language="en", width=1280, *, live=True):
        path, mark, fragment = address.partition("#")
        page.set_viewport_size({"width": width, "height": 900})
        response = page.goto(f"{self.url}{language}/{path}.html{mark}{fragment}", timeout=LIVE_TIMEOUT)
        assert response.ok, f"{response.url} answered {response.status}."
        if live:
            wait_until_live(page)
        return page

    def __enter__(self):
        return self

    def __exit__(self, kind, *details):
        self.context.close()
        assert kind or not self.faults, "\n".join(self.faults)

    def _check_host(self, request):
        target = urlsplit(request.url)
        if target.scheme in ("http", "https") and target.netloc != urlsplit(self.url).netloc:
            self.faults.append(f"Request to another host: {request.url}")


class Regular(Visitor):
    """Stays on the static site from test to test, since starting its Python takes longer than most tests.

    A test's first English page opens by a link, in the tab that the last test left. A test that alters
    the browser itself, by a route, a listener or a script, needs a `Visitor` of its own.
    """

    _resting = None

    def __call__(self, address, language="en", width=1280, *, live=True):
        if not self._resting or language != "en" or "#" in address or not live:
            return super().__call__(address, language, width, live=live)
        page, self._resting = self._resting, None
        page.set_viewport_size({"width": width, "height": 900})
        self._follow(page, address)
        return page

    def forget(self):
        """Leave one working tab, on a page without widgets, and nothing stored but Python's bytecode."""
        faults, self.faults = self.faults, []
        tabs = self.context.pages
        self._resting = next((tab for tab in tabs if tab.locator("html[lang=en][data-live]").count()), None)
        for tab in tabs:
            if tab is not self._resting:
                tab.close()
        page = self._resting or self.context.new_page()
        if self._resting:
            self._follow(page, "guide/credits")
            page.mouse.move(0, 0)
        else:
            page.goto(f"{self.url}assets/icon.svg")
        page.evaluate(_FORGET)
        if not self._resting:
            page.close()
        assert not faults, "\n".join(faults)

    def _follow(self, page, address):
        page.locator(f'#contents a[href="../{address}.html"]').dispatch_event("click")
        page.wait_for_url(f"{self.url}en/{address}.html")
        wait_until_live(page)
