"""Edits to an encounter that need not yet be one that can be fought. Each gives a new one."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from threefronts.rules.core.encounter import MAX_COMBATANTS, MAX_SKILLS, AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.keys import changed, keys_of, read_record, write_record
from threefronts.rules.core.kinds import fold
from threefronts.rules.core.players import players_group
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.skill_names import marks_of, without_mark
from threefronts.rules.effects.in_play import in_play
from threefronts.rules.files.spellings import name_form
from threefronts.rules.language import LANGUAGES, Catalog
from threefronts.rules.prep.ladders import free_name, free_places
from threefronts.widgets.prep.effect_forms import Form
from threefronts.widgets.prep.renaming import form_of, renamed_in

_ = Catalog(__name__)


def title_of(encounter: AnyEncounter) -> str:
    return encounter.title or _("Untitled encounter")


def group_of(encounter: AnyEncounter, combatant: Any) -> str:
    return str(getattr(combatant, game_of(encounter).group_key))


def members(encounter: AnyEncounter, group: str) -> list[Any]:
    return [encounter.combatants[who] for who in encounter.members.get(group, ())]


def team_of(encounter: AnyEncounter, group: str) -> str | None:
    return next((one.team for one in encounter.combatants if group_of(encounter, one) == group), None)


def opponents_of(encounter: AnyEncounter, players: str) -> list[Any]:
    friends = team_of(encounter, players)
    return [combatant for combatant in encounter.combatants if combatant.team != friends]


def fault(encounter: AnyEncounter) -> InputError | None:
    """Why the encounter cannot be fought yet, if it cannot."""
    try:
        game_of(encounter).check_whole(encounter)
    except InputError as error:
        return error
    return None


def skill_at_fault(encounter: AnyEncounter, error: InputError | None) -> int | None:
    """The own skill that a fault names, and goes with."""
    told, skills = str(error or ""), encounter.own_skills
    named = [index for index, skill in enumerate(skills) if skill.name in told]
    # A fault tells first of the skill that has it, and then of any that it refers to.
    named.sort(key=lambda index: (told.index(skills[index].name), -len(skills[index].name)))
    return next((index for index in named if str(fault(without_skill(encounter, index))) != told), None)


def with_value(encounter: AnyEncounter, who: int, key: str, value: object) -> AnyEncounter:
    combatant = encounter.combatants[who]
    with located(combatant.name):
        edited = _edited(combatant, key, value)
        if key == "name" and edited.name != combatant.name and edited.name in _names(encounter.combatants):
            raise InputError(_("The name “{name}” is taken.", name=edited.name))
        for name in edited.skills:
            encounter.skill(name)
    if key in _allegiance(encounter):
        value = _spelling_in(without(encounter, who), getattr(edited, key))
    return encounter.with_combatant(who, **{key: value})


def spelled_as_in(encounter: AnyEncounter, sheet: AnyEncounter) -> AnyEncounter:
    """The sheet, with its groups and alliances under the spellings that the encounter has for them."""
    combatants = tuple(
        changed(one, **{key: _spelling_in(encounter, getattr(one, key)) for key in _allegiance(sheet)})
        for one in sheet.combatants
    )
    return replace(sheet, combatants=combatants, players=_spelling_in(encounter, sheet.players))


def _spelling_in(encounter: AnyEncounter, label: str) -> str:
    """`red` is `Red`, where that is here already."""
    labels: list[str] = [getattr(one, key) for key in _allegiance(encounter) for one in encounter.combatants]
    alike = [known for known in labels if name_form(known) == name_form(label)]
    return alike[0] if alike and label not in alike else label


def with_another(encounter: AnyEncounter, combatant: Any) -> AnyEncounter:
    """One more, on a free place and under a name that nobody has."""
    place = next(iter(free_places(encounter, combatant)), None)
    if place is None:
        raise InputError(_("There is no free place for {name}.", name=combatant.name))
    added = changed(combatant, name=free_name(combatant.name, _names(encounter.combatants)), **place)
    return _with_combatants(encounter, [*encounter.combatants, added])


def blank_like(model: Any, name: str) -> Any:
    """With only what a combatant cannot be without, taken from `model`."""
    keys = keys_of(type(model))
    needed = {key: value for key, value in write_record(model).items() if keys[key].required}
    return read_record(type(model), needed | {"name": name, "hp": model.max_hp})


def beside(encounter: AnyEncounter, friend: Any, combatant: Any) -> Any:
    """The combatant, in the group and team of `friend`."""
    return changed(combatant, **{key: getattr(friend, key) for key in _allegiance(encounter)})


def opposed_to(encounter: AnyEncounter, players: str, combatant: Any) -> Any:
    """The combatant, moved to the opponents if its own group would make it the players' friend."""
    group, opponents = group_of(encounter, combatant), opponents_of(encounter, players)
    is_friend = (team_of(encounter, group) or combatant.team) == team_of(encounter, players)
    if not is_friend or not has_named_groups(encounter):
        return combatant
    if opponents:
        return beside(encounter, opponents[0], combatant)
    return _apart_from(encounter, encounter.combatants, [combatant])[0]


def has_named_groups(encounter: AnyEncounter) -> bool:
    """Whether the GM makes up the groups, so that a group's name does not tell whose it is."""
    return not game_of(encounter).players_group


def without(encounter: AnyEncounter, who: int) -> AnyEncounter:
    return encounter.with_cast(encounter.combatants[:who] + encounter.combatants[who + 1 :])


def joined(encounter: AnyEncounter, first: Sequence[Any], second: Sequence[Any]) -> AnyEncounter:
    """Two lists of combatants as one encounter. Those of the second give way where names clash."""
    everyone = list(first)
    for combatant in second:
        name = combatant.name
        if name in _names(first):
            name = free_name(name, _names([*everyone, *second]))
        everyone.append(changed(combatant, name=name))
    return _with_combatants(encounter, everyone)


def with_group(
    encounter: AnyEncounter, sheet: AnyEncounter, leaving: Sequence[Any], *, are_players: bool
) -> AnyEncounter:
    """A sheet's one group in place of some combatants. Where names clash, the players keep theirs.

    The skills of those who stay do not change.
    """
    staying = [one for one in encounter.combatants if one not in leaving]
    rest = replace(encounter, combatants=tuple(staying))
    kept = {without_mark(skill)[0] for skill in in_play(rest)}
    redefined = {fold(skill.name) for skill in sheet.own_skills} - set(map(fold, kept))
    rest = replace(rest, own_skills=tuple(s for s in rest.own_skills if fold(s.name) not in redefined))
    sheet = _clear_of(sheet, rest)
    rest = _clear_of(rest, sheet)
    encounter, staying = with_skills_of(rest, sheet), list(rest.combatants)
    first, second = (sheet.combatants, staying) if are_players else (staying, sheet.combatants)
    if any(group_of(encounter, one) in sheet.groups for one in staying):
        second = _apart_from(encounter, first, second)
    merged = joined(encounter, first, second)
    return merged.with_players(sheet.groups[0]) if are_players else merged


def with_skills_of(encounter: AnyEncounter, sheet: AnyEncounter) -> AnyEncounter:
    """With a sheet's skills, each in the place of any of its name, and under the rulings that it sets."""
    skills = {fold(skill.name): skill for skill in (*encounter.own_skills, *sheet.own_skills)}
    ruled = encounter.with_rulings(**{name: getattr(sheet.rulings, name) for name in sheet.fixed_rulings})
    return replace(ruled, own_skills=_within_limit(tuple(skills.values())))


def against(encounter: AnyEncounter, party: Sequence[Any], other: AnyEncounter) -> AnyEncounter:
    """The other encounter, with a party from this one in place of its own. Nobody's skills change."""
    opponents = _apart_from(encounter, party, opponents_of(other, players_group(other)))
    ours = _narrowed(encounter, party)
    theirs = _clear_of(_narrowed(other, opponents), ours)
    ours = _clear_of(ours, theirs)
    skills = tuple(dict.fromkeys([*ours.own_skills, *theirs.own_skills]))
    faced = joined(replace(other, own_skills=_within_limit(skills)), ours.combatants, theirs.combatants)
    return faced.with_players(group_of(encounter, party[0]))


def _narrowed(encounter: AnyEncounter, combatants: Sequence[Any]) -> AnyEncounter:
    """With these combatants alone, and without the skills that only the others have."""
    narrowed = encounter.with_cast(combatants)
    others = set(chain(*encounter.skills)).difference(*narrowed.skills)
    return replace(narrowed, own_skills=tuple(skill for skill in encounter.own_skills if skill not in others))


def _clear_of(encounter: AnyEncounter, other: AnyEncounter) -> AnyEncounter:
    """With its own skills renamed where the other encounter means something else by the name."""
    used = {*_names(other.own_skills), *(name for one in other.combatants for name in one.skills)}
    for index, skill in enumerate(encounter.own_skills):
        if any(fold(name) == fold(skill.name) and other.skill(name) != skill for name in used):
            name = free_name(skill.name, {*used, *_skill_names(encounter)})
            encounter = with_skill(encounter, index, changed(encounter.own_skills[index], name=name))
    return encounter


def _apart_from(encounter: AnyEncounter, party: Sequence[Any], opponents: Sequence[Any]) -> list[Any]:
    """The opponents, with any group or team renamed that would make them the party's friends."""
    keys = _allegiance(encounter)
    ours = {label for one in party for key in keys if (label := getattr(one, key))}
    taken = ours | {getattr(one, key) for one in opponents for key in keys}
    return [
        changed(one, **{key: free_name(label, taken) for key in keys if (label := getattr(one, key)) in ours})
        for one in opponents
    ]


def with_new_skill(encounter: AnyEncounter, form: Form) -> AnyEncounter:
    """One more own skill, with a number after its name if that is taken."""
    named = form | {"name": free_name(form["name"], _skill_names(encounter))}
    (skill,) = game_of(encounter).read_skills([named])
    return _with_skills(encounter, _within_limit((*encounter.own_skills, skill)), {})


def _within_limit(skills: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(skills) > MAX_SKILLS:
        raise InputError(_("An encounter can have at most {most} skills of its own.", most=MAX_SKILLS))
    return skills


def _skill_names(encounter: AnyEncounter) -> set[str]:
    """Every name that means a skill here. One more own skill of such a name would hide it."""
    built_in = (encounter.catalog.later(skill.name) for skill in encounter.built_in_skills)
    return _names(encounter.own_skills) | {name.in_language(code) for name in built_in for code in LANGUAGES}


def with_skill(encounter: AnyEncounter, index: int, edited: Any) -> AnyEncounter:
    """Another in the place of an own skill. A new name follows through to holders and to effects."""
    skill, skills = encounter.own_skills[index], _put(encounter.own_skills, index, edited)
    if fold(edited.name) != fold(skill.name) and fold(edited.name) in map(fold, _skill_names(encounter)):
        raise InputError(_("The name “{name}” is taken.", name=edited.name), key="name")
    if edited.name != skill.name:
        skills = tuple(_naming(each, skill, edited.name) for each in skills)
    return _with_skills(encounter, skills, {skill.name: edited.name})


def _naming(other: Any, skill: Any, name: str) -> Any:
    form = form_of(other)
    renamed = renamed_in(form, skill, name)
    return other if renamed == form else read_record(type(other), renamed)


def without_skill(encounter: AnyEncounter, index: int) -> AnyEncounter:
    skills = encounter.own_skills[:index] + encounter.own_skills[index + 1 :]
    return _with_skills(encounter, skills, {encounter.own_skills[index].name: ""})


def _with_skills(
    encounter: AnyEncounter, skills: tuple[Any, ...], renamed: Mapping[str, str]
) -> AnyEncounter:
    """Each holder keeps what they meant, however they listed it, and their mark while the skill allows it."""
    after = replace(encounter, own_skills=skills)

    def listed(held: str) -> str:
        stem, mark = without_mark(encounter.skill(held))
        if not (stem := renamed.get(stem, stem)):
            return ""
        meant = f"{stem} {mark}" if mark in marks_of(after.skill(stem)) else stem
        with suppress(InputError):
            if after.skill(held).name == meant:
                return held
        return meant

    def following(one: Any) -> Any:
        old = {key: getattr(one, key, ()) for key in ("skills", "used_up")}
        new = {key: own for key, names in old.items() if (own := tuple(map(listed, names))) != names}
        return changed(one, **new) if new else one

    return replace(after, combatants=tuple(map(following, encounter.combatants)))


def with_held(encounter: AnyEncounter, who: int, held: str, wanted: str) -> AnyEncounter:
    """A combatant lists one skill in place of another. Either may be blank."""
    listed = list(encounter.combatants[who].skills)
    at = listed.index(held) if held in listed else len(listed)
    listed[at : at + 1] = [wanted]
    return with_value(encounter, who, "skills", listed)


def holders(encounter: AnyEncounter, skill: Any) -> dict[int, str]:
    """How each combatant who has a skill lists it."""
    return {
        who: name
        for who, one in enumerate(encounter.combatants)
        for name, held in zip(one.skills, encounter.skills[who], strict=True)
        if without_mark(held)[0] == skill.name
    }


def _allegiance(encounter: AnyEncounter) -> list[str]:
    game = game_of(encounter)
    return [game.group_key, *game.allied_by]


def _edited(record: Any, key: str, value: object) -> Any:
    """`changed`, with errors that call the key by its label, as the editor does."""
    try:
        return changed(record, **{key: value})
    except InputError as error:
        keys = keys_of(record.__class__)
        if key in keys and keys[key].required and not str(value).strip():
            raise InputError(_("“{label}” cannot be left blank.", label=keys[key].label)) from None
        error.places = [str(keys[place].label) if place in keys else place for place in error.places]
        raise


def _with_combatants(encounter: AnyEncounter, combatants: Sequence[Any]) -> AnyEncounter:
    if len(combatants) > MAX_COMBATANTS:
        raise InputError(_("An encounter can have at most {most} combatants.", most=MAX_COMBATANTS))
    return encounter.with_cast(combatants)


def _put(records: tuple[Any, ...], index: int, record: Any) -> tuple[Any, ...]:
    return (*records[:index], record, *records[index + 1 :])


def _names(records: Iterable[Any]) -> set[str]:
    return {record.name for record in records}
