import json

import pytest

from tests.saves.corpus import FIGHTS, RELEASE
from tests.saves.reading import Onlooker, reworded
from threefronts.rules import InputError
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.language import speaking
from threefronts.widgets.fight.drawers import waiting_notice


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


def test_a_d66_rolled_as_1_to_66_stands_and_the_next_is_tens_and_ones():
    stored = json.loads((RELEASE / "d66.json").read_bytes())
    migrated = read_fight(stored["save"])
    for fight in migrated, read_fight(write_fight(migrated)):
        assert Onlooker(fight).log() == reworded(stored["log"])
        for mark in reversed(stored["marks"]):
            assert Onlooker(fight).figures() == mark
            fight.undo()
        fight.seek([mark["question"] for mark in stored["marks"]].index(["roll", "damage", 0]))
        with pytest.raises(InputError, match="from 11 to 66"):
            fight.answer(7)


def test_a_correction_that_was_waiting_is_announced_and_is_kept_by_the_next_save():
    waited = 0
    for stored in FIGHTS:
        if '"correct"' in stored["save"] and waiting_notice(fight := read_fight(stored["save"])):
            waited += 1
            again, told = read_fight(write_fight(fight)), len(fight.events)
            assert waiting_notice(again) == waiting_notice(fight)
            again.finish_step()
            assert "corrected" in [event.kind for event in again.events[told:]]
    assert waited
