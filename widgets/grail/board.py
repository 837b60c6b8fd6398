"""The field: the turn clock, and each faction's two rows."""

from collections.abc import Collection, Iterable

from markupsafe import Markup

from threefronts.rules.core.kinds import fold
from threefronts.rules.grail.combatant import ROLES, ROWS, STATS, Combatant
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.scene import Scene
from threefronts.rules.grail.skill import ATTACK_TYPES
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.strike import stats_in_use
from threefronts.rules.language import LANGUAGES, Catalog
from threefronts.widgets.effects.marks import marks_of
from threefronts.widgets.grail.marks import dial, icon
from threefronts.widgets.kit.controls import chip, hp_bar
from threefronts.widgets.kit.markup import Child, signed, tag
from threefronts.widgets.kit.panel import act

_ = Catalog(__name__)

_MOST_IN_DETAIL = 6
"""With more factions than this, pieces leave out their stats."""
_NAMED_HUES = {_.later("Red"): 25, _.later("Blue"): 250, _.later("Green"): 150, _.later("Gold"): 85}
_FIRST_HUE = 310
_GOLDEN_ANGLE = 137.5
_SHORT_STATS = {
    "strength": _.later("STR"),
    "agility": _.later("AGI"),
    "magic": _.later("MAG"),
    "luck": _.later("LCK"),
    "endurance": _.later("END"),
}


def board(state: GrailState, sees: Collection[int], active: int | None) -> Markup:
    return tag(".tf-grail-board", clock(state), field(state, active, sees=sees))


def picture(scene: Scene) -> Markup:
    """The field alone, for a notebook's output."""
    return tag(".tf", field(scene.state, None))


def clock(state: GrailState) -> Markup:
    limit, turn = state.last_turn, state.cycle
    if state.time_is_up:
        title = _("Time is up")
    elif not turn:
        title = _("Before the first turn")
    else:
        title = _("Turn {turn} of {limit}", turn=turn, limit=limit) if limit else _("Turn {turn}", turn=turn)
    left = (limit or 0) - turn
    if state.over:
        hint = _("The fight is over.")
    elif limit is None:
        hint = _("No turn limit")
    else:
        hint = _.plural("{count} turn to come", "{count} turns to come", left) if left else _("The last turn")
    ring = dial(limit, turn - state.turn_is_open, turn)
    return tag(".tf-grail-clock", ring, tag("div", tag("p.tf-title", title), tag("p.tf-hint", hint)))


def field(state: GrailState, active: int | None, select: bool = False, sees: Collection[int] = ()) -> Markup:
    """With `select`, each piece is a button that calls the action of that name."""
    roster = state.roster
    detailed = len(roster.factions) <= _MOST_IN_DETAIL
    sides: dict[int, list[Markup]] = {}
    for index, (faction, everyone) in enumerate(roster.factions.items()):
        if not (members := [who for who in everyone if state.is_shown(who, sees)]):
            continue
        rows = (
            _row(
                row, (_piece(state, w, active, detailed, select) for w in members if _row_of(state, w) == row)
            )
            for row in ROWS
        )
        card = _faction(index, faction, _fate(state, faction), rows)
        sides.setdefault(state.side_of(members[0]), []).append(card)
    drawn = (_side(cards, _standing(state, side)) for side, cards in sides.items())
    return tag(".tf-grail-field", drawn, class_=not detailed and "tf-grail-crowded", data_arrows=select)


def placement(encounter: GrailEncounter, selected: int | None) -> Markup:
    combatants = encounter.combatants
    factions = {c.faction: c for c in reversed(combatants)}
    names = dict.fromkeys(c.faction for c in combatants)
    sides: dict[str, list[Markup]] = {}
    for index, name in enumerate(names):
        rows = (_draft_row(encounter, factions[name], row, selected) for row in ROWS)
        sides.setdefault(factions[name].team, []).append(_faction(index, name, None, rows))
    crowded = len(names) > _MOST_IN_DETAIL
    drawn = (_side(cards, None) for cards in sides.values())
    return tag(".tf-grail-field", drawn, class_=crowded and "tf-grail-crowded", data_arrows=True)


def hue(index: int, faction: str = "") -> str:
    """A faction named for a color, in any language, wears it. The rest are spread around the wheel."""
    named = (
        degrees
        for code in LANGUAGES
        for name, degrees in _NAMED_HUES.items()
        if fold(faction) == fold(name.in_language(code))
    )
    degrees = next(named, (_FIRST_HUE + index * _GOLDEN_ANGLE) % 360)
    return f"--hue:{degrees:.0f}"


def _row_of(state: GrailState, who: int) -> str:
    return "front" if state.in_front[who] else "rear"


def _side(cards: list[Markup], standing: Child) -> Markup:
    is_alliance = len(cards) > 1
    top = tag(".tf-grail-standing", is_alliance and tag("b", _("Alliance")), standing)
    return tag(
        ".tf-grail-side",
        top,
        tag(".tf-grail-factions", cards),
        class_=is_alliance and "tf-grail-alliance",
        style=f"--factions:{min(len(cards), 4)}",
    )


def _standing(state: GrailState, side: int) -> Child:
    if state.over or not state.members(side) or not state.turn_is_open:
        return None
    rank = (
        side in state.order
        and side in state.initiative
        and [
            tag("span.tf-grail-rank", state.order.index(side) + 1),
            tag("span", _("Initiative {result}", result=state.initiative[side])),
        ]
    )
    return rank or tag("span", _("Rolls in the coming turn"))


def _fate(state: GrailState, faction: str) -> Child:
    if faction in state.fled:
        return chip(_("Fled"), "warn")
    if faction in state.beaten:
        return chip(_("Out"), "bad")
    if state.over:
        return state.winner == state.team_of(state.roster.factions[faction][0]) and chip(_("Winner"), "good")
    return faction in state.roster.factions_of(state.going) and chip(_("Going now"), "accent")


def _faction(index: int, name: str, fate: Child, rows: Iterable[Markup]) -> Markup:
    banner = tag(".tf-grail-banner", tag("b", name), fate)
    return tag(".tf-grail-faction", banner, rows, style=hue(index, name), role="group", aria_label=name)


def _row(row: str, pieces: Child, **attributes: object) -> Markup:
    label = tag("span.tf-grail-row-name", ROWS[row])
    return tag(
        ".tf-grail-row", label, tag(".tf-grail-pieces", pieces), class_=f"tf-grail-{row}", **attributes
    )


def _face(combatant: Combatant, hp: int, shown: Collection[str] = ()) -> Child:
    """`shown` are the stats to give, if there is room for any."""
    detailed = bool(shown)
    stats = (
        tag("span", short, " ", tag("b", getattr(combatant, stat)), title=STATS[stat])
        for stat, short in _SHORT_STATS.items()
        if stat in shown
    )
    role = tag("span.tf-grail-role" if detailed else "span.tf-unseen", ROLES[combatant.role])
    return [
        tag("span.tf-grail-name", icon(combatant.role), tag("b", combatant.name)),
        tag("span.tf-grail-vitals", role, hp_bar(hp, combatant.hp)),
        detailed and tag("span.tf-grail-stats", stats),
    ]


def _piece(state: GrailState, who: int, active: int | None, detailed: bool, select: bool) -> Markup:
    shown = stats_in_use(state.roster.rulings) if detailed else ()
    content = [_face(state.sheets[who], state.hp[who], shown), _marks(state, who), marks_of(state, who)]
    look = ("" if state.is_present(who) else "tf-grail-gone ") + ("tf-grail-active" if who == active else "")
    if select:
        return _piece_button(content, who, active, class_=look)
    return tag(".tf-grail-piece", content, class_=look, aria_current=who == active or None, data_who=who)


def _piece_button(content: Child, who: int, selected: int | None, **attributes: object) -> Markup:
    does = act("select", who)
    return tag(
        "button.tf-grail-piece",
        content,
        type="button",
        aria_pressed=who == selected,
        data_act=does,
        **attributes,
    )


def _marks(state: GrailState, who: int) -> Child:
    marks = []
    if not state.hp[who]:
        marks.append(chip(_("Removed")) if who in state.removed else chip(_("Out"), "bad"))
    elif state.is_present(who) and not state.over:
        if state.supporters.get(who):
            amounts = {kind: signed(state.support(who, kind)) for kind in ATTACK_TYPES}
            marks.append(chip(_("Support: {physical} physical, {magic} magic", **amounts), "good"))
        if state.lost_go[who]:
            marks.append(chip(_("Next go lost"), "warn"))
        if critical := state.sheets[who].critical:
            marks.append(chip(_("Critical {number}", number=critical)))
        if who in state.done:
            marks.append(chip(["✓ ", _("Done")]))
    return bool(marks) and tag("span.tf-grail-marks", marks)


def _draft_row(encounter: GrailEncounter, member: Combatant, row: str, selected: int | None) -> Markup:
    """A row of `member`'s faction, which takes a drop or the selected piece."""
    does = act("place", {"faction": member.faction, "alliance": member.alliance, "row": row})
    here = [w for w, c in enumerate(encounter.combatants) if (c.faction, c.row) == (member.faction, row)]
    pieces = []
    for who in here:
        combatant = encounter.combatants[who]
        face, look = _face(combatant, combatant.hp), who == selected and "tf-grail-active"
        pieces.append(_piece_button(face, who, selected, class_=look, draggable="true", data_drag=who))
    if selected is not None and selected not in here:
        label = _("Move here: {faction}, {row}", faction=member.faction, row=ROWS[row])
        pieces.append(
            tag("button.tf-grail-spot", _("Move here"), type="button", aria_label=label, data_act=does)
        )
    return _row(row, pieces, data_drop=does)
