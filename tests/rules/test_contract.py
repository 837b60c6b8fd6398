"""What the shared machinery needs of every game."""

import json
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from threefronts.rules import Fight, load_encounter, odds_table, sample
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import Flag, OneOf
from threefronts.rules.core.quick_table import QuickTable
from threefronts.rules.core.registry import game_by_id, game_ids, game_of
from threefronts.rules.core.tape import Entry, IllegalMove
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.samples import DIFFICULTIES, library_combatants, library_encounters, sample_names
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import join
from threefronts.widgets.rulebook import rulebook_for

DATA = Path(__file__).parent.parent / "data"
seeded = settings(max_examples=20, derandomize=True, deadline=None, database=None)
pytestmark = pytest.mark.parametrize("game_id", game_ids())


def random_encounter(game_id, random):
    encounter = sample(game_id, random.choice(sample_names(game_id)))
    for name, key in keys_of(type(encounter.rulings)).items():
        if isinstance(key.kind, OneOf | Flag):
            values = [True, False] if isinstance(key.kind, Flag) else list(key.kind.labels)
            encounter = encounter.with_rulings(**{name: random.choice(values)})
    return encounter


def random_play(fight, random, acts):
    """Yield after each random legal choice, step or correction."""
    fight.controlled = set(range(len(fight.encounter.combatants)))
    for _ in range(acts):
        if fight.question is None:
            return
        legal = [offer.move for offer in fight.question.offers(fight.state) if not offer.refusal]
        assert legal or fight.question.kind != "choose"
        if random.random() < 0.05:
            who = random.randrange(len(fight.encounter.combatants))
            fight.correct(who, "hp", random.choice([0, 1, fight.encounter.combatants[who].max_hp]))
        elif legal and random.random() < 0.7:
            fight.answer(random.choice(legal))
        else:
            fight.next()
        yield


def test_odds_match_the_brute_force_figures(game_id):
    def rows(table):
        return {
            (r["attacker"], r["target"], r["type"]): (r["in_reach"], r["damage"]) for r in table["attacks"]
        }

    expected = json.loads((DATA / f"{game_id}.odds.json").read_text("utf-8"))
    assert rows(odds_table(load_encounter(DATA / f"{game_id}.toml")).to_json()) == rows(expected)


@seeded
@given(st.integers(0, 2**32))
def test_simulation_and_play_agree_and_tactics_choose_only_legal_moves(game_id, seed):
    random = Random(seed)
    encounter = random_encounter(game_id, random)
    tactics = random.choice(list(game_of(encounter).tactics))
    fight = Fight(encounter, seed, tactics)
    fight.play_out()
    quick = QuickTable(encounter, tactics).play(seed)
    assert (quick.hp, quick.winner, quick.fallen) == (fight.state.hp, fight.state.winner, fight.state.fallen)
    checked = Fight(encounter, seed)
    checked.restore(fight.tape, fight.marks, fight.cursor)
    assert checked.state == fight.state


@seeded
@given(st.integers(0, 2**32))
def test_undo_redo_and_replay_give_the_same_states(game_id, seed):
    random = Random(seed)
    fight = Fight(random_encounter(game_id, random), seed)
    states = [deepcopy(fight.state)] + [deepcopy(fight.state) for _ in random_play(fight, random, 50)]
    events = fight.events
    replayed = Fight(fight.encounter, seed)
    replayed.restore(
        [Entry(*entry) for entry in json.loads(json.dumps(fight.tape))], fight.marks, fight.cursor
    )
    assert (replayed.state, replayed.events) == (fight.state, events)
    for state in reversed(states[:-1]):
        fight.undo()
        assert fight.state == state
    for state in states[1:]:
        fight.redo()
        assert fight.state == state
    assert fight.events == events


def test_undo_cannot_be_used_to_reroll(game_id):
    fight = Fight(sample(game_id, guide_for(game_id).default_sample), 7)
    for _ in range(6):
        fight.next()
    tape = list(fight.tape)
    for _ in range(6):
        fight.undo()
    for _ in range(6):
        fight.next()
    assert fight.tape == tape


@seeded
@given(st.integers(0, 2**32))
def test_everything_that_happens_or_is_refused_has_words_and_a_rule(game_id, seed):
    random = Random(seed)
    encounter = random_encounter(game_id, random)
    encounter = encounter.with_combatant(0, name="<script>{HP}")
    fight, guide, rules = Fight(encounter, seed), guide_for(game_id), rulebook_for(game_id).by_id
    fight.typed = {"roll", "draw", "entered"} if seed % 4 == 0 else set()
    everyone = range(len(encounter.combatants))
    shown = []
    for _ in random_play(fight, random, 40):
        question, state = fight.question, fight.state
        shown.append(guide.board(state, everyone, None))
        if question:
            assert join(guide.ask(question, state))
            shown += [
                guide.ask(question, state),
                [guide.name_item(question, state, i) for i in question.pile],
            ]
            for move, refusal in question.offers(state):
                shown.append(guide.name_move(question, state, move))
                if refusal:
                    assert refusal.rule in rules
                    shown.append(guide.refuse(refusal, encounter))
                    with pytest.raises(IllegalMove):
                        fight.answer(move)
                else:
                    game_of(encounter).preview(state, question.who, move)
    fight.play_out()
    for event in fight.events:
        assert event.rule in rules
        if told := guide.tell(event, encounter, everyone):
            shown += [told.sentence, told.working]
    assert "<script>" not in join(shown)


def test_samples_survive_a_round_trip(game_id):
    for name in sample_names(game_id):
        encounter = sample(game_id, name)
        assert read_document(json.loads(json.dumps(write_document(encounter)))) == encounter


def test_the_library_is_stocked(game_id):
    assert len(library_combatants(game_id, "character")) >= 6
    assert len(library_combatants(game_id, "opponent")) >= 12
    assert len(library_encounters(game_id)) >= 5
    assert set(library_encounters(game_id).values()) == set(DIFFICULTIES)


def test_a_combatant_can_be_copied_to_a_free_place_and_strengthened(game_id):
    game = game_by_id(game_id)
    encounter = load_encounter(DATA / f"{game_id}.toml")
    last = encounter.combatants[-1]
    copy = changed(game.strengthened(last, 2), name="Copy", **next(iter(game.places(encounter, last))))
    document = write_document(type(encounter)(game_id, "", (*encounter.combatants, copy), encounter.rulings))
    assert read_document(document)["Copy"].team == last.team


def test_weakening_makes_no_stat_negative(game_id):
    for combatant in library_combatants(game_id, "opponent"):
        weakest = vars(game_by_id(game_id).strengthened(combatant, -30))
        assert all(v >= min(0, getattr(combatant, k)) for k, v in weakest.items() if isinstance(v, int))


def test_every_ruling_and_tactic_is_explained(game_id):
    game, rulebook = game_by_id(game_id), rulebook_for(game_id)
    assert {ruling.name for ruling in rulebook.rulings} - {""} == set(keys_of(game.rulings_type))
    assert all(str(note.text) for note in rulebook.tactics.values())
    assert len(game.tactics) >= 2
