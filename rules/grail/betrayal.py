"""Breaking an alliance, and the ambush phase that interrupts the fight."""

from threefronts.rules.core.table import Table
from threefronts.rules.effects.words import DEFENSE
from threefronts.rules.grail.attack import hurt
from threefronts.rules.grail.checks import check
from threefronts.rules.grail.choices import VICTIM
from threefronts.rules.grail.formulas import winning_margin
from threefronts.rules.grail.health import settle
from threefronts.rules.grail.moves import Ambush
from threefronts.rules.grail.reach import victims
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.strike import ambush_strike


def betray(state: GrailState, table: Table, who: int) -> None:
    allies = victims(state, who)
    move = table.choose(VICTIM, who, None) if len(allies) > 1 else Ambush(allies[0])
    if isinstance(move, Ambush):
        table.note("betray", "grail.betrayal", who=who, target=move.victim)
        _leave_alliance(state, state.roster.faction_of[who])
        _ambush(state, table, who, move.victim)
        if not state.over and state.is_present(who):
            table.note("resume", "grail.betrayal", who=who, turn=state.cycle)


def _leave_alliance(state: GrailState, faction: str) -> None:
    leavers = state.roster.factions[faction]
    state.sides = (*(tuple(who for who in side if who not in leavers) for side in state.sides), leavers)
    state.regroup()
    for supported, supporters in state.supporters.items():
        supporters[:] = [other for other in supporters if state.side_of(other) == state.side_of(supported)]


def _ambush(state: GrailState, table: Table, who: int, victim: int) -> None:
    table.note("ambush", "grail.ambush", who=who, target=victim)
    strike = ambush_strike(state.roster.rulings)
    own = check(state, table, strike.check, "ambush", who, ("ambush",), victim).result
    if state.is_present(victim) and not state.over:
        theirs = check(state, table, strike.defense, "defense", victim, (DEFENSE, "ambush"), who, own).result
        if winning_margin(own, theirs) < strike.least_margin:
            table.note("foiled", "grail.ambush", who=victim)
        elif hurt(state, table, who, strike, victim, own, theirs):
            settle(state, table)
