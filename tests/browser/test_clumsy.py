"""Every widget of the book, used clumsily over a bad line.

The test writes down what it means to do, and reads off the socket which actions Python has answered.
The two lists must be the same: an entry missing is input lost, and one too many is something done twice.
"""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor, double_tap, settle, wait_until_live
from tests.support.lines import line_to
from threefronts.book.contents import Book
from threefronts.book.notebooks import live_cells
from threefronts.book.site.articles import render_missing
from threefronts.rules.core.registry import game_ids

HOUSEKEEPING = {"hello", "hear_storage", "tick"}
# These leave the page, or set long work going.
AVOIDED = ("play", "replay", "simulate", "balance")
BUTTONS = "button[data-act]:enabled:visible" + "".join(f":not([data-act*='\"{word}'])" for word in AVOIDED)
FIELDS = "input[type=text][data-act]:visible"


class ClumsyReader:
    def __init__(self, visit, line, address):
        self.line, self.random = line, Random(address)
        self.meant, self.answered = [], []
        line.round_trip = 0
        self.page = visit.context.new_page()
        self.page.on("websocket", self._overhear)
        self.page.goto(f"{line.url}en/{address}.html")
        wait_until_live(self.page)

    def _overhear(self, socket):
        asked = {}

        def sent(text):
            if text != "ping":
                message = json.loads(text)
                asked[message["panel"]] = message["data"]["content"]["act"]

        def received(text):
            if '"do": "done"' in text:
                act = asked.pop(json.loads(text)["panel"])
                self.answered += [] if act[0] in HOUSEKEEPING else [act]

        socket.on("framesent", sent)
        socket.on("framereceived", received)

    def pick(self, controls):
        count = controls.count()
        return controls.nth(self.random.randrange(count)) if count else None

    def mean(self, control, *values):
        self.meant.append([*json.loads(control.get_attribute("data-act")), *values])

    def use(self, widget):
        self.line.round_trip = self.random.choice([0, 0.1, 0.4])
        if (form := self.pick(widget.locator("form[data-act]:visible"))) and self.random.random() < 0.7:
            for field in form.locator("input[name]").all():
                field.fill("7")
            submit = form.locator("[type=submit]").first
            self.mean(
                form, submit.evaluate("button => Object.fromEntries(new FormData(button.form, button))")
            )
            double_tap(submit, self.random.uniform(0.06, 0.2))
        elif button := self.pick(widget.locator(BUTTONS)):
            self.mean(button)
            double_tap(button, self.random.uniform(0.06, 0.2))
        elif box := self.pick(widget.locator("[type=checkbox][data-act]:visible")):
            self.mean(box, not box.is_checked())
            double_tap(box, self.random.uniform(0.06, 0.2))
        elif slider := self.pick(widget.locator("[type=range]:visible")):
            low, high = slider.get_attribute("min"), slider.get_attribute("max")
            key, end = ("Home", low) if slider.input_value() == high else ("End", high)
            self.mean(slider, int(end))
            slider.press(key)
        self.check()

    def interrupt_typing(self, by_reload):
        self.line.round_trip = 0
        if field := self.pick(self.page.locator(".tf").locator(FIELDS)):
            text = "2" if field.input_value() == "3" else "3"
            self.mean(field, text)
            field.fill(text)
        if by_reload:
            self.page.reload()
        else:
            self.line.cut()
            self.page.get_by_role("button", name="Resume").click()
        wait_until_live(self.page)
        self.check()

    def check(self):
        settle(self.page)
        assert self.answered == self.meant, self.page.url


@pytest.mark.parametrize("folder", ["guide", *game_ids()])
def test_nothing_is_lost_or_done_twice(browser, served_url, folder):
    entries = [entry for entry in Book().pages if entry.folder == folder and live_cells(entry)]
    render_missing(entries, "en", Book().edition)
    with line_to(served_url) as line, Visitor(browser, line.url, reduced_motion="no-preference") as visit:
        for entry in entries:
            reader = ClumsyReader(visit, line, entry.address)
            keeps_work = entry.name in ("fight", "first-fight", "prep")
            widgets = reader.page.locator("[data-panel]").all()
            for widget in widgets * (4 if keeps_work else 1):
                reader.use(widget)
            if keeps_work:
                board = widgets[0].locator(".tf-fight-stage")
                before = board.all_text_contents()
                for by_reload in (True, False):
                    reader.interrupt_typing(by_reload)
                    expect(board).to_have_text(before)
            reader.page.close()
