"""Whether everything that an encounter's effects name is there."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.keys import key_as_typed, suggestion
from threefronts.rules.core.kinds import shown
from threefronts.rules.core.registry import game_of
from threefronts.rules.effects.conditions import no_condition
from threefronts.rules.effects.effect import CHOSEN, Effect
from threefronts.rules.effects.playbook import status_named
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.summoning import summoned_sheet
from threefronts.rules.effects.vocabulary import NUMBERED, Vocabulary
from threefronts.rules.effects.words import ALWAYS
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_SIGN = re.compile(r"[.()%+*/]")


def check_effects(encounter: AnyEncounter, vocabulary: Vocabulary) -> None:
    """A misspelled stat or status would otherwise count for nothing, without a word."""
    names = Names(encounter, vocabulary)
    for who, sheet in enumerate(encounter.combatants):
        for typed, _value in sheet.own_stats.items:
            if stat := vocabulary.stats.get(vocabulary.canonical(typed)):
                message = _.later("{name}: “{word}” means the game's {stat}. Set that, or use another name.")
                problem = message(name=sheet.name, word=typed, stat=stat.label)
                raise InputError(problem, key="own_stats", who=who)
    for skill in encounter.own_skills:
        with located(skill.name):
            check_skill(names, skill)
    for who, sheet in enumerate(encounter.combatants):
        if sheet.current_counters or sheet.used_up:
            try:
                _check_spending(names, who)
            except InputError as error:
                error.places.insert(0, sheet.name)
                error.who = who
                raise


class Names:
    """By canonical word, how each name of the GM's own was typed."""

    def __init__(self, encounter: AnyEncounter, vocabulary: Vocabulary) -> None:
        self.encounter, self.vocabulary = encounter, vocabulary
        sheets, skills = encounter.combatants, (*encounter.own_skills, *encounter.built_in_skills)
        changes = [effect for skill in encounter.own_skills for effect in skill.effects]
        self.stats = self._words(vocabulary.stats, *(dict(sheet.own_stats.items) for sheet in sheets))
        gained = [effect.what for effect in changes if effect.does == "gain"]
        counters = (dict(sheet.counters.items) for sheet in sheets)
        self.counters = self._words(vocabulary.counters, gained, *counters)
        self.statuses = [skill.name for skill in skills if skill.is_status]

    @cached_property
    def askable(self) -> set[str]:
        """The tags, traits and statuses."""
        encounter, canonical = self.encounter, self.vocabulary.canonical
        skills = (*encounter.own_skills, *encounter.built_in_skills)
        return {
            *self.vocabulary.tags,
            *self.vocabulary.traits,
            *(tag for skill in skills for tag in skill.tag_words),
            *(canonical(tag) for sheet in encounter.combatants for tag in sheet.tags),
            *(canonical(name) for skill in skills if skill.is_status for name in encounter.names_of(skill)),
        }

    def _words(self, *groups: Collection[str]) -> dict[str, str]:
        return {self.vocabulary.canonical(name): name for group in groups for name in group}

    def require(self, typed: str, *groups: Collection[str], key: str) -> None:
        known = self._words(*groups)
        if self.vocabulary.canonical(typed) not in known:
            labels = self.vocabulary.labels
            hint = suggestion(typed, [str(labels.get(word, name)) for word, name in known.items()])
            raise InputError(_("Nobody here has “{word}”. {hint}", word=shown(typed), hint=hint), key=key)


def _check_spending(names: Names, who: int) -> None:
    encounter, sheet = names.encounter, names.encounter.combatants[who]
    for typed, _left in sheet.current_counters.items:
        names.require(typed, names.counters.values(), key="current_counters")
    with _under("used_up", ""):
        for skill, times in Counter(map(encounter.skill, sheet.used_up)).items():
            # One that has since been taken away, or has lost its limit, has nothing to spend.
            if times > (most := (skill.lasting_uses or skill.uses) * encounter.skills[who].count(skill)) > 0:
                message = _.later("“{name}” is listed as spent too often. Its uses: {most}.")
                raise InputError(message(name=encounter.skill_label(skill.name), most=most))


def check_skill(names: Names, skill: CommonSkill) -> None:
    verbs = names.vocabulary.verbs
    if skill.paid_in:
        names.require(skill.paid_in, ["hp"], names.counters.values(), key="paid_in")
    if (skill.lasts or skill.until) and not skill.is_status:
        raise InputError(_("Only a status has a duration of its own. Give it to an effect."), key="lasts")
    if skill.is_status and skill.is_declared:
        raise InputError(_("A status cannot be declared or used as an action."), key="is_status")
    if skill.until == "used" and skill.verbs and not any(verbs[does].can_be_used_up for does in skill.verbs):
        raise names.vocabulary.never_used_up(skill.all_effects[0].does)
    if skill.at_once > 1 and "scale_damage" in skill.verbs:
        raise InputError(_("A percentage cannot be used several times at once."), key="at_once")
    for moment in {effect.when for effect in skill.all_effects}:
        if len({effect.to for effect in skill.effects_at(moment)} & set(CHOSEN)) > 1:
            raise InputError(_("At one moment a skill can choose an ally or a foe, not both."), key="effects")
    for effect in dict.fromkeys((*skill.effects, *skill.all_effects)):
        number = effect in skill.effects and skill.effects.index(effect) + 1
        with _under("effects", NUMBERED(number=number) if number else ""):
            check_effect(names, effect)


def check_effect(names: Names, effect: Effect) -> None:
    vocabulary, keys = names.vocabulary, names.vocabulary.keys
    groups = vocabulary.figures, names.stats.values(), names.counters.values()
    for amount in effect.amounts:
        key = "amount" if amount is effect.amount else "only_if"
        with _under(key, key_as_typed(key, keys[key])):
            for name in amount.names:
                names.require(name.typed, *groups, key="effects")
                is_a_stat = name.word in (*names.stats, "max_hp") and name.role in ("", "self")
                if (effect.when, effect.does) == (ALWAYS, "stat") and not is_a_stat:
                    raise InputError(_("A stat that is always changed can use only its holder's stats."))
    with _under("only_if", key_as_typed("only_if", keys["only_if"])):
        for name in effect.only_if.words if effect.only_if else ():
            is_a_number = name.word in (*vocabulary.figures, *names.stats, *names.counters)
            if (is_a_number or _SIGN.search(name.typed)) and name.word not in names.askable:
                raise no_condition(name.typed)
    key = "sheet" if effect.sheet else "what"
    with _under(key, key_as_typed(key, keys[key])):
        _check_what(names, effect)


@contextmanager
def _under(key: str, place: str) -> Iterator[None]:
    try:
        with located(place) if place else nullcontext():
            yield
    except InputError as error:
        error.key = key
        raise


def _check_what(names: Names, effect: Effect) -> None:
    encounter, vocabulary = names.encounter, names.vocabulary
    match vocabulary.verbs[effect.does].what:
        case "stat":
            names.require(effect.what, names.stats.values(), key="effects")
        case "counter" if vocabulary.canonical(effect.what) in (*names.stats, *vocabulary.figures):
            raise InputError(_("“{word}” is not a counter.", word=shown(effect.what)), key="effects")
        case "status" if effect.does == "status":
            _check_status(names, effect.what)
        case "name" if encounter.combatants:
            usual = game_of(encounter).arena.summoned
            with located(effect.what):
                summoned_sheet(encounter, 0, effect, dict(usual(encounter.combatants[0])))


def _check_status(names: Names, name: str) -> None:
    try:
        status = status_named(names.encounter, name)
    except InputError:
        hint = suggestion(name, names.statuses, names.encounter.skill_label) if names.statuses else ""
        problem = _("No status is called “{name}”. {hint}", name=shown(name), hint=hint)
        raise InputError(problem.strip(), key="effects") from None
    if not status.is_status:
        raise InputError(_("“{name}” is a skill, not a status.", name=name), key="effects")


def unknown_words(encounter: AnyEncounter, skill: CommonSkill) -> Iterator[str]:
    """Words in its conditions that nothing in the encounter has. They may be meant for another fight."""
    vocabulary, known = skill.vocabulary, Names(encounter, skill.vocabulary).askable
    for effect in skill.all_effects:
        yield from (n.typed for n in (effect.only_if.words if effect.only_if else ()) if n.word not in known)
        is_named = effect.what and (vocabulary.verbs[effect.does].what == "tag" or effect.does == "cure")
        if is_named and vocabulary.canonical(effect.what) not in known:
            yield effect.what
