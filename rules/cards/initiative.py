"""Bidding for the order of a turn."""

from collections.abc import Mapping

from threefronts.rules.cards.choices import BID
from threefronts.rules.cards.deck import JOKER, UNSEEN, not_joker
from threefronts.rules.cards.fleeing import announce_flight
from threefronts.rules.cards.hands import draw, fill_hand, reshuffle, reveal
from threefronts.rules.cards.health import bring_in
from threefronts.rules.cards.moves import Bid, Flee, FromDeck
from threefronts.rules.cards.roster import Roster
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.vocabulary import RULE
from threefronts.rules.core.table import Table, only_notes
from threefronts.rules.effects import lasting, moments
from threefronts.rules.effects.standing import in_force


def initiative_of(roster: Roster, bids: Mapping[int, int]) -> dict[int, int]:
    """The number that each acts on. One enemy's card serves them all."""
    return {
        one: roster[who].bid_numbers[card] for who, card in bids.items() for one in roster[who].shares_hand
    }


def bid_for_order(state: CardsState, table: Table) -> None:
    state.cycle += 1
    table.note("turn", "cards.initiative", number=state.cycle)
    if state.is_staged:
        bring_in(state, table)
    if state.survey.time:
        moments.begin_turn(state, table, state.by_preference(state.playbook.everyone))
    if state.over:
        return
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
    _note_bids(state, table)
    if state.survey.time:
        _put_the_early_first(state, table)
    state.may_strike_first = [who for who in state.waiting if state.roster[who].hand_aids["first"]]


@only_notes
def _note_bids(state: CardsState, table: Table) -> None:
    for who in filter(state.bids.__contains__, state.waiting):
        rule = "cards.monster-initiative" if state.roster[who].is_enemy else "cards.initiative"
        named = _seen_sharer(state, who) if state.hidden else who
        table.note("bid", rule, who=named, card=state.bids[who], number=state.initiative[who])


def _seen_sharer(state: CardsState, who: int) -> int:
    """The GM's card is no secret, unless all whom it serves are hidden."""
    sharers = filter(state.is_standing, state.roster[who].shares_hand)
    return next((one for one in sharers if one not in state.hidden), who)


def _put_the_early_first(state: CardsState, table: Table) -> None:
    for who in state.waiting:
        if state.can_act(who) and (each := next(in_force(state, who, "strike_first"), None)):
            state.early.append(who)
            table.note("early", RULE, who=who, skill=each.trigger.source)
            lasting.wear(state, table, each.trigger.borne)
    if state.early:
        state.waiting.sort(key=state.place_in_order, reverse=True)


def _yet_to_bid(state: CardsState) -> list[int]:
    holders = [who for who in state.layout.holders if who not in state.bids and who not in state.fleeing]
    return [who for who in holders if state.bids.keys().isdisjoint(state.roster[who].shares_hand)]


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
