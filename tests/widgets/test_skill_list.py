"""The skill list, and its entries in search."""

import pytest
from bs4 import BeautifulSoup

from threefronts.book.contents import Book
from threefronts.book.site.search import search_entries
from threefronts.rules import sample
from threefronts.rules.core.registry import games
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.rules.samples import sample_names
from threefronts.widgets.reference.skill_list import SkillList, families

with_effects = pytest.mark.parametrize("game", [game for game in games() if game.arena], ids=lambda g: g.id)


def shown(panel):
    return [card["id"] for card in BeautifulSoup(panel.html, "html.parser").select(".tf-skill-cards > li")]


@with_effects
def test_every_built_in_skill_is_listed_once_under_names_that_load(game):
    listed, encounter = families(game.id), sample(game.id, next(iter(sample_names(game.id))))
    assert sorted(s.name for family in listed for s in family.skills) == sorted(s.name for s in game.skills)
    assert len(set(shown(SkillList(game.id)))) == len(listed)
    for family in listed:
        for name in family.names.values():
            assert encounter.skill(name).name.startswith(family.names["en"])


@with_effects
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_skill_is_found_by_its_name_in_another_language(game, language):
    with speaking(language):
        panel, family = SkillList(game.id), families(game.id)[3]
        for name in family.names.values():
            panel.perform("set_control", "query", f" {name.upper()} ")
            assert family.anchor in shown(panel)
            assert len(shown(panel)) < len(families(game.id))
        panel.perform("set_control", "query", "<b>zzz")
        assert not shown(panel)
        assert "<b>zzz" not in panel.html


@pytest.mark.parametrize("query", ["직감 B", "直感Ｂ", "instinct b"])
def test_a_skill_is_found_as_a_sheet_lists_it_with_its_rank(query):
    with speaking("ko"):
        assert shown(SkillList("grail", query=query)) == ["skill-instinct"]


@with_effects
def test_search_leads_to_each_skills_card(game):
    page = f"{game.id}/skill-list.html#"
    hrefs = [entry["href"] for entry in search_entries(Book(), "ja") if entry["href"].startswith(page)]
    assert hrefs == [page + anchor for anchor in shown(SkillList(game.id))]
