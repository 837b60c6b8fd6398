"""Moving cards between the deck, the hands and the discards (cards.deck)."""

from collections.abc import Callable

from threefronts.rules.cards.deck import UNSEEN
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.table import Table

Fits = Callable[[int], bool]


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


def fill_hand(state: CardsState, table: Table, who: int) -> None:
    hand, fighter = state.hand(who), state.roster[who]
    had = len(hand)
    while len(hand) < fighter.rulings.hand_size:
        hand.append(take_card(state, table, who))
    if len(hand) > had and not state.real_cards:
        table.note("take", "cards.deck", who=who, cards=hand[had:], seen_by=fighter.shares_hand)


def refill(state: CardsState, table: Table) -> None:
    for who in state.layout.holders:
        fill_hand(state, table, who)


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


def play_card(state: CardsState, table: Table, card: int, purpose: str, who: int, fits: Fits) -> int:
    state.hand(who).remove(card)
    return reveal(state, table, card, purpose, who, fits)
