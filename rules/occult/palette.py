"""A character as a piece for an online table, with a chat palette of BCDice commands."""

import re
from collections.abc import Iterator

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.palette import Command, Token, written
from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects.words import ATTACK, DEFENSE
from threefronts.rules.language import Catalog
from threefronts.rules.occult.attack import is_direct, is_sure
from threefronts.rules.occult.declaration import declare
from threefronts.rules.occult.formulas import CHECK_DICE, CHECKS, actual_damage
from threefronts.rules.occult.moves import Attack
from threefronts.rules.occult.odds import Check, attack_check, check_of
from threefronts.rules.occult.reckoning import applied, damage_dice, dice_of, main_dice
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.rulings import TIES
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.vocabulary import VOCABULARY

_ = Catalog(__name__)

_TAGS = {"accuracy": (ATTACK, "physical"), "evasion": (DEFENSE, "physical"), "curse": ("curse",)}
"""What each stat's check is usually of."""


def token(encounter: OccultEncounter, who: int) -> Token:
    """Its stats are as its gear leaves them."""
    state = OccultState(encounter)
    sheet = state.sheets[who]
    resources = {_("HP"): sheet.hp} | ({_("Essence"): sheet.essence} if sheet.essence else {})
    stats = {name: getattr(sheet, name) for name in VOCABULARY.stats}
    return Token(sheet.name, sheet.action, resources, stats, list(_commands(state, who)))


def _commands(state: OccultState, who: int) -> Iterator[Command]:
    encounter = state.encounter
    for stat, check in CHECKS.items():
        comment = _("{check} (tie: {ruling})", check=check.label, ruling=TIES[encounter.rulings.ties])
        yield Command(_check(stat, _fixed(check_of(state, who, stat, tags=_TAGS[stat]))), comment)
    for kind, label in (("physical", _("Weapon damage")), ("curse", _("Curse damage"))):
        if dice := damage_dice(state, who, state.roster.declaration(who, Attack(kind)), NOBODY):
            yield Command(_roll(dice), label)
    if taken_off := re.fullmatch(r"max\(0,{roll}-\(([^()]+)\)\)", written(actual_damage)):
        yield Command(f"C({taken_off[1]})", _("Taken off each damage roll"))
    for skill in dict.fromkeys(encounter.skills[who]):
        commands = _attack_commands if skill.role == "attack" else _other_commands
        yield from commands(state, who, skill, encounter.skill_label(skill.name))


def _attack_commands(state: OccultState, who: int, skill: Skill, name: str) -> Iterator[Command]:
    declared = declare(skill)
    if not is_sure(state, who, declared, NOBODY):
        bonus = _fixed(attack_check(state, who, declared, NOBODY))
        yield Command(_check(declared.attack_stat, bonus), _("{skill}: check", skill=name))
    if dice := damage_dice(state, who, declared, NOBODY):
        is_actual = is_direct(state, who, declared, NOBODY)
        comment = _("{skill}: actual damage", skill=name) if is_actual else _("{skill}: damage", skill=name)
        yield Command(_roll(dice), comment)


def _other_commands(state: OccultState, who: int, skill: Skill, name: str) -> Iterator[Command]:
    part = skill.part
    for stat in ("evasion" if part.verb == "guard" else "accuracy", "curse") if part.check else ():
        bonus = _fixed(check_of(state, who, stat, part.check, tags=_TAGS[stat]))
        yield Command(_check(stat, bonus), _("{check} with {skill}", check=CHECKS[stat].label, skill=name))
    if part.amount and skill.role == "aid":
        yield Command(_roll(main_dice(state, who, skill)), _("{skill}: HP restored", skill=name))
    for effect in part.rolls:
        dice = dice_of(applied(state, who, skill, effect, NOBODY))
        yield Command(_roll(dice), _("{skill}: extra damage", skill=name))


def _fixed(check: Check) -> int:
    """Of a bonus that is rolled, the least that it can be."""
    return check.modifiers if isinstance(check.modifiers, int) else check.modifiers.lowest


def _check(stat: str, bonus: int) -> str:
    check, dice = CHECKS[stat], _roll(CHECK_DICE)
    if check.expression.signs.get("dice") == 1:
        return f"{dice}+{written(check, dice=0, bonus=bonus)}"
    return written(check, dice=dice, bonus=bonus)


def _roll(dice: Dice) -> str:
    return str(dice).upper() if dice.sides else f"C({dice.bonus})"
