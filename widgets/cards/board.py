"""A whole fight at a glance, and the board on which an encounter is laid out."""

from collections.abc import Collection

from markupsafe import Markup

from threefronts.rules.cards.deck import UNSEEN
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.roster import CardsEncounter
from threefronts.rules.cards.state import CardsState
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.grid import Cell, empty_cell, grid, occupants, token
from threefronts.widgets.cards.playing_cards import playing_card
from threefronts.widgets.effects.marks import marks_of
from threefronts.widgets.kit.controls import chip, data_table, fold_out, hp_bar
from threefronts.widgets.kit.markup import Child, signed, tag
from threefronts.widgets.kit.panel import act

_ = Catalog(__name__)


def holder_name(encounter: CardsEncounter, who: int) -> str:
    one = encounter.combatants[who]
    return _("GM") if one.side == "enemy" else one.name


def formations(
    state: CardsState, active: int | None = None, *, targets: bool = True, sees: Collection[int] = ()
) -> Markup:
    """Both grids with everyone's HP and, if `targets`, whom each monster is after."""
    everyone, standing = state.encounter.combatants, occupants(state)

    def fill(cell: Cell) -> Child:
        if (who := standing.get(cell)) is None or not state.is_shown(who, sees):
            return None
        notes: list[Child] = [hp_bar(state.hp[who], everyone[who].max_hp)]
        if targets and (prey := prey_of(state, who)):
            name = everyone[prey.target].name
            spoken = _("Will attack {name}", name=name)
            notes.append(tag("span.tf-cards-prey", f"→ {name}", role="img", aria_label=spoken, title=spoken))
        if who in state.fleeing:
            notes.append(chip(_("Fleeing"), "warn"))
        if state.barrier[who]:
            notes.append(chip(_("Barrier {size}", size=signed(state.barrier[who])), "good"))
        notes.append(marks_of(state, who))
        is_active = who == active
        return token(
            everyone[who], notes, look="active" * is_active, aria_current=is_active or None, data_who=who
        )

    gone = [
        tag("span", _fate(state, who), data_who=who)
        for who in range(len(everyone))
        if not state.is_standing(who) and state.is_shown(who, sees)
    ]
    return tag(".tf-stack", grid(fill), tag("p.tf-cards-gone", gone) if gone else None)


def _fate(state: CardsState, who: int) -> Markup:
    name = state.encounter.combatants[who].name
    if who in state.escaped:
        return chip(_("{name}: escaped", name=name), "good")
    return chip(
        _("{name}: removed", name=name) if who in state.removed else _("{name}: knocked out", name=name)
    )


def hate_table(state: CardsState) -> Markup | None:
    monsters = [
        f for f in state.roster if f.follows_hate and state.is_standing(f.who) and f.who not in state.hidden
    ]
    if not monsters:
        return None
    everyone, characters = state.encounter.combatants, state.layout.sides["party"]
    rows = []
    for monster in monsters:
        prey, hate = prey_of(state, monster.who), state.hate[monster.who]
        cells = [
            tag("b.tf-cards-hated", f"▸ {prey.hate}") if prey and who == prey.target else hate.get(who, 0)
            for who in characters
        ]
        rows.append([monster.combatant.name, *cells])
    return data_table(_("Hate"), ["", *(everyone[who].name for who in characters)], rows)


def _seat(state: CardsState, who: int, sees: Collection[int]) -> Markup:
    fighter = state.roster[who]
    visible = any(one in sees for one in fighter.shares_hand)
    hand = [playing_card(card if visible else UNSEEN) for card in state.hand(who)]
    bidder = next((one for one in fighter.shares_hand if one in state.bids), None)
    bid: Child = None
    if bidder is not None:
        turned_up = state.phase == "act"
        waits = who in state.acting or who in state.waiting
        bid = tag(
            "span.tf-cards-bid",
            playing_card(state.bids[bidder] if turned_up else UNSEEN),
            (turned_up and tag("b", state.initiative[bidder], "" if waits else " ✓")) or None,
            role="group",
            aria_label=_("Initiative"),
        )
    name = tag("span.tf-cards-name", holder_name(state.encounter, who))
    cards = tag("span.tf-cards-held", tag("span.tf-cards-hand", hand), bid)
    return tag("li.tf-cards-seat", name, cards, class_=f"tf-{fighter.combatant.side}")


def _piles(state: CardsState) -> Markup:
    deck = tag(
        "figure",
        playing_card(UNSEEN),
        tag("figcaption", _("Deck: {count}", count=len(state.deck) - state.unseen)),
    )
    everyone = state.encounter.combatants
    latest = [
        tag("figure", playing_card(card), tag("figcaption", everyone[who].name))
        for who, card in state.showing.items()
        if who not in state.hidden
    ]
    return tag("li.tf-cards-piles", deck, latest)


def board(state: CardsState, sees: Collection[int], active: int | None) -> Markup:
    seats = [_seat(state, who, sees) for who in state.layout.holders] if state.phase != "deal" else None
    hate = hate_table(state) if any(any(hate.values()) for hate in state.hate) else None
    return tag(
        ".tf-stack",
        formations(state, active if state.phase != "deal" else None, sees=sees),
        tag("ul.tf-cards-felt", seats, _piles(state), aria_label=_("Cards on the table")),
        hate and fold_out(_("Hate"), hate, open=True),
    )


def placement(encounter: CardsEncounter, selected: int | None) -> Markup:
    def place(cell: Cell) -> str:
        return act("place", dict(zip(("side", "row", "lane"), cell, strict=True)))

    def fill(cell: Cell) -> Child:
        pieces = [
            token(
                one,
                tag("span.tf-cards-note", _("HP {hp}", hp=one.max_hp)),
                look="active" * (who == selected),
                data_act=act("select", who),
                aria_pressed=who == selected,
                draggable="true",
                data_drag=who,
            )
            for who, one in enumerate(encounter.combatants)
            if (one.side, one.row, one.lane) == cell
        ]
        return pieces or (None if selected is None else empty_cell(cell, place(cell)))

    return grid(fill, drop=place)
