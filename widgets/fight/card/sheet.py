"""A fighter's sheet, to change for good."""

from threefronts.rules.core.common_keys import ENTRANCE_KEYS, NOTES
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import DiceSum, Tables, Whole
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.language import Catalog
from threefronts.widgets.fight.card.view import View, cell
from threefronts.widgets.kit.controls import fold_out, key_box
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act

_ = Catalog(__name__)


def sheet_pane(fight: Fight, state: EffectsState, view: View) -> Child:
    """Its figures come first, and the rest is folded away."""
    game, sheet = fight.game, state.encounter.combatants[view.who]
    fixed = (game.group_key, *game.allied_by, *game.opening_keys, *ENTRANCE_KEYS, "counters")
    shown = {"hp": sheet.max_hp, "skills": "\n".join(map(state.encounter.skill_label, sheet.skills))}
    figures: list[Child] = []
    rest: list[Child] = []
    for name, key in keys_of(sheet.__class__).items():
        if name not in fixed and not isinstance(key.kind, Tables):
            label, is_figure = (
                _("Full {figure}", figure=key.label) if name == "hp" or key.runs_down else key.label,
                isinstance(key.kind, Whole | DiceSum),
            )
            # One skill to a line, since a name may hold a comma.
            kind = NOTES if name == "skills" else key.kind
            box = key_box(label, kind, shown.get(name, getattr(sheet, name)), act("change", view.who, name))
            (figures if is_figure else rest).append(cell(name, box, is_wide=not is_figure))
    return [
        tag("p.tf-hint", _("These change for good. For a while, use Effects.")),
        tag(".tf-card-grid", figures),
        fold_out(_("Name, skills, notes and more"), tag(".tf-card-grid", rest)),
    ]
