"""The sheet of a game's rulings, on which the GM changes them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from markupsafe import Markup

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.formula import Formula
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import Flag, Kind, OneOf, Whole
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.language import Catalog, Phrase
from threefronts.widgets.game_panel import GamePanel, edition_rulings
from threefronts.widgets.kit.controls import (
    button,
    chip,
    fold_out,
    heading,
    key_box,
    segmented,
    text_box,
    verdict,
)
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.rulebook import Ruling, rule_link, rulebook_for, ruling_value

_ = Catalog(__name__)

_MOST_SEGMENTS = 8
_OF_A_FORMULA = {"spellcheck": "false", "autocapitalize": "off"}


class RulingsSheet(GamePanel):
    # Each ruling says for itself whether it differs from the default.
    follows = ()

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.rulebook = rulebook_for(game_id)
        self.earlier: list[dict[str, Any]] = []
        """For each change, what the rulings that it touched were set to; None for those that were not set."""
        self.refused: dict[str, tuple[str, str]] = {}
        """By ruling, a formula that could not be read and the reason. It stays in its box to be put right."""
        super().__init__()

    @action
    def write(self, name: str, text: str) -> None:
        self.refused.pop(name, None)
        try:
            self.rule(name, text)
        except InputError as error:
            self.refused[name] = str(text), error.problem

    @action
    def rule(self, name: str, value: object) -> None:
        value = getattr(changed(self.rulings, **{name: value}), name)
        # What else is stored stays, even if it cannot be read here: a newer edition may have put it there.
        chosen = {**self.stored_table(self.rulings_key), name: value}
        if value == getattr(edition_rulings(self.game_id), name):
            del chosen[name]
        self._keep(chosen)

    @action
    def reset(self) -> None:
        self.refused = {}
        self._keep({})

    @action
    def undo(self) -> None:
        if self.earlier:
            chosen = {**self.stored_table(self.rulings_key), **self.earlier.pop()}
            self._store({name: value for name, value in chosen.items() if value is not None})

    def _keep(self, chosen: Mapping[str, Any]) -> None:
        old = self.stored_table(self.rulings_key)
        if touched := {name: old.get(name) for name in {*old, *chosen} if old.get(name) != chosen.get(name)}:
            self.earlier.append(touched)
            self._store(chosen)

    def _store(self, chosen: Mapping[str, Any]) -> None:
        self.store(self.rulings_key, json.dumps(chosen) if chosen else None)
        self.storage_changed()

    def render(self) -> Child:
        named = {ruling.name: ruling for ruling in self.rulebook.rulings if ruling.name}
        for name, key in keys_of(self.rulings.__class__).items():
            named.setdefault(name, Ruling("", key.label, Phrase("", ""), name))
        formulas = game_by_id(self.game_id).ruled_formulas(self.rulings)
        entries = [
            *(self._changeable(ruling) for name, ruling in named.items() if name not in formulas),
            *(self._formulas(named[name], formulas) for name in list(formulas)[:1]),
        ]
        is_changed = self.rulings != edition_rulings(self.game_id)
        title = tag(
            ".tf-course-sheet-title",
            heading(_("Yours to change"), _("Kept in this browser. Every page follows them at once.")),
            tag(
                ".tf-course-sheet-buttons",
                button(_("Undo"), act("undo"), disabled=not self.earlier),
                button(_("Reset all"), act("reset"), disabled=not is_changed),
            ),
        )
        return [
            bool(named) and [title, tag("ul.tf-course-rulings", entries)],
            any(not ruling.name for ruling in self.rulebook.rulings)
            and [heading(_("Fixed rulings"), _("The book always plays these the same way.")), self._fixed()],
        ]

    def _changeable(self, ruling: Ruling) -> Child:
        key = keys_of(self.rulings.__class__)[ruling.name]
        value, does = getattr(self.rulings, ruling.name), act("rule", ruling.name)
        if values := _few_values(key.kind):
            control = segmented(str(key.label), value, {v: ruling_value(key, v) for v in values}, does)
        else:
            control = key_box(key.label, key.kind, value, does)
        default = tag("span.tf-hint", _("Default: {value}", value=ruling_value(key, key.default)))
        link = ruling.rule and rule_link(ruling.rule)
        differs = value != key.default
        return tag(
            "li",
            tag("div", tag("p.tf-course-issue", ruling.text), _reason(ruling, link)),
            tag("div", control, tag("p", default, " ", differs and chip(_("Changed"), "warn"))),
            class_=differs and "tf-course-changed",
        )

    def _formulas(self, ruling: Ruling, formulas: Mapping[str, Formula]) -> Child:
        """They share the words of the first, and stay folded for a group that has none of its own."""
        keys = keys_of(self.rulings.__class__)
        own = {name: text for name in formulas if (text := getattr(self.rulings, name)) != keys[name].default}
        boxes = (self._formula(name, own.get(name, ""), formula) for name, formula in formulas.items())
        link = ruling.rule and rule_link(ruling.rule)
        hint = tag("p.tf-hint", _("Leave a box empty to keep the formula that is shown with it."))
        return tag(
            "li.tf-course-formulas",
            tag("div", tag("p.tf-course-issue", ruling.text), _reason(ruling, link)),
            fold_out(_("Enter your formulas"), hint, boxes, open=bool(own or self.refused)),
            class_=bool(own) and "tf-course-changed",
            data_key="formulas",
        )

    def _formula(self, name: str, text: str, formula: Formula) -> Child:
        text, problem = self.refused.get(name, (text, None))
        label, does = keys_of(self.rulings.__class__)[name].label, act("write", name)
        box = text_box(label, text, does, aria_invalid=problem and "true", **_OF_A_FORMULA)
        told = verdict(problem, tone="bad") if problem else Markup(formula.typeset())
        return tag(".tf-course-formula", box, tag("div", told))

    def _fixed(self) -> Child:
        order = list(self.rulebook.by_id)
        fixed = sorted((r for r in self.rulebook.rulings if not r.name), key=lambda r: order.index(r.rule))
        rows = (
            tag(
                "div",
                tag("dt", rule_link(rule)),
                (tag("dd", tag("p", ruling.text), _reason(ruling)) for ruling in rulings),
            )
            for rule, rulings in groupby(fixed, lambda ruling: ruling.rule)
        )
        return tag("dl.tf-course-fixed", rows)


def _reason(ruling: Ruling, link: Child = None) -> Child:
    return tag("p.tf-course-reason", ruling.reason, " ", link)


def _few_values(kind: Kind) -> list[object]:
    """Every value of a kind, if they are few enough to sit side by side."""
    if isinstance(kind, OneOf):
        return list(kind.labels)
    if isinstance(kind, Flag):
        return [True, False]
    if isinstance(kind, Whole) and kind.high - kind.low < _MOST_SEGMENTS:
        return list(range(kind.low, kind.high + 1))
    return []
