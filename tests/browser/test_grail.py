from playwright.sync_api import expect

from tests.support.browser import settle, tap
from tests.support.grail import OURS


def widget(page, title):
    return page.locator(".tf-panel", has=page.locator(".tf-title", has_text=title))


def test_the_turn_limit(visit):
    limit = widget(visit("grail/clock"), "How long is the fight?").first
    limit.get_by_role("slider", name="Factions").fill("5")
    expect(limit.locator(".tf-grail-count")).to_have_text(["4 turns", "3 turns"])
    expect(limit.get_by_role("status")).to_contain_text("after turn 4")


def test_the_faction_board_by_keyboard_on_a_phone(visit):
    page = visit("grail/actions", width=375)
    board = widget(page, "What may they do?")
    board.get_by_role("button", name="Support: Sorceress").press("Enter")
    board.locator(".tf-grail-piece", has_text="Sorceress").press("Enter")
    expect(board).to_contain_text("Swordbearer has attacked or supported in this go")
    board.get_by_role("button", name="Magic attack: Charioteer").press("Enter")
    expect(board.locator(".tf-log")).to_contain_text("Support adds 3 to the check")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_support_and_trooper_sums(visit):
    page = visit("grail/attacks")
    support, troopers = widget(page, "Lend a hand"), widget(page, "Two at half")
    tap(support.get_by_role("group", name="Support from Noa").get_by_role("button", name="Before"))
    expect(support).to_contain_text("Support adds 6 to the check")
    support.get_by_label("Noa is in the rear").check()
    expect(support).to_contain_text("Not allowed")
    troopers.get_by_role("slider", name="HP of each trooper").fill("10")
    expect(troopers.locator(".tf-figures > div:first-child dd")).to_have_text(["0", "1"])


def test_the_covering_timeline(visit):
    timeline = widget(visit("grail/covering"), "What Covering costs")
    expect(timeline).to_contain_text("cannot cover")
    tap(timeline.get_by_role("group", name="First in turn 2").get_by_role("button", name="Red"))
    expect(timeline.locator(".tf-grail-skipped")).to_have_count(2)


def test_the_betrayal_walk(visit):
    walk = widget(visit("grail/betrayal"), "A betrayal, step by step")
    tap(walk.get_by_role("button", name="3. Ambush"))
    walk.get_by_role("slider", name="Dice of Sorceress").fill("2")
    expect(walk).to_contain_text("Mina is not taken by surprise")
    tap(walk.get_by_role("button", name="Go on"))
    expect(walk).to_contain_text("Sorceress has both actions left")


def test_the_odds_of_a_lead(visit):
    odds = widget(visit("grail/odds"), "Only the lead matters")
    odds.get_by_role("slider", name="Lead").fill("0")
    expect(odds.get_by_role("status")).to_contain_text("45.8%")


def test_a_groups_own_attack_rule_takes_the_mark_off_the_chapters(visit):
    page = visit("grail/rulings", width=375)
    tap(page.get_by_text("Enter your formulas"))
    for box, formula in zip(page.locator(".tf-course-formula input").all(), OURS.values(), strict=False):
        box.fill(formula)
        box.press("Enter")
        settle(page)
    expect(page.locator(".tf-course-formula math").nth(2)).to_contain_text("target's endurance")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    support = widget(visit("grail/attacks"), "Lend a hand")
    expect(support).to_contain_text("Physical defense check")
    expect(support.locator(".tf-caveat")).to_have_count(0)
