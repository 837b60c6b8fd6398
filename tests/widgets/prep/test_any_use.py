from random import Random

import pytest

from tests.support.controls import Controls
from threefronts.rules.core.registry import game_ids
from threefronts.widgets.prep.desk import PrepDesk


def use_at_random(tab, random, steps):
    for _ in range(steps):
        actions = Controls(tab.panel.html).actions
        weights = [
            6 if name in ("set_key", "set_skill_key", "show_step", "show_pane") else 1 for name in actions
        ]
        tab.do(*random.choice(random.choices(list(actions.values()), weights)[0]))
        assert "<q>" not in tab.panel.html


@pytest.mark.parametrize("game_id", game_ids())
def test_whatever_is_pressed_or_typed_the_desk_answers_and_a_reload_finds_the_same(open_desk, game_id):
    tab = open_desk(game_id)
    use_at_random(tab, Random(1), 150)
    before = tab.panel.encounter
    assert tab.open(PrepDesk(game_id)).encounter == before and tab.panel.problem is None
