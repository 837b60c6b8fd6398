import json
from html.parser import HTMLParser
from random import Random

import pytest

from threefronts.rules.core.registry import game_ids
from threefronts.widgets.prep.desk import PrepDesk

TYPED = ["", "0", "1", "3", "-99", "999", "2d6", "Red", "Aki", "<q>"]


class Controls(HTMLParser):
    """Everything that a reader could do on a page, by the name of its action."""

    def __init__(self, html):
        super().__init__()
        self.actions, self.choosing = {}, None
        self.feed(html)

    def handle_starttag(self, name, attributes):
        attributes = dict(attributes)
        does = json.loads(attributes.get("data-act", "null"))
        if name == "select":
            self.choosing = does
        elif name == "option":
            self.offer(self.choosing, [json.loads(attributes["value"])])
        elif name == "button" and does and "disabled" not in attributes:
            self.actions.setdefault(does[0], []).append(does)
        elif name == "input":
            self.offer(
                does,
                {"text": TYPED, "checkbox": [True, False], "range": [1, 50, 99]}.get(attributes["type"], []),
            )

    def offer(self, does, values):
        for value in values:
            self.actions.setdefault(does[0], []).append([*does, value])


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
