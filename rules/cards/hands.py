"""Moving cards between the deck, the hands and the discards (cards.deck)."""

from collections.abc import Callable

from threefronts.rules.cards.deck import JOKER, UNSEEN
from threefronts.rules.cards.fighter import CardsEncounter
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.table import Table
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

Fits = Callable[[int], bool]

MOST_IN_HANDS = JOKER - 2
"""An attack and its defense need two cards that are in nobody's hand."""


def check_hands(encounter: CardsEncounter) -> None:
    hands, size = sum(one.side == "party" for one in encounter.combatants) + 1, encounter.rulings.hand_size
    if hands * size > MOST_IN_HANDS:
        problem = _.later("{hands} hands of {size} would exhaust the deck. Set hand_size to {most} or less.")
        message = problem(hands=hands, size=size, most=MOST_IN_HANDS // hands)
        raise InputError(message, rule="cards.deck", key="hand_size")


def not_joker(card: int) -> bool:
    return card < JOKER


def reshuffle(state: CardsState, table: Table) -> None:
    state.deck += state.discards
    state.discards = []
    table.note("reshuffle", "cards.deck")


def draw(state: CardsState, table: Table, purpose: str, who: int) -> int:
    if len(state.deck) == state.unseen:
        reshuffle(state, table)
    return table.draw(state.deck, purpose, who)


def take_card(state: CardsState, table: Table, who: int) -> int:
    """One card for a hand. A real card stays unknown until it is played."""
    if not state.real_cards:
        return draw(state, table, "deal", who)
    if len(state.deck) == state.unseen:
        reshuffle(state, table)
    state.unseen += 1
    return UNSEEN


def holders(state: CardsState) -> list[int]:
    """Each standing character, then one standing enemy, who speaks for the GM."""
    return state.layout.party + state.layout.enemies[:1]


def refill(state: CardsState, table: Table) -> None:
    size = state.encounter.rulings.hand_size
    for who in holders(state):
        hand = state.hand(who)
        had = len(hand)
        while len(hand) < size:
            hand.append(take_card(state, table, who))
        if table.live and had < size and not state.real_cards:
            table.note("take", "cards.deck", who=who, cards=tuple(hand[had:]))


def playable(state: CardsState, who: int, fits: Fits) -> list[int]:
    """The hand cards that would do. Of real cards, any one might."""
    hand = state.hand(who)
    if state.real_cards:
        return hand[:1] if any(map(fits, state.deck)) else []
    return list(filter(fits, hand))


def reveal(state: CardsState, table: Table, card: int, purpose: str, who: int, fits: Fits) -> int:
    """Turn up a card that has left a hand."""
    if card == UNSEEN:
        card = table.draw(sorted(filter(fits, state.deck)), purpose, who)
        state.deck.remove(card)
        state.unseen -= 1
    return card


def play(state: CardsState, table: Table, card: int, purpose: str, who: int, fits: Fits) -> int:
    state.hand(who).remove(card)
    return reveal(state, table, card, purpose, who, fits)
