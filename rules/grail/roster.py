"""What follows from the encounter alone, worked out once."""

from collections.abc import Iterable
from dataclasses import dataclass

from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.formula import Formula, Worked
from threefronts.rules.core.memory import remembered
from threefronts.rules.grail.combatant import Combatant
from threefronts.rules.grail.formulas import TURN_LIMITS
from threefronts.rules.grail.moves import Aimed, Attack, TrooperAttack, UseSkill
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.skill import ATTACK_TYPES, Skill

GrailEncounter = Encounter[Combatant, Skill, Rulings]

TROOPER_TARGETS = 2


@dataclass(frozen=True, eq=False)
class Technique:
    """A main action that is aimed at someone: a basic attack, a Trooper Attack or a skill."""

    move: type[Aimed]
    skill: Skill

    @remembered
    def at(self, target: int | None = None) -> Aimed:
        return self.move(self.skill.name, target)


BASIC_ATTACKS = {kind: Technique(Attack, Skill(name=kind, effect=kind)) for kind in ATTACK_TYPES}
TROOPER_ATTACKS = {
    kind: Technique(TrooperAttack, Skill(name=kind, effect=kind, targets=TROOPER_TARGETS))
    for kind in ATTACK_TYPES
}


class Roster:
    def __init__(self, encounter: GrailEncounter) -> None:
        self.combatants, self.rulings = encounter.combatants, encounter.rulings
        self.faction_of = [combatant.faction for combatant in self.combatants]
        self.factions = {faction: tuple(members) for faction, members in factions_in(encounter).items()}
        self.is_trooper = [combatant.role == "trooper" for combatant in self.combatants]
        self.techniques = [_techniques(skills) for skills in encounter.skills]
        self.timed_skills = [
            [skill for skill in dict.fromkeys(skills) if skill.timing != "main"]
            for skills in encounter.skills
        ]

    def factions_of(self, characters: Iterable[int]) -> list[str]:
        return list(dict.fromkeys(self.faction_of[who] for who in characters))

    @remembered
    def terms(self, who: int, formula: Formula, modifiers: int = 0) -> tuple[int, ...]:
        """Those of a check, after its dice."""
        return self.combatants[who].terms(formula, modifiers=modifiers)

    def technique(self, who: int, move: Aimed) -> Technique:
        return self.techniques[who][move.verb, move.name]


roster_of = remembered(Roster, most=32)


def factions_in(encounter: GrailEncounter) -> dict[str, list[int]]:
    """Each faction's characters, in the order in which the encounter lists them."""
    factions: dict[str, list[int]] = {}
    for who, combatant in enumerate(encounter.combatants):
        factions.setdefault(combatant.faction, []).append(who)
    return factions


def _techniques(skills: tuple[Skill, ...]) -> dict[tuple[str, str], Technique]:
    own = [Technique(UseSkill, skill) for skill in skills if skill.timing == "main"]
    known = (*BASIC_ATTACKS.values(), *TROOPER_ATTACKS.values(), *own)
    return {(technique.move.verb, technique.skill.name): technique for technique in known}


@remembered
def turn_limit(encounter: GrailEncounter) -> Worked:
    """The limit, whether or not it is lifted."""
    as_one = encounter.rulings.allies_count == "as_one"
    factions = {c.team if as_one else c.faction for c in encounter.combatants}
    return TURN_LIMITS[encounter.rulings.turn_rounding].worked(len(factions))


def last_turn(encounter: GrailEncounter) -> int | None:
    return None if encounter.rulings.no_limit else turn_limit(encounter).result
