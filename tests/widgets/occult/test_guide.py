from pathlib import Path
from random import Random

import pytest
from markupsafe import Markup

from tests.support.occult import encounter, foe, hero
from threefronts.rules import Fight, sample
from threefronts.rules.core.table import Refusal
from threefronts.rules.files.document import read_document
from threefronts.rules.occult.refusals import REASONS
from threefronts.rules.occult.rulings import Rulings
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import join
from threefronts.widgets.rulebook import rulebook_for

GUIDE = guide_for("occult")
GOLDEN = Path(__file__).with_name("first-night.txt")


def first_fight():
    script = rulebook_for("occult").first_fight
    fight = Fight(sample("occult", script.sample), script.seed)
    fight.play_out()
    return fight


def told(fight):
    logs = [(GUIDE.tell(event, fight.encounter), event.rule) for event in fight.events]
    return "".join(
        f"{'' if log.tone == 'heading' else '  '}{Markup(log.sentence).striptags()} [{rule}]\n"
        for log, rule in logs
    )


def test_the_first_fight_reads_as_it_did():
    assert told(first_fight()) == GOLDEN.read_text("utf-8")


def test_the_first_fight_brings_up_every_lesson():
    fight = first_fight()
    assert set(rulebook_for("occult").first_fight.lessons) <= {event.rule for event in fight.events}
    assert fight.state.winner == "party"


def test_every_refusal_has_words_and_a_rule():
    scene = encounter(hero("A"), foe("X"))
    sentences = {
        GUIDE.refuse(Refusal(r, rule, {"who": 0, "cost": 2, "essence": 1}), scene)
        for r, rule in REASONS.items()
    }
    assert len(sentences) == len(REASONS)
    assert set(REASONS.values()) <= set(rulebook_for("occult").by_id)


@pytest.mark.parametrize("key", GUIDE.exercises())
@pytest.mark.parametrize("rulings", [Rulings(), Rulings("next_round", "reroll", "each")])
def test_exercises_vary_and_never_call_the_answer_a_mistake(key, rulings):
    made = [GUIDE.exercises()[key].make(Random(seed), rulings) for seed in range(8)]
    assert len({join(exercise.question, exercise.options.values()) for exercise in made}) > 2
    assert any(exercise.mistakes for exercise in made)
    for exercise in made:
        assert exercise.answer not in exercise.mistakes
        assert exercise.answer in exercise.options or isinstance(exercise.answer, int)
        assert join(exercise.working).striptags()


@pytest.mark.parametrize(("key", "answer"), [("late-modifier", "counter"), ("zero-damage", "status")])
def test_the_trap_exercises_have_the_sources_answer(key, answer):
    assert GUIDE.exercises()[key].make(Random(1), Rulings()).answer == answer


@pytest.mark.parametrize("cast", [[], [hero("<b>A", "rear")], [hero("A"), foe("X")]])
def test_any_draft_can_be_drawn(cast):
    draft = read_document({"game": "occult", "combatant": cast}, draft=True)
    picture = GUIDE.placement(draft, 0 if cast else None)
    assert picture.count("data-drag") == len(cast)
    assert picture.count("tf-occult-slot") == (3 if cast else 0)
    assert "<b><b>" not in picture


def test_the_closed_form_puts_in_a_pairs_numbers():
    text = join(GUIDE.closed_form(sample("occult", "broken-ward"), 1, 4, "curse")).striptags()
    assert "721/1296" in text
    assert "721/1944" in text


def test_the_mat_lists_everyone_in_turn_order():
    text = join(GUIDE.play_aid(sample("occult", "broken-ward"))[1]).striptags().partition("Turn order")[2]
    assert text.index("Hound") < text.index("Sae") < text.index("Oni") < text.index("Witch")
