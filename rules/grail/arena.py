"""What the shared effects need the Grail War to do."""

from threefronts.rules.core.table import Table
from threefronts.rules.effects.arena import Arena
from threefronts.rules.grail.estimates import check_gain, fall_worth
from threefronts.rules.grail.health import set_hp, settle
from threefronts.rules.grail.state import GrailState


def _hurt(state: GrailState, table: Table, who: int, damage: int, dealer: int) -> None:
    set_hp(state, table, who, max(state.hp[who] - damage, 0))


def _heal(state: GrailState, table: Table, who: int, amount: int, healer: int) -> None:
    state.hp[who] += amount


def _has_room(state: GrailState, summoner: int) -> bool:
    """Rows have no limit, but a faction that has lost its last Master and Servant can call nobody."""
    survivors = state.survivors(state.roster.faction_of[summoner])
    return not state.over and not all(state.roster.is_trooper[who] for who in survivors)


ARENA = Arena(
    hurt=_hurt,
    heal=_heal,
    settle=settle,
    check_gain=check_gain,
    fall_worth=lambda state, who: fall_worth(state.roster, who),
    summoned=lambda summoner: {"role": "trooper", "row": "front"},
    has_room=_has_room,
)
