"""What the GM may set by ruling in mid-fight, and what follows from it."""

from typing import Any

from threefronts.rules.cards.fleeing import announce_flight
from threefronts.rules.cards.hands import refill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.wounds import set_hp
from threefronts.rules.core.corrections import Correctable
from threefronts.rules.core.kinds import Flag, Kind, Whole
from threefronts.rules.core.table import Table
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

_HATE_FIELD = "hate-"
"""Followed by the index of the character who is hated."""


def correctable(state: CardsState, who: int) -> Correctable:
    fighter = state.fighters[who]
    fields: dict[str, tuple[Kind, Phrase | str, object]] = {
        "hp": (Whole(0, fighter.max_hp), _.later("HP"), state.hp[who]),
        "barrier": (Whole(0, 999), _.later("Barrier"), state.barrier[who]),
    }
    if not fighter.is_enemy:
        fields["fleeing"] = (Flag(), _.later("Fleeing"), who in state.fleeing)
    for foe in fighter.foes if fighter.follows_hate else ():
        label = _("Hate for {name}", name=state.encounter.combatants[foe].name)
        fields[f"{_HATE_FIELD}{foe}"] = (Whole(0, 99999), label, state.hate[who][foe])
    return fields


def correct(state: CardsState, table: Table, who: int, what: str, value: Any) -> None:
    if what.startswith(_HATE_FIELD):
        toward = int(what.removeprefix(_HATE_FIELD))
        state.hate[who][toward] = value
        table.note("correct", "cards.hate", who=who, what="hate", toward=toward, value=value)
        return
    rule = {"hp": "cards.knockout", "barrier": "cards.spells", "fleeing": "cards.flee"}[what]
    table.note("correct", rule, who=who, what=what, value=value)
    if what == "hp":
        set_hp(state, table, who, value)
        if state.phase == "bid" and not state.over:
            # Whoever was down when the last turn ended has not drawn.
            refill(state, table)
    elif what == "barrier":
        state.barrier[who] = value
    elif value:
        announce_flight(state, table, who)
    else:
        together = state.encounter.rulings.escape == "party"
        state.fleeing = [runner for runner in state.fleeing if runner != who and not together]
