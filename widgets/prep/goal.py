"""The editors for a goal and for how someone enters, each folded under a line that says what is set."""

from collections.abc import Callable, Sequence
from typing import Any

from threefronts.rules.core.common_keys import ENTRANCE, entrance_keys
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.goal import Goal
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.kit.controls import button, fold_out, key_box, menu
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.records import key_cell, labeled_value
from threefronts.widgets.scenario import goal_sentences

_ = Catalog(__name__)


def entrance_editor(combatant: Any, does: Callable[[str], str]) -> Child:
    hint = _(
        "With 0 HP they have already fallen. “Arrives” is the turn or round in which they join. "
        "The hidden are unseen, and cannot be targeted, until they act."
    )
    cells = tag("div", (key_cell(combatant, name, does(name)) for name in entrance_keys(combatant)))
    return fold_out(_entrance(combatant) or ENTRANCE, tag(".tf-prep-keys", cells), tag("p.tf-hint", hint))


def entrances(encounter: AnyEncounter) -> Child:
    """The board has everyone in place and unhurt, so these are listed under it."""
    told = ((one.name, _entrance(one)) for one in encounter.combatants)
    lines = [tag("div", tag("b", name), " ", how) for name, how in told if how]
    return lines and tag(".tf-hint", lines, data_key="entrances")


def _entrance(combatant: Any) -> str:
    keys = keys_of(combatant.__class__)
    return comma().join(
        str(keys[name].label) if value is True else labeled_value(combatant, name)
        for name in entrance_keys(combatant)
        if (value := getattr(combatant, name)) != keys[name].default
    )


def goal_editor(encounter: AnyEncounter, players: str) -> Child:
    goal, foes = encounter.goal, draft.opponents_of(encounter, players)
    label = _("Hold out for ({cycles})", cycles=game_of(encounter).cycles)
    told = " ".join(goal_sentences(encounter))
    editor = tag(
        ".tf-stack",
        tag("p.tf-hint", _("With no goal, the last side standing wins.")),
        tag(".tf-prep-goal", key_box(label, keys_of(Goal)["hold_out"].kind, goal.hold_out, act("hold_out"))),
        _names(goal, "defeat", foes),
        _names(goal, "protect", [one for one in encounter.combatants if one not in foes]),
    )
    summary = _("{label}: {value}", label=_("Goal"), value=told) if told else _("A goal for the players")
    return tag("div", fold_out(summary, editor), data_key="goal")


def _names(goal: Goal, part: str, among: Sequence[Any]) -> Child:
    named = getattr(goal, part)
    others = {one.name: one.name for one in among if one.name not in named}
    removers = (
        button(f"{name} ×", act("unname", name), aria_label=_("Remove {name}", name=name), data_key=name)
        for name in named
    )
    adder = menu(keys_of(Goal)[part].label, others, act("name_in_goal", part), disabled=not others)
    return tag(".tf-prep-goal", adder, removers, data_key=part)
