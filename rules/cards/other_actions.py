"""Everything but attacking: healing, support, checks and exchanging cards."""

from threefronts.rules.cards import formulas
from threefronts.rules.cards.choices import OTHER_SOURCE, SWAP
from threefronts.rules.cards.deck import JOKER
from threefronts.rules.cards.hands import draw, not_joker, play, playable, take_card
from threefronts.rules.cards.hate import Grudge, healing_grudges
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.wounds import mend
from threefronts.rules.core.table import Move, Table


def _number(state: CardsState, table: Table, who: int, action: Move) -> int | None:
    """The number of a card from the hand or the deck; None for a fumble."""
    source = table.choose(OTHER_SOURCE, who, action) if playable(state, who, not_joker) else ("deck",)
    from_hand = source[0] == "hand"
    card = (
        play(state, table, source[1], "other", who, not_joker)
        if from_hand
        else draw(state, table, "other", who)
    )
    state.discards.append(card)
    state.showing = [(who, card)]
    if table.live:
        table.note("other-card", "cards.other-actions", who=who, card=card, from_hand=from_hand)
    if card >= JOKER:
        table.note("fumble", "cards.fumble", who=who, xp=0)
        return None
    return state.fighters[who].numbers[False][card]


def cast_support(state: CardsState, table: Table, who: int, action: Move) -> list[Grudge]:
    """A healing or barrier spell, which takes effect at once."""
    spell, ally = action
    fighter = state.fighters[who]
    if (number := _number(state, table, who, action)) is None:
        return []
    bonus = max([skill.bonus for skill in fighter.by_effect[spell]])
    if spell == "barrier":
        state.barrier[ally] = max(state.barrier[ally], formulas.barrier.compute(number, bonus))
        if table.live:
            worked = formulas.barrier.worked(number, bonus)
            table.note("barrier", "cards.spells", who=who, ally=ally, size=state.barrier[ally], worked=worked)
        return []
    terms = number, fighter.combatant.magecraft, bonus
    mended = mend(state, ally, formulas.healing.compute(*terms))
    if table.live:
        worked = formulas.healing.worked(*terms)
        table.note("heal", "cards.spells", who=who, ally=ally, restored=sum(mended.values()), worked=worked)
    return healing_grudges(who, ally, mended)


def make_check(state: CardsState, table: Table, who: int) -> None:
    if (number := _number(state, table, who, ("check",))) is not None:
        table.note("check", "cards.other-actions", who=who, number=number)


def exchange(state: CardsState, table: Table, who: int) -> None:
    hand = state.hand(who)
    # The hand may have shrunk since the action was declared.
    chosen = table.choose(SWAP, who)[1:] if len(hand) > 1 else tuple(hand)
    given = tuple(play(state, table, card, "discard", who, lambda card: True) for card in chosen)
    taken = tuple(take_card(state, table, who) for _ in given)
    hand += taken
    state.discards += given
    table.note("exchange", "cards.exchange", who=who, given=given, taken=taken)
