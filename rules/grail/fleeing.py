"""Leaving the fight."""

from threefronts.rules.core.scenario import reveal
from threefronts.rules.core.table import Table
from threefronts.rules.grail.checks import check
from threefronts.rules.grail.choices import PURSUE
from threefronts.rules.grail.formulas import flee_check
from threefronts.rules.grail.health import settle
from threefronts.rules.grail.moves import Pursue
from threefronts.rules.grail.recipe import book_check
from threefronts.rules.grail.state import GrailState


def flee(state: GrailState, table: Table, who: int) -> None:
    table.note("flee", "grail.flee", who=who)
    hostile = [side for side in state.every_side() if side != state.side_of(who)]
    pursuers = [pursuer for side in hostile for pursuer in _pursuers(state, table, side, who)]
    if _outruns(state, table, who, pursuers):
        leaving = state.factions(state.side_of(who))
        state.fled.update(leaving)
        table.note("fled", "grail.flee", factions=leaving)
        settle(state, table)


def _pursuers(state: GrailState, table: Table, side: int, runner: int) -> list[int]:
    """A side's most agile front character, if it gives chase."""
    while state.is_present(runner) and (front := state.most_agile(side)):
        pursues = isinstance(table.choose(PURSUE, front[0], runner), Pursue)
        if state.is_present(runner) and state.is_present(front[0]):
            if pursues:
                reveal(state, table, front[0])
            table.note("pursue" if pursues else "waive", "grail.flee", who=front[0])
            return front[:1] if pursues else []
    return []


def _outruns(state: GrailState, table: Table, who: int, pursuers: list[int]) -> bool:
    recipe = book_check(flee_check, state.roster.rulings.dice)
    while state.is_present(who) and any(map(state.is_present, pursuers)):
        own = check(state, table, recipe, "flee", who, ("flee",), pursuers[0]).result
        level = []
        for pursuer in filter(state.is_present, pursuers):
            theirs = check(state, table, recipe, "pursuit", pursuer, ("pursuit",), who, own).result
            if theirs > own and state.is_present(pursuer):
                table.note("caught", "grail.flee-check", who=pursuer, target=who)
                return False
            if theirs == own:
                level.append(pursuer)
        if level:
            table.note("flee-tie", "grail.flee-check")
        pursuers = level
    return state.is_present(who) and not state.over
