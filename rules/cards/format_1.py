"""Corrections as saved fights of format 1 have them: between steps, and giving nothing back."""

from threefronts.rules.cards import corrections
from threefronts.rules.cards.hands import refill
from threefronts.rules.cards.health import set_hp
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.table import Table


def correct(state: CardsState, table: Table, who: int, what: str, value: int) -> None:
    state.passed_over.clear()
    if what != "hp":
        corrections.correct(state, table, who, what, value)
        return
    table.note("corrected", "cards.knockout", who=who, what=what, value=value)
    set_hp(state, table, who, value)
    if state.phase == "bid" and not state.over:
        refill(state, table)
