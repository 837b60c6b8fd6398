"""How the rulings shape the stand-in attack. The engine and the exact odds both ask here."""

from threefronts.rules.core.formula import Formula
from threefronts.rules.grail.formulas import damage_with_stat, damage_without_stat
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.rulings import Rulings


def bonuses(technique: Technique, support: int) -> tuple[int, int]:
    """The modifiers to the check, and the extra damage."""
    skill = technique.skill
    if technique.encounter.rulings.support_adds_to == "check":
        return skill.check + support, skill.power
    return skill.check, skill.power + support


def damage_formula(rulings: Rulings, stat: int, extra: int) -> tuple[Formula, tuple[int, ...]]:
    """The formula for a hit's damage, and its terms after the margin."""
    if rulings.damage == "margin":
        return damage_without_stat, (extra,)
    return damage_with_stat, (stat, extra)
