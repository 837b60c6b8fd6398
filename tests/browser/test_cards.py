"""Each widget of the card game's chapters, used as a reader would."""

from playwright.sync_api import expect

from tests.support.browser import settle, tap


def press(widget, name):
    tap(widget.get_by_role("button", name=name).first)


def test_the_reach_board_by_mouse_keyboard_and_drag(visit):
    page = visit("cards/reach")
    board = page.locator(".tf-panel").first
    verdict = board.get_by_role("status")
    expect(verdict).to_contain_text("Chie can reach: Goblin, Ogre.")
    page.get_by_role("slider").first.press("ArrowRight")
    expect(verdict).to_contain_text("At range 3, Chie can reach: Goblin archer, Goblin, Ogre.")

    board.get_by_role("button", name="Chie").press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(verdict).to_contain_text("At range 1, Aki")
    board.get_by_role("button", name="Goblin shaman").drag_to(board.locator(".tf-cards-cell").nth(8))
    expect(verdict).to_contain_text("Goblin, Ogre, Goblin shaman.")

    press(board, "Start over")
    press(board, "Line spell")
    expect(verdict).to_contain_text("also covers: Goblin archer")
    press(board, "Knock out")
    press(board, "Ogre")
    settle(page)
    press(board, "Goblin ✓")
    expect(verdict).to_contain_text("row 2 becomes row 1")


def test_initiative(visit):
    table = visit("cards/initiative", width=375).locator(".tf-panel").first
    order = table.get_by_role("list", name="Order of the turn").get_by_role("listitem")
    expect(order).to_have_count(4)
    press(table, "Q of clubs")
    expect(order).to_have_count(5)
    press(table, "Joker")
    expect(table.get_by_role("alert")).to_contain_text("A joker cannot be laid")
    press(table, "Deal new hands")
    expect(order).to_have_count(0)
    press(table, "Turn the cards up")
    expect(order.first).to_be_visible()


def test_the_attack_bench(visit):
    bench = visit("cards/attack").locator(".tf-panel").first
    damage = bench.get_by_role("status").locator(".tf-result")
    expect(damage).to_have_text("12")
    press(bench.get_by_role("group", name="Attack suit"), "Spades")
    expect(bench.locator("[aria-current]").first).to_contain_text("Speed attack")
    expect(damage).to_have_text("9")
    bench.get_by_role("slider", name="Weapon speed").press("End")
    expect(damage).to_have_text("20")
    expect(bench.locator(".tf-figures")).not_to_contain_text("69%")


def test_skills(visit):
    picker = visit("cards/skills").locator(".tf-panel").first
    press(picker, "Clubs")
    expect(picker.get_by_role("listitem").filter(has_text="May be used")).to_contain_text("Taunt")


def test_hate(visit):
    ledger = visit("cards/hate", width=375).locator(".tf-panel").first
    press(ledger, "Ben hits Goblin")
    expect(ledger.get_by_role("img", name="Will attack Ben")).to_have_count(2)


def test_fleeing(visit):
    odds = visit("cards/fleeing").locator(".tf-panel").first
    odds.get_by_role("slider").press("End")
    expect(odds.get_by_role("status")).to_contain_text("88%")


def test_odds(visit):
    odds = visit("cards/odds").locator(".tf-panel").first
    odds.get_by_role("slider").press("End")
    expect(odds.get_by_role("status")).to_contain_text("96.3%")
