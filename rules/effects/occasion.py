"""A moment as it comes about, and what an effect's conditions, targets and amount come to there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects.amount import Amount, Name
from threefronts.rules.effects.conditions import COMPARISONS, Comparison
from threefronts.rules.effects.effect import CHOSEN, Effect
from threefronts.rules.effects.playbook import OF_THE_OCCASION, Trigger
from threefronts.rules.effects.state import EffectsState, Lasting
from threefronts.rules.effects.words import AFTER_CHECK, ALWAYS, FALL, HURT


class Reroll(NamedTuple):
    again: Callable[[], int]
    """Makes the check once more, and gives its result."""
    results: Distribution


@dataclass(slots=True)
class Occasion:
    moment: str
    who: int
    """Whose moment it is."""
    other: int = NOBODY
    """Their opponent in it."""
    tags: Sequence[str] = ()
    value: int = 0
    """The bonus so far, the check's result, or the damage."""
    against: int | None = None
    """The opposing result, once it is known."""
    reroll: Reroll | None = None
    added: int = 0
    """How much of a check's result has been added since the dice were seen."""


class Application(NamedTuple):
    """An effect of someone's, on its way to one target."""

    state: EffectsState
    occasion: Occasion
    trigger: Trigger
    effect: Effect
    target: int

    @property
    def is_direct(self) -> bool:
        return is_direct(self.state, self.effect)

    def person(self, role: str) -> int:
        match role:
            case "subject":
                return self.occasion.who
            case "other":
                # Where the moment has no opponent, a foe who is aimed at is one.
                is_aimed = self.occasion.other == NOBODY and self.effect.to in ("foe", "foes")
                return self.target if is_aimed else self.occasion.other
            case "target":
                return self.occasion.other if self.is_direct else self.target
        # The GM has no stats, so those in the GM's effect are its target's.
        return self.target if self.trigger.holder == NOBODY else self.trigger.holder

    def figure(self, name: Name) -> int:
        if name.word in ("damage", "total"):
            return self.occasion.value
        if name.word == "opposing":
            return self.occasion.against or 0
        who = self.person(name.role)
        opponent = self.occasion.who if who == self.occasion.other else self.occasion.other
        return 0 if who == NOBODY else self.state.figure(who, name.word, opponent)

    def figures(self, amount: Amount) -> list[int]:
        return [self.figure(name) for name in amount.names]

    def mean(self) -> float:
        """Of its amount; 1 for an effect that has none."""
        amount = self.effect.amount
        return amount.mean(*self.figures(amount)) if amount else 1

    def cured(self) -> list[Lasting]:
        """What a cure would end: the statuses that it names, or else all that foes have left."""
        return [each for each in self.state.lasting if each.who == self.target and self._cures(each)]

    def _cures(self, each: Lasting) -> bool:
        state, what = self.state, self.effect.what
        if what:
            named = state.vocabulary.canonical(what)
            return each.does == "status" and named in state.playbook.words_for(each.what)
        return not state.are_allied(each.giver, each.who) if each.giver != NOBODY else each.does == "status"

    def holds(self) -> bool:
        effect, vocabulary = self.effect, self.state.vocabulary
        is_for_a_tag = effect.what and self.is_direct and vocabulary.verbs[effect.does].what == "tag"
        if is_for_a_tag and vocabulary.canonical(effect.what) not in self.occasion.tags:
            return False
        return not effect.only_if or all(
            any(self._is_so(test.about) != test.is_negated for test in clause)
            for clause in effect.only_if.clauses
        )

    def _is_so(self, about: Name | Comparison) -> bool:
        """A bare word is a tag of the occasion, or else a trait of the holder or the name of their status."""
        if isinstance(about, Comparison):
            if self.occasion.moment == AFTER_CHECK and self.occasion.against is None and about.needs_opposing:
                return False
            left, right = (side.result(self.figures(side)) for side in (about.left, about.right))
            return COMPARISONS[about.sign](left, right)
        if about.role == OF_THE_OCCASION:
            return about.word in self.occasion.tags
        state, who = self.state, self.person(about.role)
        if who == NOBODY:
            return False
        if about.word in (state.playbook.tags[who] if about.role else self.occasion.tags):
            return True
        if about.word in state.vocabulary.traits:
            return state.has_trait(who, about.word, self.trigger.holder)
        # Someone who is burning does not make fire of every blow.
        words = state.playbook.words_for if about.role else state.playbook.names_for
        return any(about.word in words(status) for status in state.statuses_of(who))


def is_direct(state: EffectsState, effect: Effect) -> bool:
    """Whether an effect bears on the occasion itself, and not on someone."""
    works = state.vocabulary.verbs[effect.does].works
    return (
        effect.is_direct
        and (works in ("modifier", "standing") or effect.does == "reroll")
        and (effect.does != "stat" or effect.when == ALWAYS)
    )


def applications(
    state: EffectsState, occasion: Occasion, trigger: Trigger, effect: Effect, chosen: int | None = None
) -> list[Application]:
    """One for each target for whom the effect's conditions hold."""
    if not _is_its_moment(state, trigger.holder, effect.whose, occasion.who):
        return []
    if effect.does == "reroll" and not occasion.reroll:
        return []
    targets = (
        [occasion.who] if is_direct(state, effect) else _targets(state, occasion, trigger, effect, chosen)
    )
    found = [Application(state, occasion, trigger, effect, target) for target in targets]
    return [each for each in found if each.holds()]


def can_answer(state: EffectsState, occasion: Occasion, trigger: Trigger) -> bool:
    """The fallen answer only the blow that drops them, and choose nothing."""
    if trigger.needs_use and all(s.name != trigger.source for s in state.in_use.get(trigger.holder, ())):
        return False
    is_last_word = trigger.holder == occasion.who and occasion.moment in (HURT, FALL)
    return state.is_in_play(trigger.holder) or (is_last_word and not trigger.is_optional)


def in_order(state: EffectsState, occasion: Occasion) -> Sequence[Trigger]:
    """Sums come before percentages; within each, the subject's own come first, and the rest by lot."""
    triggers = state.triggers[occasion.who].get(occasion.moment, ())
    return triggers if len(triggers) < 2 else sorted(triggers, key=partial(_place, state, occasion))


def _place(state: EffectsState, occasion: Occasion, trigger: Trigger) -> tuple[bool, bool, int]:
    scales = any(effect.does == "scale_damage" for effect in trigger.effects)
    return scales, trigger.holder != occasion.who, state.preference[trigger.holder]


def _is_its_moment(state: EffectsState, holder: int, whose: str, subject: int) -> bool:
    if holder in (subject, NOBODY):
        return whose in ("own", "team", "anyone")
    return whose == "anyone" or whose in (("ally", "team") if state.are_allied(holder, subject) else ("foe",))


def _targets(
    state: EffectsState, occasion: Occasion, trigger: Trigger, effect: Effect, chosen: int | None
) -> list[int]:
    holder = trigger.holder
    if effect.to in ("allies", "foes"):
        return group_of(state, holder, allied=effect.to == "allies")
    if effect.to == "everyone":
        return [who for who in state.playbook.everyone if who != holder and state.is_in_play(who)]
    one = (
        chosen
        if effect.to in CHOSEN
        else {"subject": occasion.who, "other": occasion.other}.get(effect.to, holder)
    )
    if one is None or one == NOBODY:
        return []
    # A summons needs only its summoner's side, so the fallen may leave one behind.
    return [one] if state.is_in_play(one) or effect.does == "summon" else []


def group_of(state: EffectsState, holder: int, *, allied: bool) -> list[int]:
    everyone = state.playbook.everyone
    return [who for who in everyone if state.is_in_play(who) and state.are_allied(holder, who) == allied]
