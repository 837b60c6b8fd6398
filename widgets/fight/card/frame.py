"""The card around its panes."""

from collections.abc import Collection
from typing import cast

from threefronts.rules.core.fight import Fight
from threefronts.rules.core.keys import keys_of
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.marks import marks_of
from threefronts.widgets.fight.card.effects import effects_pane
from threefronts.widgets.fight.card.health import corrections, health_pane
from threefronts.widgets.fight.card.latecomer import latecomer_pane
from threefronts.widgets.fight.card.sheet import sheet_pane
from threefronts.widgets.fight.card.skills import skills_pane
from threefronts.widgets.fight.card.view import EFFECTS, HEALTH, LATECOMER, SHEET, SKILLS, View
from threefronts.widgets.fight.question import question_card
from threefronts.widgets.kit.controls import button, fold_out, hp_bar, segmented
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.narration import log_items

_ = Catalog(__name__)

_TABS = {
    SKILLS: _.later("Skills"),
    EFFECTS: _.later("Effects"),
    SHEET: _.later("Sheet"),
}
_PANES = {HEALTH: health_pane, SKILLS: skills_pane, EFFECTS: effects_pane, SHEET: sheet_pane}
_MOST_TOLD = 6


def fighter_card(fight: Fight, view: View, sees: Collection[int], lead: Child, *, tells: bool) -> Child:
    """`lead` goes first. If it `tells`, it ends with what was last done, and a way back."""
    title = _("Add a latecomer")
    if _with_effects(fight) and view.chosen.get("pane") == LATECOMER:
        top: Child = tag("p.tf-title", title)
        body = [_asked(fight) or _pane(LATECOMER, latecomer_pane(fight, view))]
    else:
        top, title = _names(fight, view), fight.encounter.combatants[view.who].name
        body = [
            _vitals(fight, view.who),
            _entrance(fight, view.who),
            _notes(fight, view.who, sees),
            _asked(fight) or _body(fight, view),
        ]
    close = button("×", act("close_card"), aria_label=_("Close"), class_="tf-card-close")
    return tag(
        ".tf-card",
        lead,
        tag(".tf-card-top", top, close, data_key="top"),
        body,
        tells and _last_done(fight, sees),
        role="group",
        aria_label=title,
        data_key="card",
        data_reveal=view.summons,
    )


def _with_effects(fight: Fight) -> EffectsState | None:
    return cast(EffectsState, fight.state) if fight.game.arena else None


def _names(fight: Fight, view: View) -> Child:
    options = (
        tag("option", one.name, value=who, selected=who == view.who)
        for who, one in enumerate(fight.encounter.combatants)
    )
    names = tag("select", options, data_act=act("pick_fighter"), data_json=True, aria_label=_("Fighter"))
    return tag(".tf-field", names)


def _vitals(fight: Fight, who: int) -> Child:
    state = fight.state
    marks = marks_of(marked, who) if (marked := _with_effects(fight)) else None
    return tag(
        ".tf-card-vitals", hp_bar(state.hp[who], state.encounter[who].max_hp), marks, data_key="vitals"
    )


def _entrance(fight: Fight, who: int) -> Child:
    state = fight.state
    buttons = [
        who in state.awaited
        and button(_("Bring in now"), act("correct", who, "hp", fight.encounter[who].starting_hp)),
        who in state.hidden and button(_("Show to the players"), act("reveal", who)),
    ]
    return any(buttons) and tag(".tf-card-row", buttons, data_key="entrance")


def _notes(fight: Fight, who: int, sees: Collection[int]) -> Child:
    """Those of someone whom the reader does not play may give something away, so they start folded."""
    notes = fight.encounter.combatants[who].notes
    fold = fold_out(_("Notes"), tag("p.tf-effect-text", notes), open=who in sees)
    return tag("div", fold, data_key=f"notes-{who}") if notes else None


def _asked(fight: Fight) -> Child:
    return question_card(fight, fight.question) if fight.is_improvising and fight.question else None


def _body(fight: Fight, view: View) -> Child:
    if not (state := _with_effects(fight)):
        hint = _("Each correction is logged, and can be taken back like any step.")
        return _pane(HEALTH, [tag(".tf-card-row", corrections(fight, view.who)), tag("p.tf-hint", hint)])
    labels = {HEALTH: keys_of(fight.game.combatant_type)["hp"].label, **_TABS}
    pane = view.pick("pane", labels)
    tabs = segmented(_("Show"), pane, labels, act("choose", "pane"))
    return [
        tag(".tf-card-tabs", tabs, data_key="tabs"),
        _pane(f"{pane}-{view.who}", _PANES[pane](fight, state, view)),
    ]


def _pane(key: str, content: Child) -> Child:
    return tag(".tf-card-pane", content, data_key=key)


def _last_done(fight: Fight, sees: Collection[int]) -> Child:
    if not (items := log_items(fight.latest_events, fight.encounter, sees)):
        return None
    return tag(
        ".tf-card-done",
        tag("ol.tf-log", items[:_MOST_TOLD]),
        button(_("Take it back"), act("undo")),
        data_key="done",
        data_about=fight.cursor,
    )
