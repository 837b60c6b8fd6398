"""Search's ranking, its data, and the FAQ that is made from them."""

import html
import json

import pytest

from tests.support.searching import HELD_OUT, labelled_questions, ranked, share_within
from threefronts.book.contents import Book
from threefronts.book.site.search import MATCHED, search_files
from threefronts.rules.cards.rulings import Rulings as CardRulings
from threefronts.rules.core.registry import game_ids
from threefronts.rules.grail.rulings import Rulings as GrailRulings
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.widgets.reference.faq import faq
from threefronts.widgets.rulebook import rule_by_id, rule_href, rulebook_for

# What is typed, the open page's folder, and what must come first.
ONCE_MISSED = [
    ("庇う", "cards", "cards.known-skills"),
    ("庇う", "occult", "occult.cover"),
    ("庇う", "grail", "grail.covering"),
    ("近接", "cards", "cards.reach"),
    ("近接", "occult", "occult.reach"),
    ("白兵", "cards", "cards.reach"),
    ("白兵", "occult", "occult.reach"),
    ("三つ巴", "grail", ("grail.start", "grail.turn-limit")),
    ("三つ巴", "guide", ("grail.start", "grail.turn-limit")),
    ("감싸기", "occult", "occult.cover"),
    ("감싸기", "grail", "grail.covering"),
    ("후열 근접", "cards", "cards.reach"),
    ("후열 근접", "occult", "occult.reach"),
    ("후열 근접", "grail", "grail.front-only"),
    ("can a rear-row fighter be hit in melee", "occult", "occult.reach"),
]
WHICH_GAME = [
    ("damage", "cards", "cards.damage"),
    ("damage", "occult", "occult.damage"),
    ("damage", "grail", "grail.attack-check"),
    ("who goes first", "occult", "occult.order"),
    ("who goes first in the grail war", "occult", ("grail.initiative", "grail.initiative-check")),
    ("card game initiative", "grail", "cards.initiative"),
    ("聖杯戦争でかばう", "occult", "grail.covering"),
    ("オカルト 射程", "cards", "occult.reach"),
    ("오컬트에서 감싸기", "grail", "occult.cover"),
    ("joker", "occult", "cards.fumble"),
    ("how does hate work", "grail", ("cards.hate", "cards.hate-damage")),
    ("荒廃のマギカ", "cards", "occult/first-fight"),
]
ROUGHLY_TYPED = [
    ("betr", "guide", "grail.betrayal"),
    ("betrayl", "grail", "grail.betrayal"),
    ("ＦＵＭＢＬＥ?!", "cards", "cards.fumble"),
    ("ひーるへいと", "cards", "cards.hate-healing"),
    ("상태이상", "occult", "occult.statuses"),
    ("(ward [*\\", "occult", "occult.damage"),
]


@pytest.fixture(scope="module")
def files():
    return {name: json.loads(content) for name, content in search_files(Book()).items()}


def not_first(files, cases):
    found = ranked(files["search.json"], ((text, folder) for text, folder, _wanted in cases))
    return {
        (text, folder): ids[:3]
        for (text, folder, wanted), ids in zip(cases, found, strict=True)
        if not ids or ids[0] not in ((wanted,) if isinstance(wanted, str) else wanted)
    }


@pytest.mark.parametrize("cases", [ONCE_MISSED, WHICH_GAME, ROUGHLY_TYPED], ids=["missed", "game", "rough"])
def test_the_right_rule_comes_first(files, cases):
    assert not_first(files, cases) == {}


def test_unseen_questions_are_answered(files):
    """Only the totals can show in a failure. Mend one by general means, without reading the questions."""

    def shares():
        questions = labelled_questions(HELD_OUT)
        found = ranked(files["search.json"], ((one["text"], one["game"]) for one in questions))
        return [share_within(places, list(zip(questions, found, strict=True))) for places in (1, 3)]

    first, top_three = shares()
    assert first >= 80 and top_three >= 93


def test_nonsense_finds_nothing(files):
    assert ranked(files["search.json"], [(text, "cards") for text in ("zzzz", "?!", "(", "ゑゐ")]) == [[]] * 4


def test_what_a_game_lacks_is_an_answer(files):
    entries = {entry["id"]: entry for entry in files["entries.en.json"]}
    for ids in ranked(files["search.json"], [("can I run away", "occult"), ("逃走", "occult")]):
        assert entries[ids[0]]["line"] == "Fleeing, surrender and surprise."


def test_previews_get_what_is_shown_and_the_index_none_of_it(files):
    index = files["search.json"]["entries"]
    assert {key for entry in index for key in entry} == {"id", "folder", "isRule", *MATCHED}
    for language in LANGUAGES:
        shown = files[f"entries.{language}.json"]
        assert {entry["id"] for entry in shown} == {entry["id"] for entry in index}
        assert not any(key in entry for entry in shown for key in MATCHED)


@pytest.mark.parametrize("game_id", game_ids())
def test_a_rules_questions_and_words_are_in_every_language(game_id):
    rulebook = rulebook_for(game_id)
    assert rulebook.questions.by_rule.keys() >= rulebook.by_id.keys()
    for rule_id, askings in rulebook.questions.by_rule.items():
        assert askings.keys() == LANGUAGES.keys(), rule_id
        assert all(len(one.questions) >= 4 and one.words for one in askings.values()), rule_id


@pytest.mark.parametrize("game_id", game_ids())
def test_the_faq_answers_with_the_rules_line_and_search_agrees(files, game_id):
    questions, cases = rulebook_for(game_id).questions, []
    for language in LANGUAGES:
        with speaking(language):
            answers = html.unescape(str(faq(game_id))).split("<dt")[1:]
        for rule_id, answer in zip(questions.faq, answers, strict=True):
            question = questions.by_rule[rule_id][language].questions[0]
            line = rule_by_id(rule_id).line.in_language(language)
            assert all(part in answer for part in (question, line, rule_href(rule_id)))
            cases.append((question, game_id, rule_id))
    found = ranked(files["search.json"], (case[:2] for case in cases))
    assert [case for case, ids in zip(cases, found, strict=True) if case[2] not in ids[:3]] == []


@pytest.mark.parametrize(("language", "up"), [("en", "rounding up"), ("ja", "切り上げ"), ("ko", "올림")])
def test_lines_give_the_default_rounding_and_hand(language, up):
    assert GrailRulings().turn_rounding == "up"
    assert up in rule_by_id("grail.turn-limit").line.in_language(language)
    assert str(CardRulings().hand_size) in rule_by_id("cards.deck").line.in_language(language)
