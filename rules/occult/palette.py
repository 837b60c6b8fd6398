"""A character as a piece for an online table, with a chat palette of BCDice commands."""

import re
from collections.abc import Iterator

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.palette import Command, Token, written
from threefronts.rules.language import Catalog
from threefronts.rules.occult.formulas import CHECK_DICE, CHECKS, OPPOSED_STATS, actual_damage
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.rulings import TIES
from threefronts.rules.occult.skill import Skill

_ = Catalog(__name__)

_STATS = ("action", "accuracy", "evasion", "curse", "ward", "reduction")


def token(encounter: OccultEncounter, who: int) -> Token:
    sheet = encounter.combatants[who]
    resources = {_("HP"): sheet.hp} | ({_("Essence"): sheet.essence} if sheet.essence else {})
    stats = {name: getattr(sheet, name) for name in _STATS}
    memo = ", ".join(encounter.skill_labels(sheet))
    return Token(sheet.name, sheet.action, resources, stats, list(_commands(encounter, who)), memo)


def _commands(encounter: OccultEncounter, who: int) -> Iterator[Command]:
    sheet = encounter.combatants[who]
    for stat, check in CHECKS.items():
        comment = _("{check} (tie: {ruling})", check=check.label, ruling=TIES[encounter.rulings.ties])
        yield Command(_check(stat, 0), comment)
    for dice, label in ((sheet.weapon_damage, _("Weapon damage")), (sheet.curse_damage, _("Curse damage"))):
        if dice:
            yield Command(_roll(dice), label)
    if taken_off := re.fullmatch(r"max\(0,{roll}-\(([^()]+)\)\)", written(actual_damage)):
        yield Command(f"C({taken_off[1]})", _("Taken off each damage roll"))
    for skill in dict.fromkeys(encounter.skills[who]):
        yield from _skill_commands(skill, encounter.skill_label(skill.name))


def _skill_commands(skill: Skill, name: str) -> Iterator[Command]:
    if skill.role == "attack" and not skill.sure:
        yield Command(_check(OPPOSED_STATS[skill.effect][0], skill.check), _("{skill}: check", skill=name))
    elif skill.check and skill.role != "attack":
        for stat in ("evasion" if skill.effect == "guard" else "accuracy", "curse"):
            comment = _("{check} with {skill}", check=CHECKS[stat].label, skill=name)
            yield Command(_check(stat, skill.check), comment)
    if skill.dice and skill.role == "aid":
        yield Command(_roll(skill.dice), _("{skill}: HP restored", skill=name))
    elif skill.dice and skill.effect == "modifier":
        yield Command(_roll(skill.dice), _("{skill}: extra damage", skill=name))
    elif skill.dice:
        comment = (
            _("{skill}: actual damage", skill=name) if skill.direct else _("{skill}: damage", skill=name)
        )
        yield Command(_roll(skill.dice), comment)


def _check(stat: str, bonus: int) -> str:
    check, dice = CHECKS[stat], _roll(CHECK_DICE)
    if check.expression.signs.get("dice") == 1:
        return f"{dice}+{written(check, dice=0, bonus=bonus)}"
    return written(check, dice=dice, bonus=bonus)


def _roll(dice: Dice) -> str:
    return str(dice).upper() if dice.sides else f"C({dice.bonus})"
