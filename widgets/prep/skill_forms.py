"""A skill as it stands in the editor: what can be made of it so far, and what is wrong where."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import Key, keys_of, read_record
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.validation import Names, check_effect, check_skill
from threefronts.rules.language import Catalog
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.effect_forms import Form

_ = Catalog(__name__)

Place = tuple[int | None, str]
"""An effect's number, or None for the skill itself; and a key, which is blank for the whole of it."""


class Reading:
    """Of a form that is typed over one of an encounter's own skills."""

    def __init__(self, encounter: AnyEncounter, index: int, form: Form) -> None:
        self.form, self.skill = form, encounter.own_skills[index]
        """`skill` leaves out whatever cannot be read."""
        self.problems: dict[Place, str] = {}
        self.effects = [self._effect(number, each) for number, each in enumerate(form.get("effects", ()))]
        """None for one that cannot be read."""
        values = self._readable(None, form | {"effects": None}, keys_of(type(self.skill)), ("name",))
        self.encounter = encounter
        with self._noting(None):
            skill = read_record(type(self.skill), {"name": self.skill.name} | values)
            effects = tuple(filter(None, self.effects))
            self.skill = replace(skill, effects=effects) if effects else skill
            self.encounter = draft.with_skill(encounter, index, self.skill)
        self.is_whole = not self.problems
        """Whether `encounter` holds all that the form says. It may still name what nobody has."""
        if isinstance(self.skill, CommonSkill):
            self._check_names()
        if not self.problems:
            self._ask_the_game(index)

    def _readable(
        self, number: int | None, form: Form, keys: Mapping[str, Key], needs: tuple[str, ...]
    ) -> Form:
        values = {}
        for name, key in keys.items():
            with self._noting(number, name):
                if form.get(name) is not None and str(form[name]).strip():
                    key.kind.read(form[name])
                    values[name] = form[name]
                elif name in needs:
                    raise InputError(_("“{label}” cannot be left blank.", label=key.label))
        return values

    def _effect(self, number: int, form: Form) -> Effect | None:
        vocabulary, known = self.skill.vocabulary, len(self.problems)
        self._readable(number, form, vocabulary.keys, vocabulary.verbs[form["does"]].needs)
        if len(self.problems) == known:
            with self._noting(number):
                effect: Effect = vocabulary.read_effect(form)
                return effect
        return None

    def _check_names(self) -> None:
        names = Names(self.encounter, self.skill.vocabulary)
        for number, effect in enumerate(self.effects):
            if effect:
                with self._noting(number):
                    check_effect(names, effect)
        is_told = any(number is not None for number, _key in self.problems)
        with self._noting(None):
            check_skill(names, replace(self.skill, effects=()) if is_told else self.skill)

    def _ask_the_game(self, index: int) -> None:
        if (fault := draft.fault(self.encounter)) and draft.skill_at_fault(self.encounter, fault) == index:
            self.problems[None, fault.key] = fault.problem

    @contextmanager
    def _noting(self, number: int | None, key: str = "") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            # Within a summoned one's sheet, the places say which stat.
            places = error.places[-1:] if "sheet" in (key, error.key) else []
            self.problems.setdefault((number, key or error.key), ": ".join([*places, error.problem]))


def kept_forms(kept: Any, encounter: AnyEncounter) -> dict[str, Form]:
    """By skill, the unfinished forms that were autosaved with an encounter."""
    skills = {skill.name: skill for skill in encounter.own_skills}
    forms = kept.items() if isinstance(kept, dict) else ()
    return {name: form for name, form in forms if name in skills and _has_its_shape(skills[name], form)}


def _has_its_shape(skill: Any, form: object) -> bool:
    if not isinstance(form, dict) or not isinstance(effects := form.get("effects", []), list):
        return False
    return all(
        isinstance(skill, CommonSkill)
        and isinstance(effect, dict)
        and str(effect.get("does")) in skill.vocabulary.verbs
        and str(effect.get("when")) in skill.vocabulary.moments
        for effect in effects
    )
