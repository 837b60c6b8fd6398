"""A card's total as a check, which effects may add to or have made again with a new card."""

from collections import Counter
from collections.abc import Callable, Sequence

from threefronts.rules.cards.deck import full_deck
from threefronts.rules.cards.hands import draw
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.vocabulary import RULE
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.table import Table
from threefronts.rules.effects import moments
from threefronts.rules.effects.occasion import Occasion, Reroll
from threefronts.rules.effects.words import AFTER_CHECK


def second_thoughts(
    state: CardsState,
    table: Table,
    check: Occasion,
    purpose: str,
    card: int,
    total_of: Callable[[int], int],
) -> tuple[int, int]:
    """The card that stands once effects have answered the check, and what they have added to its total."""
    who, turned = check.who, {total_of(card): card}

    def again() -> int:
        new = draw(state, table, purpose, who)
        state.discards.append(new)
        table.note("new-card", RULE, who=who, card=new, total=total_of(new))
        turned.setdefault(total_of(new), new)
        return total_of(new)

    if len(state.deck) > state.unseen or state.discards:
        totals = Counter(map(total_of, full_deck(state.encounter.rulings.jokers)))
        check.reroll = Reroll(again, Distribution(totals))
    check.value = total_of(card)
    result = moments.answer(state, table, check)
    state.showing[who] = kept = turned[result - check.added]
    return kept, check.added


def a_check(state: CardsState, who: int, other: int, tags: Sequence[str], against: int | None) -> Occasion:
    return Occasion(AFTER_CHECK, who, other, moments.with_skills(state, tags, who, other), against=against)
