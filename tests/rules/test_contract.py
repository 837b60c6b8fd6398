"""What the shared machinery needs of every game."""

import json
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.support.outcomes import alterations
from threefronts.rules import Fight, InputError, load_encounter, odds_table, sample
from threefronts.rules.core.formula import altered
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import Flag, OneOf, Whole
from threefronts.rules.core.quick_table import MAX_CYCLES, QuickTable
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.core.table import Offer
from threefronts.rules.core.tape import IllegalMove
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.samples import DIFFICULTIES, library_combatants, library_encounters, sample_names
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import join
from threefronts.widgets.narration import log_items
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


def random_value(kind, random):
    match kind:
        case Whole(low, high):
            return random.choice([low, low, min(low + 1, high), min(high, 40)])
        case OneOf(labels):
            return random.choice(list(labels))
    return random.random() < 0.5


def meddle(fight, random):
    """One of the things that the GM may do at any question, the more often to whoever is being asked."""
    combatants, asked = fight.encounter.combatants, fight.question.who if fight.question else -1
    who = asked if asked >= 0 and random.random() < 0.4 else random.randrange(len(combatants))
    what = random.choice(["hp", "hp", "other", "other", "join", "change"])
    if what == "join":
        try:
            fight.join(changed(combatants[who], name=f"Latecomer {len(combatants)}"))
            fight.controlled.add(len(combatants))
        except InputError as error:
            assert error.rule
            fight.change(who)
    elif what == "change":
        skills = random.sample([skill.name for skill in fight.game.skills], random.randrange(4))
        fight.change(who, hp=random.choice([5, 60]), skills=skills)
    else:
        fields = fight.game.correctable(fight.state, who)
        what = what if what in fields else random.choice(list(fields))
        fight.correct(who, what, random_value(fields[what][0], random))


def random_play(fight, random, acts, meddling=0.1):
    """Yield after each random legal choice, step, or act of the GM's."""
    fight.controlled = set(range(len(fight.encounter.combatants)))
    for _ in range(acts):
        if fight.question is None or random.random() < meddling:
            meddle(fight, random)
        else:
            legal = [offer.move for offer in fight.question.offers(fight.state) if not offer.refusal]
            assert legal or fight.question.kind != "choose"
            if legal and random.random() < 0.7:
                fight.answer(random.choice(legal).words)
            else:
                fight.next()
        yield


class WatchedTable(QuickTable):
    """Checks that tactics choose only legal moves."""

    def choose(self, decision, who, about):
        move = super().choose(decision, who, about)
        assert Offer(move) in list(decision.offers(self.state, who, about))
        return move


def assert_simulation_and_play_agree(encounter, seed, tactics=None):
    fight = Fight(encounter, seed, tactics)
    fight.play_out()
    state = WatchedTable(encounter, tactics).play(seed)
    assert (state.hp, state.fallen, state.cycle) == (fight.state.hp, fight.state.fallen, fight.state.cycle)
    # An undecided fight is given up at a question in play, and at the step's end in simulation.
    assert state == fight.state or not (state.over or fight.state.over)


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
    assert_simulation_and_play_agree(encounter, seed, random.choice(list(game_by_id(game_id).tactics)))


def test_they_still_agree_when_any_formula_is_altered(game_id):
    encounter = sample(game_id, list(library_encounters(game_id))[1])
    for seed, formula in enumerate(game_by_id(game_id).formulas.values()):
        with altered({formula: alterations(formula)["plus 3"]}):
            assert_simulation_and_play_agree(encounter, seed)


@seeded
@given(st.integers(0, 2**32))
def test_undo_redo_and_a_saved_copy_give_the_same_states(game_id, seed):
    random = Random(seed)
    fight = Fight(random_encounter(game_id, random), seed)
    fight.typed = {"roll", "draw"} if seed % 2 else set()

    def shown(fight):
        question = fight.question
        return (
            deepcopy(fight.state),
            fight.events,
            question and (question.kind, question.purpose, question.who),
        )

    marks = [shown(fight)] + [shown(fight) for _ in random_play(fight, random, 40)]
    copy = read_fight(write_fight(fight))
    for mark in reversed(marks):
        assert shown(copy) == mark
        copy.undo()
    for mark in marks[1:]:
        copy.redo()
        assert shown(copy) == mark
    for each in (fight, copy):
        each.play_out()
    assert shown(copy) == shown(fight)


@settings(seeded, max_examples=40)
@given(st.integers(0, 2**32))
def test_the_gm_may_step_in_at_any_question(game_id, seed):
    random = Random(seed)
    fight = Fight(random_encounter(game_id, random), seed)
    fight.typed = {"roll", "draw", "entered"} if seed % 3 else set()
    for _ in random_play(fight, random, 50, meddling=0.3):
        state = fight.state
        assert all(
            0 <= hp <= one.max_hp for hp, one in zip(state.hp, fight.encounter.combatants, strict=True)
        )
        if fight.question and fight.question.decision:
            assert Offer(fight.suggestion(fight.question, state)) in fight.question.offers(state)
    fight.play_out()
    assert fight.state.over or fight.state.cycle > MAX_CYCLES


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
                    shown.append(guide.refuse(refusal, fight.encounter))
                    with pytest.raises(IllegalMove):
                        fight.answer(move)
    fight.play_out()
    assert {event.rule for event in fight.events} <= {"", *rules}
    assert {worked.formula.rule for event in fight.events for worked in event.sums} <= set(rules)
    shown.append(log_items(fight.events, fight.encounter, everyone))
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
