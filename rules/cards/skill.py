"""Skills and spells, as data."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from threefronts.rules.cards import vocabulary as words
from threefronts.rules.cards.deck import JOKER, MARKS, SUIT, SUITS
from threefronts.rules.cards.vocabulary import ATTACK_CARD, CLASSLESS, DEFENSE_CARD, VOCABULARY, WITH_A_CARD
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import key, key_word, keys_of, write_record
from threefronts.rules.core.kinds import Flag, Names, OneOf, Parsed, Text, Whole
from threefronts.rules.effects.amount import Name
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.playbook import bears_on_its_use
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.effects.words import ACTION, ALWAYS, ATTACK, DEFENSE
from threefronts.rules.language import LANGUAGES, Catalog, Phrase

_ = Catalog(__name__)

SUIT_NAMES = {"any": _.later("Any suit"), **words.SUIT_NAMES}
EFFECTS = {
    "attack": _.later("Aids an attack"),
    "defense": _.later("Aids a defense"),
    "cover": _.later("Takes a hit for an ally"),
    "combine": _.later("Allows two skills at once"),
    "distract": _.later("Draws no hate"),
    "getaway": _.later("Helps the party flee"),
    "line": _.later("Line spell"),
    "heal": _.later("Healing spell"),
    "barrier": _.later("Barrier spell"),
}
_SHORT_KEYS = {"type", "bonus", "from_hand", "hate", "behind", "range"}
_KEYS_BY_EFFECT = {
    "attack": _SHORT_KEYS,
    "defense": {"type", "bonus", "from_hand"},
    "cover": {"bonus", "from_hand"},
    "heal": {"bonus"},
    "barrier": {"bonus"},
}
_CARDS_BY_SUIT = {
    suit: frozenset(card for card in range(JOKER) if suit in ("any", SUITS[SUIT[card]]))
    for suit in SUIT_NAMES
}
_DISTANCE_LIMIT = re.compile(r"(?:^|, *)distance *<?= *(\d+) *(?:,|$)")
_HOLLOW_MARKS = "♡♧♤♢"


def _read_suits(value: object) -> str:
    return ", ".join(dict.fromkeys(map(OneOf(words.SUIT_NAMES).read, Names().read(value))))


@dataclass(frozen=True, kw_only=True)
class Skill(CommonSkill):
    vocabulary: ClassVar[Vocabulary] = VOCABULARY
    short_keys = frozenset({"effect", *_SHORT_KEYS})

    effect: str = key(OneOf(EFFECTS), _.later("Effect"), "", leads=True)
    suit: str = key(OneOf(SUIT_NAMES), _.later("Suit"), "any")
    type: str = key(
        OneOf({"either": _.later("Either"), **words.ATTACK_TYPES}), _.later("Attack type"), "either"
    )
    bonus: int = key(Whole(0, 99), _.later("Bonus"), 0)
    from_hand: bool = key(Flag(), _.later("Played from the hand"), False)
    hate: int = key(Whole(0, 999), _.later("Extra hate"), 0)
    behind: bool = key(Flag(), _.later("Also hits the enemy behind"), False)
    range: int = key(Whole(0, 99), _.later("Range (0 for no limit)"), 0)
    job: str = key(Text(), _.later("Class"), "")
    suits: str = key(Parsed(_read_suits), _.later("Only these suits"), "")
    linkable: bool = key(Flag(), _.later("Can be linked"), True)
    effects: tuple[Effect, ...] = VOCABULARY.effects_key()

    @cached_property
    def held_suit(self) -> str:
        """Where only some are allowed and none is chosen, it is the first of those."""
        return self.suits.split(", ")[0] if self.suits and self.suit == "any" else self.suit

    def fits(self, card: int) -> bool:
        return card in _CARDS_BY_SUIT[self.held_suit]

    @cached_property
    def marks(self) -> Mapping[str, Sequence[str]]:
        """The suits that its holder may choose from."""
        allowed = self.suits.split(", ") if self.suits else SUITS
        suits = sorted(allowed, key=lambda suit: suit != self.held_suit) if self._has_a_suit else ()
        return {MARKS[SUITS.index(suit)]: _words_for(suit) for suit in suits}

    def marked(self, mark: str) -> Skill:
        return replace(self, name=f"{self.name} {mark}", suit=SUITS[MARKS.index(mark)])

    @property
    def _has_a_suit(self) -> bool:
        goes_with_cards = self.card_moments or self.verbs & {"link", "no_hate", "getaway"}
        return not self.is_status and bool(goes_with_cards or self.is_own_action)

    @cached_property
    def is_own_action(self) -> bool:
        """Whether it takes an action that is none of the game's procedures. One with only text does."""
        acts = self.effects_at(ACTION)
        return not any(map(_is_a_procedure, acts)) if acts else not (self.all_effects or self.is_status)

    def verbs_at(self, moment: str) -> set[str]:
        """Of what it does there for that use alone."""
        return {effect.does for effect in self.effects_at(moment) if effect.is_direct}

    @cached_property
    def card_moments(self) -> tuple[str, ...]:
        return tuple(filter(self.effects_at, WITH_A_CARD))

    @cached_property
    def gates(self) -> Mapping[str, tuple[Effect, ...]]:
        """By moment, the effects of which one must apply for it to be declared."""
        at = {moment: self.effects_at(moment) for moment in (*WITH_A_CARD, ACTION)}
        return {moment: tuple(filter(_is_a_gate, effects)) or effects for moment, effects in at.items()}

    def takes_type(self, moment: str, attack_type: str) -> bool:
        """False if its conditions plainly ask for the other type of attack."""
        others = words.ATTACK_TYPES.keys() - {attack_type}
        return not all(others & _required(effect) for effect in self.gates[moment])

    @cached_property
    def farthest(self) -> int:
        """The greatest distance that its conditions allow an attack card, if they plainly set one; else 0."""
        limits = {
            effect.only_if and _DISTANCE_LIMIT.search(effect.only_if.text)
            for effect in self.gates[ATTACK_CARD]
        }
        return max(int(limit[1]) for limit in limits if limit) if limits and all(limits) else 0

    @cached_property
    def is_aimed_at_foes(self) -> bool:
        return any(effect.to in ("foe", "foes", "everyone") for effect in self.effects_at(ACTION))

    @cached_property
    def has_price(self) -> bool:
        return bool(self.cost or self.uses)

    @cached_property
    def tag_words(self) -> tuple[str, ...]:
        """Its class is one of them."""
        job = self.job or (CLASSLESS if self.card_moments else "")
        tags = tuple(map(VOCABULARY.canonical, filter(None, (*self.tags, job))))
        return (*tags, "ranged") if "shot" in tags or "thrown" in tags else tags

    @cached_property
    def all_effects(self) -> tuple[Effect, ...]:
        effects = (*self.short_effects(), *self.effects)
        if set(WITH_A_CARD) <= {effect.when for effect in effects}:
            effects = tuple(map(_kept_to_its_card, effects))
        return (*self._implied_attack(effects), *effects)

    @cached_property
    def fired_effects(self) -> tuple[Effect, ...]:
        return tuple(effect for effect in super().fired_effects if not _is_flat_bonus(effect))

    @cached_property
    def flat_bonuses(self) -> Mapping[str, tuple[Effect, ...]]:
        """By moment."""
        return {moment: tuple(filter(_is_flat_bonus, self.effects_at(moment))) for moment in WITH_A_CARD}

    @cached_property
    def asks_only_of_the_card(self) -> bool:
        """Whether tags alone, such as a suit or a type of attack, decide what it does with a card."""
        asked = [
            effect.only_if for effect in self.all_effects if effect.only_if and effect.when in WITH_A_CARD
        ]
        words = [word for conditions in asked for word in conditions.words]
        is_compared = any(conditions.amounts for conditions in asked)
        return not is_compared and all(not word.role and word.word in VOCABULARY.tags for word in words)

    def _implied_attack(self, effects: Sequence[Effect]) -> Iterator[Effect]:
        """An action that betters an attack, or is aimed at its target, is one."""
        acts = [effect for effect in effects if effect.when == ACTION]
        needs_one = any(bears_on_its_use(VOCABULARY, effect) or effect.to == "other" for effect in acts)
        if needs_one and not any(map(_is_a_procedure, acts)):
            is_magic = "magic" in map(VOCABULARY.canonical, self.tags)
            yield VOCABULARY.effect(when=ACTION, does="attack", what="magic" if is_magic else "physical")

    @property
    def kind(self) -> str:
        """Its `effect`. One that says nothing else of what it does aids an attack."""
        says_more = self.text or self.effects or self.is_status or self.has_price
        return self.effect or ("attack" if _SHORT_KEYS & write_record(self).keys() or not says_more else "")

    def short_effects(self) -> tuple[Effect, ...]:
        return tuple(map(VOCABULARY.read_effect, self._spelled_out()))

    def _spelled_out(self) -> Sequence[Mapping[str, object]]:
        match self.kind:
            case "attack" | "defense" | "cover":
                return self._with_a_card()
            case "combine":
                return [{"when": ALWAYS, "does": "link"}]
            case "distract":
                return [{"when": ALWAYS, "does": "no_hate", "what": self.job or CLASSLESS}]
            case "getaway":
                return [{"when": ALWAYS, "does": "getaway"}]
            case "line":
                return [{"when": ACTION, "does": "line_spell"}]
            case "heal":
                return [{"when": ACTION, "does": "healing_spell", "amount": self.bonus}]
            case "barrier":
                return [{"when": ACTION, "does": "barrier_spell", "amount": self.bonus}]
        return []

    def _with_a_card(self) -> Sequence[Mapping[str, object]]:
        covers = self.kind == "cover"
        limits = ["physical"] if covers else [] if self.type == "either" else [self.type]
        limits += [f"distance <= {self.range}"] if self.range else []
        does: list[tuple[object, dict[str, object]]] = [
            (covers, {"does": "cover"}),
            (self.from_hand and not covers, {"does": "from_hand"}),
            (self.bonus, {"does": "bonus", "amount": self.bonus}),
            (self.hate, {"does": "more_hate", "amount": self.hate}),
            (self.behind, {"does": "area", "what": "behind"}),
        ]
        given = [effect for is_given, effect in does if is_given]
        shared = {"when": ATTACK_CARD if self.kind == "attack" else DEFENSE_CARD}
        shared["only_if"] = ", ".join(limits)
        gate: list[dict[str, object]] = [{"does": "declare"}] if self.effects or not given else []
        return [shared | effect for effect in (*gate, *given)]

    def remarks(self) -> Iterator[str]:
        if self.job:
            yield _("Class: {job}.", job=words.CLASSES.get(VOCABULARY.canonical(self.job), self.job))
        # The suit of one of the game's own is only for a holder who picks none.
        if self.held_suit != "any" and not self.credit:
            yield _("Suit: {suits}.", suits=SUIT_NAMES[self.held_suit])
        elif self.suits:
            suits = _(" or ").join(str(SUIT_NAMES[suit]) for suit in self.suits.split(", "))
            yield _("Suit: {suits}.", suits=suits)
        if self.is_own_action and self.held_suit != "any":
            yield _("It takes an action and a card of its suit.")
        if not self.linkable:
            yield _("It cannot be linked.")

    def check(self) -> None:
        """Refuse whatever the rules would ignore."""
        given = write_record(self)
        if idle := sorted(given.keys() & _SHORT_KEYS - _KEYS_BY_EFFECT.get(self.kind, set())):
            problem = _.later("The skill “{name}” sets “{key}”, which the effect “{effect}” does not use.")
            word, effect = key_word(idle[0], keys_of(Skill)[idle[0]]), OneOf(EFFECTS).word_for(self.kind)
            raise InputError(problem(name=self.name, key=word, effect=effect), rule="cards.class-skills")
        if self.held_suit != "any" and not self._has_a_suit:
            self._refuse(_.later("The skill “{name}” is not declared with a card, so it takes no suit."))
        if self.suits and self.held_suit not in self.suits:
            self._refuse(_.later("The suit of the skill “{name}” is not one of those that it allows."))

    def _refuse(self, problem: Phrase) -> None:
        raise InputError(problem(name=self.name), rule="cards.class-skills", key="suit")


def _is_flat_bonus(effect: Effect) -> bool:
    """A plain number that goes with a card is a term of the game's own sum, and is added there."""
    is_plain = effect.amount is not None and not effect.amount.atoms
    return is_plain and effect.when in WITH_A_CARD and effect.does == "bonus" and effect.is_direct


def _is_a_procedure(effect: Effect) -> bool:
    """An attack, or a healing or barrier spell."""
    return VOCABULARY.verbs[effect.does].at == (ACTION,)


def _is_a_gate(effect: Effect) -> bool:
    return effect.does == "declare" or _is_a_procedure(effect)


def _required(effect: Effect) -> set[str]:
    """The words that are each a whole clause of its conditions."""
    tests = [clause[0] for clause in (effect.only_if.clauses if effect.only_if else ()) if len(clause) == 1]
    return {t.about.word for t in tests if isinstance(t.about, Name) and not (t.is_negated or t.about.role)}


def _words_for(suit: str) -> list[str]:
    labels = (SUIT_NAMES[suit].in_language(code) for code in LANGUAGES)
    return [_HOLLOW_MARKS[SUITS.index(suit)], suit.removesuffix("s"), *labels]


def _kept_to_its_card(effect: Effect) -> Effect:
    """For a skill that goes with either card: what it does with one must not count with the other."""
    if effect.when not in WITH_A_CARD or effect.does != "bonus" or not effect.is_direct:
        return effect
    use = ATTACK if effect.when == ATTACK_CARD else DEFENSE
    only_if = f"{use}, {effect.only_if}" if effect.only_if else use
    return VOCABULARY.read_effect(write_record(effect) | {"only_if": only_if})
