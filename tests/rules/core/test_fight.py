"""Undo, redo and replay under random play are in the games' contract test."""

import pytest

from threefronts.rules import Fight, InputError, sample
from threefronts.rules.core.quick_table import MAX_CYCLES
from threefronts.rules.core.registry import game_ids, game_of
from threefronts.rules.core.tape import IllegalMove
from threefronts.rules.files.document import read_document
from threefronts.rules.samples import library_encounters

every_game = pytest.mark.parametrize("game_id", game_ids())


def readers_fight(game_id):
    fight = Fight(sample(game_id, list(library_encounters(game_id))[-1]), seed=3)
    fight.controlled = set(range(len(fight.encounter.combatants)))
    return fight


def stalemate():
    pacifists = [{"name": side, "side": side, "row": "front", "hp": 5} for side in ("party", "enemy")]
    return Fight(read_document({"game": "occult", "combatant": pacifists}), seed=1)


@every_game
def test_finishing_a_step_settles_the_readers_questions_and_is_one_thing_to_undo(game_id):
    fight = readers_fight(game_id)
    for cursor in range(1, 6):
        before = fight.step
        fight.finish_step()
        assert fight.step > before
        assert fight.cursor == cursor


@every_game
def test_playing_on_stops_at_the_readers_question(game_id):
    fight = readers_fight(game_id)
    fight.controlled = {1}
    list(fight.playing_on(to_reader=True))
    assert (fight.question.kind, fight.question.who, fight.cursor) == ("choose", 1, 1)


@every_game
def test_the_suggestion_is_what_next_plays(game_id):
    fight = readers_fight(game_id)
    while fight.question.kind != "choose":
        fight.next()
    suggested, read = fight.suggestion(fight.question, fight.state), len(fight.tape)
    fight.next()
    assert fight.tape[read].value == suggested


@every_game
def test_a_refused_answer_or_correction_leaves_what_could_be_redone(game_id):
    fight = readers_fight(game_id)
    while fight.question.kind != "choose":
        fight.next()
    fight.next()
    fight.undo()
    before = list(fight.tape), list(fight.marks), fight.cursor
    with pytest.raises(IllegalMove):
        fight.answer(("dance",))
    for who, what, value in [(0, "hp", -1), (0, "mood", 1), (99, "hp", 1)]:
        with pytest.raises(InputError):
            fight.correct(who, what, value)
    assert (fight.tape, fight.marks, fight.cursor) == before


@every_game
def test_a_correction_in_the_middle_of_a_step_waits_for_its_end(game_id):
    fight = readers_fight(game_id)
    fight.typed = {"roll", "draw"}
    step = -1
    while fight.step != step:
        step = fight.step
        fight.next()
    fight.correct(0, "hp", 1)
    assert fight.state.hp[0] > 1
    assert [entry.value for entry in fight.waiting_corrections] == [1]
    fight.finish_step()
    assert (fight.state.hp[0], fight.waiting_corrections) == (1, [])


def test_a_fight_that_cannot_end_is_given_up_in_slices_that_undo_together():
    fight = stalemate()
    assert len(list(fight.playing_on())) > 1
    assert (fight.state.over, fight.state.cycle, fight.cursor) == (False, MAX_CYCLES + 1, 1)
    fight.undo()
    assert fight.state == stalemate().state


def test_any_run_of_steps_is_told_as_it_is_in_the_whole_log():
    fight = stalemate()
    fight.play_out()
    whole = fight.recent(fight.step)
    for first, last in [(0, 3), (19, 21), (40, 40), (fight.step - 2, fight.step)]:
        assert fight.steps(first, last) == whole[first : last + 1]


def test_unknown_tactics_are_refused_and_the_old_ones_stay():
    fight = stalemate()
    with pytest.raises(InputError, match="Unknown tactics"):
        fight.tactics = "berserk"
    assert fight.tactics_name(0) == next(iter(game_of(fight.encounter).tactics))
