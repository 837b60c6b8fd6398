"""The site around the widgets: search, previews, languages and themes."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor, tap, wait_until_live
from tests.support.inspection import serious_violations

LOOK_UPS = {
    "hate": "cards.hate",
    "ヘイト": "cards.hate",
    "헤이트": "cards.hate",
    "へいと": "cards.hate",
    "ﾍｲﾄ": "cards.hate",
    "covering": "grail.covering",
    "カバーリング": "occult.cover",
    "커버링": "grail.covering",
    "カバー": "occult.cover",
    "커버": "grail.covering",
    "joker": "cards.fumble",
    "射程": "cards.reach",
    "フォーメンション": "cards.formation",
    "ties initiative": "cards.simultaneous",
    "同時行動": "cards.simultaneous",
    "とんずら": "cards.flee",
    "run away": "cards.flee",
    "ace": "cards.card-values",
    "加護": "occult.damage",
    "ward": "occult.damage",
    "リアクション": "occult.reactions",
    "バインドルーン": "occult.one-attack",
    "状態異常": "occult.status-at-zero",
    "무효화": "occult.nullify",
    "nulify": "occult.nullify",
    "선수판정": "grail.initiative",
    "先手判定": "grail.initiative-check",
    "원호": "grail.support",
    "배신을": "grail.betrayal",
    "전투 페이스": "grail.start",
    "how many turns": "grail.turn-limit",
    "騎兵召喚": "grail.trooper-attack",
    "grail flee": "grail.flee",
    "동맹": "grail.alliance",
}


@pytest.fixture
def served(browser, served_url):
    with Visitor(browser, served_url) as visitor:
        yield visitor


def results(page, query):
    page.get_by_role("combobox").first.fill(query)
    expect(page.locator("#results")).to_have_attribute("data-query", query)
    return page.locator("#results a").evaluate_all("(links) => links.map((link) => link.hash.slice(1))")


@pytest.mark.parametrize("language", ["en", "ja", "ko"])
def test_a_gm_finds_the_rule_among_the_first_three(served, language):
    page = served("guide/credits", language)
    found = {query: results(page, query)[:3] for query in LOOK_UPS}
    assert {query: found[query] for query, rule in LOOK_UPS.items() if rule not in found[query]} == {}


def test_search_by_keyboard_and_ime_opens_on_the_rule(visit):
    page = visit("guide/glossary", "ja")
    page.keyboard.press("/")
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "へいと", "selectionStart": 3, "selectionEnd": 3})
    expect(page.get_by_role("option").first).to_contain_text("ヘイト")
    ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    ime.send("Input.insertText", {"text": "ヘイト"})
    expect(page.locator("#search")).to_have_value("ヘイト")
    assert page.url.endswith("glossary.html")
    assert results(page, "<zzzz>") == []
    expect(page.locator(".found")).to_contain_text("ありません")
    second = results(page, "カバーリング")[1]
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(f'[id="{second}"]')).to_be_in_viewport()


def test_a_cold_link_opens_on_its_rule_and_the_switcher_keeps_it(visit):
    page = visit("cards/attack#cards.knockout", "ja")
    expect(page.locator('[id="cards.knockout"]')).to_be_in_viewport()
    page.get_by_role("link", name="한국어").click()
    expect(page).to_have_url(re.compile(r"ko/cards/attack\.html#cards\.knockout$"))
    wait_until_live(page)
    expect(page.locator('[id="cards.knockout"]')).to_be_in_viewport()


def test_the_switcher_keeps_a_fight_in_progress(visit):
    page = visit("occult/fight")
    for _ in range(4):
        tap(page.get_by_role("button", name="Next"))
    hit_points = page.locator(".tf-hp-number").all_inner_texts()
    lines = page.get_by_role("log").locator("li").count()
    page.get_by_role("link", name="日本語").click()
    expect(page.locator("html[lang=ja][data-live]")).to_be_attached(timeout=60_000)
    expect(page.get_by_role("log").locator("li")).to_have_count(lines)
    assert page.locator(".tf-hp-number").all_inner_texts() == hit_points


@pytest.mark.parametrize(("locale", "language"), [("ko-KR", "ko"), ("fr-FR", "en")])
def test_the_root_follows_the_browsers_language(browser, site_url, locale, language):
    with Visitor(browser, site_url, locale=locale) as visitor:
        page = visitor.context.new_page()
        page.goto(site_url)
        expect(page).to_have_url(f"{site_url}{language}/guide/home.html")


def test_terms_preview_on_hover_and_on_focus(served):
    page = served("guide/glossary")
    link = page.locator('a[data-rule="grail.betrayal"]').first
    link.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("The Grail War game")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()
    page.mouse.move(0, 0)
    link.focus()
    expect(link).to_have_attribute("aria-describedby", "preview")


def test_a_phone_reaches_the_contents_and_keeps_its_theme(served):
    page = served("guide/credits", width=375)
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.get_by_role("button", name="Switch between light and dark").click()
    results(page, "ward")
    assert serious_violations(page) == []
    page.get_by_role("button", name="Contents").click()
    page.locator("#contents").get_by_role("link", name="Glossary").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Glossary")
    assert page.evaluate(background) != light
