"""Effects in the log, in questions and on the board, in a game that has nothing else to tell."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from tests.rules.effects.test_firing import ANN, BOB, document, on, skill
from tests.support import ring
from tests.support.plug_ins import installed
from tests.support.random_skills import with_random_skills
from threefronts.rules import Fight
from threefronts.rules.files.document import read_document
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.widgets.effects.marks import marks_of
from threefronts.widgets.fight.question import question_card
from threefronts.widgets.guide import Guide
from threefronts.widgets.kit.markup import join
from threefronts.widgets.narration import narrate

GUIDE = Guide(
    tell=lambda event, encounter: None,
    ask=lambda question, state: question.purpose,
    name_move=lambda question, state, move: ("", move.verb),
    default_sample="none",
)


@pytest.fixture(autouse=True, scope="module")
def ring_installed():
    with (
        installed(ring=replace(ring.GAME, guide=f"{__name__}:GUIDE")),
        patch("threefronts.widgets.narration.rule_link", lambda rule: ""),
        patch("threefronts.widgets.fight.question.rule_link", lambda rule: ""),
    ):
        yield


def fight_with(*skills, **sheets):
    fight = Fight(read_document(document(*skills, **sheets)), seed=1)
    fight.controlled, fight.typed = {ANN, BOB}, {"roll"}
    return fight


def answer(fight, *answers):
    for each in answers:
        fight.answer(each)
    return question_card(fight, fight.question)


def test_a_use_is_offered_with_its_price_and_outcome_and_told_with_its_sum():
    effort = skill(on("after_check", "bonus", "power+1"), name="Effort", cost=1, paid_in="hp", at_once=3)
    fight = fight_with(effort)
    card = answer(fight, ring.Punch(BOB), 3).striptags()
    assert "Ann's check against Bob comes to 4. Does Ann use a skill?" in card
    assert all(text in card for text in ("1 HP each", "+2 to Ann's check", "×34 → 10", "Not now"))
    answer(fight, ("invoke", "Effort", 2))
    log = narrate(fight)
    assert "Ann uses Effort ×2 for 2 HP (18 left)." in log.striptags()
    assert "Effort: +4 to Ann's check, which makes 8." in log.striptags()
    assert "<munder><mn>1</mn><mtext>Power</mtext></munder>" in log


def test_what_is_borne_is_marked_with_the_time_left():
    poison = skill(on("turn_end", "damage", 1, to="self"), name="<Poison>", is_status=True, lasts=2)
    effects = (
        on("action", "status", what="<Poison>", to="foe"),
        on("action", "stat", 2, what="power", lasts=1),
    )
    fight = fight_with(skill(*effects), poison, Ann={"counters": "Honor 3"})
    answer(fight, ("invoke", "Trick", 1, BOB))
    assert marks_of(fight.state, ANN).striptags() == "Power +2 1 turnHonor 3"
    assert "&lt;Poison&gt; " in marks_of(fight.state, BOB)
    assert marks_of(fight.state, 3) is None


def test_a_skill_of_text_alone_shows_it_and_is_refused_once_spent():
    fight = fight_with({"name": "Hex", "text": "The lights go out.", "uses": 1})
    assert "1 use leftThe lights go out." in answer(fight).striptags()
    answer(fight, ("invoke", "Hex", 1))
    assert "The lights go out." in narrate(fight)
    while fight.question.who != ANN or not fight.question.decision:
        fight.next()
    assert "Ann has no uses of Hex left." in answer(fight)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_a_skill_does_has_words(seed):
    encounter = with_random_skills(Random(seed), ring.VOCABULARY, document(), read_document)
    fight = Fight(encounter, seed)
    fight.controlled, fight.typed = set(range(30)), {"roll"}
    with speaking(list(LANGUAGES)[seed % 3]):
        shown = []
        while fight.question and len(shown) < 60:
            shown.append([question_card(fight, fight.question), marks_of(fight.state, fight.question.who)])
            fight.next()
        assert "{" not in join(shown, narrate(fight)).striptags()
