"""What the GM may set by ruling in mid-fight, who may join it, and what follows from either."""

from threefronts.rules.cards.fleeing import announce_flight
from threefronts.rules.cards.formation import CELLS, find_cell, rearrange
from threefronts.rules.cards.health import set_hp, settle
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.validation import check_hands
from threefronts.rules.core.corrections import Correctable
from threefronts.rules.core.kinds import Flag, Kind, OneOf, Whole
from threefronts.rules.core.table import Table
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

_HATE_FIELD = "hate-"
"""Followed by the index of the character who is hated."""
_CELL = OneOf({f"{row},{lane}": Phrase(__name__, f"{row}, {lane}") for row, lane in sorted(CELLS)})


def correctable(state: CardsState, who: int) -> Correctable:
    fighter = state.roster[who]
    fields: dict[str, tuple[Kind, Phrase | str, object]] = {
        "hp": (Whole(0, fighter.max_hp), _.later("HP"), state.hp[who]),
        "barrier": (Whole(0, 999), _.later("Barrier"), state.barrier[who]),
    }
    if state.is_standing(who):
        fields["cell"] = (_CELL, _.later("Row, lane"), f"{state.row[who]},{state.lane[who]}")
    if not fighter.is_enemy:
        fields["fleeing"] = (Flag(), _.later("Fleeing"), who in state.fleeing)
    for foe in fighter.foes if fighter.follows_hate else ():
        label = _("Hate for {name}", name=state.encounter.combatants[foe].name)
        fields[f"{_HATE_FIELD}{foe}"] = (Whole(0, 99999), label, state.hate[who].get(foe, 0))
    return fields


def correct(state: CardsState, table: Table, who: int, what: str, value: int) -> None:
    if what.startswith(_HATE_FIELD):
        toward = int(what.removeprefix(_HATE_FIELD))
        state.hate[who][toward] = value
        table.note("corrected", "cards.hate", who=who, what="hate", toward=toward, value=value)
        return
    if what == "cell":
        _move(state, table, who, *map(int, str(value).split(",")))
        return
    rule = {"hp": "cards.knockout", "barrier": "cards.spells", "fleeing": "cards.flee"}[what]
    table.note("corrected", rule, who=who, what=what, value=value)
    if what == "hp":
        _correct_hp(state, table, who, value)
    elif what == "barrier":
        state.barrier[who] = value
    elif value:
        announce_flight(state, table, who)
    else:
        together = state.encounter.rulings.escape == "party"
        state.flee([runner for runner in state.fleeing if runner != who and not together])
    _give_back_goes(state)


def _move(state: CardsState, table: Table, who: int, row: int, lane: int) -> None:
    side = state.roster[who].side
    rearrange(state, who, side, row, lane)
    state.rows_before_collapse.pop(side, None)
    table.note("placed", "cards.formation", who=who, row=row, lane=lane)


def _correct_hp(state: CardsState, table: Table, who: int, hp: int) -> None:
    is_taken_back = hp > 0 and not state.hp[who] and who not in state.escaped
    if is_taken_back:
        _open_ranks(state, table, who)
    set_hp(state, table, who, hp, latest_first=is_taken_back)


def _open_ranks(state: CardsState, table: Table, who: int) -> None:
    """Undo a collapse that would not have happened with this fighter standing."""
    fighter = state.roster[who]
    rows = state.rows_before_collapse.get(fighter.side)
    if rows and all(rows[who] < rows[ally] for ally in state.layout.allies(who)):
        for ally in fighter.allies:
            state.place(ally, rows[ally])
        del state.rows_before_collapse[fighter.side]
        table.note("ranks-opened", "cards.collapse", who=who)


def _give_back_goes(state: CardsState) -> None:
    for who in list(filter(state.can_act, state.passed_over)):
        state.passed_over.remove(who)
        state.waiting.append(who)
    state.waiting.sort(key=state.place_in_order, reverse=True)


def admit(state: CardsState, table: Table, who: int) -> None:
    """A latecomer draws a hand, and bids, when bids are next laid."""
    check_hands(state.encounter)
    if state.layout.allies(who) == [who]:
        state.place(who, 1)
    find_cell(state, who)
    state.rows_before_collapse.pop(state.roster[who].side, None)
    settle(state, table)
