"""A game's built-in skills and statuses, to browse and search."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import traitlets

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.kinds import fold
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.core.skill_names import without_rank
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.wording import Wording
from threefronts.rules.files.document import read_document
from threefronts.rules.language import LANGUAGES, Catalog, language
from threefronts.widgets.edition import EDITION, Edition
from threefronts.widgets.kit.controls import chip, controls, field, segmented, select
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import Panel, setting
from threefronts.widgets.rulebook import Standing, standing_badge

_ = Catalog(__name__)

SHELVES = {
    "all": _.later("All"),
    "house": _.later("House rules"),
    "companion": _.later("The game's own"),
    "sample": _.later("Samples"),
    "status": _.later("Statuses"),
}


class Family(NamedTuple):
    """A skill in all its ranks, told in the reader's language."""

    anchor: str
    names: dict[str, str]
    """By language."""
    skills: Sequence[CommonSkill]
    text: str
    sentences: dict[str, list[str]]
    """By rank, which is blank for a skill that has none."""
    is_house: bool = False

    @property
    def name(self) -> str:
        return self.names[language()]

    @property
    def standing(self) -> Standing:
        if self.is_house:
            return Standing.HOUSE
        return Standing.COMPANION if self.skills[0].credit else Standing.SAMPLE

    @property
    def shelf(self) -> str:
        return "status" if self.skills[0].is_status and not self.is_house else self.standing.name.lower()

    @property
    def moments(self) -> set[str]:
        return {effect.when for skill in self.skills for effect in skill.all_effects}

    @property
    def all_text(self) -> list[str]:
        return [self.text, *(sentence for told in self.sentences.values() for sentence in told)]

    def matches(self, query: str) -> bool:
        ranked = (name + rank for name in self.names.values() for rank in self.sentences)
        known = fold("\0".join([*ranked, *self.all_text]))
        return all(fold(word) in known for word in query.split())


def families(game_id: str, edition: Edition = EDITION) -> list[Family]:
    """First those that the edition's encounters define, then the game's own."""
    house: dict[str, Family] = {}
    for encounter in (read_document(each) for each in edition.encounters if each["game"] == game_id):
        for name, skills in _by_name(encounter.own_skills).items():
            family = _family(encounter, name, skills)
            house.setdefault(name, family._replace(anchor=f"house-{family.anchor}", is_house=True))
    return [*house.values(), *_families(game_id, language())]


def _by_name(skills: Iterable[CommonSkill]) -> dict[str, list[CommonSkill]]:
    by_name: dict[str, list[CommonSkill]] = {}
    for skill in skills:
        by_name.setdefault(without_rank(skill.name)[0], []).append(skill)
    return by_name


@cache
def _families(game_id: str, spoken: str) -> list[Family]:
    empty = read_document({"game": game_id}, draft=True)
    found = [_family(empty, name, skills) for name, skills in _by_name(empty.built_in_skills).items()]
    return sorted(found, key=lambda family: list(SHELVES).index(family.shelf))


def _family(encounter: AnyEncounter, name: str, skills: Sequence[CommonSkill]) -> Family:
    wording = Wording(encounter, skills[0].vocabulary)
    names = [without_rank(each)[0] for each in encounter.names_of(skills[0])]
    # A GM's own has one name for all languages.
    names *= len(LANGUAGES) // len(names)
    sentences = {without_rank(skill.name)[1]: wording.sentences(skill) for skill in skills}
    anchor = "skill-" + "-".join("".join(c if c.isalnum() else " " for c in name.lower()).split())
    return Family(
        anchor, dict(zip(LANGUAGES, names, strict=True)), skills, wording.text(skills[0]), sentences
    )


class SkillList(Panel):
    query = traitlets.Unicode().tag(control=True)
    shelf = traitlets.Enum(list(SHELVES), "all").tag(control=True)
    moment = traitlets.Unicode().tag(control=True)

    def __init__(self, game_id: str, **traits: Any) -> None:
        self.game_id = game_by_id(game_id).id
        super().__init__(**traits)

    def render(self) -> Child:
        every = families(self.game_id)
        shown = [
            family
            for family in every
            if self.shelf in ("all", family.shelf)
            and self.moment in ("", *family.moments)
            and family.matches(self.query[:200])
        ]
        count = _.plural("{count} skill", "{count} skills", len(shown)) if shown else _("No skill matches.")
        return [
            self._filters(every),
            tag("p.tf-hint", count, role="status", data_key="count"),
            tag("ul.tf-skill-cards", map(_card, shown), data_key="skills"),
        ]

    def _filters(self, every: Sequence[Family]) -> Child:
        shelves = {
            name: label for name, label in SHELVES.items() if name in ("all", *(f.shelf for f in every))
        }
        used = set[str]().union(*(family.moments for family in every))
        moments = {name: m.label for name, m in every[0].skills[0].vocabulary.moments.items() if name in used}
        box = tag("input", type="search", value=self.query, data_act=setting("query"), autocomplete="off")
        return controls(
            field(_("Effect, or name in any language"), box),
            segmented(_("Show"), self.shelf, shelves, setting("shelf")),
            select(_("When"), self.moment, {"": _("Whenever"), **moments}, setting("moment")),
        )


def skill_cards(game_id: str, *names: str) -> Child:
    """For a chapter: those with these English names, or else the game's own."""
    shown = (f for f in families(game_id) if (f.names["en"] in names if names else f.shelf == "companion"))
    return tag(".tf", tag(".tf-panel", tag("ul.tf-skill-cards", map(_card, shown)), lang=language()))


def _card(family: Family) -> Child:
    own, skill = family.name, family.skills[0]
    others = (tag("span", name, lang=code) for code, name in family.names.items() if name != own)
    ranks = (
        tag("li", rank and chip(rank), tag("div", (tag("p", sentence) for sentence in told)))
        for rank, told in family.sentences.items()
        if told
    )
    return tag(
        "li",
        tag(
            "p.tf-title",
            own,
            " ",
            standing_badge(family.standing),
            skill.is_status and [" ", chip(_("Status"))],
        ),
        tag("p.tf-other-words", others),
        family.text and tag("p", family.text),
        tag("ul", ranks) if skill.all_effects else tag("p.tf-hint", _("Text only: the GM applies it.")),
        skill.credit and tag("p.tf-hint", rich(_("Source: {credit}"), credit=tag("code", skill.credit))),
        id=family.anchor,
        data_key=family.anchor,
    )
