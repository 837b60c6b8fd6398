"""Corrections by the GM's ruling, for a game that has none of its own: HP alone."""

from collections.abc import Mapping

from threefronts.rules.core.kinds import Kind, Whole
from threefronts.rules.core.state import State
from threefronts.rules.core.table import HP_CORRECTED, Table
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

Correctable = Mapping[str, tuple[Kind, Phrase | str, object]]
"""By name, the kind, label and present value of each thing that the GM may set."""


def correctable_hp(state: State, who: int) -> Correctable:
    return {"hp": (Whole(0, state.encounter.combatants[who].max_hp), _.later("HP"), state.hp[who])}


def correct_hp(state: State, table: Table, who: int, what: str, value: int) -> None:
    """Whoever is left at 0 drops, and the last team standing wins."""
    table.note(HP_CORRECTED, "", who=who, value=value)
    was, state.hp[who] = state.hp[who], value
    if was and not value:
        state.fallen.append(who)
    if bool(was) != bool(value):
        standing = {one.team for one, hp in zip(state.encounter.combatants, state.hp, strict=True) if hp}
        state.over = len(standing) < 2
        state.winner = standing.pop() if len(standing) == 1 else None
