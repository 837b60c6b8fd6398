import json
from random import Random

import pytest
from markupsafe import Markup

from tests.support.grail import OURS, encounter, every_ruling, fighter, free_for_all
from tests.support.tabs import Browser
from threefronts.rules import Fight, sample
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.script import scripted
from threefronts.rules.grail.rulings import Rulings
from threefronts.widgets.course.rulings import RulingsSheet
from threefronts.widgets.grail.chapters.betrayal_walk import BetrayalWalk
from threefronts.widgets.grail.chapters.covering_timeline import CoveringTimeline
from threefronts.widgets.grail.chapters.faction_board import FactionBoard
from threefronts.widgets.grail.chapters.lead_odds import LeadOdds
from threefronts.widgets.grail.chapters.support_sums import SupportSums
from threefronts.widgets.grail.chapters.trooper_sums import TrooperSums
from threefronts.widgets.grail.chapters.turn_limit import TurnLimit
from threefronts.widgets.grail.guide import GUIDE
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import join
from threefronts.widgets.prep.desk import PrepDesk
from threefronts.widgets.rulebook import rulebook_for

OTHER_RULINGS = {
    "turn_rounding": "down",
    "allies_count": "as_one",
    "support_adds_to": "damage",
    "cover_from_rear": True,
    "last_cover": "barred",
    "check_dice": "2d10",
    "damage": "margin",
}


def text(child):
    return Markup(getattr(child, "html", None) or join(child)).striptags()


def under(panel, **rulings):
    panel.perform("hear_storage", {"rulings.grail": json.dumps(rulings)})
    return panel


def test_chapters_and_exercises_work_under_a_groups_own_rule_and_lose_the_mark():
    board = under(FactionBoard(), **OURS)
    board.perform("do", ["attack", "magic"], [4])
    panels = [board, under(SupportSums(kind="magic"), **OURS), under(BetrayalWalk(stage=2), **OURS)]
    panels += [under(panel(), **OURS) for panel in (TrooperSums, CoveringTimeline, LeadOdds)]
    assert "Magic defense check" in text(board)
    for panel in panels:
        assert "stand-in" not in text(panel).lower()
        assert "tf-problem" not in panel.html
    for kind in GUIDE.exercises().values():
        assert kind.make(Random(1), Rulings(**OURS)).answer == kind.make(Random(1), Rulings()).answer


def test_the_rulings_sheet_takes_formulas_and_typesets_them():
    sheet = RulingsSheet("grail")
    sheet.perform("write", "physical_defense", "ダイス＋耐久")
    assert "Physical defense check=dice+endurance+modifiers" in text(sheet)
    sheet.perform("write", "physical_defense", "dice + endurence")
    assert 'value="dice + endurence"' in sheet.html and "Did you mean “endurance”" in text(sheet)
    assert sheet.rulings.physical_defense == "ダイス+耐久"
    sheet.perform("write", "physical_defense", "")
    assert sheet.rulings == Rulings()


def test_a_question_about_a_skill_says_what_the_check_is_for():
    fight = scripted(encounter(fighter("A", "Red", skills=["縮地"]), fighter("B", "Blue")), [])
    fight.next()
    assert "It is for initiative." in text(guide_for("grail").ask(fight.question, fight.state))


def test_the_desk_takes_an_encounters_own_formulas_and_drops_the_mark():
    tab = Browser().tab()
    tab.open(PrepDesk("grail"))
    for name, formula in OURS.items():
        tab.do("fix_ruling", name, formula)
    tab.do("toggle_closed_form")
    for step in ("build", "odds", "balance", "simulate"):
        tab.do("show_step", step)
        assert (tab.panel.problem, "stand-in" in text(tab.panel)) == (None, False), step
    for page in ("summary", "sheet", "aid", "handout"):
        assert "stand-in" not in text(tab.panel.printable(page)[1]), page
    assert "target's endurance" in text(tab.panel.printable("summary")[1])


def test_the_turn_limit_follows_the_rulings():
    assert "ends after turn 3" in text(TurnLimit(allied=True))
    assert "ends after turn 2" in text(under(TurnLimit(allied=True), allies_count="as_one"))
    assert "ends after turn 2" in text(under(TurnLimit(), turn_rounding="down"))
    assert "no turn limit" in text(under(TurnLimit(), no_limit=True))


def test_the_faction_board_says_why_not_and_ignores_what_it_did_not_offer():
    board = FactionBoard()
    board.perform("do", ["attack", "physical"], [5])
    assert not board.current.events
    board.perform("do", ["troopers", "physical"], [6, 7])
    board.perform("select", 2)
    assert "Swordbearer has attacked or supported in this go" in text(board)
    board.perform("new_turn")
    assert "has attacked or supported" not in text(board)
    board.perform("select", 5)
    assert "Only a Servant" in text(board)
    assert "no allied faction" in text(board)


def test_support_counts_only_from_the_front_and_in_time():
    assert "Support adds 6 to the check" in text(SupportSums(noa="before"))
    assert "Support adds 5 to the check" in text(SupportSums(noa="before", noa_in_rear=True))
    assert "Support adds" not in text(SupportSums(maiden="after"))


def test_the_timeline_refuses_a_second_cover_until_the_go_is_paid():
    timeline = CoveringTimeline()
    assert "cannot cover" in text(timeline)
    timeline.perform("set_first", 1, 0)
    assert "cannot cover" not in text(timeline)
    assert "Goes lost2" in text(timeline)


@pytest.mark.parametrize("rulings", [{}, OTHER_RULINGS], ids=["default", "other"])
@pytest.mark.parametrize("victim", [0, 1])
@pytest.mark.parametrize("dice", [(2, 20), (20, 2)])
def test_a_betrayal_reaches_the_next_turn_however_the_ambush_goes(rulings, victim, dice):
    walk = under(BetrayalWalk(victim=victim, attack_dice=dice[0], defense_dice=dice[1]), **rulings)
    for stage in range(5):
        walk.perform("set_control", "stage", stage)
        assert ("Alliance" in text(walk)) == (stage < 2)
    assert "Turn 2" in text(walk)


@pytest.mark.parametrize("name", GUIDE.exercises())
def test_exercises_hold_under_any_rulings(name):
    answers = set()
    for seed, rulings in enumerate(every_ruling("check_dice", "damage", "support_adds_to", "no_limit")):
        exercise = GUIDE.exercises()[name].make(Random(seed), Rulings(**rulings))
        assert exercise.answer not in exercise.mistakes
        assert exercise.answer in exercise.options or isinstance(exercise.answer, int)
        assert text(exercise.working)
        answers.add(exercise.answer)
    assert answers == {"2"} if name == "after-the-ambush" else len(answers) > 1


def test_following_the_first_fight_s_advice_leads_to_a_hit_and_a_chance_to_cover():
    first = rulebook_for("grail").first_fight
    fight = Fight(sample("grail", first.sample), first.seed)
    fight.controlled = set(first.reader_plays)
    for move in "listed", ("support", 0), "end", ("attack", "physical", 2), "end", "cover":
        while fight.question.kind != "choose" or fight.question.who not in fight.controlled:
            fight.next()
        fight.answer(move)
    assert [event.facts["who"] for event in fight.events if event.kind == "damage"] == [2, 0]


def test_drafts_can_be_placed():
    assert 'tf-grail-faction"' not in GUIDE.placement(encounter(draft=True), None)
    lone = GUIDE.placement(encounter(fighter("<b>", "<i>", row="rear"), draft=True), 0)
    assert (lone.count("tf-grail-spot"), "<i>" in lone, "&lt;b&gt;" in lone) == (1, False, True)


def test_a_crowded_board_drops_the_stats_and_the_clock_drops_the_characters():
    crowd = free_for_all(20)
    board = GUIDE.board(game_of(crowd).state_type(crowd), (), None)
    assert (board.count("tf-grail-banner"), board.count("tf-grail-stats")) == (20, 0)
    assert GUIDE.play_aid(crowd)[1].count("<tr") == 21


def test_the_closed_form_shows_the_engine_s_figure():
    assert "555/1024 = 54.2%" in text(GUIDE.closed_form(sample("grail", "bridge"), 0, 4, "physical"))
