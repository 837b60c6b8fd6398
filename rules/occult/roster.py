"""What stays the same in every fight of one encounter, worked out once."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, TypeAlias

from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.memory import remembered
from threefronts.rules.occult.combatant import SIDES, Combatant
from threefronts.rules.occult.declaration import Declaration, declare
from threefronts.rules.occult.moves import Attack, Use
from threefronts.rules.occult.rulings import Rulings
from threefronts.rules.occult.skill import Skill, basic_attack

OccultEncounter: TypeAlias = Encounter[Combatant, Skill, Rulings]


class TurnOrder(NamedTuple):
    order: tuple[int, ...]
    action_values: list[int]


class Kit:
    """What one character can use, sorted by when."""

    def __init__(self, skills: Iterable[Skill]) -> None:
        listed = Counter(skills)
        self.skills = tuple(listed)
        self.attacks = self._in_role("attack")
        self.extras = self._in_role("extra")
        self.aids = self._in_role("aid")
        self.openers = self._in_role("initiative")
        self.reactions = self._in_role("reaction")
        self.items = tuple(skill for skill in self.skills if skill.item)
        self.limits = {skill.name: skill.limit * times for skill, times in listed.items()}
        """Three tonics are three times the uses of one."""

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
        self.order = self.turn_order().order

    @cached_property
    def kits(self) -> list[Kit]:
        return [
            Kit([*(basic_attack(sheet, kind) for kind in sheet.basic_damage), *skills])
            for sheet, skills in zip(self.sheets, self.encounter.skills, strict=True)
        ]

    @remembered
    def turn_order(self, *haste: tuple[int, int]) -> TurnOrder:
        """Highest action value first; on ties the party, then file order. `haste` is (who, by how much)."""
        raised = dict(haste)
        values = [sheet.action + raised.get(who, 0) for who, sheet in enumerate(self.sheets)]
        everyone = self.members["party"] + self.members["enemy"]
        return TurnOrder(tuple(sorted(everyone, key=lambda who: -values[who])), values)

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
    def holders(self, order: tuple[int, ...], *parts: str) -> tuple[int, ...]:
        """Those with something in these parts of their kit, or who could be handed it."""
        owned = [(who, s) for who, kit in enumerate(self.kits) for part in parts for s in getattr(kit, part)]
        found = {holder for who, skill in owned for holder in (self.allies[who] if skill.item else [who])}
        return tuple(who for who in order if who in found)


roster_of = remembered(Roster, most=32)
