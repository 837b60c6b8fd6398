"""Skills and spells, as data."""

from dataclasses import dataclass

from threefronts.rules.cards.deck import JOKER, SUIT, SUITS
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import key, key_word, keys_of, write_record
from threefronts.rules.core.kinds import Flag, OneOf, Text, Whole
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

ATTACK_TYPES = {"physical": _.later("Physical"), "magic": _.later("Magic")}
SUIT_NAMES = {
    "any": _.later("Any suit"),
    "hearts": _.later("Hearts"),
    "clubs": _.later("Clubs"),
    "spades": _.later("Spades"),
    "diamonds": _.later("Diamonds"),
}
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
_KEYS_BY_EFFECT = {
    "attack": {"suit", "type", "bonus", "from_hand", "hate", "behind", "range"},
    "defense": {"suit", "type", "bonus", "from_hand"},
    "cover": {"suit", "bonus", "from_hand"},
    "combine": {"suit"},
    "distract": {"suit"},
    "heal": {"bonus"},
    "barrier": {"bonus"},
}
_CARDS_BY_SUIT = {
    suit: frozenset(card for card in range(JOKER) if suit in ("any", SUITS[SUIT[card]]))
    for suit in SUIT_NAMES
}


@dataclass(frozen=True, kw_only=True, slots=True)
class Skill:
    name: str = key(Text(), _.later("Name"))
    effect: str = key(OneOf(EFFECTS), _.later("Effect"), "attack", leads=True)
    suit: str = key(OneOf(SUIT_NAMES), _.later("Suit"), "any")
    type: str = key(OneOf({"either": _.later("Either"), **ATTACK_TYPES}), _.later("Attack type"), "either")
    bonus: int = key(Whole(0, 99), _.later("Bonus"), 0)
    from_hand: bool = key(Flag(), _.later("Played from the hand"), False)
    hate: int = key(Whole(0, 999), _.later("Extra hate"), 0)
    behind: bool = key(Flag(), _.later("Also hits the enemy behind"), False)
    range: int = key(Whole(0, 99), _.later("Range (0 for no limit)"), 0)
    job: str = key(Text(), _.later("Class"), "")

    def fits(self, card: int) -> bool:
        return card in _CARDS_BY_SUIT[self.suit]

    def check(self) -> None:
        """Refuse a key that the effect would ignore."""
        allowed = {"name", "effect", "job", *_KEYS_BY_EFFECT.get(self.effect, ())}
        if idle := next((name for name in write_record(self) if name not in allowed), None):
            problem = _.later("The skill “{name}” sets “{key}”, which the effect “{effect}” does not use.")
            word, effect = key_word(idle, keys_of(Skill)[idle]), OneOf(EFFECTS).word_for(self.effect)
            raise InputError(problem(name=self.name, key=word, effect=effect), rule="cards.class-skills")
