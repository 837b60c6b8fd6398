"""What follows from the encounter alone, worked out once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.formula import Worked
from threefronts.rules.core.memory import remembered
from threefronts.rules.effects.playbook import playbook_of
from threefronts.rules.effects.words import ACTION
from threefronts.rules.grail.combatant import Combatant
from threefronts.rules.grail.criticals import with_criticals
from threefronts.rules.grail.formulas import INITIATIVES, TURN_LIMITS, with_modifiers
from threefronts.rules.grail.moves import Aimed, Attack, TrooperAttack, UseSkill
from threefronts.rules.grail.recipe import ADDED, Recipe, book_check
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.skill import ATTACK_TYPES, Skill
from threefronts.rules.grail.vocabulary import VOCABULARY

GrailEncounter = Encounter[Combatant, Skill, Rulings]

TROOPER_TARGETS = 2


@dataclass(frozen=True, eq=False)
class Technique:
    """A main action that is aimed at someone: a basic attack, a Trooper Attack or a skill."""

    move: type[Aimed]
    skill: Skill

    @cached_property
    def targets(self) -> int:
        """The most, before any effect that comes and goes."""
        return max(1 + self.skill.figure("targets"), 1)

    @cached_property
    def healing(self) -> int:
        """If it heals by a plain number and does nothing else."""
        first, *others = self.skill.fired_effects or [None]
        if first and first.amount and (first.does, first.to) == ("heal", "ally"):
            is_plain = not (others or first.only_if or first.has_duration or first.amount.atoms)
            return max(first.amount.result(()), 0) if is_plain and not self.skill.cost else 0
        return 0

    @cached_property
    def is_plain(self) -> bool:
        """Whether its own figures say all that it does."""
        skill = self.skill
        return bool(self.healing or (skill.attack_type and not skill.fired_effects and not skill.cost))

    @remembered
    def at(self, target: int | None = None) -> Aimed:
        return self.move(self.skill.name, target)


BASIC_ATTACKS = {kind: Technique(Attack, Skill(name=kind, effect=kind)) for kind in ATTACK_TYPES}
TROOPER_ATTACKS = {
    kind: Technique(TrooperAttack, Skill(name=kind, effect=kind, targets=TROOPER_TARGETS))
    for kind in ATTACK_TYPES
}


class Roster:
    def __init__(self, encounter: GrailEncounter, *sheets: Combatant) -> None:
        """`sheets` are given once effects have changed someone's stats in the fight."""
        self.playbook = playbook_of(encounter, VOCABULARY)
        self.combatants: tuple[Combatant, ...] = sheets or self.playbook.sheets
        self.rulings = rulings = encounter.rulings
        self.initiative = book_check(INITIATIVES[rulings.check_dice], rulings.dice)
        self.faction_of = [combatant.faction for combatant in self.combatants]
        self.factions = {faction: tuple(members) for faction, members in factions_in(encounter).items()}
        self.is_trooper = [combatant.role == "trooper" for combatant in self.combatants]
        self.techniques = [_techniques(skills) for skills in encounter.skills]
        self.has_other_actions = [any(map(_is_unaimed_action, skills)) for skills in encounter.skills]

    def factions_of(self, characters: Iterable[int]) -> list[str]:
        return list(dict.fromkeys(self.faction_of[who] for who in characters))

    @remembered
    def terms(self, who: int, recipe: Recipe, added: int = 0, target: int = 0) -> tuple[int, ...]:
        """Those of a recipe that are not left to chance."""
        own, theirs, stat = self.combatants[who], self.combatants[target], self.playbook.stat
        return tuple(
            added if name is ADDED else stat(theirs if name.role == "target" else own, name.word)
            for name in recipe.names
        )

    @remembered
    def results(self, who: int, check: Recipe, modifiers: int | Distribution) -> Distribution:
        rolls = [with_criticals(dice, self.combatants[who].critical) for dice in check.dice]
        stats = zip(check.names, self.terms(who, check), strict=True)
        results = check.formula.over(*rolls, *(modifiers if name is ADDED else n for name, n in stats))
        return results if ADDED in check.names else with_modifiers.over(results, modifiers)

    def technique(self, who: int, move: Aimed) -> Technique:
        return self.techniques[who][move.verb, move.name]


roster_of = remembered(Roster, most=256)


def factions_in(encounter: GrailEncounter) -> dict[str, list[int]]:
    """Each faction's characters, in the order in which the encounter lists them."""
    factions: dict[str, list[int]] = {}
    for who, combatant in enumerate(encounter.combatants):
        factions.setdefault(combatant.faction, []).append(who)
    return factions


def _is_unaimed_action(skill: Skill) -> bool:
    return (
        not skill.aimed_at and not skill.is_status and bool(skill.effects_at(ACTION) or not skill.all_effects)
    )


@remembered
def _technique(skill: Skill) -> Technique:
    """The same one, whoever joins or changes while it is being aimed."""
    return Technique(UseSkill, skill)


def _techniques(skills: tuple[Skill, ...]) -> dict[tuple[str, str], Technique]:
    own = [_technique(skill) for skill in skills if skill.aimed_at]
    known = (*BASIC_ATTACKS.values(), *TROOPER_ATTACKS.values(), *own)
    return {(technique.move.verb, technique.skill.name): technique for technique in known}


def starters(encounter: GrailEncounter) -> list[Combatant]:
    return [one for one in encounter.combatants if one.is_there_at_first]


@remembered
def turn_limit(encounter: GrailEncounter) -> Worked:
    """The limit, whether or not it is lifted."""
    as_one = encounter.rulings.allies_count == "as_one"
    factions = {c.team if as_one else c.faction for c in starters(encounter)}
    return TURN_LIMITS[encounter.rulings.turn_rounding].worked(max(len(factions), 2))


def last_turn(encounter: GrailEncounter) -> int | None:
    return None if encounter.rulings.no_limit else turn_limit(encounter).result
