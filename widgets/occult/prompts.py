"""Questions, moves and refusals in words."""

from threefronts.rules.core.move import Move
from threefronts.rules.core.table import Refusal
from threefronts.rules.core.tape import Question
from threefronts.rules.language import Catalog
from threefronts.rules.occult.choices import picked
from threefronts.rules.occult.combatant import SIDES
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.moves import Ally, Attack, ChangeRow, Give, Propose, Target, Use
from threefronts.rules.occult.reach import in_reach
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.occult.words import name_of, skill_label, skill_name, skill_names

_ = Catalog(__name__)

_QUESTIONS = {
    "rows": _.later("{side}: does anyone change rows?"),
    "discount": _.later("Cost reduction comes first. Does {name} use any?"),
    "initiative": _.later("Does {name} use an initiative skill?"),
    "action": _.later("What does {name} declare?"),
    "add": _.later("Does {name} add anything to {skill}?"),
    "target": _.later("Whom does {name} attack with {skill}?"),
    "way": _.later("How does {name} use {skill}?"),
    "patient": _.later("On whom does {name} use {skill}?"),
    "recipient": _.later("To whom does {name} hand {skill}?"),
    "react": _.later("Does {name} react?"),
    "end": _.later("What does {name} do in the end phase?"),
    "attack": _.later("{name} rolls to attack."),
    "defense": _.later("{name} rolls to defend."),
    "damage": _.later("{name} rolls damage."),
    "healing": _.later("{name} rolls for the HP restored."),
    "attack-total": _.later("What does {name}'s attack come to, with stat and modifiers?"),
    "defense-total": _.later("What does {name}'s defense come to, with stat and modifiers?"),
    "damage-total": _.later("What is {name}'s damage roll, before ward and reduction?"),
}

_REFUSALS = {
    "used-up": _.later("{name} has no uses of that left."),
    "too-costly": _.later("That costs {cost} essence, and {name} has {essence}."),
    "cannot-pay": _.later("{name} cannot pay for that."),
    "no-target": _.later("There is nobody whom {name} can target with that."),
    "untargetable": _.later("That foe cannot be targeted now."),
    "not-met": _.later("The skill's condition is not met."),
    "pointless": _.later("That would do nothing now."),
    "passive": _.later("That is not declared: it works when its moment comes."),
    "deed-alone": _.later("That skill is a whole action by itself."),
    "two-attacks": _.later("Attack skills cannot be combined without Bind Rune or Magical Paradigm Shift."),
    "too-many-attacks": _.later("Each combining skill admits only one more attack."),
    "needs-attack": _.later("That only works together with an attack."),
    "aid-alone": _.later("Healing, curing or reviving is a whole action by itself."),
    "is-reaction": _.later("A reaction skill cannot be part of an action declaration."),
    "is-opener": _.later("An initiative skill is declared in the initiative phase."),
    "end-only": _.later("That can be used only in the end phase."),
    "not-now": _.later("Nobody attacks in the end phase."),
    "costs-first": _.later("Other initiative skills wait until cost reduction is done."),
    "nobody-in-reach": _.later("{name} is in the front, and the enemy front is empty."),
    "out-of-reach": _.later("{name} is in the front, and so cannot reach the enemy rear."),
    "nobody-to-help": _.later("Nobody on {name}'s side needs that."),
    "nobody-to-give": _.later("{name} has no ally standing to take it."),
    "last-in-front": _.later("{name} is the only one holding the front."),
    "already-moved": _.later("{name} has already changed rows this round."),
    "not-your-turn": _.later("It is not {name}'s turn, and only the active character declares an action."),
    "action-closed": _.later("Reactions have begun, so nothing can be added to the action."),
    "own-side": _.later("That answers only an action of the other side."),
    "wrong-kind": _.later("That does not answer this kind of action."),
    "nothing-to-cancel": _.later("The other side has no reaction in force to cancel."),
    "once-a-chain": _.later("{name} has already declared that free reaction in this chain."),
    "not-targeted": _.later("The attack is not coming at {name}."),
    "already-stopped": _.later("As things stand, the action is already stopped."),
    "nobody-to-cover": _.later("No ally has a share of this attack left to take over."),
    "already-covering": _.later("{name} is already taking this attack for someone."),
}

_DECLINING = {
    "rows": _.later("Keep these rows"),
    "add": _.later("Declare it as it is"),
    "target": _.later("No more targets"),
    "action": _.later("Do nothing"),
}


def ask(question: Question, state: OccultState) -> Child:
    encounter, about = state.encounter, question.about
    skills = about.skills if isinstance(about, Declaration) else [about] if isinstance(about, Skill) else []
    is_further = question.purpose == "target" and picked(state)
    return rich(
        _("Whom else does {name} attack with {skill}?") if is_further else str(_QUESTIONS[question.purpose]),
        name=name_of(encounter, question.who),
        side=SIDES[encounter.combatants[question.who].side],
        skill=skill_names(encounter, skills),
    )


def name_move(question: Question, state: OccultState, move: Move) -> tuple[str, Child]:
    encounter = state.encounter
    other = _("Other") if question.purpose == "action" else ""
    match move:
        case Attack() | Use():
            skill = state.roster.skill(question.who, move)
            aim = move.aim if isinstance(move, Use) else None
            name = None if aim is None else _aimed(state, skill, aim)
            return _heading(question, state, skill), skill_label(encounter, skill, name)
        case Propose():
            return other, _("Propose something to the GM")
        case Give(item):
            return other, _("Hand over {item}", item=encounter.skill_label(item))
        case ChangeRow(who):
            return _("To the rear") if state.rows[who] == "front" else _("To the front"), _with_hp(state, who)
        case Target(who) | Ally(who):
            return "", _with_hp(state, who)
    return other, _DECLINING.get(question.purpose, _("Pass"))


def _with_hp(state: OccultState, who: int) -> Child:
    sheet = state.roster.sheets[who]
    return [sheet.name, tag("small.tf-occult-detail", _("HP {hp}/{full}", hp=state.hp[who], full=sheet.hp))]


def _aimed(state: OccultState, skill: Skill, aim: int) -> str:
    encounter = state.encounter
    name = skill_name(encounter, skill)
    if skill.part.verb == "counter" and state.action:
        other = encounter.skill_label(state.action.reactions[aim - 1].skill)
        return _("{skill}, on reaction {number} ({other})", skill=name, number=aim, other=other)
    return _("{skill}, for {name}", skill=name, name=encounter.combatants[aim].name)


def _heading(question: Question, state: OccultState, skill: Skill) -> str:
    if question.purpose != "action":
        return ""
    if skill.role == "aid":
        return _("Aid")
    if skill.role == "deed":
        return _("Skills")
    has_one_target = len(in_reach(state, question.who)) <= 1 and not skill.part.everyone
    return _("Attack") if has_one_target else _("Attack (odds for an average target)")


def refuse(refusal: Refusal, encounter: OccultEncounter) -> Child:
    facts = refusal.facts
    name = name_of(encounter, facts["who"])
    return rich(str(_REFUSALS[refusal.reason]), name=name, cost=facts["cost"], essence=facts["essence"])
