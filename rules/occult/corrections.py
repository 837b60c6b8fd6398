"""What the GM may set by ruling in mid-fight, and what follows from it."""

from typing import Any

from threefronts.rules.core.corrections import Correctable
from threefronts.rules.core.kinds import Flag, Kind, Whole
from threefronts.rules.core.table import Table
from threefronts.rules.language import Catalog, Phrase
from threefronts.rules.occult.health import drop, raise_up, settle
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.statuses import STATUSES

_ = Catalog(__name__)


def correctable(state: OccultState, who: int) -> Correctable:
    sheet = state.roster.sheets[who]
    fields: dict[str, tuple[Kind, Phrase, object]] = {}
    fields["hp"] = Whole(0, sheet.hp), _.later("HP"), state.hp[who]
    if sheet.essence:
        fields["essence"] = Whole(0, sheet.essence), _.later("Essence"), state.essence[who]
    return fields | {name: (Flag(), s.label, name in state.statuses[who]) for name, s in STATUSES.items()}


def correct(state: OccultState, table: Table, who: int, what: str, value: Any) -> None:
    table.note("corrected", "occult.proposal", who=who, what=what, value=value)
    if what == "essence":
        state.essence[who] = value
    elif what != "hp":
        statuses = state.statuses[who]
        state.statuses[who] = statuses | {what} if value else statuses - {what}
    elif bool(value) == bool(state.hp[who]):
        state.hp[who] = value
    else:
        if value:
            raise_up(state, who, value)
        else:
            drop(state, table, who)
        settle(state, table)
