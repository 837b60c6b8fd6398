"""Who answers which moment with what, worked out once for an encounter."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.skill_names import without_mark
from threefronts.rules.effects.amount import Name
from threefronts.rules.effects.combatant import OWN_STAT
from threefronts.rules.effects.conditions import Conditions, Test
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.pairs import Pairs
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.effects.words import (
    ALWAYS,
    ANY_TIME,
    DEALING_DAMAGE,
    GO_START,
    HURT,
    TAKING_DAMAGE,
    TURN_END,
    TURN_START,
)

BY_THE_GM, RESISTANCE, WEAKNESS = ":gm", ":resists", ":weak_to"
"""Sources that are no skill."""
OF_THE_OCCASION = ":occasion"
"""The role of a word that can only be a tag of the check or the damage."""
PERCENT_TAKEN = {RESISTANCE: 50, WEAKNESS: 200}
RECEIVED, GIVEN_AWAY = "received", "given-away"
"""What a `Borne` does, if it stands for a skill that has changed hands."""


class Borne(NamedTuple):
    """Something that has been left on a combatant: a status, a modifier, or damage or healing over time."""

    who: int
    source: str
    does: str
    what: str
    amount: int


@dataclass(slots=True, eq=False)
class Trigger:
    """All that one source does at one moment. It happens together, for one payment."""

    holder: int
    source: str
    """A skill's name, or one of the sources that are no skill."""
    effects: tuple[Effect, ...]
    skill: CommonSkill | None = None
    """What is paid for, if anything is."""
    tags: tuple[str, ...] = ()
    needs_use: bool = False
    """Whether its skill must have been declared, and so is paid for already."""
    borne: Borne | None = None
    is_out_of_turn: bool = False
    """Whether the GM sets it off, from wherever its holder stands."""

    @property
    def is_optional(self) -> bool:
        return self.skill is not None and self.skill.is_optional


Triggers = Mapping[str, tuple[Trigger, ...]]
"""By moment. Those that always apply are also under each of their verbs."""


class Playbook:
    """Its lists run over the combatants."""

    def __init__(self, encounter: AnyEncounter, vocabulary: Vocabulary) -> None:
        self.encounter, self.vocabulary = encounter, vocabulary
        self.everyone = range(len(encounter.combatants))
        self.skills: list[Mapping[str, CommonSkill]] = [{s.name: s for s in own} for own in encounter.skills]
        self.copies = [Counter(skill.name for skill in own) for own in encounter.skills]
        """Three tonics have three times the uses of one."""
        self.tags = [frozenset(map(vocabulary.canonical, sheet.tags)) for sheet in encounter.combatants]
        self.counters = [self._counters(who) for who in self.everyone]
        """What each starts with."""
        self._held = [list(self._held_by(who)) for who in self.everyone]
        self._watching = [pair for held in self._held for pair in held if _watches_others(pair[1])]
        self.triggers = tuple(self.triggers_of(who) for who in self.everyone)
        self.sheets = tuple(self.sheet_of(who) for who in self.everyone)
        self.is_empty = not any(self.triggers)

    @remembered
    def skill(self, name: str) -> CommonSkill:
        skill: CommonSkill = self.encounter.skill(name)
        return skill

    @remembered
    def unmarked(self, source: str) -> str:
        return source if source == BY_THE_GM else without_mark(self.skill(source))[0]

    @remembered
    def status(self, name: str) -> CommonSkill:
        return status_named(self.encounter, name)

    @remembered
    def words_for(self, status: str) -> set[str]:
        """What a condition may call a status: its name in any language, or one of its tags."""
        return {*self.names_for(status), *self.status(status).tag_words}

    @remembered
    def names_for(self, status: str) -> set[str]:
        return set(map(self.vocabulary.canonical, self.encounter.names_of(self.status(status))))

    @remembered
    def triggers_of(self, who: int, *borne: Borne) -> Triggers:
        """All that may answer a moment of `who`: its own, and others' that watch."""
        pairs = [*self._held[who], *(pair for pair in self._watching if pair[1].holder != who)]
        gone = {(each.who, each.source) for each in borne if each.does == GIVEN_AWAY}
        pairs = [pair for pair in pairs if (pair[1].holder, pair[1].source) not in gone]
        for each in (each for each in borne if each.does != GIVEN_AWAY):
            pairs += [pair for pair in self._left_by(each) if each.who == who or _watches_others(pair[1])]
        by_moment = defaultdict(list)
        for moment, trigger in pairs:
            verbs = dict.fromkeys(effect.does for effect in trigger.effects) if moment == ALWAYS else ()
            for name in (moment, *verbs):
                by_moment[name].append(trigger)
        return {moment: tuple(triggers) for moment, triggers in by_moment.items()}

    @remembered
    def watches_others(self, borne: Borne) -> bool:
        return any(_watches_others(trigger) for _moment, trigger in self._left_by(borne))

    @remembered
    def sheet_of(self, who: int, *borne: Borne) -> Any:
        """A combatant's sheet, with its stats as its skills and all that it bears leave them."""
        sheet, changes = self.encounter.combatants[who], Counter[str]()
        for trigger in self.triggers_of(who, *borne).get(ALWAYS, ()):
            for effect in trigger.effects:
                if effect.does == "stat" and effect.amount:
                    figures = [self.stat(sheet, name.word) for name in effect.amount.names]
                    changes[self.vocabulary.canonical(effect.what)] += effect.amount.result(figures)
        for stat, by in changes.items():
            sheet = self._with_stat(sheet, stat, self.stat(sheet, stat) + by)
        return sheet

    def stat(self, sheet: Any, word: str) -> int:
        """0 for one that the sheet lacks."""
        if word in self.vocabulary.stats or word == "max_hp":
            return int(getattr(sheet, word) or 0)
        return self._by_word(sheet.own_stats).get(word, 0)

    def _with_stat(self, sheet: Any, word: str, value: int) -> Any:
        declared = self.vocabulary.stats.get(word)
        limits = declared.kind if declared and isinstance(declared.kind, Whole) else OWN_STAT
        value = max(limits.low, min(value, limits.high))
        if declared:
            return replace(sheet, **{word: value})
        others = [pair for pair in sheet.own_stats.items if self.vocabulary.canonical(pair[0]) != word]
        return replace(sheet, own_stats=Pairs((*others, (word, value))))

    def _by_word(self, figures: Pairs[int]) -> dict[str, int]:
        return {self.vocabulary.canonical(name): value for name, value in figures.items}

    def _counters(self, who: int) -> dict[str, int]:
        known = self.vocabulary.counters
        spent = [skill.currency for skill in self.skills[who].values() if skill.cost]
        usual = {name: known[name].start for name in spent if name in known}
        return usual | self._by_word(self.encounter.combatants[who].counters)

    def _held_by(self, who: int) -> Iterator[tuple[str, Trigger]]:
        for skill in self.skills[who].values():
            yield from self._of_skill(who, skill)
        sheet = self.encounter.combatants[who]
        for source, tags in ((RESISTANCE, sheet.resists), (WEAKNESS, sheet.weak_to)):
            if tags:
                yield TAKING_DAMAGE, Trigger(who, source, (self._against(tags, PERCENT_TAKEN[source]),))

    def _against(self, tags: Sequence[str], percent: int) -> Effect:
        tests = tuple(Test(Name(OF_THE_OCCASION, self.vocabulary.canonical(tag), tag), False) for tag in tags)
        any_of_them, amount = Conditions(" or ".join(tags), (tests,)), self.vocabulary.amount(percent)
        return Effect(when=TAKING_DAMAGE, only_if=any_of_them, does="scale_damage", amount=amount)

    def _of_skill(self, who: int, skill: CommonSkill) -> Iterator[tuple[str, Trigger]]:
        groups = defaultdict(list)
        for effect in skill.fired_effects:
            moment = self.vocabulary.moments[effect.when]
            needs_use = moment.is_declaring or (skill.is_declared and moment.has_other)
            for at, placed in self._places(effect):
                groups[at, needs_use, needs_use or effect.when == ALWAYS].append(placed)
        for (at, needs_use, is_free), effects in groups.items():
            paid = None if is_free else skill
            yield at, Trigger(who, skill.name, tuple(effects), paid, skill.tag_words, needs_use)

    def _places(self, effect: Effect) -> Iterable[tuple[str, Effect]]:
        """The moments at which an effect is looked at."""
        is_declaring = self.vocabulary.moments[effect.when].is_declaring
        if effect.when == ANY_TIME:
            return [(GO_START, effect), (HURT, replace(effect, whose="team"))]
        if effect.when == ALWAYS or (is_declaring and bears_on_its_use(self.vocabulary, effect)):
            return [(bears_at(self.vocabulary, effect), effect)]
        return [] if is_declaring else [(effect.when, effect)]

    @remembered
    def _left_by(self, borne: Borne) -> list[tuple[str, Trigger]]:
        if borne.does in (RECEIVED, GIVEN_AWAY):
            return list(self._of_skill(borne.who, self.skill(borne.source)))
        if borne.does == "status":
            pairs = self._of_skill(borne.who, self.status(borne.what))
            return [(moment, replace(trigger, borne=borne)) for moment, trigger in pairs]
        at, amount = _usual_moment(self.vocabulary, borne.does), self.vocabulary.amount(borne.amount)
        effect = Effect(when=at, does=borne.does, what=borne.what, amount=amount)
        tags = () if borne.source == BY_THE_GM else self.skill(borne.source).tag_words
        return [(at, Trigger(borne.who, borne.source, (effect,), tags=tags, borne=borne))]


playbook_of = remembered(Playbook, most=256)


def status_named(encounter: AnyEncounter, name: str) -> CommonSkill:
    """An own skill that is no status hides no status of its name."""
    skill: CommonSkill = encounter.skill(name)
    if not skill.is_status:
        with suppress(InputError):
            statuses = tuple(own for own in encounter.own_skills if own.is_status)
            skill = replace(encounter, own_skills=statuses).skill(name)
    return skill


def bears_on_its_use(vocabulary: Vocabulary, effect: Effect) -> bool:
    """Whether an effect of a declared skill holds for as long as that is in use, and no longer."""
    works = vocabulary.verbs[effect.does].works
    return works in ("modifier", "standing") and effect.is_direct and effect.does != "stat"


def bears_at(vocabulary: Vocabulary, effect: Effect) -> str:
    """The moment of an effect that always applies, or bears on its skill's use."""
    if vocabulary.moments[effect.when].is_attacking and DEALING_DAMAGE in vocabulary.verbs[effect.does].at:
        return DEALING_DAMAGE
    return _usual_moment(vocabulary, effect.does)


def _usual_moment(vocabulary: Vocabulary, does: str) -> str:
    verb = vocabulary.verbs[does]
    if verb.works == "deed":
        return TURN_START if does == "extra_go" else TURN_END
    return verb.at[0] if verb.works == "modifier" else ALWAYS


def _watches_others(trigger: Trigger) -> bool:
    return any(effect.whose != "own" for effect in trigger.effects)
