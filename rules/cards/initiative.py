"""Bidding for the order of a turn."""

from collections.abc import Mapping

from threefronts.rules.cards.choices import BID
from threefronts.rules.cards.deck import JOKER, UNSEEN, not_joker
from threefronts.rules.cards.fleeing import announce_flight
from threefronts.rules.cards.hands import draw, fill_hand, reshuffle, reveal
from threefronts.rules.cards.moves import Bid, Flee, FromDeck
from threefronts.rules.cards.roster import Roster
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.table import Table


def initiative_of(roster: Roster, bids: Mapping[int, int]) -> dict[int, int]:
    """The number that each acts on. One enemy's card serves them all."""
    return {
        one: roster[who].bid_numbers[card] for who, card in bids.items() for one in roster[who].shares_hand
    }


def bid_for_order(state: CardsState, table: Table) -> None:
    state.cycle += 1
    table.note("turn", "cards.initiative", number=state.cycle)
    while bidders := _yet_to_bid(state):
        for who in bidders:
            lay_card(state, table, who)
    for who, card in state.bids.items():
        if card == UNSEEN:
            if not any(map(not_joker, state.deck)):
                reshuffle(state, table)
            state.bids[who] = reveal(state, table, card, "bid-card", who, not_joker)
    state.discards += state.bids.values()
    state.initiative = initiative_of(state.roster, state.bids)
    state.waiting = sorted(state.initiative, key=state.initiative.__getitem__, reverse=True)
    state.phase = "act"
    for who in filter(state.bids.__contains__, state.waiting):
        rule = "cards.monster-initiative" if state.roster[who].is_enemy else "cards.initiative"
        table.note("bid", rule, who=who, card=state.bids[who], number=state.initiative[who])


def _yet_to_bid(state: CardsState) -> list[int]:
    laid = {state.roster[who].holder for who in state.bids}
    return [
        who
        for who in state.layout.holders
        if state.roster[who].holder not in laid and who not in state.fleeing
    ]


def lay_card(state: CardsState, table: Table, who: int) -> None:
    if len(state.hand(who)) < state.encounter.rulings.hand_size:
        # It was not on the grid when the last turn ended.
        fill_hand(state, table, who)
    if not state.can_act(who):
        return
    match table.choose(BID, who, None):
        case Bid(card=card):
            state.hand(who).remove(card)
            state.bids[who] = card
        case Flee():
            announce_flight(state, table, who)
        case FromDeck():
            table.note("only-jokers", "cards.deck", who=who)
            while (card := draw(state, table, "bid-card", who)) >= JOKER:
                state.discards.append(card)
            state.bids[who] = card
