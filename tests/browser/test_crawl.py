"""Every page of every edition, live in Chromium. tests/book/test_pages.py follows their links."""

import pytest

from tests.support.browser import Visitor
from tests.support.inspection import cut_off, english_words, serious_violations
from threefronts.book.contents import Book
from threefronts.book.site.articles import render_missing
from threefronts.rules.core.registry import game_ids
from threefronts.widgets.rulebook import rulebook_for

# Between them the editions cover light and dark, wide and narrow.
LOOKS = {"en": ("light", 1280), "ja": ("dark", 375), "ko": ("light", 375)}
RULES = [(game_id, rule) for game_id in game_ids() for rule in rulebook_for(game_id).rules]


@pytest.mark.parametrize("folder", ["guide", *game_ids()])
@pytest.mark.parametrize("language", LOOKS)
def test_every_page_is_whole_accessible_and_in_its_language(browser, served_url, language, folder):
    scheme, width = LOOKS[language]
    entries = [entry for entry in Book().pages if entry.folder == folder]
    render_missing(entries, language, Book().edition)
    faults = {}
    with Visitor(browser, served_url, color_scheme=scheme) as visit:
        page = visit.context.new_page()
        for entry in entries:
            visit.open_in(page, entry.address, language, width)
            assert page.locator("html").get_attribute("lang") == language
            anchors = page.evaluate("[...document.querySelectorAll('h2, h3')].map((heading) => heading.id)")
            rules = [rule.id for game, rule in RULES if f"{game}/{rule.chapter}" == entry.address]
            found = [rule for rule in rules if rule not in anchors]
            found += serious_violations(page) if language != "ko" else []
            found += english_words(page) if language != "en" and entry.name != "credits" else []
            page.set_viewport_size({"width": 375, "height": 800})
            if found := found + cut_off(page):
                faults[entry.address] = found
    assert not faults, "\n".join(f"{address}: {found}" for address, found in faults.items())
