"""Which formulas an attack uses. Play, odds, tactics and palettes all ask here."""

from dataclasses import dataclass

from threefronts.rules.core.formula import Formula
from threefronts.rules.core.memory import remembered
from threefronts.rules.grail import formulas
from threefronts.rules.grail.combatant import ATTACK_STATS
from threefronts.rules.grail.moves import TrooperAttack
from threefronts.rules.grail.roster import Roster, Technique
from threefronts.rules.grail.rulings import Rulings

_CHECKS = {"physical": formulas.physical_check, "magic": formulas.magic_check}
_DAMAGES = {"margin_plus_stat": formulas.damage_with_stat, "margin": formulas.damage_without_stat}


@dataclass(frozen=True, eq=False)
class Strike:
    """An attack or an ambush, whoever makes it. Each formula takes its stats from the sheet, by name."""

    check: Formula
    defense: Formula
    damage: Formula
    stat: str
    """The attacker's stat that `damage` calls just "stat"."""
    modifiers: int = 0
    extra: int = 0
    halving: Formula | None = None

    @remembered
    def damage_terms(self, roster: Roster, who: int) -> tuple[int, ...]:
        """Those after the margin."""
        attacker = roster.combatants[who]
        return attacker.terms(self.damage, stat=getattr(attacker, self.stat), extra=self.extra)


@remembered
def strike_of(rulings: Rulings, technique: Technique, support: int = 0) -> Strike:
    skill, check = technique.skill, _CHECKS[technique.skill.effect]
    return Strike(
        check=check,
        defense=check,
        damage=_DAMAGES[rulings.damage],
        stat=ATTACK_STATS[skill.effect],
        modifiers=skill.check + (support if rulings.support_adds_to == "check" else 0),
        extra=skill.power + (support if rulings.support_adds_to == "damage" else 0),
        halving=formulas.trooper_damage if technique.move is TrooperAttack else None,
    )


@remembered
def ambush_strike(rulings: Rulings) -> Strike:
    return Strike(formulas.ambush_check, formulas.ambush_check, _DAMAGES[rulings.damage], "luck")


def hits(margin: int) -> bool:
    """A tie misses."""
    return margin > 0
