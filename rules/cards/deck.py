"""Playing cards, and what they count for. A card is its place in a sorted deck, jokers last."""

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import shown
from threefronts.rules.core.memory import remembered
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

SUITS = ("hearts", "clubs", "spades", "diamonds")
MARKS = "♥♣♠♦"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKER = 52
"""The first joker; any others follow it."""
MOST_JOKERS = 4
UNSEEN = -1
"""A real card in a player's hand, not known until it is played."""

_CARDS = range(JOKER + MOST_JOKERS)
SUIT = tuple(card // 13 for card in _CARDS)
"""By card: an index into SUITS, or one past them for a joker."""
PAIR = tuple(suit // 2 for suit in SUIT)
"""By card: 0 for ♥♣, 1 for ♠♦, 2 for a joker."""
IS_FACE = tuple(card < JOKER and card % 13 >= 10 for card in _CARDS)
_OWN_FACE = {"male": 11, "female": 12, "monster": 13}


def full_deck(jokers: int) -> list[int]:
    return list(range(JOKER + jokers))


def not_joker(card: int) -> bool:
    return card < JOKER


def card_text(card: int) -> str:
    return "joker" if card >= JOKER else RANKS[card % 13] + MARKS[SUIT[card]]


_BY_TEXT = {card_text(card).upper(): card for card in range(JOKER + 1)}


def card(text: str) -> int:
    """`card("7♥")`, `card("Q♠")`, `card("joker")`. The letters H, C, S and D also name the suits."""
    spelled = text.strip().upper().translate(str.maketrans("HCSD", MARKS))
    if spelled not in _BY_TEXT:
        raise InputError(_("“{value}” should be a card such as 7♥, QS or joker.", value=shown(text)))
    return _BY_TEXT[spelled]


@remembered
def card_numbers(kind: str, values: str = "game") -> tuple[tuple[int, ...], ...]:
    """`numbers[opposed_by_a_face_card][card]` for one kind of fighter (cards.card-values)."""

    def number(rank: int, against_face: bool) -> int:
        if values == "plain":
            return rank
        if rank == 1:
            return 15 if against_face else 1
        return 13 if rank == _OWN_FACE.get(kind) else min(rank, 10)

    return tuple(
        tuple(number(card % 13 + 1, against_face) if card < JOKER else 0 for card in _CARDS)
        for against_face in (False, True)
    )


def card_value(text: str, kind: str, against: str | None = None, values: str = "game") -> int:
    """What a card counts for in the hands of a male, female, other or monster fighter."""
    return card_numbers(kind, values)[against is not None and IS_FACE[card(against)]][card(text)]
