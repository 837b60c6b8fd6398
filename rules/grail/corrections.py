"""What the GM may do in mid-fight: set something by ruling, or bring someone in."""

from threefronts.rules.core.corrections import Correctable
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Flag, OneOf, Whole
from threefronts.rules.core.table import Table
from threefronts.rules.grail import turn
from threefronts.rules.grail.combatant import ROWS
from threefronts.rules.grail.health import set_hp, settle
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.validation import check_alliances, only_troopers
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_RULES = {"hp": "grail.hit-points", "row": "grail.placement", "lost_go": "grail.covering"}


def correctable(state: GrailState, who: int) -> Correctable:
    return {
        "hp": (Whole(0, state.encounter.combatants[who].hp), _.later("HP"), state.hp[who]),
        "row": (OneOf(ROWS), _.later("Row"), "front" if state.in_front[who] else "rear"),
        "lost_go": (Flag(), _.later("Next go lost"), state.lost_go[who]),
    }


def correct(state: GrailState, table: Table, who: int, what: str, value: int | str) -> None:
    """Between steps play has moved on, so whoever is brought back there regains nothing."""
    table.note("corrected", _RULES[what], who=who, what=what, value=value)
    absent = [
        other for other in state.roster.factions[state.roster.faction_of[who]] if not state.is_present(other)
    ]
    if what == "hp":
        set_hp(state, table, who, int(value))
    elif what == "row":
        state.in_front[who] = value == "front"
    else:
        state.lost_go[who] = bool(value)
    if who in state.fell_with_go_lost and (state.hp[who] or what == "lost_go"):
        state.fell_with_go_lost.remove(who)
        state.lost_go[who] |= what == "hp" and state.is_mid_step
    settle(state, table)
    if state.is_mid_step:
        for other in filter(state.is_present, absent):
            _give_back_go(state, other)
    turn.advance(state, table)


def _give_back_go(state: GrailState, who: int) -> None:
    """If its side's go has passed in this turn without it, it has its own after the one under way."""
    side = state.side_of(who)
    if (
        who not in state.done
        and not _join_go(state, who)
        and side in state.order
        and side not in state.sides_to_go
    ):
        state.sides_to_go.insert(0, side)


def _join_go(state: GrailState, who: int) -> bool:
    """False unless its side's go is under way."""
    if state.side_of(who) not in map(state.side_of, state.going):
        return False
    if who not in state.going:
        state.going.append(who)
    if who not in state.queue and who != state.acting:
        state.queue.append(who)
    return True


def admit(state: GrailState, table: Table, who: int) -> None:
    """A latecomer goes with its side, in this turn if that side's go is not yet over."""
    faction = state.roster.faction_of[who]
    if state.time_is_up:
        raise InputError(_("Time is up, so nobody can join."), rule="grail.turn-limit")
    check_alliances(state.encounter)
    if faction in state.fled:
        raise InputError(_("{faction} has fled, so nobody can join it.", faction=faction), rule="grail.flee")
    if state.roster.is_trooper[who] and (faction in state.beaten or state.roster.factions[faction] == (who,)):
        raise only_troopers(faction, who)
    _take_side(state, who)
    _join_go(state, who)
    if state.over or not state.front(state.survivors(faction)):
        settle(state, table)
        turn.advance(state, table)


def _take_side(state: GrailState, who: int) -> None:
    """That of its faction, else that of its alliance, which is older than any that a betrayal has made."""
    *others, newcomer = state.roster.combatants
    comrades = [state.side_of(other) for other, one in enumerate(others) if one.faction == newcomer.faction]
    allies = [state.side_of(other) for other, one in enumerate(others) if one.team == newcomer.team]
    sides, side = [*state.sides, ()], min(comrades or allies, default=len(state.sides))
    sides[side] += (who,)
    state.sides = tuple(filter(None, sides))
    state.regroup()
