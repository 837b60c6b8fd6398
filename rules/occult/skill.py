"""Skills, items and statuses, as data. The short keys are spellings of effects."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Flag, OneOf, Parsed, Text
from threefronts.rules.core.memory import remembered
from threefronts.rules.effects.amount import Amount
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.words import ACTION, HIT
from threefronts.rules.language import Catalog, Phrase
from threefronts.rules.occult.combatant import AMOUNT, STAT, Combatant
from threefronts.rules.occult.moves import Attack, Use
from threefronts.rules.occult.part import Part
from threefronts.rules.occult.vocabulary import (
    AGAINST,
    ATTACK_TYPES,
    DEFENSES,
    END_PHASE,
    ESSENCE,
    INITIATIVE,
    REACTION,
    VOCABULARY,
    WITH_ATTACK,
)

_ = Catalog(__name__)


class ShortForm(NamedTuple):
    label: Phrase
    moment: str
    rule: str
    keys: tuple[str, ...] = ()
    """The short keys that it reads."""


_ATTACK_KEYS = ("dice", "check", "status", "everyone", "direct", "sure", "defense")
_AID_KEYS = ("everyone", "end_only")

EFFECTS = {
    "physical": ShortForm(_.later("Physical attack"), ACTION, "occult.action", _ATTACK_KEYS),
    "curse": ShortForm(_.later("Curse attack"), ACTION, "occult.action", _ATTACK_KEYS),
    "modifier": ShortForm(_.later("Modifier"), WITH_ATTACK, "occult.modifier", ("dice", "check", "status")),
    "combine": ShortForm(_.later("Combines attacks"), WITH_ATTACK, "occult.one-attack"),
    "heal": ShortForm(_.later("Heals"), ACTION, "occult.healing", ("dice", *_AID_KEYS)),
    "cure": ShortForm(_.later("Cures"), ACTION, "occult.healing", _AID_KEYS),
    "revive": ShortForm(_.later("Revives"), ACTION, "occult.healing", ("dice", *_AID_KEYS)),
    "discount": ShortForm(_.later("Reduces costs"), INITIATIVE, "occult.cost-reduction", ("amount",)),
    "ward": ShortForm(_.later("Raises the party's ward"), INITIATIVE, "occult.party-ward", ("amount",)),
    "haste": ShortForm(_.later("Raises action value"), INITIATIVE, "occult.initiative", ("amount",)),
    "nullify": ShortForm(_.later("Nullifies"), REACTION, "occult.nullify", ("against", "leaks")),
    "counter": ShortForm(_.later("Cancels a reaction"), REACTION, "occult.reactions"),
    "reflect": ShortForm(_.later("Reflects"), REACTION, "occult.reflect", ("against",)),
    "cover": ShortForm(_.later("Covers an ally"), REACTION, "occult.cover", ("against",)),
    "redirect": ShortForm(_.later("Redirects"), REACTION, "occult.redirect", ("against",)),
    "guard": ShortForm(_.later("Guards"), REACTION, "occult.reactions", ("against", "check", "amount")),
}
EFFECT = OneOf({name: form.label for name, form in EFFECTS.items()})

_PRICE = _.later("Price")
_POWER = _.later("Strength")
_ATTACKS = _.later("For attacks")
_REACTIONS = _.later("For reactions")


def _read_dice(value: object) -> Dice | Amount:
    try:
        return Dice.parse(str(value))
    except InputError:
        if (amount := Amount.parse(value, VOCABULARY.canonical)).names:
            return amount
        raise


@dataclass(frozen=True, kw_only=True)
class Skill(CommonSkill):
    """A basic attack is a skill with no name."""

    vocabulary = VOCABULARY
    short_keys = frozenset({"effect", *(name for form in EFFECTS.values() for name in form.keys)})

    effect: str = key(EFFECT, _.later("Effect"), "", leads=True)
    dice: Dice | Amount | None = key(Parsed(_read_dice), _.later("Dice"), None, group=_POWER)
    check: int = key(STAT, _.later("Check bonus"), 0, group=_POWER)
    amount: int = key(AMOUNT, _.later("Amount"), 0, group=_POWER)
    everyone: bool = key(Flag(), _.later("Targets a whole side"), False, group=_POWER)
    end_only: bool = key(Flag(), _.later("End phase only"), False, group=_POWER)
    status: str = key(Text(), _.later("Status"), "", group=_ATTACKS)
    direct: bool = key(Flag(), _.later("Deals actual damage"), False, group=_ATTACKS)
    sure: bool = key(Flag(), _.later("Needs no check"), False, group=_ATTACKS)
    defense: str = key(OneOf(DEFENSES), _.later("Defended with"), "", group=_ATTACKS)
    against: str = key(OneOf(AGAINST), _.later("Answers"), "attack", group=_REACTIONS)
    leaks: bool = key(Flag(), _.later("Lets statuses through"), False, group=_REACTIONS)
    item: bool = key(Flag(), _.later("Is an item"), False, group=_PRICE)
    gear: bool = key(Flag(), _.later("Is a weapon or other gear"), False, group=_PRICE, trails=True)
    effects: tuple[Effect, ...] = VOCABULARY.effects_key()

    part: Part = field(init=False, repr=False, compare=False)
    role: str = field(init=False, repr=False, compare=False)
    move: Attack | Use = field(init=False, repr=False, compare=False)
    limit: int = field(init=False, repr=False, compare=False)
    """Uses, or 0 for no limit. An item is used up, unless it is gear or works by itself."""
    essence_cost: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        part = Part(self)
        is_used_up = self.item and not self.gear and (part.role != "passive" or self.is_optional)
        object.__setattr__(self, "part", part)
        object.__setattr__(self, "role", part.role)
        object.__setattr__(self, "move", Use(self.name) if self.name else Attack(self.effect))
        object.__setattr__(self, "limit", self.uses or int(is_used_up))
        object.__setattr__(self, "essence_cost", self.cost if self.currency == ESSENCE else 0)

    @property
    def form(self) -> str:
        """Its `effect`. Dice or a status alone make a physical attack."""
        return self.effect or ("physical" if self.dice or self.status else "")

    def short_effects(self) -> tuple[Effect, ...]:
        if not self.form:
            return ()
        when = END_PHASE if self.end_only else EFFECTS[self.form].moment
        return tuple(Effect(**{"when": when, **keys}) for keys in self._spelled_out())

    def _spelled_out(self) -> Iterator[dict[str, Any]]:
        form, keys, number = self.form, EFFECTS[self.form].keys, VOCABULARY.amount
        dice = number(str(self.dice)) if self.dice else None
        if form in ATTACK_TYPES:
            yield {"does": "attack", "what": form, "amount": dice, "to": "foes" if self.everyone else "foe"}
        elif "end_only" in keys:
            yield {"does": form, "amount": dice, "to": "allies" if self.everyone else "ally"}
        elif "against" in keys:
            yield {"does": form, "what": self.against, "amount": number(self.amount) if self.amount else None}
        elif form != "modifier":
            yield {"does": form, "amount": number(self.amount) if "amount" in keys else None}
        elif dice:
            yield {"does": "damage_roll", "amount": dice}
        if self.check or (form == "modifier" and not dice):
            yield {"does": "bonus", "amount": number(self.check)}
        if self.defense:
            yield {"does": "defended_with", "what": self.defense}
        flags = {"direct": self.direct, "sure": self.sure, "leak": self.leaks}
        yield from ({"does": does} for does, is_set in flags.items() if is_set)
        if self.status:
            yield {"when": HIT, "does": "status", "what": self.status, "to": "other"}

    @cached_property
    def fired_effects(self) -> tuple[Effect, ...]:
        return self.part.fired

    @cached_property
    def is_gear(self) -> bool:
        """Gear changes hands whole, and any other item a use at a time."""
        return self.gear or (self.item and not self.limit)

    @property
    def lasting_uses(self) -> int:
        is_consumed = self.item and not self.gear and self.per != "turn"
        return self.limit if is_consumed or self.per == "adventure" else 0

    @cached_property
    def suits_end_phase(self) -> bool:
        is_plain_item = self.item and not self.is_gear and self.role == "deed"
        return self.role in ("aid", "deed") and (
            self.part.moment == END_PHASE or self.part.mends or is_plain_item
        )

    def remarks(self) -> Iterator[str]:
        if self.gear:
            yield _("It is gear.")
        elif self.item:
            yield _("It is an item, with one use.") if self.limit > self.uses else _("It is an item.")

    def __hash__(self) -> int:
        return hash(self.name)


def basic_attack(combatant: Combatant, kind: str) -> Skill:
    return _basic_attack(kind, combatant.basic_damage.get(kind))


@remembered
def _basic_attack(kind: str, dice: Dice | None) -> Skill:
    return Skill(name="", effect=kind, dice=dice)
