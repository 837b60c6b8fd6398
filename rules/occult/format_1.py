"""Corrections as saved fights of format 1 have them: a knockout is never taken back."""

from threefronts.rules.core.table import Table
from threefronts.rules.occult import corrections
from threefronts.rules.occult.state import OccultState


def correct(state: OccultState, table: Table, who: int, what: str, value: int) -> None:
    state.knockouts.clear()
    corrections.correct(state, table, who, what, value)
