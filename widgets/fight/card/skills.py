"""A fighter's skills in sentences, each with its uses left and the ways to use it out of turn."""

from threefronts.rules.core.fight import Fight
from threefronts.rules.core.table import Refusal
from threefronts.rules.effects.choices import POINTLESS, Chance, Invoke, ways
from threefronts.rules.effects.improvising import out_of_turn, skills_of
from threefronts.rules.effects.playbook import Trigger
from threefronts.rules.effects.price import against_paying
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.wording import Wording
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.log import refuse
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.fight.card.view import View, cell
from threefronts.widgets.kit.controls import button, text_box
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act

_ = Catalog(__name__)


def skills_pane(fight: Fight, state: EffectsState, view: View) -> Child:
    if not (skills := skills_of(state, view.who)):
        return tag("p.tf-hint", _("No skills. You can list some under Sheet."))
    chance = out_of_turn(state, view.who)
    playable = {trigger.source for trigger in chance.triggers if trigger.effects}
    # Those that the board can play come first.
    skills.sort(key=lambda skill: bool(skill.all_effects) and skill.name not in playable)
    return tag("ul.tf-card-list", (_skill(chance, skill) for skill in skills))


def about(wording: Wording, skill: CommonSkill) -> Child:
    sentences = wording.sentences(skill)
    return [
        tag("p.tf-effect-text", wording.text(skill)) if skill.text else None,
        tag("p.tf-hint", " ".join(sentences)) if sentences else None,
    ]


def _skill(chance: Chance, skill: CommonSkill) -> Child:
    state, who = chance.state, chance.occasion.who
    wording = wording_for(state.encounter)
    name, left = wording.source(skill.name), state.uses_left(who, skill)
    trigger = next((trigger for trigger in chance.triggers if trigger.skill is skill), None)
    uses = left is not None and cell(
        "uses", text_box(_("Uses left"), left, act("set_uses", who, skill.name), inputmode="numeric")
    )
    buttons = _ways(chance, trigger, skill) if trigger and state.is_in_play(who) else None
    controls = tag(".tf-card-row", uses, buttons) if uses or buttons else None
    content = tag("div", tag("b", name), about(wording, skill), controls, role="group", aria_label=name)
    return tag("li", content, data_key=skill.name)


def _ways(chance: Chance, trigger: Trigger, skill: CommonSkill) -> Child:
    """Nothing for one that the rules play at its own moment, and that has no price to keep track of."""
    state, who = chance.state, trigger.holder
    is_by_hand = bool(skill.all_effects) and not trigger.effects
    if is_by_hand and not (skill.cost or skill.uses):
        return None
    if not (moves := ways(state, chance.occasion, trigger)):
        reason = against_paying(state, who, skill) or POINTLESS
        refusal = Refusal(reason, "", {"who": who, "skill": skill.name})
        return tag("p.tf-hint", refuse(refusal, wording_for(state.encounter)))

    def label(move: Invoke) -> str:
        if move.target is not None:
            told = _("Use on {name}", name=state.encounter.combatants[move.target].name)
        else:
            told = _("Pay, and apply by hand") if is_by_hand else _("Use now")
        return f"{told} ×{move.times}" if move.times > 1 else told

    return [button(label(move), act("use_skill", who, move.skill, move.target, move.times)) for move in moves]
