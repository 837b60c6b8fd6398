"""Picking one of many skills, and the rank and mark with which someone holds it."""

from collections.abc import Callable, Collection
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.keys import keys_of, write_record
from threefronts.rules.core.kinds import fold
from threefronts.rules.core.skill_names import marks_of, without_mark, without_rank
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.kit.controls import button, chip, field, select
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.prep.records import skill_effects, skill_gist, value_text

_ = Catalog(__name__)


def is_status(skill: Any) -> bool:
    return bool(getattr(skill, "is_status", False))


def families(encounter: AnyEncounter) -> dict[str, list[Any]]:
    """Each skill in all its ranks, the encounter's own first. One of those hides a built-in namesake."""
    by_name: dict[str, Any] = {}
    for skill in (*encounter.own_skills, *encounter.built_in_skills):
        by_name.setdefault(fold(skill.name), skill)
    found: dict[str, list[Any]] = {}
    for skill in by_name.values():
        stem, rank = without_rank(skill.name)
        found.setdefault(stem + " " * bool(rank), []).append(skill)
    return found


def picker(
    encounter: AnyEncounter, query: str, does: Callable[[str], str], leave_out: Callable[[Any], bool]
) -> Child:
    """`does` gives the action for a skill's name. A skill that has ranks is listed once, at its first."""
    rows = []
    for ranks in families(encounter).values():
        if any(map(leave_out, ranks)):
            continue
        skill = ranks[0]
        told = skill_gist(encounter, skill)
        names = [name for each in ranks for name in encounter.names_of(each)]
        known = fold("\0".join([*names, skill_effects(encounter, skill)]))
        if all(fold(word) in known for word in query.split()):
            is_named = any(fold(query) in fold(name) for name in names)
            rows.append((not is_named, _entry(encounter, ranks, told, does(skill.name))))
    rows.sort(key=lambda row: row[0])
    box = tag(
        "input",
        type="search",
        value=query,
        data_act=act("search_skills"),
        autocomplete="off",
        data_focus=True,
    )
    count = _.plural("{count} skill", "{count} skills", len(rows)) if rows else _("No skill matches.")
    return tag(
        ".tf-skill-picker",
        tag(
            ".tf-prep-chooser",
            field(_("Effect, or name in any language"), box),
            button(_("Close"), act("pick_skill", False)),
        ),
        tag("p.tf-hint", count, role="status"),
        tag("ul.tf-prep-library", (entry for _is_later, entry in rows), data_arrows=True),
        data_key="picker",
    )


def _entry(encounter: AnyEncounter, ranks: list[Any], told: str, does: str) -> Child:
    skill, label = ranks[0], encounter.skill_label(ranks[0].name)
    chips = [
        len(ranks) > 1 and chip(comma().join(without_rank(each.name)[1] for each in ranks)),
        is_status(skill) and chip(_("Status"), "warn"),
        skill in encounter.own_skills and chip(_("This encounter"), "accent"),
    ]
    title = tag("b", without_rank(label)[0] if len(ranks) > 1 else label)
    content = [tag("span.tf-skill-name", title, chips), " ", tag("span.tf-hint", told)]
    return tag("li", tag("button.tf-accent", content, type="button", data_act=does), data_key=skill.name)


def is_held(skill: Any, held: Collection[Any]) -> bool:
    return any(without_mark(each)[0] == skill.name for each in held)


def rank_box(encounter: AnyEncounter, who: int, listed: str) -> Child:
    stem, mark = without_mark(encounter.skill(listed))
    ranks = next(each for each in families(encounter).values() if any(one.name == stem for one in each))
    options = {_marked(one, mark): without_rank(one.name)[1] for one in ranks}
    held = f"{stem} {mark}".strip()
    return len(ranks) > 1 and select(_("Rank"), held, options, act("swap_skill", who, listed))


def mark_box(encounter: AnyEncounter, who: int, listed: str) -> Child:
    """It is labeled as the key that a mark sets."""
    stem, mark = without_mark(encounter.skill(listed))
    skill = encounter.skill(stem)
    if len(marked := {each: skill.marked(each) for each in marks_of(skill)}) < 2:
        return None
    first, second = map(write_record, list(marked.values())[:2])
    key = next(name for name in (first | second) if name != "name" and first.get(name) != second.get(name))
    options = {one.name: f"{each} {value_text(one, key)}" for each, one in marked.items()}
    usual = next((one.name for one in marked.values() if getattr(one, key) == getattr(skill, key)), stem)
    if usual == stem:
        options = {stem: value_text(skill, key), **options}
    held = marked[mark].name if mark else usual
    return select(keys_of(type(skill))[key].label, held, options, act("swap_skill", who, listed))


def _marked(skill: Any, mark: str) -> str:
    return f"{skill.name} {mark}" if mark in marks_of(skill) else str(skill.name)
