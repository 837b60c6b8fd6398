"""Making a check. A table that owns the full game may type in the result instead."""

from threefronts.rules.core.formula import Formula
from threefronts.rules.core.table import Table
from threefronts.rules.grail.state import GrailState


def check(
    state: GrailState, table: Table, formula: Formula, purpose: str, who: int, *terms: int
) -> tuple[int, bool]:
    """The result, and whether it was typed in. `terms` are those of the formula after the dice."""
    if table.live and (typed := table.entered(purpose, who)) is not None:
        table.note("check", formula.rule, who=who, purpose=purpose, result=typed, worked=None)
        return typed, True
    dice = table.roll(state.roster.dice, purpose, who)
    result = formula.compute(dice, *terms)
    if table.live:
        worked = formula.worked(dice, *terms)
        table.note("check", formula.rule, who=who, purpose=purpose, result=result, worked=worked)
    return result, False
