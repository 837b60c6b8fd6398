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

    def __init__(
        self, own: Iterable[Skill], received: Iterable[Skill] = (), given: Iterable[Skill] = ()
    ) -> None:
        listed, gained = Counter(own), Counter(received)
        gained.subtract(given)
        everything = list(dict.fromkeys([*listed, *gained]))
        self.skills = tuple(s for s in everything if not s.is_gear or listed[s] + gained[s] > 0)
        self.attacks = self._in_role("attack")
        self.extras = self._in_role("extra")
        self.aids = self._in_role("aid")
        self.deeds = self._in_role("deed")
        self.openers = self._in_role("initiative")
        self.reactions = self._in_role("reaction")
        self.is_intricate = bool(self.deeds) or any(skill.paid_in for skill in self.attacks)
        """Whether there is more to weigh for an action than which attack does most."""
        self.upkeep = tuple(skill for skill in self.skills if skill.suits_end_phase)
        self.items = tuple(skill for skill in self.skills if skill.item or skill.gear)
        self.consumables = tuple(item for item in self.items if not item.is_gear)
        self.gear = tuple(item for item in self.items if item.is_gear)
        self.limits = {
            skill.name: skill.limit * listed[skill] + gained[skill] * (skill.limit if skill.is_gear else 1)
            for skill in everything
            if skill.limit
        }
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
    def kits(self) -> tuple[Kit, ...]:
        return tuple(Kit(self._own(who)) for who in range(len(self.sheets)))

    def _own(self, who: int) -> list[Skill]:
        sheet = self.sheets[who]
        return [*(basic_attack(sheet, kind) for kind in sheet.basic_damage), *self.encounter.skills[who]]

    def usual_attacks(self, who: int) -> dict[str, Declaration]:
        """By type: the basic attack, or for want of one the first weapon that is free to use."""
        usual: dict[str, Declaration] = {}
        for skill in self.kits[who].attacks:
            if not skill.name or (skill.gear and skill.part.amount and not (skill.cost or skill.limit)):
                usual.setdefault(skill.part.what, declare(skill))
        return usual

    @remembered
    def turn_order(self, firsts: tuple[int, ...] = (), *haste: tuple[int, int]) -> TurnOrder:
        """`firsts` go before the rest. Then highest action value first; on ties the party, then file order.

        `haste` is (who, by how much).
        """
        raised = dict(haste)
        values = [sheet.action + raised.get(who, 0) for who, sheet in enumerate(self.sheets)]
        everyone = self.members["party"] + self.members["enemy"]
        return TurnOrder(tuple(sorted(everyone, key=lambda who: (who not in firsts, -values[who]))), values)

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
    def kit_with(self, who: int, received: tuple[str, ...], given: tuple[str, ...]) -> Kit:
        return Kit(self._own(who), *([self.skills[name] for name in names] for names in (received, given)))

    @remembered
    def holders(self, order: tuple[int, ...], *parts: str) -> tuple[int, ...]:
        """Those with something in these parts of their kit, or who could be handed it."""
        owned = [(who, s) for who, kit in enumerate(self.kits) for part in parts for s in getattr(kit, part)]
        found = {one for who, s in owned for one in (self.allies[who] if s.item or s.gear else [who])}
        return tuple(who for who in order if who in found)


roster_of = remembered(Roster, most=32)
