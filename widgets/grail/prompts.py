"""Questions, moves and refusals in words."""

from markupsafe import Markup

from threefronts.rules.core.move import Move
from threefronts.rules.core.table import Refusal
from threefronts.rules.core.tape import Question
from threefronts.rules.grail.moves import (
    Aimed,
    Ambush,
    ChangeRow,
    GoNext,
    KeepOrder,
    StepUp,
    Support,
    TrooperAttack,
    UseSkill,
)
from threefronts.rules.grail.roster import GrailEncounter, Technique
from threefronts.rules.grail.skill import ATTACK_TYPES, Skill
from threefronts.rules.grail.state import GrailState
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.grail.words import names_in, side_name
from threefronts.widgets.kit.markup import Child, rich, signed, tag

_ = Catalog(__name__)

_ROLLS = {
    "initiative": _.later("{name} rolls {dice} for initiative."),
    "tie": _.later("{name} rolls {dice} to break the tie."),
    "physical": _.later("{name} rolls {dice} for a physical attack."),
    "magic": _.later("{name} rolls {dice} for a magic attack."),
    "defense": _.later("{name} rolls {dice} to oppose it."),
    "flee": _.later("{name} rolls {dice} to flee."),
    "pursuit": _.later("{name} rolls {dice} to give chase."),
    "ambush": _.later("{name} rolls {dice} for the ambush."),
    "critical": _.later("A critical! {name} rolls {dice} again, to add to it."),
    "damage-dice": _.later("{name} rolls {dice} for damage."),
}
_FIGURES = {
    "initiative": _.later("What is {name}'s initiative result?"),
    "physical": _.later("What is {name}'s physical check, with all its modifiers?"),
    "magic": _.later("What is {name}'s magic check, with all its modifiers?"),
    "defense": _.later("What is {name}'s opposing check?"),
    "flee": _.later("What is {name}'s flee check?"),
    "pursuit": _.later("What is {name}'s check to give chase?"),
    "ambush": _.later("What is {name}'s ambush check?"),
    "damage": _.later("How much damage is dealt to {name}? Enter 0 for a miss."),
    "full-damage": _.later("How much damage is dealt to {name}, before halving? Enter 0 for a miss."),
}
_TROOPER_ATTACKS = {
    "physical": _.later("Trooper Attack, physical"),
    "magic": _.later("Trooper Attack, magic"),
}
_PLAIN_MOVES = {
    "flee": (_.later("Other choices"), _.later("Flee")),
    "betray": (_.later("Other choices"), _.later("Betray an ally")),
    "end": (_.later("Other choices"), _.later("End the go")),
    "done": (_.later("Other choices"), _.later("No more targets")),
    "cover": (_.later("Covering"), _.later("Cover, at the cost of a go")),
    "stand": (_.later("Covering"), _.later("Do not cover")),
    "pursue": (_.later("Pursuit"), _.later("Give chase")),
    "waive": (_.later("Pursuit"), _.later("Let them go")),
}
_PICKS = {
    "next": _.later("Or pick who acts sooner"),
    "support": _.later("Support"),
    "ambush": _.later("Ambush"),
    "step-up": _.later("Step up"),
}
_REASONS = {
    "gone": _.later("{name} is no longer in the fight."),
    "go-lost": _.later("{name} has lost this go to Covering."),
    "go-over": _.later("{name} has already had a go this turn."),
    "sub-spent": _.later("{name} has already used the sub action."),
    "main-spent": _.later("{name} has already used the main action."),
    "one-attack": _.later("{name} has already attacked. A main action is one attack, physical or magic."),
    "in-rear": _.later("{name} is in the rear, and this works only from the front."),
    "target-in-rear": _.later("{target} is in the rear, and this reaches only the front."),
    "last-in-front": _.later("{name} is the faction's only character in front, and someone must stay there."),
    "ally": _.later("{target} is not an enemy."),
    "enemy": _.later("{target} is not an ally."),
    "not-another-ally": _.later("It must be done for an ally other than oneself."),
    "nobody-to-support": _.later("{name} has no ally in front to support."),
    "not-servant": _.later("Only a Servant can make a Trooper Attack."),
    "not-trooper": _.later("{target} is not a summoned trooper."),
    "no-target": _.later("No enemy trooper is in front."),
    "too-many": _.later("That is too many targets. The most is {most}."),
    "nobody": _.later("Nobody can be targeted with it now."),
    "untargetable": _.later("{target} cannot be targeted now."),
    "ally-fought": _.later("{target} has attacked or supported in this go, so no ally may flee."),
    "ally-ran": _.later("{target} has tried to flee in this go, so no ally may attack or support."),
    "cannot-cover-again": _.later("{name} has already lost the next go, and so cannot cover."),
    "no-go-left": _.later("{name} has no go left in this scene to give up, and so cannot cover."),
    "covering-from-rear": _.later("{name} is in the rear, and cannot cover from there."),
    "no-alliance": _.later("{name} has no allied faction to betray."),
    "not-a-partner": _.later("{target} is not in an allied faction."),
    "too-late-to-betray": _.later("Betrayal comes before actions, and {name} has already acted."),
    "ambush-from-rear": _.later("{name} is in the rear, and an ambush is made from the front."),
}


def ask(question: Question, state: GrailState) -> Child:
    def named(who: int) -> Child:
        return tag("b", state.encounter.combatants[who].name)

    name, about = named(question.who), question.about
    if question.kind == "roll":
        return rich(str(_ROLLS[question.purpose]), name=name, dice=str(question.dice))
    if question.kind == "entered":
        return rich(str(_FIGURES[question.purpose]), name=name)
    match question.purpose:
        case "order":
            side = tag("b", side_name(state.roster.factions_of(state.going)))
            return rich(_("In what order do the characters of {side} act?"), side=side)
        case "target":
            said = _("Does {name} add another target?") if about.chosen else _("Whom does {name} target?")
        case "victim":
            said = _("Whom does {name} ambush?")
        case "step-up":
            return rich(_("{faction} has nobody in front. Who steps up?"), faction=tag("b", about))
        case "cover":
            said = _("{target} is about to take {amount} damage. Does {name} cover?")
            return rich(said, name=name, target=named(about.target), amount=about.damage)
        case "pursue":
            return rich(_("{target} is fleeing. Does {name} give chase?"), name=name, target=named(about))
        case _:
            said = _actions_left(state, question.who)
    return rich(said, name=name)


def _actions_left(state: GrailState, who: int) -> str:
    if who in state.main_actions:
        return _("{name} has the sub action left.")
    if who in state.sub_actions:
        return _("{name} has the main action left.")
    return _("{name} has a main action and a sub action, in either order.")


def name_move(question: Question, state: GrailState, move: Move) -> tuple[str, Child]:
    combatants = state.encounter.combatants
    match move:
        case KeepOrder():
            order = filter(state.is_present, state.queue)
            return _("Keep this order"), " → ".join(combatants[who].name for who in order)
        case ChangeRow(action):
            return move_name(state, question.who), action_slot(action)
        case GoNext(who) | Support(who) | Ambush(who) | StepUp(who):
            return str(_PICKS[move.verb]), _("An ally in front") if who is None else combatants[who].name
        case Aimed(target=who):
            text = _("Choose a target") if who is None else combatants[who].name
            return technique_name(state.encounter, move), text
    group, label = _PLAIN_MOVES[move.verb]
    return str(group), label


def move_name(state: GrailState, who: int) -> str:
    return _("Move to the rear") if state.in_front[who] else _("Move to the front")


def action_slot(slot: str) -> str:
    return _("As the sub action") if slot == "sub" else _("As the main action")


def technique_name(encounter: GrailEncounter, move: Aimed) -> str:
    if isinstance(move, UseSkill):
        skill = encounter.skill(move.name)
        return _(
            "{skill} ({effects})", skill=encounter.skill_label(move.name), effects=effects(encounter, skill)
        )
    return str((_TROOPER_ATTACKS if isinstance(move, TrooperAttack) else ATTACK_TYPES)[move.name])


def effects(encounter: GrailEncounter, skill: Skill) -> str:
    """What a technique does, as a short list."""
    wording, technique = wording_for(encounter), Technique(UseSkill, skill)
    check, power = skill.figure("bonus"), skill.figure("more_damage")
    parts = (
        skill.attack_type and str(ATTACK_TYPES[skill.attack_type]),
        technique.healing and _("Heals {amount} HP", amount=technique.healing),
        technique.targets > 1 and _("up to {count} targets", count=technique.targets),
        check and _("check {amount}", amount=signed(check)),
        power and _("damage {amount}", amount=signed(power)),
        *(() if technique.healing else map(wording.deed, skill.fired_effects)),
        skill.from_rear and _("usable from the rear"),
        skill.reaches_rear and _("reaches the rear"),
        skill.cost and wording.cost(skill.cost, skill.currency),
        skill.uses and _.plural("{count} use", "{count} uses", skill.uses),
    )
    return comma().join(part for part in parts if part and isinstance(part, str))


def refuse(refusal: Refusal, encounter: GrailEncounter) -> Markup:
    return rich(str(_REASONS[refusal.reason]), **{**refusal.facts, **names_in(refusal.facts, encounter)})
