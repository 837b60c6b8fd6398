"""How often the search box answers a question that it has not seen, and how soon.

Only totals are printed: whoever reads the held-out questions, or which of them miss, can no longer be
measured by them. For another file of the same form: `python -m tests.benchmarks.search FILE`.
"""

import statistics
import sys
from itertools import groupby, pairwise

from tests.benchmarks.report import Row, table
from tests.support.browser import chromium
from tests.support.searching import HELD_OUT, labelled_questions, share_within
from tests.support.servers import serving

RUNS = 7
TYPED = {
    "en": "can a fighter in the back row be hit in melee",
    "ja": "後衛のキャラは近接攻撃で狙われますか",
    "ko": "후열에 있으면 근접 공격에 맞나요",
}

TYPE = """async (texts) => {
    const [input, list] = ["search", "results"].map((id) => document.getElementById(id));
    const answers = [];
    for (const text of texts) {
        await new Promise((resolve) => {
            new MutationObserver(resolve).observe(list, {attributeFilter: ["data-query"]});
            input.value = text;
            if (document.activeElement === input) input.dispatchEvent(new Event("input"));
            else input.focus();
        });
        list.offsetHeight;
        answers.push([...list.children].map((link) => link.hash.slice(1)));
    }
    return answers;
}"""
FETCHED = """since => performance.getEntriesByType("resource")
    .filter((file) => file.startTime >= since).reduce((sum, file) => sum + file.encodedBodySize, 0) / 1000"""


def opened(browser, url, language, game):
    page = browser.new_page()
    page.goto(f"{url}{language}/{game}/reference.html", wait_until="networkidle")
    return page


def place(question):
    return question["language"], question["game"]


def accuracy(browser, url, path):
    answered = []
    for where, group in groupby(sorted(labelled_questions(path), key=place), place):
        questions = list(group)
        with opened(browser, url, *where) as page:
            answers = page.evaluate(TYPE, [question["text"] for question in questions])
        answered += zip(questions, answers, strict=True)
    groups = {"all": answered}
    for key in ("language", "game"):
        for pair in answered:
            groups.setdefault(pair[0][key], []).append(pair)
    for name, group in groups.items():
        for label, places, floor in (("first", 1, 75), ("in the top three", 3, 90)):
            what = f"Right rule {label}: {name} ({len(group)})"
            yield Row(what, share_within(places, group), unit="%", floor=floor if name == "all" else None)


def busy_ms(session):
    """The processor time of the page's thread, which other work on the machine does not add to."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def one_visit(browser, url, language):
    text = TYPED[language]
    with opened(browser, url, language, "occult") as page:
        since = page.evaluate("performance.now()")
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        readings = [busy_ms(session)]
        for end in range(2, len(text) + 1):
            page.evaluate(TYPE, [text[:end]])
            readings.append(busy_ms(session))
        first, *later = (after - before for before, after in pairwise(readings))
        return page.evaluate(FETCHED, since), first, statistics.median(later), max(later)


def speed(browser, url):
    for language in TYPED:
        visits = [one_visit(browser, url, language) for _ in range(RUNS)]
        size, first, usual, slowest = map(statistics.median, zip(*visits, strict=True))
        yield Row(f"Fetched for the first search: {language}", size, unit="kB")
        yield Row(f"First result: {language}", first)
        yield Row(f"A keystroke, median: {language}", usual)
        yield Row(f"A keystroke, slowest: {language}", slowest, limit=50)
        with opened(browser, url, language, "occult") as page:
            since = page.evaluate("performance.now()")
            page.locator("article a[data-rule]").first.hover()
            page.get_by_role("tooltip").wait_for()
            yield Row(f"Fetched for the first preview: {language}", page.evaluate(FETCHED, since), unit="kB")


def measure(path=HELD_OUT):
    with serving() as server, chromium() as browser:
        return [*accuracy(browser, server.url, path), *speed(browser, server.url)]


if __name__ == "__main__":
    print(table(measure(*sys.argv[1:])))
