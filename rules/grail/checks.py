"""Making a check. A table that owns the full game may type in the result instead."""

from typing import NamedTuple

from threefronts.rules.core.formula import Formula
from threefronts.rules.core.table import Table
from threefronts.rules.grail.state import GrailState


class Check(NamedTuple):
    result: int
    is_typed: bool


def check(
    state: GrailState, table: Table, formula: Formula, purpose: str, who: int, modifiers: int = 0
) -> Check:
    if (typed := table.entered(purpose, who)) is not None:
        table.note("check", formula.rule, who=who, purpose=purpose, result=typed, typed=True)
        return Check(typed, True)
    dice = table.roll(state.roster.rulings.dice, purpose, who)
    worked = formula.worked(dice, *state.roster.terms(who, formula, modifiers))
    table.note("check", formula.rule, worked, who=who, purpose=purpose, result=worked.result, typed=False)
    return Check(worked.result, False)
