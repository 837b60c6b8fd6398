"""Everything but attacking: healing, support, checks, exchanging cards and moving."""

from threefronts.rules.cards import formulas
from threefronts.rules.cards.choices import OTHER_SOURCE, SWAP
from threefronts.rules.cards.deck import JOKER, not_joker
from threefronts.rules.cards.formation import goal_row
from threefronts.rules.cards.hands import draw, play_card, playable, take_card
from threefronts.rules.cards.hate import Grudge, healing_grudges
from threefronts.rules.cards.health import mend
from threefronts.rules.cards.moves import Action, Barrier, Check, FromHand, Step, Support
from threefronts.rules.cards.refusals import step_refusal
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.table import REFUSED, Table


def _number(state: CardsState, table: Table, who: int, action: Action) -> int | None:
    """The number of a card from the hand or the deck; None for a fumble."""
    source = table.choose(OTHER_SOURCE, who, action) if playable(state, who, not_joker) else None
    if isinstance(source, FromHand):
        card = play_card(state, table, source.card, "other", who, not_joker)
    else:
        card = draw(state, table, "other", who)
    state.discards.append(card)
    state.showing = {who: card}
    table.note(
        "other-card", "cards.other-actions", who=who, card=card, from_hand=isinstance(source, FromHand)
    )
    if card >= JOKER:
        table.note("fumble", "cards.fumble", who=who, xp=0)
        return None
    return state.roster[who].numbers[False][card]


def cast_support(state: CardsState, table: Table, who: int, spell: Support) -> list[Grudge]:
    """A healing or barrier spell, which takes effect at once."""
    ally, number = spell.ally, _number(state, table, who, spell)
    if number is None or not state.is_standing(ally):
        return []
    caster = state.roster[who]
    bonus = max([skill.bonus for skill in caster.by_effect[spell.verb]], default=0)
    if isinstance(spell, Barrier):
        barrier = formulas.barrier.worked(number, bonus)
        state.barrier[ally] = max(state.barrier[ally], barrier.result)
        table.note("barrier", "cards.spells", barrier, who=who, ally=ally, size=state.barrier[ally])
        return []
    healing, had = formulas.healing.worked(number, caster.combatant.magecraft, bonus), state.hp[ally]
    mended = mend(state, ally, healing.result)
    table.note("heal", "cards.spells", healing, who=who, ally=ally, restored=state.hp[ally] - had)
    return healing_grudges(who, ally, mended)


def make_check(state: CardsState, table: Table, who: int) -> None:
    if (number := _number(state, table, who, Check())) is not None:
        table.note("check", "cards.other-actions", who=who, number=number)


def exchange(state: CardsState, table: Table, who: int) -> None:
    hand = state.hand(who)
    # The hand may have shrunk since the action was declared.
    chosen = table.choose(SWAP, who, None).cards if len(hand) > 1 else tuple(hand)
    if not state.is_standing(who):
        return
    given = [play_card(state, table, card, "discard", who, lambda card: True) for card in chosen]
    taken = [take_card(state, table, who) for _ in given]
    hand += taken
    state.discards += given
    table.note("exchange", "cards.exchange", who=who, given=given)
    if taken and not state.real_cards:
        table.note("take", "cards.exchange", who=who, cards=taken, seen_by=state.roster[who].shares_hand)


def take_step(state: CardsState, table: Table, who: int, step: Step) -> None:
    # The GM may have changed the grid since the move was declared.
    if refusal := step_refusal(state, who, step.direction):
        table.note(REFUSED, refusal.rule, reason=refusal.reason, facts=refusal.facts)
    else:
        state.row[who] = goal_row(state, who)
        table.note("move", "cards.move", who=who, row=state.row[who])
    del state.plans[who]
