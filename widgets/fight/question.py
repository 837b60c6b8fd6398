"""The open question of a fight: moves with their odds, or the dice, card or figure of a real table.

Controls call `answer(value)`, `type_answer(form)` and `settle()`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from markupsafe import Markup

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.fight import RESTART, Fight
from threefronts.rules.core.move import Move
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.state import State
from threefronts.rules.core.tape import Question
from threefronts.rules.effects.choices import Chance, Invoke, declared_chance
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.uses import use_buttons
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.controls import button, controls, text_box
from threefronts.widgets.kit.markup import Child, join, percent, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.narration import why_not
from threefronts.widgets.rulebook import rule_link

_ = Catalog(__name__)

_MOST_DICE_BUTTONS = 24


def question_card(fight: Fight, question: Question, footer: Child = None) -> Child:
    """The `footer` goes under the reader's moves."""
    # Play does not stop at a minor choice, but it may stand at one after the GM has stepped in.
    is_theirs = bool(question.decision and fight.cursor) and question.who in fight.played_by_reader
    waits = fight.waits_for_reader(question) or is_theirs
    asked = question is not RESTART and guide_for(fight.encounter.game_id).ask(question, fight.state)
    body: Child
    if question is RESTART:
        asked = _("The rules have changed since this step began, so it has to start again.")
        body = tag("p.tf-hint", _("Press Next. All that happened before this step stands."))
    elif not waits and fight.cursor == 0:
        asked, body = _("Everyone is in place."), tag("p.tf-hint", _("Press Next to begin."))
    elif not waits and question.kind == "choose" and _is_known(fight, question.who):
        # The offers stay unseen, since they could give away a hidden hand.
        body = tag("p.tf-hint", _("The tactics choose. Press Next."))
    elif not waits:
        asked, body = _("Now it is up to chance."), tag("p.tf-hint", _("Press Next to see what happens."))
    elif question.kind == "choose":
        body = [_moves(fight, question), footer]
    elif question.dice:
        body = _dice(question.dice)
    elif question.kind == "draw":
        body = _pile(fight, question)
    else:
        body = _typed(_("The figure at your table"), _("Work it out by the book"))
    # The box for figures stays from one question to the next, and with it a phone's keyboard.
    is_typed = waits and question.kind != "choose" and (question.dice or question.kind != "draw")
    key = "typed" if is_typed else f"answer-{fight.cursor}"
    rule = rule_link(question.decision.rule) if waits and question.decision else None
    return tag(
        ".tf-fight-question",
        tag(".tf-fight-asked", tag("div", asked, aria_live="polite"), rule, data_key="asked"),
        tag(".tf-stack", body, data_key=key, data_about=fight.cursor),
        class_=waits and "tf-fight-yours",
        data_key="question",
    )


def _is_known(fight: Fight, who: int) -> bool:
    """The choice of someone hidden passes for chance."""
    return not fight.controlled or fight.state.is_known(who, fight.played_by_reader)


def _moves(fight: Fight, question: Question) -> Child:
    encounter, state = fight.encounter, fight.state
    guide, suggested = guide_for(encounter.game_id), fight.suggestion(question, state)
    legal: defaultdict[str, list[Child]] = defaultdict(list)
    refused: defaultdict[Markup, defaultdict[str, list[Child]]] = defaultdict(lambda: defaultdict(list))
    uses: list[Invoke] = []
    has_odds = False
    for move, refusal in question.offers(state):
        if refusal and not _is_about_the_shown(state, question.who, move):
            continue
        group, label = guide.name_move(question, state, move)
        if refusal:
            refused[why_not(refusal, encounter)][group].append(label)
        elif isinstance(move, Invoke):
            uses.append(move)
        else:
            damage = game_of(encounter).preview(state, question.who, move)
            has_odds |= damage is not None
            legal[group].append(_move(label, act("answer", move.words), damage, move == suggested))
    groups = [
        tag(
            ".tf-fight-group",
            group and tag("p.tf-label", group, aria_hidden=True),
            tag(".tf-fight-moves", moves),
            role="group",
            aria_label=group or None,
        )
        for group, moves in legal.items()
    ]
    if uses:
        is_asked = isinstance(question.about, Chance)
        names = {use.skill for use in uses}
        chance = (
            question.about if is_asked else declared_chance(cast(EffectsState, state), question.who, names)
        )
        buttons = use_buttons(
            chance, uses, lambda label, use: _move(label, act("answer", use.words), None, use == suggested)
        )
        # What is asked about comes first, and a game's own actions before its skills.
        groups.insert(0 if is_asked else len(groups), join(buttons))
    legend = _("Each attack shows its chance to hurt and its average damage.")
    return [
        has_odds and tag(".tf-fight-legend", legend),
        tag(".tf-fight-groups", groups, data_arrows=True),
        tag("p.tf-fight-legend", _("★ marks what the tactics would choose.")),
        bool(refused) and _refusals(refused),
    ]


def _is_about_the_shown(state: State, chooser: int, move: Move) -> bool:
    """To say why someone cannot be picked would give away that they are there."""
    return all(state.is_shown(who, [chooser]) for who in state.told_of("", vars(move)))


def _move(label: Child, does: str, damage: Distribution | None, suggested: bool) -> Child:
    star = suggested and tag("span.tf-fight-star", "★", role="img", aria_label=_("Suggested"))
    return tag(
        "button.tf-fight-move",
        tag("span", label),
        _odds(damage) if damage else None,
        star,
        type="button",
        data_act=does,
        data_focus=suggested,
    )


def _odds(damage: Distribution) -> Child:
    chance = damage.at_least(1)
    mean = f"{float(damage.mean):.1f}"
    spoken = _("{chance} to hurt, {mean} damage on average", chance=percent(chance), mean=mean)
    return tag(
        "span.tf-fight-odds",
        tag("i", style=f"--share:{float(chance):.0%}"),
        tag("b", percent(chance)),
        tag("span", _("avg. {mean}", mean=mean)),
        role="img",
        aria_label=spoken,
        title=spoken,
    )


def _refusals(refused: Mapping[Markup, Mapping[str, list[Child]]]) -> Child:
    """Moves that are refused for the same reason share a row."""
    count = sum(len(labels) for groups in refused.values() for labels in groups.values())
    rows = (
        tag(
            "div",
            (
                tag("dt", group and tag("span.tf-label", group), (tag("span", label) for label in labels))
                for group, labels in groups.items()
            ),
            tag("dd", reason),
        )
        for reason, groups in refused.items()
    )
    summary = _.plural("{count} move is not allowed. Why?", "{count} moves are not allowed. Why?", count)
    return tag("details.tf-fold", tag("summary", summary), tag("dl.tf-fight-refused", rows))


def _dice(dice: Dice) -> Child:
    totals = dice.faces
    label = _("What {dice} shows, before any bonus", dice=Dice(dice.sides))
    pad = len(totals) <= _MOST_DICE_BUTTONS and _pad(label, [[(total, total) for total in totals]])
    return [_typed(label, _("Roll for me"), may_be_negative=totals[0] < 0), pad]


def _pile(fight: Fight, question: Question) -> Child:
    guide = guide_for(fight.encounter.game_id)
    rows = [
        [(item, guide.name_item(question, fight.state, item)) for item in dict.fromkeys(row)]
        for row in guide.pile_rows(question)
    ]
    draw = button(_("Draw for me"), act("settle"), data_focus=True)
    return [_pad(_("What was drawn"), rows), controls(draw)]


def _pad(label: str, rows: Iterable[Sequence[tuple[int, Child]]]) -> Child:
    def key(value: int, text: Child) -> Child:
        return tag("button", text, type="button", data_act=act("answer", value))

    keys = (tag("div", (key(*entry) for entry in row)) for row in rows if row)
    return tag(".tf-fight-pad", keys, role="group", aria_label=label, data_arrows=True)


def _typed(label: str, instead: str, *, may_be_negative: bool = False) -> Child:
    # Phones' number pads have no minus sign.
    keypad = None if may_be_negative else "numeric"
    return tag(
        "form.tf-controls.tf-fight-typed",
        text_box(label, "", None, name="figure", inputmode=keypad, required=True, data_focus=True),
        tag("button.tf-button", _("Enter"), type="submit"),
        button(instead, act("settle")),
        data_act=act("type_answer"),
    )
