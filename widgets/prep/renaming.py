"""A skill's new name, in the effects that name it."""

from contextlib import suppress
from typing import Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import read_record, write_record
from threefronts.rules.core.kinds import Text, fold
from threefronts.rules.effects.amount import Name
from threefronts.rules.effects.conditions import Conditions, Test
from threefronts.rules.effects.pairs import Pairs
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.language import Catalog
from threefronts.widgets.prep.effect_forms import Form

_ = Catalog(__name__)


def form_of(skill: Any) -> Form:
    """With its short keys spelled out, so that the editor has one way to say each thing."""
    form = write_record(skill)
    if isinstance(skill, CommonSkill) and not skill.short_keys.isdisjoint(form):
        form = {name: value for name, value in form.items() if name not in skill.short_keys}
        form["effects"] = list(map(write_record, (*skill.short_effects(), *skill.effects)))
        with suppress(InputError):
            if read_record(type(skill), form).is_optional != skill.is_optional:
                form["use"] = "optional" if skill.is_optional else "automatic"
    return form


def sheet_of(effect: Form) -> dict[str, str]:
    """The stats of whoever it summons."""
    sheet = effect.get("sheet", "")
    return dict(sheet if isinstance(sheet, dict) else Pairs.parse(sheet, Text().read).items)


def renamed_in(form: Form, skill: Any, name: str) -> Form:
    """Where its effects name `skill`, they use `name`."""
    if not form.get("effects"):
        return form
    return form | {"effects": [_in_effect(effect, skill, name) for effect in form["effects"]]}


def _in_effect(effect: Form, skill: CommonSkill, name: str) -> Form:
    vocabulary, effect = skill.vocabulary, dict(effect)
    if skill.is_status:
        if vocabulary.verbs[effect["does"]].what == "status" and fold(effect.get("what")) == fold(skill.name):
            effect["what"] = name
        if effect.get("only_if"):
            effect["only_if"] = _in_conditions(vocabulary, effect["only_if"], skill.name, name)
    elif fold(skill.name) in map(fold, (sheet := sheet_of(effect)).values()):
        effect["sheet"] = {
            key: name if fold(held) == fold(skill.name) else held for key, held in sheet.items()
        }
    return effect


def _in_conditions(vocabulary: Vocabulary, text: str, old: str, new: str) -> str:
    try:
        conditions = Conditions.parse(text, vocabulary.canonical)
    except InputError:
        return text
    if (word := vocabulary.canonical(old)) not in (each.word for each in conditions.words):
        return text
    if not is_a_word(vocabulary, new):
        message = _.later("A condition asks about this status, and could not read the name “{name}”.")
        raise InputError(message(name=new), key="name")

    def written(test: Test) -> str:
        about, negation = test.about, "not " * test.is_negated
        if isinstance(about, Name):
            return f"{negation}{about.role and about.role + '.'}{new if about.word == word else about.typed}"
        return f"{negation}{about.left} {about.sign} {about.right}"

    return ", ".join(" or ".join(map(written, clause)) for clause in conditions.clauses)


def is_a_word(vocabulary: Vocabulary, name: str) -> bool:
    """Whether a condition reads it as one word."""
    with suppress(InputError):
        match Conditions.parse(name, vocabulary.canonical).clauses:
            case [[Test(Name("", word, _typed), False)]]:
                return bool(word == vocabulary.canonical(name))
    return False
