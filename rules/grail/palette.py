"""A combatant's chat palette."""

from collections.abc import Iterator

from threefronts.rules.core.formula import Formula
from threefronts.rules.core.palette import Command, Token, written
from threefronts.rules.grail.combatant import ROLES, STATS
from threefronts.rules.grail.formulas import INITIATIVES, flee_check
from threefronts.rules.grail.initiative import TIE_DIE
from threefronts.rules.grail.moves import UseSkill
from threefronts.rules.grail.roster import BASIC_ATTACKS, GrailEncounter, Technique
from threefronts.rules.grail.strike import Strike, ambush_strike, strike_of
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def token(encounter: GrailEncounter, who: int) -> Token:
    combatant = encounter.combatants[who]
    memo = _("{role} of {faction}", role=ROLES[combatant.role], faction=combatant.faction)
    stats = {stat: getattr(combatant, stat) for stat in STATS}
    resources = {_("HP"): combatant.hp}
    return Token(combatant.name, combatant.agility, resources, stats, list(_commands(encounter, who)), memo)


def _commands(encounter: GrailEncounter, who: int) -> Iterator[Command]:
    rulings, ambush = encounter.rulings, ambush_strike(encounter.rulings)
    physical, magic = (strike_of(rulings, BASIC_ATTACKS[kind]) for kind in ("physical", "magic"))

    def roll(formula: Formula, modifiers: int = 0) -> str:
        return written(formula, dice=str(rulings.dice).upper(), modifiers=modifiers)

    yield Command(roll(INITIATIVES[rulings.check_dice]), _("Initiative"))
    yield Command(str(TIE_DIE).upper(), _("Initiative tie"))
    yield Command(roll(physical.check), _("Physical check"))
    yield Command(roll(magic.check), _("Magic check"))
    yield Command(roll(flee_check), _("Flee check"))
    yield Command(roll(ambush.check), _("Ambush check"))
    yield from _beyond_margin(physical, _("Physical damage to add to the margin"))
    yield from _beyond_margin(magic, _("Magic damage to add to the margin"))
    yield from _beyond_margin(ambush, _("Ambush damage to add to the margin"))
    for skill in encounter.skills[who]:
        name = encounter.skill_label(skill.name)
        if skill.effect == "heal":
            yield Command(f"c({skill.power})", _("{skill}: HP healed", skill=name))
        else:
            strike = strike_of(rulings, Technique(UseSkill, skill))
            yield Command(roll(strike.check, strike.modifiers), _("{skill}: check", skill=name))
            yield from _beyond_margin(strike, _("{skill}: damage to add to the margin", skill=name))


def _beyond_margin(strike: Strike, comment: str) -> Iterator[Command]:
    """Only if the damage is the margin and something more."""
    added = written(strike.damage, margin=0, stat=f"{{{strike.stat}}}", extra=strike.extra)
    if strike.damage.expression.signs.get("margin") == 1 and added != "0":
        yield Command(f"c({added})", comment)
