"""The kit's patching of a page beside two libraries', on the same real pictures, layout included."""

import json
from pathlib import Path
from statistics import mean

from tests.benchmarks.report import Row
from tests.support.browser import Visitor, chromium, settle, wait_until_live
from tests.support.servers import hosting, serving
from threefronts.widgets.kit.assets import stylesheet

ROUNDS = 9
REPLAY = Path(__file__).with_suffix(".js").read_text("utf-8")


def press(page, *action):
    page.locator(f"""[data-act^='{json.dumps(action, separators=(",", ":"))[:-1]}']""").first.click()


def heat_map(page, turn):
    if turn % 6 < 2:
        press(page, "show_step", "odds" if turn % 6 else "build")
    else:
        page.locator("[data-act*=show_type], [data-act*=show_measure]").nth(turn % 4).click()


def fight(page, turn):
    press(page, "open_drawer") if turn % 5 == 4 else press(page, "next")


def drag(page, turn):
    page.get_by_role("slider").first.press("ArrowLeft" if turn // 4 % 2 else "ArrowRight")


def pictures(visit, address, gesture):
    """What Python draws for 30 gestures."""
    drawn = []

    def hear(frame):
        if html := json.loads(frame).get("data", {}).get("state", {}).get("html"):
            drawn.append(html)

    page = visit(address)
    page.on("websocket", lambda socket: socket.on("framereceived", hear))
    page.reload()
    wait_until_live(page)
    drawn.clear()
    for turn in range(30):
        gesture(page, turn)
        settle(page)
    return drawn


def measure():
    uses = {
        "Prep desk, heat map": ("occult/prep", heat_map),
        "Fight table, Next and a drawer": ("cards/fight", fight),
        "A slider": ("cards/reach", drag),
    }
    rows = []
    with chromium() as browser, hosting(Path(__file__).parents[2]) as checkout:
        with serving() as server, Visitor(browser, server.url) as visit:
            recorded = {what: pictures(visit, *use) for what, use in uses.items()}
        page = browser.new_page()
        # An isolated page has a finer clock.
        isolated = {
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Embedder-Policy": "require-corp",
        }
        blank = f"<!doctype html><style>{stylesheet()}</style><body>"
        page.route(
            checkout, lambda route: route.fulfill(body=blank, content_type="text/html", headers=isolated)
        )
        page.goto(checkout)
        for what, drawn in recorded.items():
            times = {name: mean(each[1:]) for name, each in page.evaluate(REPLAY, [drawn, ROUNDS]).items()}
            rows += [
                Row(f"{what} ({name})", times["ours"], times[name]) for name in ("idiomorph", "morphdom")
            ]
    return rows
