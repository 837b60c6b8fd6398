"""The data beside a game's chapters, as its author may write it."""

import dataclasses

import pytest

from threefronts.rules import InputError
from threefronts.rules.core.registry import game_by_id
from threefronts.widgets.reference import faq
from threefronts.widgets.rulebook import Rulebook, Standing

RULE = """
[[rule]]
id = "cards.reach"
standing = "rule"
chapter = "reach"
title = "Reach"
line = '''
    Near is
    near.'''
"""
LESSONS = 'seed = 1\nreader_plays = [0]\nwelcome = "Hi"\nlesson = []\nsample = '


@pytest.fixture
def rulebook(tmp_path, monkeypatch):
    """Makes the card game's rulebook from other files than its own."""
    monkeypatch.syspath_prepend(tmp_path.parent)

    def read(**files):
        for name, text in ({"contents": 'chapters = ["reach"]', "rules": RULE} | files).items():
            if text is not None:
                (tmp_path / f"{name}.toml").write_text(text, "utf-8")
        book = Rulebook(dataclasses.replace(game_by_id("cards"), book=tmp_path.name))
        book.read_all()
        return book

    return read


def test_the_contents_and_the_rules_are_enough(rulebook):
    book = rulebook()
    (rule,) = book.rules
    assert (rule.id, rule.standing, rule.line.in_language("ja")) == (
        "cards.reach",
        Standing.RULE,
        "Near is near.",
    )
    assert (book.rulings, book.terms, book.not_covered, book.first_fight) == ((), (), (), None)
    assert [str(note.title) for note in book.tactics.values()] == ["sensible", "plain"]


def test_questions_add_a_faq_in_whatever_languages_they_have(rulebook, monkeypatch):
    book = rulebook(questions='[[rule]]\nid = "cards.reach"\nko.questions = ["<b>닿나요?", "멀어요?"]')
    monkeypatch.setattr(faq, "rulebook_for", lambda _game_id: book)
    assert "faq" in book.tools
    assert '<dt lang="ko">&lt;b&gt;닿나요?</dt><dd><p>Near is near.</p>' in faq.faq("cards")


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        ("rules", None, "Every game needs this file."),
        ("rules", "[[rule]\n", "This is not TOML saved as UTF-8"),
        ("rules", RULE.replace("[[rule]]", "[rule]"), "should be a list."),
        ("rules", RULE * 2, "rule: #2 (cards.reach): id: “cards.reach” is listed twice."),
        ("rules", RULE.replace("cards.", ""), "#1 (reach): id: “reach” should have the form of “cards."),
        (
            "rules",
            RULE.replace("title", "titel"),
            "#1 (cards.reach): Unknown key “titel”. Did you mean “title”?",
        ),
        ("rules", RULE.replace('"Reach"', '" "'), "#1 (cards.reach): The key “title” is missing."),
        ("rules", RULE.replace('"rule"', '["rule"]'), "standing: There is no “['rule']”."),
        ("rules", RULE.replace('"reach"', '"raech"'), "chapter: There is no “raech”. Did you mean “reach”?"),
        ("contents", 'chapters = ["../secret"]', "chapters: #1: “../secret” should have the form of"),
        (
            "glossary",
            '[[term]]\nrule = "cards.hate"',
            "term: #1 (cards.hate): rule: There is no “cards.hate”.",
        ),
        ("questions", '[[rule]]\nid = "cards.raech"', "id: There is no “cards.raech”. Did you mean"),
        ("questions", '[[rule]]\nid = "cards.reach"\njp.words = "射程"', "Unknown key “jp”."),
        ("questions", '[[rule]]\nid = "cards.reach"\nen.questions = "How far?"', "should be a list."),
        ("questions", 'faq = ["cards.reach"]', "faq: “cards.reach” has no question to show."),
        ("rulings", '[[ruling]]\nrule = "cards.reach"\nname = "escap"', "Did you mean “escape”?"),
        ("lessons", LESSONS + '"wolfs"', "sample: There is no “wolfs”. Did you mean “wolves”?"),
        ("tactics", '[[tactics]]\nname = "plane"', "Did you mean “plain”?"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_entry(rulebook, tmp_path, file, text, complaint):
    with pytest.raises(InputError) as caught:
        rulebook(**{file: text})
    assert str(caught.value).startswith(f"{tmp_path / file}.toml: ")
    assert complaint in str(caught.value)
