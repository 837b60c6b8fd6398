"""What a skill, an item or a status has in every game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from threefronts.rules.core.common_keys import NOTES
from threefronts.rules.core.keys import key, keys_of
from threefronts.rules.core.kinds import Flag, Names, OneOf, Text, Whole
from threefronts.rules.effects.effect import LASTS, UNTIL, Effect
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.effects.words import ALWAYS, ANY_TIME, BEFORE_CHECK, DEALING_DAMAGE, TAKING_DAMAGE
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

PERIODS = {
    "fight": _.later("A fight"),
    "turn": _.later("A turn or round"),
    "adventure": _.later("An adventure"),
}
USES = {"automatic": _.later("By itself"), "optional": _.later("When its holder chooses")}

_IN_ODDS = (BEFORE_CHECK, DEALING_DAMAGE, TAKING_DAMAGE)
_PRICE = _.later("Price")
_STATUS = _.later("As a status")


@dataclass(frozen=True, kw_only=True)
class CommonSkill:
    """A game's own record adds its `vocabulary`, declares `effects` with it, and spells out its short keys.

    A status is a skill that is given to someone for a while.
    """

    vocabulary: ClassVar[Vocabulary]
    short_keys: ClassVar[frozenset[str]] = frozenset()
    """Those that only spell effects. The editor writes `short_effects` in their place."""

    name: str = key(Text(), _.later("Name"))
    text: str = key(NOTES, _.later("Text"), "", spellings="description 説明 テキスト 설명 텍스트")
    tags: tuple[str, ...] = key(Names(are_words=True), _.later("Tags"), (), trails=True)
    cost: int = key(Whole(0, 999), _.later("Cost"), 0, group=_PRICE, trails=True)
    paid_in: str = key(Text(), _.later("Paid in"), "", group=_PRICE, trails=True)
    uses: int = key(Whole(0, 99), _.later("Uses (0 for no limit)"), 0, group=_PRICE, trails=True)
    per: str = key(OneOf(PERIODS), _.later("Uses are for"), "fight", group=_PRICE, trails=True)
    at_once: int = key(Whole(1, 12), _.later("Most times at once"), 1, group=_PRICE, trails=True)
    use: str = key(OneOf(USES), _.later("How it is set off"), "", group=_PRICE, trails=True)
    is_status: bool = key(Flag(), _.later("Is a status"), False, group=_STATUS, trails=True)
    lasts: int = key(LASTS, _.later("Lasts"), 0, group=_STATUS, trails=True)
    until: str = key(OneOf(UNTIL), _.later("Until"), "", group=_STATUS, trails=True)
    credit: str = key(Text(200), _.later("Source"), "", trails=True)
    effects: tuple[Effect, ...] = ()

    def short_effects(self) -> tuple[Effect, ...]:
        """What the game's short keys say, as effects."""
        return ()

    def remarks(self) -> Iterator[str]:
        """Sentences for those of its game's own keys that no effect tells of."""
        for name, declared in keys_of(type(self)).items():
            if name not in (*keys_of(CommonSkill), *self.short_keys) and getattr(self, name) is True:
                yield _("{text}.", text=declared.label)

    @cached_property
    def all_effects(self) -> tuple[Effect, ...]:
        """The rules read nothing else of what a skill does."""
        return (*self.short_effects(), *self.effects)

    @cached_property
    def fired_effects(self) -> tuple[Effect, ...]:
        """Those that are left to the shared machinery. The game's procedures carry out the rest."""
        verbs = self.vocabulary.verbs
        return tuple(effect for effect in self.all_effects if verbs[effect.does].works != "declared")

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(effect.does for effect in self.all_effects)

    @cached_property
    def is_declared(self) -> bool:
        return any(self.vocabulary.moments[effect.when].is_declaring for effect in self.all_effects)

    @cached_property
    def is_optional(self) -> bool:
        """Unless it says, whatever has a price waits for its holder's word."""
        return self.use == "optional" if self.use else self.is_usually_optional

    @property
    def is_usually_optional(self) -> bool:
        return bool(self.cost or self.uses or self.effects_at(ANY_TIME))

    @cached_property
    def is_in_odds(self) -> bool:
        """Whether the odds of a basic attack count all that it does."""
        return bool(self.all_effects) and not self.is_declared and all(map(self.odds_count, self.all_effects))

    def odds_count(self, effect: Effect) -> bool:
        """One of its effects, in an attack that it has a part in."""
        verb, is_declaring = (
            self.vocabulary.verbs[effect.does],
            self.vocabulary.moments[effect.when].is_declaring,
        )
        if effect.when == ALWAYS or (is_declaring and effect.is_direct and effect.does != "stat"):
            return verb.works == "modifier" or verb.is_in_odds or effect.does in ("stat", "range")
        is_free = not (self.is_optional or self.cost or self.uses)
        return is_free and effect.when in _IN_ODDS and verb.works == "modifier" and effect.is_direct

    @cached_property
    def currency(self) -> str:
        return self.vocabulary.canonical(self.paid_in) if self.paid_in else self.vocabulary.currency

    @cached_property
    def tag_words(self) -> tuple[str, ...]:
        return tuple(map(self.vocabulary.canonical, self.tags))

    @property
    def lasting_uses(self) -> int:
        """Its uses, if no new fight renews them."""
        return self.uses if self.per == "adventure" else 0

    def uses_taken(self, times: int) -> int:
        """Where it has a cost, paying that several times at once is still one use."""
        return 1 if self.cost else times

    def effects_at(self, moment: str) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.all_effects if effect.when == moment)
