"""What stays the same in every fight of one encounter, worked out once."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TypeAlias

from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.memory import remembered
from threefronts.rules.occult.combatant import SIDES, Combatant
from threefronts.rules.occult.declaration import Declaration, declare
from threefronts.rules.occult.moves import Attack, Use
from threefronts.rules.occult.rulings import Rulings
from threefronts.rules.occult.skill import Skill, basic_attack

OccultEncounter: TypeAlias = Encounter[Combatant, Skill, Rulings]


class Kit:
    """What one character can use, sorted by when."""

    def __init__(self, skills: Iterable[Skill]) -> None:
        self.skills = tuple(dict.fromkeys(skills))
        self.attacks = self._in_role("attack")
        self.extras = self._in_role("extra")
        self.aids = self._in_role("aid")
        self.openers = self._in_role("initiative")
        self.reactions = self._in_role("reaction")
        self.items = tuple(skill for skill in self.skills if skill.item)
        self.limits = {skill.name: skill.limit for skill in self.skills}

    def _in_role(self, role: str) -> tuple[Skill, ...]:
        return tuple(skill for skill in self.skills if skill.role == role)


class Roster:
    """Its lists run over the combatants."""

    def __init__(self, encounter: OccultEncounter) -> None:
        self.encounter, self.rulings = encounter, encounter.rulings
        self.sheets = encounter.combatants
        self.sides = [sheet.side for sheet in self.sheets]
        self.members = {side: [who for who, own in enumerate(self.sides) if own == side] for side in SIDES}
        self.allies = [self.members[side] for side in self.sides]
        """Each one's side, themselves included."""
        self.foes = [self.members["enemy" if side == "party" else "party"] for side in self.sides]
        self.skills = {skill.name: skill for skill in (*encounter.built_in_skills, *encounter.own_skills)}
        self.order = self.turn_order({})

    @cached_property
    def kits(self) -> list[Kit]:
        return [
            Kit([*(basic_attack(sheet, kind) for kind in sheet.basic_damage), *skills])
            for sheet, skills in zip(self.sheets, self.encounter.skills, strict=True)
        ]

    def action_value(self, who: int, haste: Mapping[int, int]) -> int:
        return self.sheets[who].action + haste.get(who, 0)

    def turn_order(self, haste: Mapping[int, int]) -> tuple[int, ...]:
        """Highest action value first; on ties the party, then file order."""
        everyone = self.members["party"] + self.members["enemy"]
        return tuple(sorted(everyone, key=lambda who: -self.action_value(who, haste)))

    def skill(self, who: int, move: Attack | Use) -> Skill:
        match move:
            case Attack(kind):
                return basic_attack(self.sheets[who], kind)
            case Use(name):
                return self.skills[name]

    @remembered
    def declaration(self, who: int, *moves: Attack | Use) -> Declaration:
        return declare(*[self.skill(who, move) for move in moves])

    @remembered
    def kit_with(self, who: int, items: tuple[str, ...]) -> Kit:
        return Kit([*self.kits[who].skills, *(self.skills[name] for name in items)])

    @remembered
    def holders(self, order: tuple[int, ...], *roles: str) -> tuple[int, ...]:
        """Those who have a skill in one of these roles, or could be handed an item in one."""
        owned = [(who, s) for who, kit in enumerate(self.kits) for s in kit.skills if s.role in roles]
        found = {holder for who, skill in owned for holder in (self.allies[who] if skill.item else [who])}
        return tuple(who for who in order if who in found)


roster_of = remembered(Roster, most=32)
