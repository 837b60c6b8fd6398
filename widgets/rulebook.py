"""A game's rules, rulings, terms, questions and lessons, from its files; and links into the book."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from typing import Any, NamedTuple

from markupsafe import Markup

from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game, sample_data
from threefronts.rules.core.keys import Key, keys_of, suggestion
from threefronts.rules.core.kinds import Names, OneOf, Parsed, Text, Whole
from threefronts.rules.core.registry import game_by_id, manifests
from threefronts.rules.language import LANGUAGES, Catalog, Phrase
from threefronts.rules.samples import sample_names
from threefronts.widgets.book_data import data_file, each, matching, once, one_of, table
from threefronts.widgets.edition import EDITION, Edition
from threefronts.widgets.kit.markup import Child, tag

_ = Catalog(__name__)

FIRST_FIGHT, SKILL_LIST = "first-fight", "skill-list"
RULE_ANCHOR = re.compile(r' <a id="([\w-]+\.[\w-]+)"></a>$')
"""How a heading ends if it is a rule's place."""

_TOOL_PROSE = ("name", "opening", "first_chapter", "playing", "tracking", "simulating", "example_note")


class Standing(Enum):
    """How much authority a statement has: its label, and what that means."""

    RULE = _.later("Rule"), _.later("On the game's own combat page.")
    COMPANION = _.later("Companion"), _.later("On another page of the same game's site.")
    RULING = _.later("Ruling"), _.later("The source is silent or unclear, so this book decides.")
    SAMPLE = _.later("Sample"), _.later("Made up for this book.")
    HOUSE = _.later("House rule"), _.later("The GM has added this to their edition.")
    EDITED = _.later("Edited"), _.later("The GM has edited this rule's chapter. This line is the book's own.")


BOOK_STANDINGS = [standing for standing in Standing if standing not in (Standing.HOUSE, Standing.EDITED)]


@dataclass(frozen=True)
class Rule:
    id: str
    standing: Standing
    chapter: str
    title: Phrase
    line: Phrase
    """The whole rule in brief, true under any rulings: it marks what is so only by default."""


@dataclass(frozen=True)
class Ruling:
    rule: str
    text: Phrase
    """What the book decides or, if the GM can change it, the question that it settles."""
    reason: Phrase
    name: str = ""
    """Its key in `[rulings]`, if the GM can change it."""


@dataclass(frozen=True)
class Term:
    rule: str
    word: Phrase
    meaning: Phrase
    spellings: Sequence[str] = ()
    """The source's own words for it, and other things that people type, in any language."""


@dataclass(frozen=True)
class Asking:
    """How the players of one language ask about a rule."""

    questions: Sequence[str] = ()
    words: Sequence[str] = ()


@dataclass(frozen=True)
class Questions:
    by_rule: Mapping[str, Mapping[str, Asking]]
    """By rule id, then by language."""
    faq: Sequence[str]
    """The ids of the rules whose first question the FAQ shows."""
    names: Sequence[str]
    """What else players call the game."""


@dataclass(frozen=True)
class FirstFight:
    sample: str
    seed: int
    reader_plays: Sequence[int]
    welcome: Phrase
    lessons: Mapping[str, Phrase]
    """By rule id; each shows when a question or an event first cites its rule."""


class TacticsNote(NamedTuple):
    title: Phrase
    text: Phrase


class Rulebook:
    """Each file is read when first needed. Only `contents.toml` and `rules.toml` must exist."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def read_all(self) -> None:
        for part in ("rules", "rulings", "terms", "questions", "first_fight", "tactics", "particulars"):
            getattr(self, part)

    @cached_property
    def chapters(self) -> tuple[str, ...]:
        name = once(matching(r"[\w-]+", "hit-points"))
        return tuple(data_file(self.game, "contents").read(chapters=each(name))["chapters"])

    @cached_property
    def tools(self) -> tuple[str, ...]:
        """The names of the shared pages that the game can fill."""
        has_lessons, has_notes, has_questions = (
            data_file(self.game, name).path.exists() for name in ("lessons", "rulings", "questions")
        )
        has_rulings = has_notes or bool(keys_of(self.game.rulings_type))
        pages = {
            FIRST_FIGHT: has_lessons,
            "fight": True,
            "prep": True,
            SKILL_LIST: bool(self.game.arena and sample_data(self.game, "skills")),
            "rulings": has_rulings,
            "faq": has_questions,
            "reference": True,
        }
        return tuple(name for name, is_filled in pages.items() if is_filled)

    @cached_property
    def _index(self) -> dict[str, Any]:
        file, standings = data_file(self.game, "rules"), {s.name.lower(): s for s in BOOK_STANDINGS}
        rule = table(
            Rule,
            id=once(matching(rf"{re.escape(self.game.id)}\.[\w-]+", f"{self.game.id}.hit-points")),
            standing=lambda name: standings[one_of(standings)(name)],
            chapter=one_of(self.chapters),
            title=file.prose,
            line=file.prose,
        )
        return file.read("not_covered", rule=each(rule), not_covered=each(file.prose))

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(self._index["rule"])

    @property
    def not_covered(self) -> tuple[Phrase, ...]:
        return tuple(self._index.get("not_covered", ()))

    @cached_property
    def by_id(self) -> Mapping[str, Rule]:
        return {rule.id: rule for rule in self.rules}

    @cached_property
    def rulings(self) -> tuple[Ruling, ...]:
        file, name = data_file(self.game, "rulings"), once(one_of(keys_of(self.game.rulings_type)))
        ruling = table(Ruling, "name", rule=one_of(self.by_id), name=name, text=file.prose, reason=file.prose)
        return tuple(file.read("ruling", ruling=each(ruling)).get("ruling", ()))

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        file, rule = data_file(self.game, "glossary"), one_of(self.by_id)
        term = table(
            Term, "spellings", rule=rule, word=file.prose, meaning=file.prose, spellings=Names(200).read
        )
        return tuple(file.read("term", term=each(term)).get("term", ()))

    @cached_property
    def questions(self) -> Questions:
        file = data_file(self.game, "questions")
        asking = table(Asking, "questions", "words", questions=each(Text(200).read), words=Names(200).read)
        by_language = dict.fromkeys(LANGUAGES, asking)
        rule = table(dict[str, Any], *LANGUAGES, id=once(one_of(self.by_id)), **by_language)
        readers = {"names": Names().read, "faq": each(once(one_of(self.by_id))), "rule": each(rule)}
        values = file.read(*readers, **readers)
        by_rule = {entry.pop("id"): entry for entry in values.get("rule", ())}
        asked = [name for name, askings in by_rule.items() if any(a.questions for a in askings.values())]
        for name in values.get("faq", ()):
            if name not in asked:
                with located(str(file.path)), located("faq"):
                    raise InputError(_("“{name}” has no question to show.", name=name))
        return Questions(by_rule, values.get("faq", asked), values.get("names", ()))

    @cached_property
    def first_fight(self) -> FirstFight | None:
        if not (file := data_file(self.game, "lessons")).path.exists():
            return None
        values = file.read(
            sample=one_of(sample_names(self.game.id)),
            seed=Whole(0, 999_999_999).read,
            reader_plays=each(Whole(0, 999).read),
            welcome=file.prose,
            lesson=each(table(dict, rule=once(one_of(self.by_id)), text=file.prose)),
        )
        lessons = {lesson["rule"]: lesson["text"] for lesson in values.pop("lesson")}
        return FirstFight(lessons=lessons, **values)

    @cached_property
    def tactics(self) -> Mapping[str, TacticsNote]:
        """For each of the game's tactics. One that the file leaves out goes by its bare name."""
        file = data_file(self.game, "tactics")
        notes = {name: TacticsNote(Phrase("", name), Phrase("", "")) for name in self.game.tactics}
        listed = each(table(dict[str, Any], name=once(one_of(notes)), title=file.prose, text=file.prose))
        for entry in file.read("tactics", tactics=listed).get("tactics", ()):
            notes[entry["name"]] = TacticsNote(entry["title"], entry["text"])
        return notes

    @cached_property
    def particulars(self) -> dict[str, Any]:
        """What the tool pages say of this game alone."""
        file = data_file(self.game, "tools")
        readers = dict.fromkeys(_TOOL_PROSE, file.prose) | {
            "example_sample": one_of(sample_names(self.game.id)),
            "example": lambda code: matching(r"(?s).+", "print(1)")(code).strip(),
        }
        return file.read(*readers, **readers)


@cache
def rulebook_for(game_id: str) -> Rulebook:
    return Rulebook(game_by_id(game_id))


def rule_by_id(rule_id: str) -> Rule:
    game_id = rule_id.partition(".")[0]
    rules = rulebook_for(game_id).by_id if game_id in manifests() else {}
    if rule_id not in rules:
        hint = suggestion(rule_id, rules) if rules else _("An id starts with its game's id and a dot.")
        raise InputError(_("rules.toml has no rule “{rule}”. {hint}", rule=rule_id, hint=hint))
    return rules[rule_id]


class Links:
    suffix = ".ipynb"
    """Links open notebooks; the site points them at its pages instead."""


def page_href(section: str, page: str) -> str:
    """Every page is two levels deep, so one relative form serves them all."""
    return f"../{section}/{page}{Links.suffix}"


def rule_href(rule_id: str) -> str:
    return f"{page_href(rule_id.partition('.')[0], rule_by_id(rule_id).chapter)}#{rule_id}"


def rule_link(rule_id: str, text: Child = None) -> Markup:
    return tag("a.tf-rule", text or rule_by_id(rule_id).title, href=rule_href(rule_id), data_rule=rule_id)


def ruling_value(key: Key, value: Any) -> str:
    """A ruling's value in the reader's words."""
    if isinstance(key.kind, OneOf):
        return str(key.kind.labels[value])
    if isinstance(key.kind, Parsed) and value == key.default and value:
        return _("The book's own")
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return str(value)


def line_standing(rule: Rule, edition: Edition = EDITION) -> Standing:
    """Of its line, which does not follow a GM's edits to its chapter."""
    is_edited = f"{rule.id.partition('.')[0]}/{rule.chapter}" in edition.edited
    return Standing.EDITED if is_edited else rule.standing


def standing_badge(standing: Standing) -> Markup:
    label, meaning = standing.value
    return tag("span.tf-standing", label, class_=f"tf-is-{standing.name.lower()}", title=meaning)
