import pytest

from tests.support.controls import Controls
from tests.support.tabs import Browser
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.saved_fight import write_fight
from threefronts.widgets.course.progress import CourseProgress
from threefronts.widgets.fight.first_fight import FirstFight
from threefronts.widgets.kit.markup import join


def coaching(html):
    return html.partition('class="tf-fight-coach"')[2].partition("<details")[0]


@pytest.mark.parametrize("game_id", game_ids())
def test_each_lesson_comes_once_when_its_rule_is_first_cited(game_id):
    tab = Browser().tab()
    first = tab.open(FirstFight(game_id))
    lessons, taught = first.script.lessons, []
    assert str(join(first.script.welcome)) in first.html
    while True:
        coach = coaching(first.html)
        taught += [
            rule for rule in lessons if f'data-key="{rule}"><p><span class="tf-course-kicker">New' in coach
        ]
        assert {event.rule for event in first.fight.events} & set(lessons) <= set(taught)
        if first.fight.state.over:
            break
        tab.do("settle")
    assert len(taught) == len(set(taught)) >= 4
    assert ">1 of " in tab.open(CourseProgress(game_id)).html


def test_undo_and_reload_show_the_same_lessons():
    tab = Browser().tab()
    pictures = [tab.open(FirstFight("occult")).html]
    for _ in range(6):
        tab.do("next")
        pictures.append(tab.panel.html)
    for picture in reversed(pictures):
        assert coaching(tab.panel.html) == coaching(tab.open(FirstFight("occult")).html) == coaching(picture)
        tab.do("undo")


@pytest.mark.parametrize("game_id", game_ids())
def test_starting_over_can_be_undone_even_after_a_reload_and_the_old_fight_stays_listed(game_id):
    tab = Browser().tab()
    tab.open(FirstFight(game_id))
    tab.do("next")
    played = write_fight(tab.panel.fight)
    tab.do("start_over")
    tab.do("start_over")
    assert tab.open(FirstFight(game_id)).fight.cursor == 0
    tab.do(*Controls(tab.panel.html).actions["undo"][0])
    assert (write_fight(tab.panel.fight), len(tab.browser.copies)) == (played, 1)
    for action in ("start_over", "next", "next"):
        tab.do(action)
    tab.do(*Controls(tab.panel.html).actions["reopen"][0])
    assert write_fight(tab.panel.fight) == played
