"""Black-and-white A4 pages. Each gives its title and its content."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.packages import is_plug_in
from threefronts.rules.core.registry import game_of
from threefronts.rules.effects.in_play import in_play
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.prep.draft import group_of, members, title_of
from threefronts.widgets.prep.records import labeled_value, skill_effects, stat_rows
from threefronts.widgets.rulebook import Standing, line_standing, rulebook_for
from threefronts.widgets.scenario import goal_sentences

_ = Catalog(__name__)

Printable = tuple[str, Child]

_MOST_COLUMNS = 10
_MARKS = {
    Standing.RULE: "",
    Standing.COMPANION: "†",
    Standing.RULING: "‡",
    Standing.SAMPLE: "§",
    Standing.EDITED: "¶",
}


def rules_summary(encounter: AnyEncounter) -> Printable:
    game_id, title = encounter.game_id, _("Rules summary")
    rules = rulebook_for(game_id).rules
    lines = (
        tag("li", tag("b", rule.title, tag("sup", _MARKS[line_standing(rule)])), " ", rule.line)
        for rule in rules
    )
    legend = (
        tag("span", mark, " ", _("{label}: {value}", label=standing.value[0], value=standing.value[1]))
        for standing, mark in _MARKS.items()
        if mark and any(line_standing(rule) is standing for rule in rules)
    )
    return title, _page(
        encounter,
        title,
        tag("ul.tf-prep-rules", lines),
        tag(".tf-prep-extras", guide_for(game_id).summary_extras(encounter.rulings)),
        _rulings(encounter),
        tag("p.tf-prep-legend", legend),
    )


def encounter_sheet(encounter: AnyEncounter) -> Printable:
    title = title_of(encounter)
    return title, _page(
        encounter,
        title,
        _goal(encounter),
        _stats(encounter, [one for group in encounter.members for one in members(encounter, group)]),
        _skills(encounter, encounter.combatants),
        _notes(encounter),
        _rulings(encounter),
        is_the_gms=True,
    )


def play_aid(encounter: AnyEncounter) -> Printable:
    if not (draw := guide_for(encounter.game_id).play_aid):
        raise InputError(_("This game has no play aid."))
    title, content = draw(encounter)
    return title, _page(encounter, title, content)


def players_handout(encounter: AnyEncounter, players: str) -> Printable:
    """Of the other groups it holds the names alone: no stat, no HP, no skill, and nobody late or hidden."""
    title, guide = title_of(encounter), guide_for(encounter.game_id)
    unseen = [one.name for one in encounter.combatants if one.is_late or one.hidden]
    unseen = [name for name in unseen if group_of(encounter, encounter[name]) != players]
    seen = {
        group: [one.name for one in members(encounter, group) if one.name not in unseen]
        for group in encounter.members
    }
    others = (
        tag(
            "section",
            tag("h2", guide.name_team(group)),
            tag("ul.tf-prep-notes", (tag("li", name) for name in names)),
        )
        for group, names in seen.items()
        if group != players and names
    )
    return title, _page(
        encounter,
        title,
        # A goal that names one of those would tell that there is someone.
        set(unseen).isdisjoint(encounter.goal.names) and _goal(encounter),
        _stats(encounter, members(encounter, players)),
        _skills(encounter, members(encounter, players)),
        others,
        _rulings(encounter),
    )


def _page(encounter: AnyEncounter, title: str, *content: Child, is_the_gms: bool = False) -> Child:
    """What nobody in an encounter has would tell the players about their foes."""
    game = game_of(encounter)
    header = tag("header", tag("h1", title), tag("p", game.subtitle or game.name))
    credit = "Three Fronts" if is_plug_in(game) else _("Three Fronts, an unofficial rulebook")
    caveat = game.caveat_for(encounter) if is_the_gms else game.caveat_under(encounter.rulings)
    footer = tag("footer", credit, caveat and [" · ", caveat])
    return tag("article.tf-prep-page", header, content, footer)


def _goal(encounter: AnyEncounter) -> Child:
    told = " ".join(goal_sentences(encounter))
    return told and tag("section", tag("h2", _("Goal")), tag("p", told))


def _stats(encounter: AnyEncounter, combatants: Sequence[Any]) -> Child:
    size = ceil(len(combatants) / ceil(len(combatants) / _MOST_COLUMNS)) if combatants else 1
    return [_stat_table(encounter, combatants[at : at + size]) for at in range(0, len(combatants), size)]


def _stat_table(encounter: AnyEncounter, combatants: Sequence[Any]) -> Child:
    name_team = guide_for(encounter.game_id).name_team
    sizes = Counter(group_of(encounter, one) for one in combatants)
    head = [
        tag(
            "tr", tag("td"), (tag("th", name_team(g), scope="colgroup", colspan=n) for g, n in sizes.items())
        ),
        tag("tr", tag("td"), (tag("th", one.name, scope="col") for one in combatants)),
    ]
    rows = (
        tag("tr", tag("th", label, scope="row"), (tag("td", value) for value in values))
        for label, *values in stat_rows(encounter, combatants)
    )
    blanks = tag("tr.tf-prep-blanks", tag("th", _("HP left"), scope="row"), [tag("td")] * len(combatants))
    return tag("table.tf-prep-stats", tag("thead", head), tag("tbody", rows, blanks))


def _skills(encounter: AnyEncounter, combatants: Iterable[Any]) -> Child:
    """Theirs alone, and the statuses that those give."""
    skills = in_play(encounter, (encounter.skill(name) for one in combatants for name in one.skills))
    lists: dict[str, list[Child]] = {}
    for skill in skills:
        heading = _("Statuses") if getattr(skill, "is_status", False) else _("Skills")
        label = tag("b", encounter.skill_label(skill.name))
        lists.setdefault(heading, []).append(tag("li", label, " ", skill_effects(encounter, skill)))
    return [
        tag("section", tag("h2", heading), tag("ul.tf-prep-rules.tf-prep-lines", lines))
        for heading, lines in lists.items()
    ]


def _notes(encounter: AnyEncounter) -> Child:
    """For the GM's eyes alone. Copies of one combatant share a line."""
    holders: dict[str, list[str]] = {}
    for one in encounter.combatants:
        holders.setdefault(one.notes, []).append(one.name)
    lines = [
        tag("li", tag("b", comma().join(names)), " ", notes) for notes, names in holders.items() if notes
    ]
    return lines and tag("section", tag("h2", _("Notes")), tag("ul.tf-prep-rules.tf-prep-lines", lines))


def _rulings(encounter: AnyEncounter) -> Child:
    rulings = encounter.rulings
    if not keys_of(rulings.__class__):
        return None
    formulas = game_of(encounter).ruled_formulas(rulings)
    lines = (
        tag(
            "li", labeled_value(rulings, name), class_=getattr(rulings, name) != key.default and "tf-prep-set"
        )
        for name, key in keys_of(rulings.__class__).items()
        if name not in formulas or getattr(rulings, name) != key.default
    )
    note = tag("small", _("Underlined ones differ from the book's default."))
    differs = rulings != game_of(encounter).rulings_type()
    return tag(
        "section",
        tag("h2", _("Rulings in force"), differs and [" ", note]),
        tag("ul.tf-prep-inline", lines),
    )
