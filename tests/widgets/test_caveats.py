"""Whatever shows figures that rest on something of the book's says so, and only once."""

import pytest
from markupsafe import Markup

from tests.support.tabs import Browser
from threefronts.rules import sample
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.files.export import ccfolia_character
from threefronts.rules.language import speaking
from threefronts.widgets.course.quiz import Quiz
from threefronts.widgets.fight.first_fight import FirstFight
from threefronts.widgets.fight.table import FightTable
from threefronts.widgets.grail.chapters.betrayal_walk import BetrayalWalk
from threefronts.widgets.grail.chapters.covering_timeline import CoveringTimeline
from threefronts.widgets.grail.chapters.faction_board import FactionBoard
from threefronts.widgets.grail.chapters.lead_odds import LeadOdds
from threefronts.widgets.grail.chapters.support_sums import SupportSums
from threefronts.widgets.grail.chapters.trooper_sums import TrooperSums
from threefronts.widgets.grail.guide import GUIDE
from threefronts.widgets.kit.markup import join
from threefronts.widgets.prep.desk import PrepDesk
from threefronts.widgets.rulebook import Standing, rule_by_id

MARKS = {"en": "stand-in", "ja": "代用", "ko": "대체 규칙"}


@pytest.fixture(params=MARKS)
def marks(request):
    """Counts the marks in some HTML."""
    with speaking(request.param):
        yield lambda html: Markup(html).striptags().lower().count(MARKS[request.param])


def opened(panel):
    tab = Browser().tab()
    tab.open(panel)
    return tab


def test_the_chapters_widgets(marks):
    board = FactionBoard()
    board.perform("do", ["troopers", "physical"], [6, 7])
    panels = board, SupportSums(), TrooperSums(), CoveringTimeline(), BetrayalWalk(stage=2), LeadOdds()
    assert [marks(panel.html) for panel in panels] == [1] * len(panels)


def test_the_exercises_that_show_damage(marks):
    for name in GUIDE.exercises():
        quiz = Quiz("grail", name)
        quiz.perform("reveal")
        assert marks(quiz.html) == (name in ("trooper-half", "who-is-hurt")), name


@pytest.mark.parametrize("widget", [FightTable, FirstFight])
def test_a_fight_at_every_question(marks, widget):
    panel = opened(widget("grail")).panel
    while panel.fight.question:
        panel.fight.next()
        assert marks(join(panel.render())) == 1


def test_the_prep_desk_with_its_printouts_and_pieces(marks):
    tab = opened(PrepDesk("grail"))
    tab.do("toggle_closed_form")
    for step in ("odds", "balance", "simulate"):
        tab.do("show_step", step)
        assert marks(tab.panel.html) == 1, step
    for page in ("summary", "sheet", "aid", "handout"):
        assert marks(join(tab.panel.printable(page)[1])) == 1, page
    assert marks(ccfolia_character(sample("grail", "bridge"), 0)) == 1


def test_the_occult_games_basic_attacks_are_marked_as_a_ruling():
    caveat, desk = str(game_by_id("occult").caveat), opened(PrepDesk("occult"))
    desk.do("show_step", "odds")
    shown = FightTable("occult").html, desk.panel.html, join(desk.panel.printable("sheet")[1])
    assert [Markup(html).striptags().count(caveat) for html in shown] == [1, 1, 1]
    assert caveat in ccfolia_character(desk.panel.encounter, 0)
    assert rule_by_id("occult.basic-attack").standing is Standing.RULING
