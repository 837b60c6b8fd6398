"""Exercises, seen only through their widgets and answered by the solvers in `tests.support.exercises`."""

import json
import re
import secrets
from random import Random

import pytest
from bs4 import BeautifulSoup

from tests.support.exercises import SOLVERS, Question
from tests.support.tabs import Browser
from threefronts.widgets.course.progress import CourseProgress
from threefronts.widgets.course.quiz import Quiz
from threefronts.widgets.course.review import Review
from threefronts.widgets.course.rulings import RulingsSheet

FULL_WIDTH = str.maketrans("0123456789-", "０１２３４５６７８９－")
OTHER_RULINGS = {
    "cards": [
        {
            "empty_rows": "skip",
            "card_values": "plain",
            "overkill_hate": False,
            "defense_joker": "weaker",
            "hate": False,
        }
    ],
    "occult": [{"ties": "reroll", "cover_roll": "each", "promotion": "next_round"}],
    "grail": [
        {"turn_rounding": "down", "check_dice": "2d10", "support_adds_to": "damage", "damage": "margin"},
        {"no_limit": True, "allies_count": "as_one", "cover_from_rear": True},
    ],
}
EXERCISES = {
    game_id: {solver.__name__.replace("_", "-"): solver for solver in solvers}
    for game_id, solvers in SOLVERS.items()
}
every_exercise = pytest.mark.parametrize(
    ("game_id", "key"), [(game_id, key) for game_id in EXERCISES for key in EXERCISES[game_id]]
)


class Reader:
    """Someone with one exercise open."""

    def __init__(self, game_id, key, browser=None, rulings=None):
        self.solver, self.rulings = EXERCISES[game_id][key], rulings or {}
        self.tab = (browser or Browser()).tab()
        if rulings:
            self.tab.browser.local[f"rulings.{game_id}"] = json.dumps(rulings)
        self.quiz = self.tab.open(Quiz(game_id, key))
        self.read()

    def read(self):
        page = BeautifulSoup(self.quiz.html, "html.parser")
        self.options = {o.get_text(): json.loads(o["data-act"]) for o in page.select(".tf-course-option")}
        self.question = Question(page.select_one(".tf-course-question"), list(self.options))

    def solve(self):
        return self.solver(self.question, self.rulings)

    def wrong_answers(self):
        right = self.solve()
        return [other for other in self.options or (right - 1, right + 1) if other != right]

    def give(self, answer):
        """What the quiz says of it."""
        if self.options:
            self.tab.do(*self.options[answer])
        else:
            self.tab.do("submit", {"answer": str(answer).translate(FULL_WIDTH)})
        return BeautifulSoup(self.quiz.html, "html.parser").select_one(".tf-verdict").get_text()

    def try_again(self):
        self.tab.do("again")
        self.read()


@pytest.fixture(autouse=True)
def seeded_numbers(monkeypatch):
    random = Random(0)
    monkeypatch.setattr(secrets, "token_hex", lambda size: random.randbytes(size).hex())


@every_exercise
def test_the_answer_is_what_the_rules_give(game_id, key):
    for rulings in ({}, *OTHER_RULINGS[game_id]):
        reader = Reader(game_id, key, rulings=rulings)
        for _attempt in range(12):
            right = reader.solve()
            # Nothing may follow: a mistake's explanation would.
            assert reader.give(right) == f"Right: {right}", (reader.question.text, rulings)
            reader.try_again()


@every_exercise
def test_other_answers_are_marked_wrong_and_shown_the_working(game_id, key):
    for wrong in Reader(game_id, key).wrong_answers():
        reader = Reader(game_id, key)
        assert "tf-course-working" not in reader.quiz.html
        assert reader.give(wrong).startswith(f"Not quite. The answer: {reader.solve()} (yours: {wrong})")
        page = BeautifulSoup(reader.quiz.html, "html.parser")
        assert page.select_one(".tf-course-working").get_text()
        assert page.select_one(f".tf-course-rule [data-rule^='{game_id}.']")


def test_a_known_mistake_is_explained():
    reader = Reader("occult", "curse-defense")
    evasion, dice = reader.question.find("evasion #.+ 2d6 show #")
    assert "Evasion is for physical attacks." in reader.give(evasion + dice)


@pytest.mark.parametrize("game_id", EXERCISES)
def test_only_right_answers_finish_the_course(game_id):
    watcher = (browser := Browser()).tab()
    progress = watcher.open(CourseProgress(game_id))
    assert set(re.findall(r"#exercise-([\w-]+)", progress.html)) == set(EXERCISES[game_id])
    for solved, key in enumerate(EXERCISES[game_id]):
        reader = Reader(game_id, key, browser)
        assert f'id="exercise-{key}"' in reader.quiz.html
        reader.give(reader.wrong_answers()[0])
        reader.give(reader.solve())
        assert f">{solved} of " in progress.html
        reader.try_again()
        reader.give(reader.solve())
        assert "Solved" in Reader(game_id, key, browser).quiz.html
    assert f">{solved + 1} of {solved + 2} done" in progress.html
    kept = dict(browser.local)
    watcher.do("forget")
    assert not any(key.startswith("progress.") for key in browser.local)
    watcher.do("forget")
    watcher.do("undo")
    assert browser.local == kept


def test_what_is_not_a_number_is_not_marked():
    reader = Reader("occult", "margin")
    for typed, message in [(" ", "Type your answer"), ("<b>7", "&lt;b&gt;7” should be a whole number")]:
        reader.tab.do("submit", {"answer": typed})
        assert message in reader.quiz.html
        assert "tf-course-working" not in reader.quiz.html


def test_peeking_earns_nothing_and_trying_again_gives_new_numbers():
    reader = Reader("occult", "margin")
    question = reader.question.text
    reader.tab.do("reveal")
    assert reader.give(reader.solve()) == f"The answer: {reader.solve()}"
    assert "progress.occult.margin" not in reader.tab.browser.local
    reader.try_again()
    assert reader.question.text != question


def test_an_open_exercise_follows_the_rulings_sheet():
    reader = Reader("grail", "turn-limit", browser := Browser())
    (sheet := browser.tab()).open(RulingsSheet("grail"))
    sheet.do("rule", "no_limit", True)
    assert "differ from the default" in reader.quiz.html
    assert reader.give("Until only one faction is left").startswith("Right")


@every_exercise
def test_a_later_visit_poses_another_problem(game_id, key):
    first = Reader(game_id, key, browser := Browser())
    first.tab.do("reveal")
    later = Reader(game_id, key, browser)
    assert (later.question.element, list(later.options)) != (first.question.element, list(first.options))


def test_the_problem_in_hand_outlasts_a_reconnection():
    reader = Reader("occult", "margin")
    for action in [("again",), ("submit", {"answer": "999"}), ("again",), ("reveal",)]:
        reader.tab.do(*action)
        before = reader.quiz.html
        reader.quiz = reader.tab.open(Quiz("occult", "margin"))
        assert reader.quiz.html == before


@pytest.mark.parametrize("is_open", [True, False])
def test_changing_a_ruling_does_not_pose_a_shown_problem_again(is_open):
    reader = Reader("grail", "turn-limit", browser := Browser())
    reader.tab.do("reveal")
    seed = reader.quiz.seed
    if not is_open:
        reader.tab.close()
    browser.local["rulings.grail"] = json.dumps({"no_limit": True})
    browser.spread()
    quiz = reader.quiz if is_open else reader.tab.open(Quiz("grail", "turn-limit"))
    assert quiz.seed != seed
    assert not quiz.revealed


def test_the_review_brings_back_what_was_missed_until_it_is_right_there():
    browser = Browser()
    Reader("occult", "covering", browser).tab.do("reveal")
    (right := Reader("occult", "reach", browser)).give(right.solve())
    (reader := Reader("occult", "margin", browser)).give(999)
    assert "Added to your review" in reader.quiz.html
    reader.try_again()
    reader.give(reader.solve())
    reader.quiz = reader.tab.open(Review("occult"))
    assert "2 exercises to try again" in reader.quiz.html
    for key, is_right in [("margin", False), ("covering", True), ("margin", True)]:
        reader.try_again()
        reader.quiz = reader.tab.open(Review("occult"))
        assert reader.quiz.key == key
        reader.solver = EXERCISES["occult"][key]
        reader.give(reader.solve() + (not is_right))
    reader.tab.do("finish")
    assert "Exercises that you miss come back here" in reader.tab.open(Review("occult")).html
    assert "progress.occult.covering" in browser.local


def test_a_finished_review_stays_shut_when_a_ruling_changes():
    browser = Browser()
    review = (tab := browser.tab()).open(Review("occult"))
    for action in ("again", "reveal", "finish"):
        tab.do(action)
    browser.local["rulings.occult"] = '{"ties": "attacker"}'
    browser.spread()
    assert review.rulings.ties == "attacker" and "Start the review" in review.html
