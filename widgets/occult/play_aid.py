"""What goes on paper: a mat to track a fight on, and the tables of the rules summary."""

from markupsafe import Markup

from threefronts.rules.language import Catalog, comma
from threefronts.rules.occult.formulas import CHECKS, actual_damage
from threefronts.rules.occult.odds import hit_chance
from threefronts.rules.occult.roster import OccultEncounter, roster_of
from threefronts.rules.occult.rulings import Rulings
from threefronts.rules.occult.statuses import label_of, statuses_in
from threefronts.widgets.kit.controls import data_table
from threefronts.widgets.kit.markup import Child, join, percent, signed, tag
from threefronts.widgets.occult.board import ROWS
from threefronts.widgets.occult.words import PHASES, listed

_ = Catalog(__name__)

_ROUNDS = 12
_ROOMY = 12
"""The most characters whose tracks fit beside large rows."""
_MOST_TRACKS = 32
_MOST_BOXES = 50
_MOST_STATUSES = 6


def play_aid(encounter: OccultEncounter) -> tuple[str, Child]:
    sheets = encounter.combatants
    is_crowded = len(sheets) > _ROOMY
    named = () if is_crowded else sheets
    rows = (
        tag("div", tag("b", label), " ", comma().join(s.name for s in named if (s.side, s.row) == place))
        for place, label in ROWS.items()
    )
    clock = tag(
        "p.tf-occult-mat-clock",
        tag("b", _("Round")),
        (tag("span", number) for number in range(1, _ROUNDS + 1)),
        tag("b", listed(PHASES.values(), " → ")),
    )
    mat = tag(
        ".tf-occult-mat",
        clock,
        tag(".tf-occult-mat-rows", rows),
        _crowd_tracks(encounter) if len(sheets) > _MOST_TRACKS else _tracks(encounter, is_crowded),
        class_=is_crowded and "tf-occult-mat-crowd",
    )
    return _("Rows mat and turn order"), mat


def _tracks(encounter: OccultEncounter, is_crowded: bool) -> Child:
    def track(full: int) -> Child:
        boxes = not is_crowded and full <= _MOST_BOXES and tag("span", (tag("i") for _box in range(full)))
        return full > 0 and tag("span.tf-occult-track", tag("b", full), boxes)

    sheets = [encounter.combatants[who] for who in roster_of(encounter).order]
    statuses = list(statuses_in(encounter).values())[:_MOST_STATUSES]
    header: list[Child] = [
        _("Turn order"),
        _("Action value"),
        _("HP"),
        _("Essence"),
        *(label_of(encounter, status) for status in statuses),
    ]
    ticks = [tag("span.tf-occult-track", tag("i"))] * len(statuses)
    rows = ([sheet.name, sheet.action, track(sheet.hp), track(sheet.essence), *ticks] for sheet in sheets)
    return data_table(_("Turn order"), header, rows)


def _crowd_tracks(encounter: OccultEncounter) -> Child:
    sheets = [encounter.combatants[who] for who in roster_of(encounter).order]
    entries = (tag("li", tag("b", sheet.name), " · ", sheet.hp) for sheet in sheets)
    return [tag("b", _("Turn order, with HP")), tag("ol.tf-occult-mat-list", entries)]


def hit_table(ties: str) -> Child:
    edges = range(-5, 6)
    chances = [_("Chance to hit"), *(percent(hit_chance(edge, ties)) for edge in edges)]
    return data_table(_("Chance to hit"), [_("Edge"), *map(signed, edges)], [chances])


def summary_extras(rulings: Rulings) -> Child:
    formulas = (Markup(formula.typeset()) for formula in (*CHECKS.values(), actual_damage))
    hint = _("The edge is the attacker's stat and modifiers minus the defender's.")
    return join(
        tag(".tf-occult-formulas", formulas), tag("div", hit_table(rulings.ties), tag("p.tf-hint", hint))
    )
