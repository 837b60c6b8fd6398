from random import Random

import pytest

from threefronts.rules.cards.rulings import Rulings
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import join

EXERCISES = guide_for("cards").exercises()

OTHER_RULINGS = Rulings("skip", "plain", 0, 7, "weaker", hate=False, overkill_hate=False, escape="party")


@pytest.mark.parametrize("key", EXERCISES)
@pytest.mark.parametrize("rulings", [Rulings(), OTHER_RULINGS])
def test_an_exercise_varies_and_never_calls_its_answer_a_mistake(key, rulings):
    exercises = [EXERCISES[key].make(Random(seed), rulings) for seed in range(20)]
    assert len({exercise.answer for exercise in exercises}) > 1
    for exercise in exercises:
        assert exercise.answer not in exercise.mistakes
        assert not exercise.options or {exercise.answer, *exercise.mistakes} >= set(exercise.options)
        # The quiz draws these again after every click.
        assert join(exercise.question) == join(exercise.question)
        assert join(exercise.working) == join(exercise.working) != ""
