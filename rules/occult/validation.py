"""Whether an encounter can be fought."""

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import key_word, keys_of, write_record
from threefronts.rules.language import Catalog, comma
from threefronts.rules.occult.combatant import SIDES
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.skill import EFFECT, EFFECTS, Skill

_ = Catalog(__name__)

_ALWAYS_READ = ("name", "effect", "cost", "uses", "item")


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


def check_skill(skill: Skill) -> None:
    effect = EFFECTS[skill.effect]
    words = {name: key_word(name, key) for name, key in keys_of(Skill).items()}
    for key in write_record(skill):
        if key not in _ALWAYS_READ + effect.keys:
            message = _.later("The skill “{name}” has “{key}”, which does nothing for the effect “{effect}”.")
            problem = message(name=skill.name, key=words[key], effect=EFFECT.word_for(skill.effect))
            raise InputError(problem, rule=effect.rule, key=key)
    needs = ("dice", "status") if skill.role == "attack" else ("dice",) if skill.effect == "heal" else ()
    if needs and not any(getattr(skill, key) for key in needs):
        keys = comma().join(words[key] for key in needs)
        problem = _("The skill “{name}” needs one of these: {keys}.", name=skill.name, keys=keys)
        raise InputError(problem, rule=effect.rule, key="dice")
