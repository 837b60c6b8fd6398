"""Leaving the fight."""

from threefronts.rules.core.table import Table
from threefronts.rules.grail.checks import check
from threefronts.rules.grail.choices import PURSUE
from threefronts.rules.grail.defeat import settle
from threefronts.rules.grail.formulas import flee_check
from threefronts.rules.grail.state import GrailState


def flee(state: GrailState, table: Table, who: int) -> None:
    state.runners.append(who)
    table.note("flee", "grail.flee", who=who)
    pursuers = []
    for side, members in enumerate(state.members):
        if members and side != state.side_of[who]:
            pursuer = state.most_agile(side)[0]
            pursues = table.choose(PURSUE, pursuer, who) == ("pursue",)
            table.note("pursue" if pursues else "waive", "grail.flee", who=pursuer)
            pursuers += [pursuer] * pursues
    if _outruns(state, table, who, pursuers):
        leaving = state.allies(who)
        state.fled.update(state.roster.faction_of[other] for other in leaving)
        table.note("fled", "grail.flee", factions=state.factions(leaving))
        settle(state, table)


def _outruns(state: GrailState, table: Table, who: int, pursuers: list[int]) -> bool:
    agility = state.roster.agility
    while pursuers:
        own = check(state, table, flee_check, "flee", who, agility[who])[0]
        level = []
        for pursuer in pursuers:
            theirs = check(state, table, flee_check, "pursuit", pursuer, agility[pursuer])[0]
            if theirs > own:
                table.note("caught", "grail.flee-check", who=pursuer, target=who)
                return False
            if theirs == own:
                level.append(pursuer)
        if level:
            table.note("flee-tie", "grail.flee-check")
        pursuers = level
    return True
