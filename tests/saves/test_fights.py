import json

import pytest

from tests.saves.corpus import FIGHTS
from tests.saves.reading import log_of, mark_of
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.language import set_language


@pytest.fixture(params=FIGHTS, ids=lambda stored: stored["name"])
def stored(request):
    set_language(request.param["language"])
    yield request.param
    set_language("en")


def tour(stored):
    """Moves from the saved cursor back to the start and on to the last mark, each with the mark reached."""
    cursor = json.loads(stored["save"])["cursor"]
    yield from (("undo", mark) for mark in reversed(stored["marks"][:cursor]))
    yield from (("redo", mark) for mark in stored["marks"][1:])


def saved_mark(stored):
    return stored["marks"][json.loads(stored["save"])["cursor"]]


def assert_shows(fight, mark):
    assert mark_of(fight) == {key: value for key, value in mark.items() if key != "lines"}


def test_every_mark_and_the_log_are_as_they_were(stored):
    fight = read_fight(stored["save"])
    assert_shows(fight, saved_mark(stored))
    assert len(log_of(fight)) == saved_mark(stored)["lines"]
    for move, mark in tour(stored):
        getattr(fight, move)()
        assert_shows(fight, mark)
        if move == "redo":
            assert len(log_of(fight)) == mark["lines"]
    assert log_of(fight) == stored["log"]


def test_it_plays_on_to_the_end_and_is_saved_again_with_its_past(stored):
    fight, mark = read_fight(stored["save"]), saved_mark(stored)
    fight.play_out()
    assert fight.state.over or fight.state.cycle > 100
    again = read_fight(write_fight(fight))
    assert mark_of(again) == mark_of(fight)
    if not mark["over"]:
        again.undo()
    assert_shows(again, mark)
