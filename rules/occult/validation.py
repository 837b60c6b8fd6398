"""Whether an encounter can be fought."""

from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.keys import key_word, keys_of, write_record
from threefronts.rules.effects.validation import check_effects
from threefronts.rules.language import Catalog, comma
from threefronts.rules.occult.combatant import SIDES
from threefronts.rules.occult.part import QUALIFIERS, is_a_sum
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.skill import EFFECT, EFFECTS, Skill
from threefronts.rules.occult.vocabulary import ATTACK_TYPES, RULE, VOCABULARY

_ = Catalog(__name__)

_SHORT_KEYS = {key for form in EFFECTS.values() for key in form.keys}
_TARGETS = {"attack": ("", "foe", "foes"), "revive": ("ally", "allies")}


def check_encounter(encounter: OccultEncounter) -> None:
    for side, label in SIDES.items():
        members = [(who, sheet) for who, sheet in enumerate(encounter.combatants) if sheet.side == side]
        if not members:
            problem = _("A fight needs someone on each side, and this one is empty: {side}.", side=label)
            raise InputError(problem, rule="occult.round", key="side")
        if all(sheet.row == "rear" for who, sheet in members):
            who, sheet = members[0]
            problem = _("{name} is in the rear, but nobody holds that side's front.", name=sheet.name)
            raise InputError(problem, rule="occult.rear", key="row", who=who)
    for skill in encounter.own_skills:
        check_skill(skill)
    check_effects(encounter, VOCABULARY)


def check_skill(skill: Skill) -> None:
    _check_short_keys(skill)
    with located(skill.name):
        if problem := _against_its_parts(skill) or _against_its_amounts(skill):
            raise InputError(problem, rule=RULE, key="effects")


def _check_short_keys(skill: Skill) -> None:
    form = EFFECTS[skill.form or "physical"]
    words = {name: key_word(name, key) for name, key in keys_of(Skill).items()}
    given = [key for key in write_record(skill) if key in _SHORT_KEYS]
    for key in given:
        if key not in form.keys:
            message = _.later("The skill “{name}” has “{key}”, which does nothing for the effect “{effect}”.")
            effect = EFFECT.word_for(skill.form or "physical")
            raise InputError(message(name=skill.name, key=words[key], effect=effect), rule=form.rule, key=key)
    is_bare_attack = skill.form in ATTACK_TYPES and not skill.effects
    needs = (
        ("dice", "status")
        if is_bare_attack or (given and not skill.form)
        else ("dice",)
        if skill.form == "heal"
        else ()
    )
    if needs and not any(getattr(skill, key) for key in needs):
        keys = comma().join(words[key] for key in needs)
        problem = _("The skill “{name}” needs one of these: {keys}.", name=skill.name, keys=keys)
        raise InputError(problem, rule=form.rule, key="dice")


def _against_its_parts(skill: Skill) -> str:
    part, verbs = skill.part, VOCABULARY.verbs
    declaring = [effect for effect in skill.all_effects if VOCABULARY.moments[effect.when].is_declaring]
    if len({effect.when for effect in declaring}) > 1:
        return _("A skill is declared at one time only. Make two skills of it.")
    if len(part.mains) > 1:
        first, second = (verbs[effect.does].label for effect in part.mains[:2])
        return _("One skill cannot have both “{first}” and “{second}”.", first=first, second=second)
    for effect in declaring:
        does = verbs[effect.does].label
        if (needed := QUALIFIERS.get(effect.does)) and needed != part.verb:
            return _("“{does}” goes only with “{other}”.", does=does, other=verbs[needed].label)
        if effect.to not in _TARGETS.get(effect.does, (effect.to,)):
            choices = comma().join(filter(None, _TARGETS[effect.does]))
            return _("For “{does}”, “to” can be only one of these: {choices}.", does=does, choices=choices)
        if skill.role in ("deed", "initiative") and effect.to == "other":
            return _("This skill makes no attack, so it has no opponent. Have it choose a foe.")
        if skill.role in ("aid", "deed") and effect in part.while_in_use:
            return _("“{does}” needs a duration here, since this skill makes no attack.", does=does)
    if skill.at_once > 1 and skill.role not in ("deed", "passive"):
        return _("An attack, an aid, a reaction or an initiative skill cannot be used several times at once.")
    return ""


def _against_its_amounts(skill: Skill) -> str:
    for effect in skill.all_effects:
        amount, does = effect.amount, VOCABULARY.verbs[effect.does].label
        if effect.does in ("attack", "damage_roll", "revive") and not is_a_sum(amount):
            return _("For “{does}”, dice can only be added or taken away.", does=does)
        if amount and effect.does == "guard" and amount.atoms:
            return _("For “{does}”, the amount must be a plain number.", does=does)
    return ""
