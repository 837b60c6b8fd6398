"""What the book's words must say, in every language."""

import re

import pytest

from threefronts.book import catalogs
from threefronts.book.contents import Book
from threefronts.book.site.search import search_entries
from threefronts.rules.cards.formulas import BONUS_BANDS
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.language import LANGUAGES, package_folder, speaking
from threefronts.widgets.reference.doors import game_doors
from threefronts.widgets.rulebook import rule_by_id

UNOFFICIAL = {"en": "Unofficial", "ja": "非公式", "ko": "비공식"}
TOO_LITERAL = {
    "ja": {"準備デスク": "セッション準備ページ", "戦闘テーブル": "戦闘ボード"},
    "ko": {
        "준비 데스크": "세션 준비 페이지",
        "전투 테이블": "전투 보드",
        "실제 테이블": "실제 세션",
        "턴 시계": "턴 제한",
    },
}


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


@pytest.mark.parametrize("language", TOO_LITERAL)
def test_the_catalogs_use_the_players_words(language):
    for package in catalogs.OWN_PACKAGES:
        for path in package_folder(package).rglob(f"{language}.po"):
            text = path.read_text("utf-8")
            assert not {wrong: right for wrong, right in TOO_LITERAL[language].items() if wrong in text}, path
