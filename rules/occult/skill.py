"""Skills and items, as data."""

from dataclasses import dataclass, field
from typing import NamedTuple

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import DiceSum, Flag, OneOf, Text, Whole
from threefronts.rules.language import Catalog, Phrase
from threefronts.rules.occult.combatant import AMOUNT, STAT, Combatant
from threefronts.rules.occult.moves import Attack, Use
from threefronts.rules.occult.statuses import STATUSES

_ = Catalog(__name__)


class Effect(NamedTuple):
    label: Phrase
    role: str
    """attack, extra (declared with an attack), aid, initiative or reaction"""
    rule: str
    keys: tuple[str, ...] = ()
    """The keys that it reads, besides the name and the price."""


_ATTACK_KEYS = ("dice", "check", "status", "everyone", "direct", "sure", "defense")
_AID_KEYS = ("everyone", "end_only")

EFFECTS = {
    "physical": Effect(_.later("Physical attack"), "attack", "occult.action", _ATTACK_KEYS),
    "curse": Effect(_.later("Curse attack"), "attack", "occult.action", _ATTACK_KEYS),
    "modifier": Effect(_.later("Modifier"), "extra", "occult.modifier", ("dice", "check", "status")),
    "combine": Effect(_.later("Combines attacks"), "extra", "occult.one-attack"),
    "heal": Effect(_.later("Heals"), "aid", "occult.healing", ("dice", *_AID_KEYS)),
    "cure": Effect(_.later("Cures"), "aid", "occult.healing", _AID_KEYS),
    "revive": Effect(_.later("Revives"), "aid", "occult.healing", ("dice", *_AID_KEYS)),
    "discount": Effect(_.later("Reduces costs"), "initiative", "occult.cost-reduction", ("amount",)),
    "ward": Effect(_.later("Raises the party's ward"), "initiative", "occult.party-ward", ("amount",)),
    "haste": Effect(_.later("Raises action value"), "initiative", "occult.initiative", ("amount",)),
    "nullify": Effect(_.later("Nullifies"), "reaction", "occult.nullify", ("against", "leaks")),
    "counter": Effect(_.later("Cancels a reaction"), "reaction", "occult.reactions"),
    "reflect": Effect(_.later("Reflects"), "reaction", "occult.reflect", ("against",)),
    "cover": Effect(_.later("Covers an ally"), "reaction", "occult.cover", ("against",)),
    "redirect": Effect(_.later("Redirects"), "reaction", "occult.redirect", ("against",)),
    "guard": Effect(_.later("Guards"), "reaction", "occult.reactions", ("against", "check", "amount")),
}
EFFECT = OneOf({name: effect.label for name, effect in EFFECTS.items()})
ATTACK_TYPES = {"physical": _.later("Physical"), "curse": _.later("Curse")}
DEFENSES = {"evasion": _.later("Evasion"), "curse": _.later("Curse power")}
AGAINST = {
    "attack": _.later("Any attack"),
    "physical": _.later("Physical attacks"),
    "curse": _.later("Curse attacks"),
    "action": _.later("Any action"),
}

_PRICE = _.later("Price")
_POWER = _.later("Strength")
_ATTACKS = _.later("For attacks")
_REACTIONS = _.later("For reactions")


@dataclass(frozen=True, slots=True)
class Skill:
    """A basic attack is a skill with no name."""

    name: str = key(Text(), _.later("Name"))
    effect: str = key(EFFECT, _.later("Effect"), "physical", leads=True)
    cost: int = key(AMOUNT, _.later("Essence cost"), 0, group=_PRICE)
    uses: int = key(Whole(0, 99), _.later("Uses (0 for no limit)"), 0, group=_PRICE)
    item: bool = key(Flag(), _.later("Is an item"), False, group=_PRICE)
    dice: Dice | None = key(DiceSum(), _.later("Dice"), None, group=_POWER)
    check: int = key(STAT, _.later("Check bonus"), 0, group=_POWER)
    amount: int = key(AMOUNT, _.later("Amount"), 0, group=_POWER)
    everyone: bool = key(Flag(), _.later("Targets a whole side"), False, group=_POWER)
    end_only: bool = key(Flag(), _.later("End phase only"), False, group=_POWER)
    status: str = key(OneOf({n: s.label for n, s in STATUSES.items()}), _.later("Status"), "", group=_ATTACKS)
    direct: bool = key(Flag(), _.later("Deals actual damage"), False, group=_ATTACKS)
    sure: bool = key(Flag(), _.later("Needs no check"), False, group=_ATTACKS)
    defense: str = key(OneOf(DEFENSES), _.later("Defended with"), "", group=_ATTACKS)
    against: str = key(OneOf(AGAINST), _.later("Answers"), "attack", group=_REACTIONS)
    leaks: bool = key(Flag(), _.later("Lets statuses through"), False, group=_REACTIONS)

    role: str = field(init=False, repr=False, compare=False)
    move: Attack | Use = field(init=False, repr=False, compare=False)
    limit: int = field(init=False, repr=False, compare=False)
    """Uses in a fight, or 0 for no limit. An item is used up."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "role", EFFECTS[self.effect].role)
        object.__setattr__(self, "move", Use(self.name) if self.name else Attack(self.effect))
        object.__setattr__(self, "limit", self.uses or int(self.item))

    def __hash__(self) -> int:
        return hash(self.name)


def basic_attack(combatant: Combatant, kind: str) -> Skill:
    return Skill("", kind, dice=combatant.basic_damage.get(kind))
