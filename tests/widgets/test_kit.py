import pytest
import traitlets
from comm import get_comm_manager

from threefronts.widgets.kit.controls import slider
from threefronts.widgets.kit.markup import percent, rich, tag
from threefronts.widgets.kit.panel import Panel, setting


class Dial(Panel):
    turned = traitlets.Int(1, min=1, max=5).tag(control=True)

    def render(self):
        return slider("Dial", self.turned, 1, 5, setting("turned"))


def test_text_stays_text_in_content_attributes_and_sentences():
    assert tag("p", "<b>", title='"><i>') == '<p title="&quot;&gt;&lt;i&gt;">&lt;b&gt;</p>'
    assert rich("{a} & {b}", a="<u>{b}", b=tag("b", 0)) == "&lt;u&gt;{b} &amp; <b>0</b>"
    assert rich("{name:이/가}", name=tag("b", "도윤")) == "<b>도윤</b>이"


def test_a_chance_never_rounds_to_certain_or_impossible():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_bad_value_is_explained_and_changes_nothing():
    dial = Dial(turned=2)
    dial.perform("set_control", "turned", 9)
    assert dial.turned == 2
    assert "“9” does not fit here." in dial.html


def test_a_page_reaches_only_actions_and_controls():
    dial = Dial()
    dial.perform("set_control", "html", "taken")
    assert "Dial" in dial.html
    with pytest.raises(ValueError, match="no action"):
        dial.perform("close")


def test_updates_make_no_new_widgets():
    dial = Dial()
    before = len(get_comm_manager().comms)
    for update in range(200):
        dial.perform("set_control", "turned", update % 5 + 1)
    assert 'value="5"' in dial.html
    assert len(get_comm_manager().comms) == before > 0
