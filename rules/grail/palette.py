"""A combatant's chat palette."""

from collections.abc import Iterator

from threefronts.rules.core.palette import Command, Token
from threefronts.rules.grail.combatant import ROLES, STATS
from threefronts.rules.grail.formulas import INITIATIVES
from threefronts.rules.grail.initiative import TIE_DIE
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.skill import Skill
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

LEVERS = {"physical": "strength", "magic": "magic"}


def token(encounter: GrailEncounter, who: int) -> Token:
    combatant = encounter.combatants[who]
    memo = _(
        "{role} of {faction}. Attack checks and damage are this book's stand-in, not the game's own rules.",
        role=ROLES[combatant.role],
        faction=combatant.faction,
    )
    stats = {stat: getattr(combatant, stat) for stat in STATS}
    resources = {_("HP"): combatant.hp}
    return Token(combatant.name, combatant.agility, resources, stats, list(_commands(encounter, who)), memo)


def _commands(encounter: GrailEncounter, who: int) -> Iterator[Command]:
    dice = str(encounter.rulings.dice).upper()
    times = INITIATIVES[encounter.rulings.check_dice](0, 1)
    yield Command(f"{dice}+{{agility}}" + (f"*{times}" if times > 1 else ""), _("Initiative"))
    yield Command(str(TIE_DIE).upper(), _("Initiative tie"))
    yield Command(f"{dice}+{{strength}}", _("Physical check (stand-in)"))
    yield Command(f"{dice}+{{magic}}", _("Magic check (stand-in)"))
    yield Command(f"{dice}+{{agility}}", _("Flee check"))
    yield Command(f"{dice}+{{luck}}", _("Ambush check"))
    if encounter.rulings.damage == "margin_plus_stat":
        yield Command("c({strength})", _("Physical damage to add to the margin (stand-in)"))
        yield Command("c({magic})", _("Magic damage to add to the margin (stand-in)"))
        yield Command("c({luck})", _("Ambush damage to add to the margin (stand-in)"))
    for skill in encounter.skills[who]:
        yield from _skill_commands(encounter, skill, dice)


def _skill_commands(encounter: GrailEncounter, skill: Skill, dice: str) -> Iterator[Command]:
    name = encounter.skill_label(skill.name)
    if skill.effect == "heal":
        yield Command(f"c({skill.power})", _("{skill}: HP healed", skill=name))
        return
    stat = f"{{{LEVERS[skill.effect]}}}"
    yield Command(f"{dice}+{stat}{skill.check:+}", _("{skill}: check (stand-in)", skill=name))
    added = f"{stat}+{skill.power}" if encounter.rulings.damage == "margin_plus_stat" else skill.power
    yield Command(f"c({added})", _("{skill}: damage to add to the margin (stand-in)", skill=name))
