"""Making a check. A table that owns the full game may type in the result instead."""

from functools import partial
from typing import NamedTuple

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.table import NOBODY, Table
from threefronts.rules.effects import moments
from threefronts.rules.effects.occasion import Occasion, Reroll
from threefronts.rules.effects.words import AFTER_CHECK, BEFORE_CHECK
from threefronts.rules.grail.criticals import is_critical
from threefronts.rules.grail.formulas import with_modifiers
from threefronts.rules.grail.recipe import ADDED, Recipe
from threefronts.rules.grail.state import GrailState


class Check(NamedTuple):
    result: int
    is_typed: bool


def check(
    state: GrailState,
    table: Table,
    recipe: Recipe,
    purpose: str,
    who: int,
    tags: tuple[str, ...],
    other: int = NOBODY,
    against: int | None = None,
    modifiers: int = 0,
) -> Check:
    """`against` is the result of `other`, once that is seen. No effect changes a result that is typed in."""
    if (typed := table.entered(purpose, who)) is not None:
        table.note("check", recipe.rule, who=who, purpose=purpose, result=typed, typed=True)
        return Check(typed, True)
    if BEFORE_CHECK in state.triggers[who]:
        modifiers += _answer(state, table, Occasion(BEFORE_CHECK, who, other, tags, 0, against))
    result = _rolled(state, table, recipe, purpose, who, modifiers)
    if AFTER_CHECK in state.triggers[who]:
        again = partial(_rolled, state, table, recipe, purpose, who, modifiers)
        reroll = Reroll(again, state.roster.results(who, recipe, modifiers)) if recipe.dice else None
        result = _answer(state, table, Occasion(AFTER_CHECK, who, other, tags, result, against, reroll))
    return Check(result, False)


def _answer(state: GrailState, table: Table, occasion: Occasion) -> int:
    occasion.tags = moments.with_skills(state, occasion.tags, occasion.who, occasion.other)
    return moments.answer(state, table, occasion)


def _rolled(state: GrailState, table: Table, recipe: Recipe, purpose: str, who: int, modifiers: int) -> int:
    rolls = [_roll(state, table, dice, purpose, who) for dice in recipe.dice]
    worked = recipe.formula.worked(*rolls, *state.roster.terms(who, recipe, modifiers))
    if modifiers and ADDED not in recipe.names:
        last = with_modifiers.worked(worked.result, modifiers)
        table.note(
            "check", recipe.rule, worked, last, who=who, purpose=purpose, result=last.result, typed=False
        )
        return last.result
    table.note("check", recipe.rule, worked, who=who, purpose=purpose, result=worked.result, typed=False)
    return worked.result


def _roll(state: GrailState, table: Table, dice: Dice, purpose: str, who: int) -> int:
    total = latest = table.roll(dice, purpose, who)
    while is_critical(dice, latest, state.roster.combatants[who].critical):
        table.note("critical", "grail.criticals", who=who, rolled=latest, total=total)
        latest = table.roll(dice, "critical", who)
        total += latest
    return total
