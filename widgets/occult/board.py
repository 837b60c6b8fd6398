"""The board: four rows facing each other across the battle line."""

from collections.abc import Callable, Collection, Sequence

from markupsafe import Markup

from threefronts.rules.effects.improvising import borne_by
from threefronts.rules.effects.state import Lasting
from threefronts.rules.language import Catalog
from threefronts.rules.occult.attack import ward_of
from threefronts.rules.occult.chain import chain_of
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.state import Action, OccultState
from threefronts.rules.occult.statuses import statuses_in
from threefronts.widgets.effects.marks import marks_of
from threefronts.widgets.kit.controls import chip, hp_bar
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.occult.words import PHASES, name_of, names_of, skill_name, skill_names

_ = Catalog(__name__)

ROWS = {
    ("enemy", "rear"): _.later("Enemy rear"),
    ("enemy", "front"): _.later("Enemy front"),
    ("party", "front"): _.later("Party front"),
    ("party", "rear"): _.later("Party rear"),
}
_CROWD = 16
_MOST_IN_QUEUE = 8
_MOST_NAMED_TARGETS = 6

_SEAL = Markup(
    '<svg viewBox="-20 -20 40 40" aria-hidden="true"><circle r="19"/><circle r="15.5"/>'
    '<path d="M0-15 8.8 12.1-14.3-4.6H14.3L-8.8 12.1Z"/></svg>'
)


def field(
    state: OccultState,
    piece: Callable[[int], Child],
    extra: Callable[[str, str], Child] | None = None,
    sees: Collection[int] = (),
) -> Markup:
    """`piece` draws a character; `extra` adds something to the row of a (side, row)."""
    sheets = state.roster.sheets

    def band(side: str, row: str) -> Child:
        here = [
            w
            for w, s in enumerate(sheets)
            if (s.side, state.rows[w]) == (side, row) and w not in state.removed and state.is_shown(w, sees)
        ]
        return tag(
            ".tf-occult-row",
            tag("span.tf-occult-row-name", ROWS[side, row], aria_hidden=True),
            tag(".tf-occult-pieces", map(piece, here), extra and extra(side, row)),
            class_=f"tf-{side} tf-occult-{row}",
            role="group",
            aria_label=ROWS[side, row],
            data_drop=extra and act("place", {"side": side, "row": row}),
        )

    bands = [band(side, row) for side, row in ROWS]
    crowded = len(sheets) > _CROWD and "tf-occult-crowd"
    line = tag(".tf-occult-line", _SEAL)
    return tag(".tf-occult-field", bands[:2], line, bands[2:], class_=crowded, data_arrows=True)


def piece(state: OccultState, who: int, look: str = "", note: Child = None, **button: object) -> Markup:
    """Looks: active, target, far. With attributes it is a button."""
    sheet, is_down = state.roster.sheets[who], not state.hp[who]
    gauges = [
        _gauge("ward", _("Ward"), ward_of(state, who)),
        sheet.essence > 0 and _gauge("essence", _("Essence"), state.essence[who]),
    ]
    marks = marks_of(state, who, borne=_borne(state, who))
    return tag(
        "button.tf-occult-piece" if button else "div.tf-occult-piece",
        note and tag("span.tf-occult-note", note),
        tag(
            "span.tf-occult-head",
            tag("span.tf-occult-sigil", sheet.name[:1], aria_hidden=True),
            tag("b", sheet.name),
        ),
        chip(_("Removed") if who in state.removed else _("Down"))
        if is_down
        else [hp_bar(state.hp[who], sheet.hp), tag("span.tf-occult-gauges", gauges)],
        marks and tag("span.tf-occult-marks", marks),
        class_="tf-occult-down" if is_down else look and f"tf-occult-{look}",
        type="button" if button else None,
        data_key=f"piece-{who}",
        data_who=who,
        **button,
    )


def _borne(state: OccultState, who: int) -> list[Lasting]:
    """Statuses come first, always in one order. Those who are down bear only what the GM has given since."""
    if not (borne := borne_by(state, who)):
        return []
    places = {status.name: place for place, status in enumerate(statuses_in(state.encounter).values())}
    return sorted(borne, key=lambda each: places.get(each.what, len(places)))


def _gauge(kind: str, label: str, value: int) -> Child:
    return tag(
        "span", tag("i", class_=f"tf-occult-{kind}"), tag("span.tf-unseen", label, " "), value, title=label
    )


def board(state: OccultState, sees: Collection[int], asked: int | None) -> Markup:
    in_battle = state.phase == "battle" and not state.over
    active = state.to_act[0] if in_battle and state.to_act else asked
    action = state.action if state.action and state.action.stage == "reacting" else None

    def draw(who: int) -> Child:
        if who == active:
            return piece(state, who, "active", _("Active") if in_battle else _("Choosing"))
        if who == asked and action:
            return piece(state, who, "active", _("May react"))
        is_target = action and who in action.targets
        return piece(state, who, "target", _("Target")) if is_target else piece(state, who)

    legend = tag(
        "p.tf-occult-legend",
        tag("span", tag("i.tf-occult-ward"), _("Ward")),
        any(sheet.essence for sheet in state.roster.sheets)
        and tag("span", tag("i.tf-occult-essence"), _("Essence")),
        aria_hidden=True,
    )
    return tag(
        ".tf-occult-board",
        _clock(state, sees),
        field(state, draw, sees=sees),
        legend,
        chain(state, action) if action else None,
    )


def _clock(state: OccultState, sees: Collection[int]) -> Child:
    phases = (
        tag("li", label, aria_current="step" if name == state.phase and not state.over else None)
        for name, label in PHASES.items()
    )
    to_come = [*state.to_act, *state.extra_goes[state.extra_goes_taken :]]
    waiting = to_come if state.phase == "battle" and not state.over else ()
    return [
        tag(
            ".tf-occult-clock",
            tag("b", _("Round {number}", number=max(state.cycle, 1))),
            tag("ol.tf-occult-phases", phases, aria_label=_("Phases")),
        ),
        _queue(state, [who for who in waiting if state.can_act(who) and state.is_shown(who, sees)]),
    ]


def _queue(state: OccultState, waiting: Sequence[int]) -> Child:
    names = [tag("li", name_of(state.encounter, who)) for who in waiting[:_MOST_IN_QUEUE]]
    more = len(waiting) - len(names)
    rest = more > 0 and tag("li", _("{count} more", count=more))
    return tag("ol.tf-occult-queue", names, rest, aria_label=_("Still to act this round"))


def chain(state: OccultState, action: Action) -> Markup:
    """The action under way, and the reactions stacked on it."""
    encounter, resolved = state.encounter, chain_of(state, action)
    skills, in_force = resolved.declared.skills, resolved.in_force
    seen = [who for who in action.targets if who not in state.hidden]
    is_crowd = len(seen) > _MOST_NAMED_TARGETS
    targets = _("The whole side") if is_crowd else names_of(encounter, seen)
    what = [skill_names(encounter, skills), " → ", targets] if skills else _("A proposal to the GM")
    cards = [_card(state, action.who, _("Action"), what)]
    for number, link in resolved.links.items():
        what = [tag("i" if number in in_force else "s", skill_name(encounter, link.skill))]
        if link.aim is not None:
            covers = link.verb == "cover"
            what += [
                " → ",
                name_of(encounter, link.aim) if covers else _("Reaction {number}", number=link.aim),
            ]
        standing = chip(_("In force"), "good") if number in in_force else chip(_("Canceled"), "bad")
        cards.append(_card(state, link.who, _("Reaction {number}", number=number), [what, " ", standing]))
    return tag("ol.tf-occult-chain", cards, aria_label=_("The chain of declarations"))


def _card(state: OccultState, who: int, title: str, what: Child) -> Child:
    said = rich(_("{name}: {declaration}"), name=name_of(state.encounter, who), declaration=what)
    return tag(
        "li", tag("span.tf-label", title), tag("span", said), class_=f"tf-{state.roster.sheets[who].side}"
    )


def placement(encounter: OccultEncounter, selected: int | None) -> Markup:
    state = OccultState(encounter)
    chosen = None if selected is None else encounter.combatants[selected]

    def draw(who: int) -> Child:
        attributes = {"data_act": act("select", who), "aria_pressed": who == selected}
        return piece(state, who, "", None, draggable="true", data_drag=who, **attributes)

    def slot(side: str, row: str) -> Child:
        if chosen is None or (chosen.side, chosen.row) == (side, row):
            return None
        label = _("Move here: {name} to {row}", name=chosen.name, row=ROWS[side, row])
        does = act("place", {"side": side, "row": row})
        return tag("button.tf-occult-slot", _("Move here"), type="button", data_act=does, aria_label=label)

    return tag(".tf-occult-board", field(state, draw, slot))
