"""What goes on paper: a mat to track a fight on, and the table of the rules summary."""

import re

from markupsafe import Markup

from threefronts.rules.cards.roster import CardsEncounter, roster_of
from threefronts.rules.cards.rulings import Rulings
from threefronts.rules.core.formula import Formula
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.tables import formula_rows
from threefronts.widgets.cards.words import SIDE_NAMES
from threefronts.widgets.kit.controls import data_table
from threefronts.widgets.kit.markup import Child, join, tag

_ = Catalog(__name__)

_ROWS = [("enemy", 3), ("enemy", 2), ("enemy", 1), ("party", 1), ("party", 2), ("party", 3)]


def _grids(encounter: CardsEncounter) -> Markup:
    def cell(side: str, row: int, lane: int) -> Markup:
        here = (one for one in encounter.combatants if (one.side, one.row, one.lane) == (side, row, lane))
        lines = (
            [tag("b", one.name), tag("small", _("HP {hp}, range {range}", hp=one.max_hp, range=one.range))]
            for one in here
        )
        return tag("td", lines, class_=(side, row) == ("party", 1) and "tf-cards-divide")

    return tag(
        "table.tf-cards-mat",
        tag("tr", tag("td"), (tag("th", name, colspan=3) for name in SIDE_NAMES.values())),
        tag("tr", tag("td"), (tag("th", _("Row {row}", row=row)) for _side, row in _ROWS)),
        (
            tag(
                "tr.tf-cards-cells", tag("th", _("Lane {lane}", lane=n)), (cell(*place, n) for place in _ROWS)
            )
            for n in (1, 2, 3)
        ),
    )


def _hate_grid(encounter: CardsEncounter) -> Child:
    monsters = [fighter.combatant for fighter in roster_of(encounter) if fighter.follows_hate]
    party = [one for one in encounter.combatants if one.side == "party"]
    if not monsters:
        return None
    rows = (
        tag("tr.tf-cards-tally", tag("th", m.name, tag("small", m.species)), [tag("td")] * len(party))
        for m in monsters
    )
    reminder = _(
        "Add the damage dealt to it, half the damage dealt to its kin (rounded down), "
        "and any of its own damage that is healed."
    )
    head = tag("tr", tag("td"), (tag("th", one.name) for one in party))
    return [tag("h2", _("Hate"), " ", tag("small", reminder)), tag("table.tf-cards-mat", head, rows)]


def play_aid(encounter: CardsEncounter) -> tuple[str, Child]:
    reminder = _("Distance is the two rows added, minus 1. Write damage in each fighter's cell.")
    return _("Formation mat and hate grid"), join(
        tag("p", reminder), _grids(encounter), _hate_grid(encounter)
    )


def summary_extras(rulings: Rulings) -> Markup:
    def cell(formula: Formula) -> Child:
        in_words = re.sub(
            r"\w+", lambda word: str(formula.terms.get(word[0], word[0])), formula.expression.text
        )
        return [tag("b", formula.label), " = ", in_words]

    rows = ([title, *map(cell, pair)] for title, pair in formula_rows())
    return tag(".tf-cards-summary", data_table(_("The formula for each suit"), ["", "♥ ♣", "♠ ♦"], rows))
