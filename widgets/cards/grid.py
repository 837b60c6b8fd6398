"""The two formations, facing each other: side by side where there is room, else one above the other."""

from collections.abc import Callable

from markupsafe import Markup

from threefronts.rules.cards.combatant import Combatant
from threefronts.rules.cards.state import CardsState
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.words import SIDE_NAMES
from threefronts.widgets.kit.markup import Child, tag

_ = Catalog(__name__)

Cell = tuple[str, int, int]
"""(side, row, lane)"""


_STUDENT = "M12 1 2 5l5 2v3a5 5 0 0 0 10 0V7l3-1.2V11h1.5V5zM3 23c0-4 3-6.5 6-6.5l3 3 3-3c3 0 6 2.5 6 6.5z"
_MONSTER = (
    "M3 1c1 3 3 4 5 5a9 9 0 0 1 8 0c2-1 4-2 5-5 2 4 1 7-1 9 2 7-2 13-8 13S2 17 4 10C2 8 1 5 3 1z"
    "M6.5 11l1 3.5 3.5-.5zM17.5 11 13 14l3.5.5zM8 17l1.5 3 1-1.5h3l1 1.5 1.5-3z"
)


def portrait(combatant: Combatant) -> Markup:
    shape = tag("path", d=_MONSTER if combatant.counts_as == "monster" else _STUDENT, fill_rule="evenodd")
    return tag("svg.tf-cards-portrait", shape, viewBox="0 0 24 24", aria_hidden=True)


def token(combatant: Combatant, *details: Child, look: str = "", **attributes: object) -> Markup:
    """A fighter's piece; a button if it is given a `data_act`. Looks: active, hit, faint."""
    is_button = "data_act" in attributes
    return tag(
        "button.tf-cards-token" if is_button else ".tf-cards-token",
        portrait(combatant),
        tag("span.tf-cards-name", combatant.name),
        details,
        class_=f"tf-{combatant.side} tf-cards-{look}" if look else f"tf-{combatant.side}",
        type="button" if is_button else None,
        **attributes,
    )


def cell_name(cell: Cell) -> str:
    side, row, lane = cell
    if side == "enemy":
        return _("Enemy row {row}, lane {lane}", row=row, lane=lane)
    return _("Party row {row}, lane {lane}", row=row, lane=lane)


def empty_cell(cell: Cell, does: str) -> Markup:
    return tag("button.tf-cards-vacant", "•", type="button", data_act=does, aria_label=cell_name(cell))


def occupants(state: CardsState) -> dict[Cell, int]:
    return {
        (one.side, state.row[who], state.lane[who]): who
        for who, one in enumerate(state.encounter.combatants)
        if state.is_standing(who)
    }


def grid(
    fill: Callable[[Cell], Child],
    *,
    lit: Callable[[Cell], bool] = lambda cell: False,
    drop: Callable[[Cell], str | None] = lambda cell: None,
) -> Markup:
    """`fill` gives what is in each cell, and `drop` the action for a piece that is dragged onto it."""
    parts = []
    for side, rows in (("enemy", (3, 2, 1)), ("party", (1, 2, 3))):
        strips = []
        for row in rows:
            cells = (
                tag(".tf-cards-cell", fill(cell), class_=lit(cell) and "tf-cards-lit", data_drop=drop(cell))
                for cell in ((side, row, lane) for lane in (1, 2, 3))
            )
            label = tag("span.tf-cards-row-name", _("Row {row}", row=row))
            strips.append(tag(".tf-cards-row", label, cells))
        name = SIDE_NAMES[side]
        title = tag("p.tf-cards-side-name", name, aria_hidden=True)
        parts.append(tag(".tf-cards-side", title, strips, class_=f"tf-{side}", role="group", aria_label=name))
    lanes = tag(
        ".tf-cards-lanes", (tag("span", _("Lane {lane}", lane=n)) for n in (1, 2, 3)), aria_hidden=True
    )
    return tag(".tf-cards-field", tag(".tf-cards-grids", parts[0], lanes, parts[1], data_arrows=True))
