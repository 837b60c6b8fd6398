"""Undo, redo and replay under random play are in the games' contract test."""

from dataclasses import replace

import pytest

from tests.support.outcomes import alterations
from threefronts.rules import Fight, InputError, sample
from threefronts.rules.core.fight import RESTART
from threefronts.rules.core.formula import altered
from threefronts.rules.core.keys import changed
from threefronts.rules.core.quick_table import MAX_CYCLES
from threefronts.rules.core.registry import game_ids, game_of
from threefronts.rules.core.script import scripted
from threefronts.rules.core.table import Event
from threefronts.rules.core.tape import IllegalMove
from threefronts.rules.files.document import read_document
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.occult.formulas import accuracy_check
from threefronts.rules.samples import library_encounters
from threefronts.widgets.narration import log_items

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
    suggested = fight.suggestion(fight.question, fight.state)
    fight.next()
    played = fight.state, fight.events
    fight.undo()
    fight.answer(suggested)
    assert (fight.state, fight.events) == played


@every_game
def test_a_refused_answer_or_correction_leaves_what_could_be_redone(game_id):
    fight = readers_fight(game_id)
    while fight.question.kind != "choose":
        fight.next()
    fight.next()
    fight.undo()
    before = write_fight(fight)
    with pytest.raises(IllegalMove):
        fight.answer(("dance",))
    for who, what, value in [(0, "hp", -1), (0, "mood", 1), (99, "hp", 1)]:
        with pytest.raises(InputError):
            fight.correct(who, what, value)
    first, group = fight.encounter.combatants[0], fight.game.group_key
    foe = next(other for other in fight.encounter.combatants if other.team != first.team)
    for attempt, message in [
        (lambda: fight.join(first), "used twice"),
        (lambda: fight.join("Goblin"), "Only a combatant"),
        (lambda: fight.join(changed(first, name="New", skills=["Juggling"])), "Unknown skill"),
        (lambda: fight.change(0, name=foe.name), "used twice"),
        (lambda: fight.change(0, **{group: getattr(foe, group)}), "another team"),
        (lambda: fight.join(replace(first, name="New", hp=-1)), "whole number"),
        (
            lambda: fight.change(
                0, row=next(c.row for c in fight.encounter.combatants if c.row != first.row)
            ),
            "only when a fight begins",
        ),
        (lambda: fight.change(99, hp=5), "whole number"),
    ]:
        with pytest.raises(InputError, match=message):
            attempt()
    assert write_fight(fight) == before


@every_game
def test_a_change_of_sheet_counts_from_then_on_and_is_undone_with_the_rest(game_id):
    fight = readers_fight(game_id)
    fight.finish_step()
    opening = fight.encounter
    fight.change(0, name="Renamed", hp=2)
    assert (fight.encounter.combatants[0].name, fight.state.hp[0], fight.opening) == ("Renamed", 2, opening)
    fight.undo()
    assert (fight.encounter, fight.state.hp[0]) == (opening, opening.combatants[0].max_hp)


def test_a_correction_that_ends_the_fight_in_mid_step_can_be_corrected_back():
    lines = [("action", "Ren", ("attack", "physical")), ("attack", "Ren", 12)]
    duel = sample("occult", "duel")
    fight, oni = scripted(duel, lines), duel.who("Oni")
    fight.correct(oni, "hp", 0)
    assert (fight.state.winner, fight.question) == ("party", None)
    fight.correct(oni, "hp", 20)
    assert (fight.state.over, fight.question.purpose, fight.question.who) == (False, "defense", oni)


def test_a_restarted_step_keeps_its_latecomers_but_not_a_correction_that_followed_its_dice():
    duel = sample("occult", "duel")
    fight, oni = (
        scripted(duel, [("action", "Ren", ("attack", "physical")), ("attack", "Ren", 12)]),
        duel.who("Oni"),
    )
    fight.correct(oni, "hp", 7)
    fight.join(changed(duel["Oni"], name="Late"))
    with altered({accuracy_check: alterations(accuracy_check)["plus 3"]}):
        fight = read_fight(write_fight(fight))
        assert (fight.question, fight.state.hp[oni]) == (RESTART, 7)
        fight.next()
    assert fight.state.hp == [duel["Ren"].hp, duel["Oni"].hp, duel["Oni"].hp]


def test_an_event_that_the_game_no_longer_knows_costs_only_its_own_line():
    gone = [Event("juggled", "cards.attack", {"who": 0}), Event("wait", "cards.gone", {"who": 0})]
    lines = log_items([*gone, Event("wait", "cards.move", {"who": 0})], sample("cards", "duel"), [0, 1])
    assert ["no words" in line for line in lines] == [True, True, False]


def test_a_secret_is_told_only_to_those_who_may_see_it():
    fight = Fight(sample("cards", "duel"), seed=1)
    fight.next()
    secrets = [event for event in fight.events if event.seen_by is not None]
    assert [event.seen_by for event in secrets] == [(0,), (1,)]
    told = [len(log_items(secrets, fight.encounter, sees)) for sees in ([], [0], [1], [0, 1])]
    assert told == [0, 1, 1, 2]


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
