"""Combatants, skills and rulings shown through their `key(...)` declarations."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from threefronts.rules.core.common_keys import ENTRANCE_KEYS, CommonKeys
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.keys import Key, changed, keys_of, write_record
from threefronts.rules.core.kinds import DiceSum, OneOf, Whole
from threefronts.rules.core.registry import game_of
from threefronts.rules.effects.combatant import NO_FIGURES, EffectKeys
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.language import Catalog, Phrase, comma
from threefronts.rules.samples import translated
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.kit.controls import key_box, select
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.rulebook import ruling_value

_ = Catalog(__name__)

OWN_WORD_KEYS = keys_of(EffectKeys).keys() - keys_of(CommonKeys).keys() - {*ENTRANCE_KEYS}


def record_editor(record: Any, does: Callable[[str], str], leave_out: Collection[str] = ()) -> Child:
    """A control for each key, under its group's heading. `does` gives a key's action."""
    groups: dict[Phrase | None, list[Child]] = {None: []}
    for name, key in keys_of(record.__class__).items():
        if name not in leave_out:
            groups.setdefault(key.group, []).append(key_cell(record, name, does(name)))
    return [
        tag("fieldset.tf-prep-keys", group and tag("legend", group), tag("div", cells))
        for group, cells in groups.items()
        if cells
    ]


def key_cell(record: Any, name: str, does: str) -> Child:
    key = keys_of(record.__class__)[name]
    size = "tf-prep-short" if isinstance(key.kind, Whole | DiceSum) else "tf-prep-long"
    return tag("div", value_box(key, getattr(record, name), does), class_=size)


def value_box(key: Key, value: object, does: str, label: Child = None, **attributes: object) -> Child:
    if isinstance(key.kind, OneOf) and not key.required and not key.default:
        return select(label or key.label, value or "", {"": "—", **key.kind.labels}, does, **attributes)
    return key_box(label or key.label, key.kind, value, does, **attributes)


def value_text(record: Any, name: str) -> str:
    value = getattr(record, name)
    if value is None or value in ("", (), NO_FIGURES):
        return "—"
    if isinstance(value, tuple):
        return comma().join(value)
    return ruling_value(keys_of(record.__class__)[name], value)


def labeled_value(record: Any, name: str) -> str:
    label = keys_of(record.__class__)[name].label
    return _("{label}: {value}", label=label, value=value_text(record, name))


def skill_effects(encounter: AnyEncounter, skill: Any) -> str:
    """What a skill's data says, in a line."""
    if isinstance(skill, CommonSkill):
        return wording_for(encounter).description(skill)
    if skill not in encounter.own_skills:
        skill = changed(skill, **translated(encounter.game_id, write_record(skill)))
    written = write_record(skill)
    parts = []
    for name, key in keys_of(skill.__class__).items():
        if key.leads:
            parts.append(value_text(skill, name))
        elif name != "name" and name in written:
            parts.append(str(key.label) if written[name] is True else labeled_value(skill, name))
    return " · ".join(parts)


def skill_gist(encounter: AnyEncounter, skill: Any) -> str:
    """For a list: its sentences, without its text unless that is all it has."""
    if isinstance(skill, CommonSkill) and skill.all_effects:
        return " ".join(wording_for(encounter).sentences(skill))
    return skill_effects(encounter, skill)


def skill_names(encounter: AnyEncounter, combatant: Any) -> str:
    return comma().join(encounter.skill_labels(combatant))


def stat_rows(encounter: AnyEncounter, combatants: Sequence[Any]) -> list[list[Child]]:
    """A row for each key that any of the combatants sets: its label, then their values. Never their notes."""
    written = [write_record(combatant) for combatant in combatants]
    rows: list[list[Child]] = [[_("HP"), *(combatant.max_hp for combatant in combatants)]]
    for name, key in keys_of(game_of(encounter).combatant_type).items():
        if name not in ("name", "hp", game_of(encounter).group_key, "skills", "notes") and any(
            name in values for values in written
        ):
            rows.append([key.label, *(value_text(combatant, name) for combatant in combatants)])
    if any(combatant.skills for combatant in combatants):
        rows.append([_("Skills"), *(skill_names(encounter, combatant) or "—" for combatant in combatants)])
    return rows
