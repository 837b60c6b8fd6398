"""Lay a card for everyone and see the order of the turn, ties included."""

from collections import defaultdict
from random import Random

from threefronts.rules.cards.choices import BID
from threefronts.rules.cards.deck import JOKER, UNSEEN, card, full_deck
from threefronts.rules.cards.initiative import initiative_of
from threefronts.rules.cards.moves import Bid
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.board import holder_name
from threefronts.widgets.cards.chapters.panel import CardsPanel
from threefronts.widgets.cards.playing_cards import playing_card
from threefronts.widgets.cards.prompts import refuse
from threefronts.widgets.kit.controls import button, chip, controls, heading
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action

_ = Catalog(__name__)

_OPENING = ("Q♥ 4♣ 7♦", "9♠ Q♣ joker", "3♥ A♦ 9♦", "5♣ J♦ 2♠", "9♥ K♠ 6♣")


class InitiativeTable(CardsPanel):
    follows = ("card_values", "jokers", "hand_size")

    def begin(self) -> None:
        rulings = self.encounter.rulings
        deck = full_deck(rulings.jokers)
        wanted = [[c for c in map(card, hand.split()) if c in deck] for hand in _OPENING]
        spare = [c for c in deck if not any(c in hand for hand in wanted)]
        Random(0).shuffle(spare)
        size = rulings.hand_size
        self._deal([(hand + spare[n :: len(wanted)])[:size] for n, hand in enumerate(wanted)])
        self.face_up = True

    def _deal(self, hands: list[list[int]]) -> None:
        self.state = state = CardsState(self.encounter)
        for who, hand in zip(state.layout.holders, hands, strict=True):
            state.hands[who] = hand
            state.bids[who] = next(c for c in hand if c < JOKER)

    @action
    def deal(self) -> None:
        rulings, count = self.encounter.rulings, len(self.state.bids)
        hands = [[JOKER]]
        while any(min(hand) >= JOKER for hand in hands):
            cards = Random().sample(full_deck(rulings.jokers), count * rulings.hand_size)
            hands = [cards[n::count] for n in range(count)]
        self._deal(hands)
        self.face_up = False

    @action
    def lay(self, who: int, laid: int) -> None:
        offers = dict(BID.offers(self.state, self.someone(who), None))
        if refusal := offers.get(Bid(laid)):
            raise InputError(str(refuse(refusal, self.encounter)), rule=refusal.rule)
        if Bid(laid) in offers and who in self.state.bids:
            self.state.bids[who] = laid

    @action
    def turn_up(self) -> None:
        self.face_up = True

    def render(self) -> Child:
        return [
            heading(_("Who goes first?"), _("Pick the card that each one lays. Try to make or break a tie.")),
            tag("ul.tf-cards-felt.tf-cards-bidding", map(self._seat, self.state.bids), data_arrows=True),
            tag("div", self._order() if self.face_up else None, aria_live="polite"),
            controls(
                button(_("Deal new hands"), act("deal"), data_focus=True)
                if self.face_up
                else button(_("Turn the cards up"), act("turn_up"), primary=True, data_focus=True)
            ),
        ]

    def _seat(self, who: int) -> Child:
        state, name = self.state, holder_name(self.encounter, who)
        is_secret = state.roster[who].is_enemy and not self.face_up
        hand = (
            playing_card(UNSEEN)
            if is_secret
            else tag(
                "button",
                playing_card(c),
                type="button",
                data_act=act("lay", who, c),
                aria_pressed=c == state.bids[who],
            )
            for c in state.hands[who]
        )
        return tag(
            "li.tf-cards-seat",
            tag("span.tf-cards-name", name),
            playing_card(state.bids[who] if self.face_up else UNSEEN, large=True),
            tag("span.tf-cards-choices", hand, role="group", aria_label=name),
        )

    def _order(self) -> Child:
        everyone, order = self.encounter.combatants, defaultdict(list)
        for who, number in initiative_of(self.state.roster, self.state.bids).items():
            order[number].append(who)
        tie = _("At the same moment: support and healing first, then the rest, whose results land together.")
        groups = (
            tag(
                "li",
                tag("b", number),
                tag(
                    "div",
                    tag("p.tf-cards-gone", (chip(everyone[who].name, everyone[who].side) for who in members)),
                    tag("p.tf-hint", tie) if len(members) > 1 else None,
                ),
            )
            for number, members in sorted(order.items(), reverse=True)
        )
        return tag("ol.tf-cards-order", groups, aria_label=_("Order of the turn"))
