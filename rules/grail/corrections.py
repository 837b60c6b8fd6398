"""What the GM may set by ruling in mid-fight, and what follows from it."""

from typing import Any

from threefronts.rules.core.corrections import Correctable
from threefronts.rules.core.kinds import Flag, OneOf, Whole
from threefronts.rules.core.table import Table
from threefronts.rules.grail import turn
from threefronts.rules.grail.combatant import ROWS
from threefronts.rules.grail.defeat import set_hp, settle
from threefronts.rules.grail.state import GrailState
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def correctable(state: GrailState, who: int) -> Correctable:
    return {
        "hp": (Whole(0, state.encounter.combatants[who].hp), _.later("HP"), state.hp[who]),
        "row": (OneOf(ROWS), _.later("Row"), "front" if state.in_front[who] else "rear"),
        "lost_go": (Flag(), _.later("Next go lost"), state.lost_go[who]),
    }


def correct(state: GrailState, table: Table, who: int, what: str, value: Any) -> None:
    rule = {"hp": "grail.hit-points", "row": "grail.placement", "lost_go": "grail.covering"}[what]
    table.note("corrected", rule, who=who, what=what, value=value)
    if what == "hp":
        set_hp(state, table, who, value)
    elif what == "row":
        state.in_front[who] = value == "front"
    else:
        state.lost_go[who] = value
    settle(state, table)
    turn.advance(state, table)
