"""Corrections by the GM's ruling, for a game that has none of its own: HP alone."""

from collections.abc import Mapping

from threefronts.rules.core.kinds import Kind, Whole
from threefronts.rules.core.state import State
from threefronts.rules.core.table import HP_CORRECTED, Table
from threefronts.rules.core.teams import set_hp
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

Correctable = Mapping[str, tuple[Kind, Phrase | str, object]]
"""By name, the kind, label and present value of each thing that the GM may set."""


def correctable_hp(state: State, who: int) -> Correctable:
    return {"hp": (Whole(0, state.encounter.combatants[who].max_hp), _.later("HP"), state.hp[who])}


def correct_hp(state: State, table: Table, who: int, what: str, value: int) -> None:
    table.note(HP_CORRECTED, "", who=who, value=value)
    set_hp(state, who, value)
