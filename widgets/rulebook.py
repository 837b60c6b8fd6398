"""The index of a game's rules, rulings and terms, and links into the book."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from importlib import import_module
from typing import Any

from markupsafe import Markup

from threefronts.rules.core.keys import Key
from threefronts.rules.core.kinds import OneOf
from threefronts.rules.language import Catalog, Phrase
from threefronts.widgets.kit.markup import Child, tag

_ = Catalog(__name__)


class Standing(Enum):
    """How much authority a statement has: its label, and what that means."""

    RULE = _.later("Rule"), _.later("On the game's own combat page.")
    COMPANION = _.later("Companion"), _.later("On another page of the same game's site.")
    RULING = _.later("Ruling"), _.later("The source is silent or unclear, so this book decides.")
    SAMPLE = _.later("Sample"), _.later("Made up for this book.")


@dataclass(frozen=True)
class Rule:
    id: str
    standing: Standing
    chapter: str
    title: Phrase
    line: Phrase
    """The whole rule in a sentence or two, true under any rulings."""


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
class Rulebook:
    rules: Sequence[Rule]
    rulings: Sequence[Ruling]
    terms: Sequence[Term]
    not_covered: Sequence[Phrase]

    @cached_property
    def by_id(self) -> Mapping[str, Rule]:
        return {rule.id: rule for rule in self.rules}


@cache
def rulebook_for(game_id: str) -> Rulebook:
    rulebook: Rulebook = import_module(f"threefronts.widgets.{game_id}.rulebook").RULEBOOK
    return rulebook


def rule_by_id(rule_id: str) -> Rule:
    return rulebook_for(rule_id.partition(".")[0]).by_id[rule_id]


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
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return str(value)


def standing_badge(standing: Standing) -> Markup:
    label, meaning = standing.value
    return tag("span.tf-standing", label, class_=f"tf-is-{standing.name.lower()}", title=meaning)
