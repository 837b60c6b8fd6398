"""Playing cards, drawn in HTML."""

from collections.abc import Iterable
from functools import cache

from markupsafe import Markup

from threefronts.rules.cards.deck import IS_FACE, JOKER, MARKS, RANKS, SUIT, SUITS, UNSEEN
from threefronts.rules.cards.skill import SUIT_NAMES
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.markup import join, tag

_ = Catalog(__name__)

_NAMES = (
    _.later("{rank} of hearts"),
    _.later("{rank} of clubs"),
    _.later("{rank} of spades"),
    _.later("{rank} of diamonds"),
)
# For 2 to 10: how far down the card the pips of each side column stand, then those of the middle one.
_PIPS = {
    2: ((), (22, 78)),
    3: ((), (22, 50, 78)),
    4: ((22, 78), ()),
    5: ((22, 78), (50,)),
    6: ((22, 50, 78), ()),
    7: ((22, 50, 78), (36,)),
    8: ((22, 50, 78), (36, 64)),
    9: ((20, 40, 60, 80), (50,)),
    10: ((20, 40, 60, 80), (30, 70)),
}
_HEADWEAR = {
    "J": "M4 17c0-7 5-10 11-9l6-6c1 4-1 7-3 9 1 2 2 4 2 6zM3 19h18v2H3z",
    "Q": "M4 17 2 8l5 4 1-7 4 6 4-6 1 7 5-4-2 9zM4 19h16v2H4zM12 2l2 3-2 3-2-3z",
    "K": "M3 17 2 7l6 5 3-5V5H9V3h2V1h2v2h2v2h-2v2l3 5 6-5-1 10zM3 19h18v2H3z",
    "joker": "M5 17C5 13 4 11 1 13c0-6 6-7 8-2 0-5 2-8 6-9-1 3-1 6 0 9 2-5 8-4 8 2-3-2-4 0-4 4zM5 19h14v2H5z",
}


def card_name(card: int) -> str:
    if card == UNSEEN:
        return _("Face-down card")
    return _("Joker") if card >= JOKER else _NAMES[SUIT[card]](rank=RANKS[card % 13])


def _mark(suit: int) -> str:
    # The selector keeps phones from drawing an emoji.
    return MARKS[suit] + "\ufe0e"


def _color(card: int) -> str:
    return "tf-cards-joker" if card >= JOKER else f"tf-cards-{SUITS[SUIT[card]]}"


def _headwear(rank: str) -> Markup:
    return tag("svg", tag("path", d=_HEADWEAR[rank]), viewBox="0 0 24 24")


@cache
def _face(card: int, large: bool) -> Markup:
    if card >= JOKER:
        corner, middle = tag("b", "★"), tag("span.tf-cards-court", _headwear("joker"))
        return join(corner, middle, (large and corner) or None)
    rank, mark = RANKS[card % 13], _mark(SUIT[card])
    if not large:
        return join(tag("b", rank), tag("span.tf-cards-ace", mark))
    corner = tag("b", rank, tag("small", mark))
    if IS_FACE[card]:
        return join(corner, tag("span.tf-cards-court", _headwear(rank), mark), corner)
    if rank == "A":
        return join(corner, tag("span.tf-cards-ace", mark), corner)
    sides, center = _PIPS[int(rank)]
    spots = [(x, y) for y in sides for x in (34, 66)] + [(50, y) for y in center]
    pips = (
        tag("i", mark, class_=y > 50 and "tf-cards-turned", style=f"left:{x}%;top:{y}%") for x, y in spots
    )
    return join(corner, pips, corner)


def playing_card(card: int, *, large: bool = False) -> Markup:
    """UNSEEN is drawn face down."""
    look = "tf-cards-back" if card == UNSEEN else _color(card)
    return tag(
        "span.tf-cards-card",
        None if card == UNSEEN else _face(card, large),
        class_=f"{look} tf-cards-large" if large else look,
        role="img",
        aria_label=card_name(card),
    )


def card_chip(card: int) -> Markup:
    """A card small enough for a sentence."""
    text = _("Joker") if card >= JOKER else RANKS[card % 13] + _mark(SUIT[card])
    return tag("span.tf-cards-chip", text, class_=_color(card), role="img", aria_label=card_name(card))


def card_chips(cards: Iterable[int]) -> Markup:
    return Markup(" ").join(map(card_chip, cards))


def suit_chips(*suits: int) -> Markup:
    return join(tag("span.tf-cards-chip", _mark(suit), class_=_color(suit * 13)) for suit in suits)


def pair_chips(pair: int) -> Markup:
    return suit_chips(2 * pair, 2 * pair + 1)


def suit_rows(cards: Iterable[int]) -> list[list[int]]:
    """A row for each suit, then one joker if there is any."""
    rows: dict[int, list[int]] = {}
    for card in sorted(cards):
        rows.setdefault(SUIT[card], []).append(card)
    return [row[:1] if row[0] >= JOKER else row for row in rows.values()]


def suit_options(with_joker: bool) -> dict[int, Markup]:
    """The suits as the choices of a control."""
    options = {
        suit: tag(
            "span.tf-cards-chip",
            _mark(suit),
            class_=_color(suit * 13),
            role="img",
            aria_label=SUIT_NAMES[name],
        )
        for suit, name in enumerate(SUITS)
    }
    joker = tag("span.tf-cards-chip.tf-cards-joker", "★", role="img", aria_label=card_name(JOKER))
    return options | ({SUIT[JOKER]: joker} if with_joker else {})
