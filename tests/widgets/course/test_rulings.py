import json

import pytest

from tests.support.tabs import Browser
from threefronts.rules.core.registry import game_ids
from threefronts.widgets.course.rulings import RulingsSheet
from threefronts.widgets.edition import EDITION
from threefronts.widgets.kit.markup import join
from threefronts.widgets.rulebook import rulebook_for


@pytest.fixture
def tab():
    return Browser().tab()


@pytest.mark.parametrize("game_id", game_ids())
def test_every_ruling_shows_with_its_reason_and_rule(game_id):
    html = RulingsSheet(game_id).html
    for ruling in rulebook_for(game_id).rulings:
        assert str(join(ruling.text)) in html
        assert str(join(ruling.reason)) in html
        assert f'data-rule="{ruling.rule}"' in html
        assert not ruling.name or f"&quot;{ruling.name}&quot;" in html


def test_a_change_is_kept_marked_and_can_be_reset(tab):
    tab.open(RulingsSheet("cards"))
    tab.do("rule", "jokers", 0)
    tab.do("rule", "hate", False)
    sheet = tab.open(RulingsSheet("cards"))
    assert (sheet.rulings.jokers, sheet.rulings.hate, sheet.html.count(">Changed<")) == (0, False, 2)
    tab.do("reset")
    assert (sheet.rulings, tab.browser.local) == (RulingsSheet("cards").rulings, {})


def test_changes_and_a_reset_can_be_undone_without_undoing_another_tab_s(tab):
    sheet, other = tab.open(RulingsSheet("cards")), tab.browser.tab()
    for action in [("rule", "jokers", 0), ("rule", "jokers", 1), ("reset",)]:
        tab.do(*action)
    other.open(RulingsSheet("cards"))
    other.do("rule", "hate", False)
    for jokers in (1, 0, RulingsSheet("cards").rulings.jokers):
        tab.do("undo")
        assert (sheet.rulings.jokers, sheet.rulings.hate) == (jokers, False)


def test_a_bad_value_is_refused_and_what_else_is_stored_stays(tab):
    tab.browser.local["rulings.cards"] = '{"from_the_future": 1}'
    sheet = tab.open(RulingsSheet("cards"))
    tab.do("rule", "jokers", 9)
    assert "from 0 to 4" in sheet.html
    tab.do("rule", "jokers", 4)
    assert json.loads(tab.browser.local["rulings.cards"]) == {"from_the_future": 1, "jokers": 4}


def test_a_reader_can_overrule_an_edition_and_go_back_to_it(tab, monkeypatch):
    monkeypatch.setattr(EDITION, "rulings", {"occult": {"ties": "reroll"}})
    tab.open(RulingsSheet("occult"))
    tab.do("rule", "ties", "defender")
    assert tab.open(RulingsSheet("occult")).rulings.ties == "defender"
    tab.do("reset")
    assert tab.panel.rulings.ties == "reroll"
