"""Losing and regaining HP, who is down and who has won."""

from threefronts.rules.core.scenario import judge, to_come
from threefronts.rules.core.table import Table
from threefronts.rules.effects import lasting
from threefronts.rules.occult.reach import promote
from threefronts.rules.occult.state import Knockout, OccultState


def lose_hp(state: OccultState, who: int, damage: int) -> int:
    """Returns the HP left."""
    left = state.hp[who] = max(state.hp[who] - damage, 0)
    return left


def drop(state: OccultState, table: Table, who: int) -> None:
    """Call `settle` once everyone whom the same blow drops is down."""
    state.knockouts[who] = Knockout(is_first_fall=who not in state.fallen)
    state.hp[who] = 0
    state.regroup()
    state.just_fallen += (who,)
    if who not in state.fallen:
        state.fallen.append(who)
    table.note("down", "occult.down", who=who)


def revive(state: OccultState, who: int, hp: int) -> None:
    state.hp[who] = hp
    state.regroup()
    state.revived.add(who)


def settle_falls(state: OccultState, table: Table) -> None:
    if state.just_fallen:
        settle(state, table)


def settle(state: OccultState, table: Table) -> None:
    """End the fight if a side is down; otherwise fill an empty front, if that happens at once."""
    for who in state.just_fallen if state.lasting else ():
        _lift_effects(state, who)
    state.just_fallen = ()
    left = [side for side, standing in state.lineup.standing.items() if standing]
    if state.awaited:
        left = list({*left, *map(state.team_of, to_come(state))})
    state.over = len(left) < 2
    state.winner = left[0] if len(left) == 1 else None
    if state.is_staged and judge(state):
        return
    if state.over:
        table.note("end", "occult.down", winner=state.winner)
    elif state.roster.rulings.promotion == "at_once":
        promote(state, table)


def _lift_effects(state: OccultState, who: int) -> None:
    """Going down ends all that someone bears, once it has had its chance to answer the fall."""
    if borne := tuple(each for each in state.lasting if each.who == who):
        state.knockouts[who].lasting = borne
        lasting.lift(state, borne)
