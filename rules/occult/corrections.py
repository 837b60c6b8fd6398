"""What the GM may set by ruling in mid-fight, and what follows from it."""

from threefronts.rules.core.corrections import Correctable
from threefronts.rules.core.kinds import Flag, Kind, OneOf, Whole
from threefronts.rules.core.table import Table
from threefronts.rules.effects import lasting
from threefronts.rules.language import Catalog, Phrase
from threefronts.rules.occult.combatant import ROWS
from threefronts.rules.occult.health import drop, revive, settle
from threefronts.rules.occult.reach import front_of, promote
from threefronts.rules.occult.state import Knockout, OccultState
from threefronts.rules.occult.statuses import label_of, set_status, statuses_in

_ = Catalog(__name__)


def correctable(state: OccultState, who: int) -> Correctable:
    sheet = state.roster.sheets[who]
    fields: dict[str, tuple[Kind, Phrase | str, object]] = {}
    fields["hp"] = Whole(0, sheet.hp), _.later("HP"), state.hp[who]
    if most := max(sheet.essence, state.essence[who]):
        fields["essence"] = Whole(0, most), _.later("Essence"), state.essence[who]
    fields["row"] = OneOf(ROWS), _.later("Row"), state.rows[who]
    borne = state.statuses_of(who)
    for name, status in statuses_in(state.encounter).items():
        fields.setdefault(name, (Flag(), label_of(state.encounter, status), status.name in borne))
    return fields


def correct(state: OccultState, table: Table, who: int, what: str, value: int) -> None:
    table.note("corrected", "occult.proposal", who=who, what=what, value=value)
    if what == "hp":
        _correct_hp(state, table, who, value)
    elif what == "essence":
        state.essence[who] = value
    elif what == "row":
        state.place(who, "front" if str(value) == "front" else "rear")
        if state.roster.rulings.promotion == "at_once":
            promote(state, table)
    else:
        set_status(state, who, what, is_borne=bool(value))


def _correct_hp(state: OccultState, table: Table, who: int, hp: int) -> None:
    if bool(hp) == bool(state.hp[who]):
        state.hp[who] = hp
        if who in state.removed and state.is_staged and not state.over:
            # It may have been the last reinforcement, called off.
            settle(state, table)
        return
    if not hp:
        drop(state, table, who)
    elif who in state.knockouts:
        state.hp[who] = hp
        state.regroup()
        _take_back(state, table, who, state.knockouts.pop(who))
    else:
        revive(state, who, hp)
    settle(state, table)


def _take_back(state: OccultState, table: Table, who: int, knockout: Knockout) -> None:
    """A lost turn is taken at once, or as soon as the action under way is over."""
    for each in knockout.lasting:
        lasting.bear(state, each)
    if knockout.is_first_fall:
        state.fallen.remove(who)
    for ally in knockout.promoted:
        if ally != who and state.rows[ally] == "front":
            state.place(ally, "rear")
            table.note("moved", "occult.rear", who=ally, row="rear")
    place = 1 if state.action else 0
    state.to_act[place:place] = [who] * knockout.lost_turns


def admit(state: OccultState, table: Table, who: int) -> None:
    """A latecomer goes last in this round, and cannot stand behind an empty front."""
    state.order += (who,)
    if state.phase == "battle":
        state.to_act.append(who)
    if not front_of(state, state.roster.sides[who]):
        state.place(who, "front")
        table.note("promoted", "occult.rear", movers=[who])
    settle(state, table)
