"""Bidding for the order of a turn."""

from collections.abc import Mapping

from threefronts.rules.cards.choices import BID
from threefronts.rules.cards.deck import JOKER, UNSEEN
from threefronts.rules.cards.fighter import Fighter
from threefronts.rules.cards.fleeing import announce_flight
from threefronts.rules.cards.hands import draw, holders, not_joker, reshuffle, reveal
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.table import Table


def bid_number(fighter: Fighter, card: int) -> int:
    return fighter.bid_numbers[card]


def order_of(fighters: tuple[Fighter, ...], bids: Mapping[int, int]) -> list[tuple[int, list[int]]]:
    """The (number, members) of each group, first to last. One enemy's card serves them all."""
    groups: dict[int, list[int]] = {}
    for who, card in bids.items():
        fighter = fighters[who]
        members = fighter.allies if fighter.is_enemy else (who,)
        groups.setdefault(fighter.bid_numbers[card], []).extend(members)
    return sorted(groups.items(), reverse=True)


def bid_for_order(state: CardsState, table: Table) -> None:
    state.cycle += 1
    table.note("turn", "cards.initiative", number=state.cycle)
    for who in holders(state):
        if who not in state.fleeing:
            _lay_card(state, table, who)
    for who, card in state.bids.items():
        if card == UNSEEN:
            if not any(map(not_joker, state.deck)):
                reshuffle(state, table)
            state.bids[who] = reveal(state, table, card, "bid-card", who, not_joker)
    state.discards += state.bids.values()
    state.order = order_of(state.fighters, state.bids)
    state.phase = "act"
    if table.live:
        for who, card in sorted(
            state.bids.items(), key=lambda bid: -bid_number(state.fighters[bid[0]], bid[1])
        ):
            rule = "cards.monster-initiative" if state.fighters[who].is_enemy else "cards.initiative"
            table.note("bid", rule, who=who, card=card, number=bid_number(state.fighters[who], card))


def _lay_card(state: CardsState, table: Table, who: int) -> None:
    move = table.choose(BID, who)
    if move[0] == "flee":
        announce_flight(state, table, who)
    elif move[0] == "bid":
        state.hand(who).remove(move[1])
        state.bids[who] = move[1]
    else:
        table.note("only-jokers", "cards.deck", who=who)
        while (card := draw(state, table, "bid-card", who)) >= JOKER:
            state.discards.append(card)
        state.bids[who] = card
