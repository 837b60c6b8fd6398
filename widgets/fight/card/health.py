"""Damage and healing, the game's own corrections, and leaving or joining the fight."""

from threefronts.rules.core.fight import Fight
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.files.fight_format_1 import waiting_corrections
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.fight.card.view import LATECOMER, View, cell, submit
from threefronts.widgets.kit.controls import button, key_box, text_box
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act

_ = Catalog(__name__)


def health_pane(fight: Fight, state: EffectsState, view: View) -> Child:
    who = view.who
    way_back = (
        _("Set HP above 0 to bring them back.") if not state.hp[who] else _("They have left the fight.")
    )
    if who in state.awaited:
        way_back = _("They have yet to arrive.")
    return [
        _blow(state, view) if state.is_in_play(who) else tag("p.tf-hint", way_back, data_key="out"),
        tag(".tf-card-row", corrections(fight, who), data_key="corrections"),
        tag(
            ".tf-card-row.tf-card-quiet",
            button(
                _("Remove from the fight"),
                act("remove", who),
                disabled=not (state.is_in_play(who) or who in state.awaited),
            ),
            button(_("Add a latecomer"), act("choose", "pane", LATECOMER)),
            data_key="cast",
        ),
    ]


def corrections(fight: Fight, who: int) -> Child:
    waiting = {(entry.who, entry.what): entry.value for entry in waiting_corrections(fight)}
    return [
        cell(
            f"{who}-{what}", key_box(label, kind, waiting.get((who, what), value), act("correct", who, what))
        )
        for what, (kind, label, value) in fight.game.correctable(fight.state, who).items()
    ]


def _blow(state: EffectsState, view: View) -> Child:
    sheet, wording = state.sheets[view.who], wording_for(state.encounter)
    kinds = {word: _("{tag} (resists)", tag=wording.word(word)) for word in sheet.resists}
    kinds |= {word: _("{tag} (weak to it)", tag=wording.word(word)) for word in sheet.weak_to}
    kind, menu = view.menu(f"tag-{view.who}", _("Kind of damage"), {"": "—", **kinds})
    # A phone's number pad has no letters for dice.
    has_letters = bool(view.chosen.get("letters"))
    amount = text_box(
        _("Points or dice"),
        "",
        None,
        name="amount",
        required=True,
        inputmode=None if has_letters else "numeric",
    )
    letters = button(
        "2d6",
        act("choose", "letters", not has_letters),
        aria_pressed=has_letters,
        title=_("Keyboard for dice"),
        class_="tf-card-letters",
    )
    return tag(
        "form.tf-card-row",
        bool(kinds) and menu,
        cell("amount", amount),
        letters,
        submit(_("Damage"), name="does", value="damage", class_="tf-card-deed tf-bad"),
        submit(_("Heal"), name="does", value="heal", class_="tf-card-deed tf-good"),
        data_act=act("deal", view.who, kind),
        data_key="blow",
    )
