"""The desk's editors for a goal and for how someone enters. Each is folded away until it is used."""

from collections.abc import Callable, Sequence
from typing import Any

from threefronts.rules.core.common_keys import ENTRANCE, ENTRANCE_KEYS, entrance_keys
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.goal import Goal
from threefronts.rules.core.keys import keys_of, write_record
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.controls import button, fold_out, key_box, menu
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.records import key_cell
from threefronts.widgets.scenario import goal_sentences

_ = Catalog(__name__)


def entrance_editor(combatant: Any, does: Callable[[str], str]) -> Child:
    hint = _(
        "Blank means unhurt, and there from the start. With 0 HP they have already fallen. "
        "The hidden are unseen, and cannot be targeted, until they act."
    )
    cells = tag("div", (key_cell(combatant, name, does(name)) for name in entrance_keys(combatant)))
    is_used = not write_record(combatant).keys().isdisjoint(ENTRANCE_KEYS)
    return fold_out(ENTRANCE, tag(".tf-prep-keys", cells), tag("p.tf-hint", hint), open=is_used)


def goal_editor(encounter: AnyEncounter, players: str) -> Child:
    goal, foes = encounter.goal, draft.opponents_of(encounter, players)
    label = _("Hold out for ({cycles})", cycles=game_of(encounter).cycles)
    told = " ".join(goal_sentences(encounter)) or _("With no goal, the last side standing wins.")
    editor = tag(
        ".tf-stack",
        tag("p.tf-hint", told),
        tag(".tf-prep-goal", key_box(label, keys_of(Goal)["hold_out"].kind, goal.hold_out, act("hold_out"))),
        _names(goal, "defeat", foes),
        _names(goal, "protect", [one for one in encounter.combatants if one not in foes]),
    )
    return tag("div", fold_out(_("A goal for the players"), editor, open=bool(goal)), data_key="goal")


def _names(goal: Goal, part: str, among: Sequence[Any]) -> Child:
    named = getattr(goal, part)
    others = {one.name: one.name for one in among if one.name not in named}
    removers = (
        button(f"{name} ×", act("unname", name), aria_label=_("Remove {name}", name=name), data_key=name)
        for name in named
    )
    adder = menu(keys_of(Goal)[part].label, others, act("name_in_goal", part), disabled=not others)
    return tag(".tf-prep-goal", adder, removers, data_key=part)
