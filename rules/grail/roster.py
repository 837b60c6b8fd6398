"""What never changes during a fight, worked out once an encounter."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.formula import Worked
from threefronts.rules.grail.combatant import Combatant
from threefronts.rules.grail.formulas import TURN_LIMITS
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.skill import ATTACK_TYPES, Skill

GrailEncounter = Encounter[Combatant, Skill, Rulings]

TROOPER_TARGETS = 2
_BASIC = {kind: Skill(name=kind, effect=kind) for kind in ATTACK_TYPES}
_AT_TROOPERS = {kind: Skill(name=kind, effect=kind, targets=TROOPER_TARGETS) for kind in ATTACK_TYPES}
_HELPERS_FIRST = {"trooper": 0, "master": 1, "servant": 2}


@dataclass(frozen=True, eq=False, slots=True)
class Technique:
    """A main action that is aimed at someone: a basic attack, a Trooper Attack or a skill."""

    encounter: GrailEncounter
    who: int
    verb: str
    """attack, troopers or skill"""
    skill: Skill

    @property
    def move(self) -> tuple[str, str]:
        return self.verb, self.skill.name

    @property
    def stat(self) -> int:
        return self.encounter.combatants[self.who].stat_for(self.skill.effect)


class Roster:
    """Factions and sides are numbered in the order in which the encounter first names them."""

    def __init__(self, encounter: GrailEncounter) -> None:
        combatants = encounter.combatants
        everyone = range(len(combatants))
        self.encounter = encounter
        self.dice = encounter.rulings.dice
        self.factions = list(dict.fromkeys(c.faction for c in combatants))
        self.teams = list(dict.fromkeys(c.team for c in combatants))
        self.faction_of = [self.factions.index(c.faction) for c in combatants]
        self.side_of = [self.teams.index(c.team) for c in combatants]
        self.of_faction = [[w for w in everyone if combatants[w].faction == name] for name in self.factions]
        self.in_front = [c.row == "front" for c in combatants]
        self.is_trooper = [c.role == "trooper" for c in combatants]
        self.agility = [c.agility for c in combatants]
        self.usual_rank = [_HELPERS_FIRST[c.role] for c in combatants]
        """Where each is listed in its faction's go, until the faction says otherwise."""
        self.techniques = [{t.move: t for t in _techniques(encounter, who)} for who in everyone]
        self.timed = [[s for s in dict.fromkeys(skills) if s.timing != "main"] for skills in encounter.skills]
        self.has_timed = any(self.timed)
        self.limit = None if encounter.rulings.no_limit else turn_limit(encounter).result

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roster) and self.encounter == other.encounter

    def __deepcopy__(self, memo: object) -> Self:
        return self


@lru_cache(maxsize=32)
def roster_of(encounter: GrailEncounter) -> Roster:
    return Roster(encounter)


def turn_limit(encounter: GrailEncounter) -> Worked:
    """The limit, whether or not it is lifted."""
    as_one = encounter.rulings.allies_count == "as_one"
    factions = {c.team if as_one else c.faction for c in encounter.combatants}
    return TURN_LIMITS[encounter.rulings.turn_rounding].worked(len(factions))


def _techniques(encounter: GrailEncounter, who: int) -> list[Technique]:
    skills = [skill for skill in encounter.skills[who] if skill.timing == "main"]
    by_verb = {"attack": [*_BASIC.values()], "troopers": [*_AT_TROOPERS.values()], "skill": skills}
    return [Technique(encounter, who, verb, skill) for verb, known in by_verb.items() for skill in known]
