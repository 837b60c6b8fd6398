"""Everything but attacking: healing, support, checks, exchanging cards and moving."""

from threefronts.rules.cards import formulas
from threefronts.rules.cards.arena import draws_hate
from threefronts.rules.cards.checks import a_check, second_thoughts
from threefronts.rules.cards.choices import OTHER_SOURCE, SWAP, fits_action
from threefronts.rules.cards.deck import JOKER
from threefronts.rules.cards.formation import goal_row
from threefronts.rules.cards.hands import draw, play_card, playable, take_card
from threefronts.rules.cards.hate import Grudge, healing_grudges
from threefronts.rules.cards.health import mend
from threefronts.rules.cards.moves import Action, Barrier, Check, FromHand, Step, Support
from threefronts.rules.cards.refusals import step_refusal
from threefronts.rules.cards.spells import spell_for, strength
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.vocabulary import RULE
from threefronts.rules.core.dice import Dice
from threefronts.rules.core.table import NOBODY, REFUSED, Table
from threefronts.rules.effects import moments
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.effects.occasion import Application
from threefronts.rules.effects.price import pay
from threefronts.rules.effects.words import ACTION, AFTER_CHECK


def _turn_card(state: CardsState, table: Table, who: int, action: Action) -> int:
    """From the hand or the deck."""
    fits = fits_action(state, who, action)
    source = table.choose(OTHER_SOURCE, who, action) if playable(state, who, fits) else None
    if isinstance(source, FromHand):
        card = play_card(state, table, source.card, "other", who, fits)
    else:
        card = draw(state, table, "other", who)
    state.discards.append(card)
    state.showing = {who: card}
    table.note(
        "other-card", "cards.other-actions", who=who, card=card, from_hand=isinstance(source, FromHand)
    )
    return card


def _fumbles(table: Table, who: int, card: int) -> bool:
    if card >= JOKER:
        table.note("fumble", "cards.fumble", who=who, xp=0)
    return card >= JOKER


def cast_support(state: CardsState, table: Table, who: int, spell: Support) -> list[Grudge]:
    """A healing or barrier spell, which takes effect at once."""
    ally, card = spell.ally, _turn_card(state, table, who, spell)
    if not (skill := spell_for(state, who, spell)):
        return []
    if skill.has_price:
        pay(state, table, who, skill)
    if _fumbles(table, who, card) or not state.is_standing(ally):
        return []
    caster, bonus = state.roster[who], _rolled(table, strength(state, who, skill, spell))
    number, mended = caster.numbers[False][card], []
    if isinstance(spell, Barrier):
        barrier = formulas.barrier.worked(number, bonus)
        state.barrier[ally] = max(state.barrier[ally], barrier.result)
        table.note("barrier", "cards.spells", barrier, who=who, ally=ally, size=state.barrier[ally])
    else:
        healing, had = formulas.healing.worked(number, caster.combatant.magecraft, bonus), state.hp[ally]
        mended = mend(state, ally, healing.result)
        table.note("heal", "cards.spells", healing, who=who, ally=ally, restored=state.hp[ally] - had)
    moments.put_in_use(state, table, who, skill, ACTION, ally)
    grudges = healing_grudges(who, ally, mended) if draws_hate(state, who) else []
    state.in_use = {}
    return grudges


def _rolled(table: Table, each: Application) -> int:
    if not (amount := each.effect.amount):
        return 0
    roller = each.trigger.holder
    return amount.result(
        [
            table.roll(atom, "effect", roller) if isinstance(atom, Dice) else each.figure(atom)
            for atom in amount.atoms
        ]
    )


def use_skill(state: CardsState, table: Table, who: int, move: Invoke) -> None:
    """An action with no procedure of the game's. If it has a suit, it takes a card of that suit."""
    skill = state.roster[who].skills[move.skill]
    if skill.held_suit != "any":
        if _fumbles(table, who, card := _turn_card(state, table, who, move)):
            return
        if not skill.fits(card):
            table.note("off-suit", RULE, who=who, skill=skill.name)
            return
    state.in_use = {who: (skill,)}
    moments.take_action(state, table, who, move)
    state.in_use = {}


def make_check(state: CardsState, table: Table, who: int) -> None:
    card, numbers = _turn_card(state, table, who, Check()), state.roster[who].numbers[False]
    bonus = moments.before_check(state, table, who, NOBODY)
    if AFTER_CHECK in state.triggers[who]:
        check = a_check(state, who, NOBODY, (), None)
        card, added = second_thoughts(state, table, check, "other", card, lambda new: numbers[new] + bonus)
        bonus += added
    if not _fumbles(table, who, card):
        table.note("check", "cards.other-actions", who=who, number=numbers[card] + bonus)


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
        state.place(who, goal_row(state, who))
        table.note("move", "cards.move", who=who, row=state.row[who])
    del state.plans[who]
