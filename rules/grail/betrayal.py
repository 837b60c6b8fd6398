"""Breaking an alliance, and the ambush phase that interrupts the fight."""

from threefronts.rules.core.table import Table
from threefronts.rules.grail.attack import hurt
from threefronts.rules.grail.checks import check
from threefronts.rules.grail.choices import VICTIM
from threefronts.rules.grail.defeat import settle
from threefronts.rules.grail.formulas import ambush_check, winning_margin
from threefronts.rules.grail.refusals import victims
from threefronts.rules.grail.state import GrailState


def betray(state: GrailState, table: Table, who: int) -> None:
    allies = victims(state, who)
    victim = table.choose(VICTIM, who, tuple(allies))[1] if len(allies) > 1 else allies[0]
    table.note("betray", "grail.betrayal", who=who, target=victim)
    leave_alliance(state, who)
    _ambush(state, table, who, victim)
    if not state.over:
        table.note("resume", "grail.betrayal", who=who, turn=state.cycle)


def leave_alliance(state: GrailState, who: int) -> None:
    roster, old = state.roster, state.side_of[who]
    for member in roster.of_faction[roster.faction_of[who]]:
        state.side_of[member] = len(state.teams)
    state.teams.append(state.encounter.combatants[who].faction)
    state.regroup()
    left = state.factions([other for other, side in enumerate(state.side_of) if side == old])
    if len(left) == 1:
        state.teams[old] = left[0]
    for supported, supporters in state.supporters.items():
        supporters[:] = [other for other in supporters if state.side_of[other] == state.side_of[supported]]


def _ambush(state: GrailState, table: Table, who: int, victim: int) -> None:
    table.note("ambush", "grail.ambush", who=who, target=victim)
    luck = state.encounter.combatants[who].luck
    result = check(state, table, ambush_check, "ambush", who, luck)[0]
    defense = check(state, table, ambush_check, "defense", victim, state.encounter.combatants[victim].luck)[0]
    margin = winning_margin.compute(result, defense)
    if margin <= 0:
        table.note("foiled", "grail.ambush", who=victim)
    elif hurt(state, table, victim, margin, luck, 0):
        settle(state, table)
