from random import Random

import pytest

from tests.support.tabs import Browser
from threefronts.rules.core.registry import game_ids
from threefronts.widgets.course.progress import CourseProgress, quiz_anchor
from threefronts.widgets.course.quiz import Quiz
from threefronts.widgets.course.rulings import RulingsSheet
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import join
from threefronts.widgets.rulebook import page_href

FULL_WIDTH = str.maketrans("0123456789-", "０１２３４５６７８９－")


def give(tab, answer):
    if tab.panel.exercise.options:
        tab.do("pick", answer)
    else:
        tab.do("submit", {"answer": str(answer).translate(FULL_WIDTH)})


def a_wrong_answer(exercise):
    others = [*exercise.mistakes, *exercise.options] or [exercise.answer + 1]
    return next(answer for answer in others if answer != exercise.answer)


@pytest.mark.parametrize("game_id", game_ids())
def test_a_wrong_answer_is_explained_and_right_ones_finish_the_course(game_id):
    tab, watcher = (browser := Browser()).tab(), browser.tab()
    progress = watcher.open(CourseProgress(game_id))
    exercises = guide_for(game_id).exercises()
    for solved, key in enumerate(exercises):
        quiz = tab.open(Quiz(game_id, key))
        assert quiz.html == Quiz(game_id, key).html
        assert "tf-course-working" not in quiz.html
        assert f'id="{quiz_anchor(key)}"' in quiz.html
        assert f"{page_href(game_id, exercises[key].chapter)}#{quiz_anchor(key)}" in progress.html
        exercise = quiz.exercise
        wrong = a_wrong_answer(exercise)
        give(tab, wrong)
        for told in ("Not quite", exercise.working, exercise.mistakes.get(wrong)):
            assert str(join(told)) in quiz.html
        assert f'data-rule="{exercise.rule}"' in quiz.html
        give(tab, exercise.answer)
        assert f">{solved} of " in progress.html

        tab.do("again")
        give(tab, quiz.exercise.answer)
        assert "Right:" in quiz.html
        assert "Solved" in tab.open(Quiz(game_id, key)).html
    assert f">{len(exercises)} of {len(exercises) + 1} done" in progress.html
    watcher.do("forget")
    assert browser.local == {}


def numeric_quiz():
    quizzes = (Quiz("occult", key) for key in guide_for("occult").exercises())
    return next(quiz for quiz in quizzes if not quiz.exercise.options)


def test_what_is_not_a_number_is_not_marked():
    tab = Browser().tab()
    quiz = tab.open(numeric_quiz())
    for typed, message in [(" ", "Type your answer"), ("<b>7", "&lt;b&gt;7” should be a whole number")]:
        tab.do("submit", {"answer": typed})
        assert message in quiz.html
        assert not quiz.revealed


def test_peeking_earns_nothing_and_trying_again_gives_new_numbers():
    tab = Browser().tab()
    quiz = tab.open(numeric_quiz())
    question = join(quiz.exercise.question)
    tab.do("reveal")
    give(tab, quiz.exercise.answer)
    assert tab.browser.local == {}
    tab.do("again")
    assert join(quiz.exercise.question) != question


def test_an_exercise_is_marked_under_the_readers_rulings():
    tab, sheet = (browser := Browser()).tab(), browser.tab()
    sheet.open(RulingsSheet("grail"))
    sheet.do("rule", "turn_rounding", "down")
    for key, kind in guide_for("grail").exercises().items():
        quiz = tab.open(Quiz("grail", key))
        assert quiz.exercise.answer == kind.make(Random(key), sheet.panel.rulings).answer
        assert "differ from the default" in quiz.html
