"""What the book's words must say, in every language."""

import re

import pytest

from threefronts.book.contents import Book
from threefronts.book.site.search import search_entries
from threefronts.rules.cards.formulas import BONUS_BANDS
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.widgets.reference.doors import game_doors
from threefronts.widgets.rulebook import rule_by_id

UNOFFICIAL = {"en": "Unofficial", "ja": "非公式", "ko": "비공식"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_line_on_bonuses_has_the_tables_figures(language):
    line = rule_by_id("cards.bonus").line.in_language(language)
    figures = [1, *(figure for _low, high, step in BONUS_BANDS for figure in (high, step))]
    assert sorted(map(int, re.findall(r"\d+", line))) == sorted(figures)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_occult_games_own_title_is_on_its_door_and_in_search_as_an_unofficial_guide(language):
    with speaking(language):
        subtitle = game_by_id("occult").subtitle
        assert "荒廃のマギカ" in subtitle and UNOFFICIAL[language] in subtitle
        assert subtitle in game_doors()
    [first] = [entry for entry in search_entries(Book(), language) if "荒廃のマギカ" in entry["names"]]
    assert (first["id"], first["line"]) == ("occult/first-fight", subtitle)
