"""Durations, extra goes, latecomers and the GM's improvising, in every game with effects."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tests.rules.effects.test_firing import on, skill
from tests.support.bouts import bout, every_arena
from tests.support.random_skills import COUNTER, STATUS, with_random_skills
from threefronts.book.contract.random_play import random_play
from threefronts.rules import Fight, InputError
from threefronts.rules.core.keys import changed
from threefronts.rules.effects.improvising import verbs_for_the_gm
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.widgets.fight.question import question_card
from threefronts.widgets.narration import narrate

CLOCK = skill(on("go_start", "gain", 1, what="goes"), on("turn_end", "gain", 1, what="turns"), name="Clock")
MARKED = {"name": "Marked", "is_status": True}
STARE = skill(on("any_time", "status", what="Marked", to="foes", until="giver_go"), name="Stare", uses=1)


def is_go(event):
    return event.kind == "effect" and event.facts["what"] == "goes"


def goes(fight):
    """Who has begun a go, in each turn so far."""
    turns = [[]]
    for event in fight.events:
        if is_go(event):
            turns[-1].append(event.facts["who"])
        elif event.facts.get("what") == "turns" and turns[-1]:
            turns.append([])
    return turns


def play_until(fight, holds):
    while not holds():
        assert fight.question and fight.state.cycle < 4
        fight.next()
    return fight


def in_the_first_go(game_id, *skills):
    """The fight, and the order of its first turn."""
    fight = Fight(bout(game_id, CLOCK, MARKED, *skills), seed=3, tactics="plain")
    fight.controlled = set(range(len(fight.state.hp)))
    cursor = play_until(fight, lambda: goes(fight)[0]).cursor
    order = goes(play_until(fight, lambda: len(goes(fight)) > 1))[0]
    fight.seek(cursor)
    assert order[-1] not in goes(fight)[0]
    return fight, order


@every_arena
@pytest.mark.parametrize("place", [0, -1])
@pytest.mark.parametrize("whose", ["bearer", "giver"])
def test_what_lasts_until_someones_next_go_ends_at_that_go_and_undo_brings_it_back(game_id, place, whose):
    fight, order = in_the_first_go(game_id, STARE)
    who, told = order[place], len(fight.events)
    if whose == "bearer":
        fight.give_status(who, "Marked", until="go_start")
    else:
        fight.use_skill(who, "Stare")
    assert fight.state.lasting
    play_until(fight, lambda: not fight.state.lasting)
    undone = read_fight(write_fight(fight))
    undone.undo()
    assert undone.state.lasting
    play_until(fight, lambda: any(is_go(e) and e.facts["who"] == who for e in fight.events[told:]))
    story = [
        e.facts["who"] if is_go(e) else "ends" for e in fight.events[told:] if is_go(e) or "ended" in e.kind
    ]
    assert story[story.index(who) - 1] == "ends"
    assert set(story[story.index("ends") : story.index(who)]) == {"ends"}


@every_arena
def test_a_boss_with_two_goes_takes_both_in_every_turn(game_id):
    encounter = bout(game_id, CLOCK, skill(on("always", "extra_go"), name="Twice"), skills=["Clock"])
    boss = max(range(len(encounter.combatants)), key=lambda who: encounter[who].team != encounter[0].team)
    fight = Fight(encounter.with_combatant(boss, skills=["Clock", "Twice"]), seed=3, tactics="plain")
    for turn in goes(play_until(fight, lambda: len(goes(fight)) > 2))[:2]:
        assert Counter(turn) == Counter([*range(len(encounter.combatants)), boss])


@every_arena
def test_a_latecomer_disturbs_no_go_and_has_their_own_by_the_next_turn(game_id):
    fight, order = in_the_first_go(game_id)
    asked, new = (fight.question.purpose, fight.question.who), len(fight.state.hp)
    begun = goes(fight)
    fight.join(changed(fight.encounter[order[0]], name="Latecomer"))
    assert ((fight.question.purpose, fight.question.who), goes(fight)) == (asked, begun)
    first, second = goes(play_until(fight, lambda: len(goes(fight)) > 2))[:2]
    assert sorted(who for who in first if who != new) == sorted(order) and first.count(new) <= 1
    assert sorted(second) == sorted([*order, new])


@every_arena
def test_damage_can_end_the_fight_at_any_question_and_undo_takes_it_back(game_id):
    fight, _order = in_the_first_go(game_id)
    before, ours = fight.state, fight.state.team_of(0)
    foes = [who for who in range(len(before.hp)) if before.team_of(who) != ours]
    cursor = fight.cursor
    for who in foes:
        if fight.state.is_in_play(who):
            fight.affect(who, "damage", 999)
    assert (fight.question, fight.state.winner) == (None, ours)
    fight.seek(cursor)
    assert fight.state == before


@every_arena
def test_someone_removed_takes_no_go_until_they_are_brought_back(game_id):
    fight, order = in_the_first_go(game_id)
    fight.join(changed(fight.encounter[order[-1]], name="Understudy"))
    fight.remove(who := order[-1])
    assert [event.kind for event in fight.latest_events if event.facts.get("who") == who] == [
        "effect-removed"
    ]
    assert who not in goes(play_until(fight, lambda: len(goes(fight)) > 1))[0]
    fight.correct(who, "hp", 400)
    play_until(fight, lambda: who in goes(fight)[-1])


@every_arena
def test_each_lasting_effect_of_the_gms_is_told_wherever_it_bears(game_id):
    fight = Fight(bout(game_id), seed=3)
    for does, verb in verbs_for_the_gm(fight.state.vocabulary).items():
        if verb.works != "deed" and "what" not in verb.needs:
            is_a_loss = does in ("untargetable", "lose_go")
            fight.affect(int(is_a_loss), does, 1 if "amount" in verb.needs else None, lasts=2)
    assert "no words" not in narrate(play_until(fight, lambda: not fight.state.lasting))


def improvise(fight, random):
    state, asked = fight.state, fight.question.who if fight.question else -1
    who = asked if asked >= 0 and random.random() < 0.4 else random.randrange(len(state.hp))
    verbs = verbs_for_the_gm(state.vocabulary)
    does, lasts = random.choice(list(verbs)), random.randrange(3)
    amount = random.choice([1, "1d6", -2]) if "amount" in verbs[does].needs else None
    what = {"stat": random.choice(list(state.vocabulary.stats)), "status": STATUS, "gain": COUNTER}.get(
        does, ""
    )
    held = random.choice([*state.encounter[who].skills, "none"])
    deeds = [
        lambda: fight.affect(who, does, amount, what=what, lasts=lasts),
        lambda: fight.affect(who, does, amount, what=what),
        lambda: fight.affect(who, "damage", random.choice([3, "2d6", 99])),
        lambda: fight.use_skill(who, held, random.choice([None, random.randrange(len(state.hp))])),
        lambda: fight.end_effect(who, 0),
        lambda: fight.remove(who),
    ]
    with suppress(InputError):
        random.choice(deeds)()


@every_arena
@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_gm_does_at_whatever_question_is_told_saved_and_played_out(game_id, seed):
    random, plain = Random(seed), bout(game_id, hp=30)
    vocabulary = plain.built_in_skills[0].vocabulary
    fight = Fight(with_random_skills(random, vocabulary, write_document(plain), read_document), seed)
    fight.typed = {"roll"} if seed % 2 else set()
    for _ in random_play(fight, random, 40):
        if random.random() < 0.5:
            improvise(fight, random)
        assert not any(fight.state.hp[who] for who in fight.state.removed)
        assert not fight.question or question_card(fight, fight.question)
    copy = read_fight(write_fight(fight))
    for cursor in (*random.sample(range(fight.cursor), 5), fight.cursor):
        copy.seek(cursor)
        assert not copy.question or copy.question.kind != "restart"
    assert copy.state == fight.state
    assert "no words" not in narrate(copy)
    copy.play_out()
    assert copy.state.over or copy.state.cycle > 100
