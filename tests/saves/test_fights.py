import json

import pytest

from tests.saves.corpus import FIGHTS
from tests.saves.reading import Onlooker, reworded
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.language import speaking


@pytest.fixture(params=FIGHTS, ids=lambda stored: stored["name"])
def stored(request):
    with speaking(request.param["language"]):
        yield request.param


def test_a_fight_opens_with_every_mark_and_its_log_and_plays_on(stored):
    fight, marks = read_fight(stored["save"]), stored["marks"]
    onlooker, cursor = Onlooker(fight), json.loads(stored["save"])["cursor"]

    def go(move, passed):
        for mark in passed:
            move()
            assert onlooker.figures().items() <= mark.items()

    assert onlooker.mark() == marks[cursor]
    go(fight.undo, reversed(marks[:cursor]))
    for mark in marks:
        assert onlooker.mark() == mark
        fight.redo()
    assert onlooker.log() == reworded(stored["log"])
    go(fight.undo, reversed(marks[cursor:-1]))

    fight.play_out()
    assert fight.state.over or fight.state.cycle > 100
    again = read_fight(write_fight(fight))
    assert Onlooker(again).figures() == onlooker.figures()
    if not marks[cursor]["over"]:
        again.undo()
    assert Onlooker(again).figures().items() <= marks[cursor].items()
