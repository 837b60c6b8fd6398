"""What the shared machinery needs of every game, and what more this book asks of its own."""

import json
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from threefronts.book.contract.clauses import CLAUSES
from threefronts.book.contract.random_play import random_encounter, random_play
from threefronts.rules import Fight, load_encounter, odds_table, sample
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.core.tape import IllegalMove
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.samples import DIFFICULTIES, library_combatants, library_encounters
from threefronts.widgets.guide import guide_for
from threefronts.widgets.rulebook import rulebook_for

DATA = Path(__file__).parent.parent / "data"
seeded = settings(max_examples=20, derandomize=True, deadline=None, database=None)
pytestmark = pytest.mark.parametrize("game_id", game_ids())


@pytest.mark.parametrize("clause", CLAUSES, ids=lambda clause: clause.__name__)
def test_it_keeps_the_contract_of_every_game(game_id, clause):
    for seed in CLAUSES[clause]:
        clause(game_by_id(game_id), seed)


def test_odds_match_the_brute_force_figures(game_id):
    def rows(table):
        return {
            (r["attacker"], r["target"], r["type"]): (r["in_reach"], r["damage"]) for r in table["attacks"]
        }

    expected = json.loads((DATA / f"{game_id}.odds.json").read_text("utf-8"))
    assert rows(odds_table(load_encounter(DATA / f"{game_id}.toml")).to_json()) == rows(expected)


@seeded
@given(st.integers(0, 2**32))
def test_a_correction_takes_effect_at_once_and_a_latecomer_disturbs_nothing(game_id, seed):
    random = Random(seed)
    fight = Fight(random_encounter(game_id, random), seed)
    fight.typed = {"roll", "draw"}
    list(random_play(fight, random, random.randrange(6), meddling=0))
    asked, events, step = fight.question, fight.events, fight.step
    assume(asked)
    who = random.choice([who for who, hp in enumerate(fight.state.hp) if hp])
    fight.correct(who, "hp", 3)
    assert fight.state.hp[who] == 3
    fight.join(changed(fight.encounter.combatants[who], name="Latecomer"))
    assert fight.state.hp[-1] == fight.encounter["Latecomer"].max_hp
    assert (fight.step, fight.question.purpose, fight.question.who) == (step, asked.purpose, asked.who)
    assert fight.events[: len(events)] == events


def test_a_latecomer_gets_to_act(game_id):
    encounter = sample(game_id, guide_for(game_id).default_sample)
    for who in range(len(encounter.combatants)):
        encounter = encounter.with_combatant(who, hp=999)
    fight = Fight(encounter, seed=1)
    fight.next()
    fight.join(changed(encounter.combatants[0], name="Latecomer"))
    fight.controlled = {len(encounter.combatants)}
    list(fight.playing_on(to_reader=True))
    assert fight.question.who == len(encounter.combatants)
    assert fight.state.cycle <= 2


@seeded
@given(st.integers(0, 2**32))
def test_an_attack_deals_damage_that_its_preview_allows(game_id, seed):
    """With no skills, nothing can come between the two. Each game also checks the exact chances."""
    random, game = Random(seed), game_by_id(game_id)
    encounter = load_encounter(DATA / f"{game_id}.toml")
    for who in range(len(encounter.combatants)):
        encounter = encounter.with_combatant(who, hp=999, skills=[])
    fight, previews = Fight(encounter, seed, "plain"), 0
    fight.controlled = set(range(len(encounter.combatants)))
    while fight.question and previews < 6:
        question, before = fight.question, deepcopy(fight.state)
        legal = [move for move, refusal in question.offers(before) if not refusal]
        odds = {move: damage for move in legal if (damage := game.preview(fight.state, question.who, move))}
        assert fight.state == before
        if not odds:
            fight.next()
            continue
        move, previews, step = random.choice(list(odds)), previews + 1, fight.step
        fight.answer(move)
        if fight.step == step:
            fight.finish_step()
        lost = [old - new for old, new in zip(before.hp, fight.state.hp, strict=True)]
        # Where several act in one step, or the move goes on to take more targets, other blows land too.
        events = fight.steps(step, step)[0][1]
        has_one_target = all(len(event.facts.get("targets", ())) < 2 for event in events)
        if has_one_target and sum(event.kind == "attack" for event in events) < 2:
            assert odds[move].chance(sum(lost)) > 0
    assert previews


def test_undo_cannot_be_used_to_reroll(game_id):
    fight = Fight(sample(game_id, guide_for(game_id).default_sample), 7)
    for _ in range(6):
        fight.next()
    events = fight.events
    for _ in range(6):
        fight.undo()
    for _ in range(6):
        fight.next()
    assert fight.events == events


@seeded
@given(st.integers(0, 2**32))
def test_a_refused_move_cannot_be_made(game_id, seed):
    random = Random(seed)
    fight = Fight(random_encounter(game_id, random), seed)
    for _ in random_play(fight, random, 10):
        for move, refusal in fight.question.offers(fight.state) if fight.question else ():
            if refusal:
                with pytest.raises(IllegalMove):
                    fight.answer(move)


def test_the_library_is_stocked(game_id):
    assert len(library_combatants(game_id, "character")) >= 6
    assert len(library_combatants(game_id, "opponent")) >= 12
    assert len(library_encounters(game_id)) >= 5
    assert set(library_encounters(game_id).values()) == set(DIFFICULTIES)


def test_a_combatant_can_be_copied_to_a_free_place_and_strengthened(game_id):
    game = game_by_id(game_id)
    encounter = load_encounter(DATA / f"{game_id}.toml")
    last = encounter.combatants[-1]
    copy = changed(
        game.strengthened(last, 2, encounter.rulings), name="Copy", **next(iter(game.places(encounter, last)))
    )
    document = write_document(type(encounter)(game_id, "", (*encounter.combatants, copy), encounter.rulings))
    assert read_document(document)["Copy"].team == last.team


def test_weakening_makes_no_stat_negative(game_id):
    for combatant in library_combatants(game_id, "opponent"):
        weakest = vars(game_by_id(game_id).strengthened(combatant, -30, game_by_id(game_id).rulings_type()))
        assert all(v >= min(0, getattr(combatant, k)) for k, v in weakest.items() if isinstance(v, int))


def test_every_ruling_and_tactic_is_explained(game_id):
    game, rulebook = game_by_id(game_id), rulebook_for(game_id)
    # A group's own formulas share the explanation of the first.
    explained = set(keys_of(game.rulings_type)) - set(list(game.ruled_formulas(game.rulings_type()))[1:])
    assert {ruling.name for ruling in rulebook.rulings} - {""} == explained
    assert all(str(note.text) for note in rulebook.tactics.values())
    assert len(game.tactics) >= 2
