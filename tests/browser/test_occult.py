"""Each of the Occult game's chapter widgets, and its own skill on the fight table, used as a reader would."""

from playwright.sync_api import expect

from tests.support.browser import tap
from threefronts.rules import sample
from threefronts.rules.core.script import scripted
from threefronts.rules.files.saved_fight import write_fight


def panel(page, title):
    return page.locator(".tf-panel").filter(has=page.get_by_text(title, exact=True))


def press(widget, name):
    tap(widget.get_by_role("button", name=name).first)


def type_dice(widget, text):
    box = widget.get_by_label("Damage dice")
    box.fill(text)
    box.press("Enter")


def test_the_round_chart_and_the_reach_board(visit):
    page = visit("occult/round", width=375)
    chart = panel(page, "The flow of a round")
    press(chart, "Is anyone still to act?")
    press(chart, "Yes")
    expect(chart.locator("[aria-current]")).to_have_text("The next character takes a turn")

    board = panel(page, "Who reaches whom?")
    board.get_by_role("button", name="Attacker").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(board.get_by_role("status")).to_contain_text("both opposing rows: Oni, Hound, Witch, Wisp")
    for name in ("Oni", "Hound"):
        press(board, name)
        press(board, f"Knock {name} out")
    expect(board.get_by_role("group", name="Enemy front")).to_contain_text("Witch")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_declaration_builder_and_the_turn_chart(visit):
    page = visit("occult/declarations")
    builder = panel(page, "Build a declaration")
    expect(builder.get_by_role("status")).to_contain_text("cannot be combined")
    press(builder, "Bind Rune")
    expect(builder).to_contain_text("4d6+6")

    chart = panel(page, "The flow of a turn")
    for answer in ("Go on", "Yes"):
        press(chart, answer)
    expect(chart.get_by_role("status")).to_contain_text("joins the chain")


def test_a_reaction_chain(visit):
    chain = panel(visit("occult/reactions"), "Play out a reaction chain")
    press(chain, "Mirror Charm")
    expect(chain).to_contain_text("Does Sae react?")
    press(chain, "Pass")
    press(chain, "Unravel, on reaction 1")
    expect(chain.locator("s")).to_have_text("Mirror Charm")
    expect(chain).to_contain_text("Does Ren react?")
    press(chain, "Pass")
    press(chain, "Unravel, on reaction 2")
    expect(chain.get_by_role("status")).to_contain_text("turns back on Witch")


def test_the_opposed_check_and_damage(visit):
    page = visit("occult/damage")
    check = panel(page, "Kind of attack")
    press(check, "Attacker wins")
    expect(check).to_contain_text("721/1296")
    check.get_by_label("Defender's evasion").fill("5")
    expect(check).to_contain_text("575/1296")

    terms = panel(page, "Damage, term by term")
    type_dice(terms, "１Ｄ２ ＋ １")
    terms.get_by_label("The attack poisons").check()
    expect(terms.get_by_role("status")).to_contain_text("Oni takes no damage")
    expect(terms.get_by_role("status")).to_contain_text("Poisoned")
    type_dice(terms, "999d999")
    expect(terms.get_by_role("alert")).to_contain_text("past the limits")


def test_the_tank_check(visit):
    tank = panel(visit("occult/covering"), "Can my tank survive this?")
    type_dice(tank, "10")
    expect(tank.get_by_role("status")).to_contain_text("goes down 66.4%")
    press(tank, "Cover one ally")
    expect(tank.get_by_role("status")).to_contain_text("only 14")


def test_the_hit_curve(visit):
    curve = panel(visit("occult/odds"), "What do I need to hit?")
    curve.get_by_label("Hit at least this often").fill("90")
    expect(curve.get_by_role("status")).to_contain_text("+5")


def test_the_sacred_sword_offers_its_reroll_on_a_phone(visit):
    duel = sample("occult", "duel").with_combatant("Ren", skills=["Sacred Sword"])
    fight = scripted(duel, [("action", "Ren", ("attack", "physical")), ("attack", "Ren", 3)])
    fight.typed = set()
    page = visit("occult/fight", width=375)
    saved = {"name": "duel.json", "mimeType": "text/plain", "buffer": write_fight(fight).encode()}
    page.get_by_label("Load").set_input_files(saved)
    expect(page.locator(".tf-fight-asked")).to_contain_text("comes to 8")
    tap(page.locator(".tf-fight-move").filter(has_text="Sacred Sword"))
    expect(page.get_by_role("log")).to_contain_text("Ren's check stands at")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
