"""Common kinds of skill, to start one from. A game is offered those that its vocabulary can say."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

Keys = Mapping[str, object]


@dataclass(frozen=True)
class Pattern:
    label: Phrase
    name: Phrase
    """Of a skill that is made from it."""
    effect: Keys = field(default_factory=dict)
    keys: Keys = field(default_factory=dict)
    status: "Pattern | None" = None
    """One that is made along with it, for its effect to give."""

    def table(self) -> dict[str, Any]:
        """As in a file, in the reader's language."""
        effect = {**self.effect, **({"what": self.status.name} if self.status else {})}
        return _spoken({"name": self.name, **self.keys}) | {"effects": [_spoken(effect)] if effect else []}


def _spoken(keys: Keys) -> dict[str, Any]:
    return {name: str(value) if isinstance(value, Phrase) else value for name, value in keys.items()}


HELPER = _.later("Familiar")
_WOUNDS = {"when": "hit", "only_if": "damage > 0", "to": "other"}
_SHAKEN = Pattern(
    _.later("A status"),
    _.later("Shaken"),
    {"when": "always", "does": "bonus", "amount": -2},
    {"is_status": True, "lasts": 2},
)

PATTERNS = {
    "boost": Pattern(
        _.later("A bonus for a while"),
        _.later("Focus"),
        {"when": "any_time", "does": "bonus", "amount": 2, "to": "self", "lasts": 3},
        {"uses": 1},
    ),
    "might": Pattern(
        _.later("Harder hits"), _.later("Heavy hand"), {"when": "always", "does": "more_damage", "amount": 2}
    ),
    "armor": Pattern(
        _.later("A tough hide"), _.later("Iron skin"), {"when": "always", "does": "less_damage", "amount": 2}
    ),
    "over_time": Pattern(
        _.later("Damage over time"),
        _.later("Venom fang"),
        {**_WOUNDS, "does": "damage", "amount": 2, "lasts": 3},
    ),
    "drain": Pattern(
        _.later("Draining"), _.later("Life thief"), {"when": "hit", "does": "heal", "amount": "damage/2"}
    ),
    "heal": Pattern(
        _.later("Healing an ally"),
        _.later("Mending touch"),
        {"when": "action", "does": "heal", "amount": "2d6", "to": "ally"},
        {"uses": 2},
    ),
    "reroll": Pattern(
        _.later("A reroll"), _.later("Second chance"), {"when": "after_check", "does": "reroll"}, {"uses": 1}
    ),
    "blast": Pattern(
        _.later("Damage to every foe"),
        _.later("Shock wave"),
        {"when": "action", "does": "damage", "amount": "2d6", "to": "foes"},
        {"uses": 1},
    ),
    "thorns": Pattern(
        _.later("Damage thrown back"),
        _.later("Coat of thorns"),
        {"when": "hurt", "does": "damage", "amount": "damage/2", "to": "other"},
    ),
    "sacrifice": Pattern(
        _.later("Power paid for in HP"),
        _.later("Blood price"),
        {"when": "dealing_damage", "does": "more_damage", "amount": "2d6"},
        {"cost": 2, "paid_in": "hp"},
    ),
    "inflict": Pattern(
        _.later("A hit that leaves a status"),
        _.later("Rattling blow"),
        {**_WOUNDS, "does": "status"},
        status=_SHAKEN,
    ),
    "summon": Pattern(
        _.later("A summons"),
        _.later("Call for help"),
        {"when": "action", "does": "summon", "what": HELPER, "sheet": "hp = 8"},
        {"uses": 1},
    ),
    "half_hp": Pattern(
        _.later("Fiercer at half HP"),
        _.later("Cornered"),
        {"when": "half_hp", "does": "more_damage", "amount": 4, "to": "self"},
    ),
    "twice": Pattern(_.later("Acting twice"), _.later("Relentless"), {"when": "always", "does": "extra_go"}),
    "text": Pattern(
        _.later("Text only"),
        _.later("Special trick"),
        keys={"text": _.later("Say what it does. The GM applies the result."), "uses": 1},
    ),
    "status": _SHAKEN,
}


def patterns_for(vocabulary: Vocabulary) -> dict[str, Pattern]:
    return {name: pattern for name, pattern in PATTERNS.items() if _can_say(vocabulary, pattern)}


def _can_say(vocabulary: Vocabulary, pattern: Pattern) -> bool:
    with suppress(InputError):
        for effect in pattern.table()["effects"]:
            vocabulary.read_effect(effect)
        return not pattern.status or _can_say(vocabulary, pattern.status)
    return False
