"""A combatant's tags, resistances, counters and other stats, and the words that an encounter has for them."""

from collections.abc import Iterable
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.keys import keys_of
from threefronts.rules.effects.pairs import Pairs
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.validation import Names
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.kit.controls import button, fold_out, text_box
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.prep.records import OWN_WORD_KEYS

_ = Catalog(__name__)


def tags_of_blows(encounter: AnyEncounter) -> dict[str, str]:
    """The label of each word that a check or some damage can carry here."""
    wording = wording_for(encounter)
    own = (word for skill in (*encounter.own_skills, *encounter.built_in_skills) for word in skill.tags)
    return {
        wording.vocabulary.canonical(word): wording.tag(word) for word in (*wording.vocabulary.tags, *own)
    }


def tags_of_combatants(encounter: AnyEncounter) -> list[str]:
    return list(dict.fromkeys(word for one in encounter.combatants for word in one.tags))


def with_figure(encounter: AnyEncounter, who: int, key: str, name: str, value: object) -> AnyEncounter:
    """One counter or other stat is set. A blank takes it away."""
    canonical = wording_for(encounter).vocabulary.canonical
    figures: dict[str, object] = dict(getattr(encounter.combatants[who], key).items)
    figures[next((known for known in figures if canonical(known) == canonical(name)), name)] = value
    return encounter.with_combatant(who, **{key: {n: v for n, v in figures.items() if str(v).strip()}})


def figures_used(encounter: AnyEncounter, skill: CommonSkill) -> dict[str, str]:
    """By each of the GM's own words that a skill reckons with, the key that holds it; blank if none does."""
    vocabulary = skill.vocabulary
    names = Names(encounter, vocabulary)
    words = [skill.paid_in, *(name.typed for e in skill.effects for each in e.amounts for name in each.names)]
    words += [e.what for e in skill.effects if vocabulary.verbs[e.does].what in ("stat", "counter")]
    keys = dict.fromkeys(names.stats, "own_stats") | dict.fromkeys(names.counters, "counters")
    own = {vocabulary.canonical(word): word for word in words if word}
    given = {*vocabulary.figures, *vocabulary.stats, *vocabulary.counters}
    return {typed: keys.get(word, "") for word, typed in own.items() if word not in given}


def figure_box(encounter: AnyEncounter, who: int, key: str, name: str) -> Child:
    wording, figures = wording_for(encounter), getattr(encounter.combatants[who], key).items
    canonical = wording.vocabulary.canonical
    value = next((value for known, value in figures if canonical(known) == canonical(name)), "")
    box = text_box(wording.word(name), value, act("set_figure", who, key, name), placeholder="0")
    return tag(".tf-skill-figure", box, data_key=f"{key}-{name}")


def own_words_editor(encounter: AnyEncounter, who: int) -> Child:
    """Folded away until the combatant has any."""
    combatant = encounter.combatants[who]
    keys = {name: key for name, key in keys_of(type(combatant)).items() if name in OWN_WORD_KEYS}
    rows = (
        tag(
            "fieldset.tf-prep-keys",
            tag("legend", key.label),
            _listed(encounter, who, name),
            _adder(who, name, key.label, _known(encounter, name), isinstance(key.default, Pairs)),
        )
        for name, key in keys.items()
    )
    title = next(iter(keys.values())).group
    return fold_out(title, tag(".tf-stack", rows), open=any(getattr(combatant, name) for name in keys))


def _known(encounter: AnyEncounter, key: str) -> Iterable[str]:
    if key == "tags":
        return tags_of_combatants(encounter)
    if key in ("resists", "weak_to"):
        return tags_of_blows(encounter).values()
    return dict.fromkeys(name for one in encounter.combatants for name, _n in getattr(one, key).items)


def _listed(encounter: AnyEncounter, who: int, key: str) -> Child:
    held: Any = getattr(encounter.combatants[who], key)

    def remover(name: str, does: str) -> Child:
        return button("×", does, aria_label=_("Remove {name}", name=name))

    if isinstance(held, Pairs):
        items = [
            [figure_box(encounter, who, key, name), remover(name, act("set_figure", who, key, name, ""))]
            for name, _value in held.items
        ]
    else:
        labels = {word: wording_for(encounter).tag(word) for word in held}
        items = [
            [tag("b", label), remover(label, act("drop_word", who, key, word))]
            for word, label in labels.items()
        ]
    return items and tag("ul.tf-skill-words", (tag("li", item) for item in items), data_key="held")


def _adder(who: int, key: str, label: Child, known: Iterable[str], has_number: bool) -> Child:
    suggestions = f"tf-known-{key}"
    word = tag(
        "input",
        type="text",
        name="word",
        list=suggestions,
        placeholder=_("Name"),
        aria_label=_("New under “{label}”", label=label),
        autocomplete="off",
    )
    number = tag("input", type="text", name="number", placeholder="1", aria_label=_("How much"), size=3)
    return tag(
        "form.tf-skill-adder.tf-field",
        word,
        has_number and number,
        tag("button.tf-button", "+", type="submit", aria_label=_("Add to “{label}”", label=label)),
        tag("datalist", (tag("option", value=each) for each in known), id=suggestions),
        data_act=act("add_word", who, key),
        data_key="adder",
    )
