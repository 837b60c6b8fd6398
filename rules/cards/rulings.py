"""The rulings that a GM can change."""

from dataclasses import dataclass

from threefronts.rules.cards.deck import MOST_JOKERS
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Flag, OneOf, Whole
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


@dataclass(frozen=True)
class Rulings:
    empty_rows: str = key(
        OneOf({"count": _.later("Adds distance"), "skip": _.later("Is skipped")}),
        _.later("Empty middle row"),
        "count",
    )
    card_values: str = key(
        OneOf({"game": _.later("The game's own"), "plain": _.later("Ace 1 to king 13")}),
        _.later("Card values"),
        "game",
    )
    jokers: int = key(Whole(0, MOST_JOKERS), _.later("Jokers in the deck"), 2)
    hand_size: int = key(Whole(2, 7), _.later("Hand size"), 3)
    defense_joker: str = key(
        OneOf({"zero": _.later("Defense is 0"), "weaker": _.later("Weaker defense, card 0")}),
        _.later("Joker on defense"),
        "zero",
    )
    hate: bool = key(Flag(), _.later("Play with hate"), True)
    overkill_hate: bool = key(Flag(), _.later("Overkill adds hate"), True)
    escape: str = key(
        OneOf({"individual": _.later("Each alone"), "party": _.later("The whole party")}),
        _.later("Who flees"),
        "individual",
    )
