"""What stays the same in every fight of one encounter, worked out once."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self, TypeAlias

from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.table import Move
from threefronts.rules.occult.combatant import SIDES, Combatant
from threefronts.rules.occult.declaration import declare
from threefronts.rules.occult.formulas import CHECKS
from threefronts.rules.occult.rulings import Rulings
from threefronts.rules.occult.skill import Skill, basic_attacks

OccultEncounter: TypeAlias = Encounter[Combatant, Skill, Rulings]
TEAMS = tuple(SIDES)
"""In the engine a side is its index here, and its foes are `1 - side`."""


@dataclass(frozen=True, slots=True)
class Share:
    """A part of an attack that one check decides."""

    taker: int
    defender: int
    """Who rolls against it."""
    times: int = 1
    rule: str = ""
    """The rule that moved it, if any did."""
    check: int = 0
    reduction: int = 0
    """With `check`, what guarding adds."""


class Kit:
    """What one character can use, sorted by when."""

    def __init__(self, skills: Iterable[Skill]) -> None:
        self.by_move = {skill.move: skill for skill in skills}
        self.skills = tuple(self.by_move.values())
        self.attacks = self._in_role("attack")
        self.extras = self._in_role("extra")
        self.aids = self._in_role("aid")
        self.openers = self._in_role("initiative")
        self.reactions = self._in_role("reaction")
        self.cheapest_reaction = min((skill.cost for skill in self.reactions), default=0)
        self.answers: dict[Hashable, list[tuple[Move, Skill]]] = {}
        """The reactions that were in place in situations met lately; `reactions.py` keeps it."""
        self.reserve = max((skill.cost for skill in self.reactions + self.aids), default=0)
        """Enough essence for any one reaction or aid."""
        can_combine = any(skill.effect == "combine" for skill in self.extras)
        self.additions = self.extras + self.attacks if can_combine else self.extras
        """What could ever join an attack."""
        self.items = tuple(skill for skill in self.skills if skill.item)
        self.declarations = {skill.move: declare(skill) for skill in self.attacks + self.aids}

    def _in_role(self, role: str) -> tuple[Skill, ...]:
        return tuple(skill for skill in self.skills if skill.role == role)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kit) and self.skills == other.skills

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Roster:
    """Lists run over the combatants; pairs run over the two sides."""

    def __init__(self, encounter: OccultEncounter) -> None:
        self.encounter = encounter
        self.rulings = encounter.rulings
        self.sheets = sheets = encounter.combatants
        self.side = [TEAMS.index(sheet.side) for sheet in sheets]
        self.members = [tuple(who for who, s in enumerate(self.side) if s == side) for side in (0, 1)]
        self.in_front = [sheet.row == "front" for sheet in sheets]
        self.fronts = [tuple(who for who in members if self.in_front[who]) for members in self.members]
        self.stats: Mapping[str, Sequence[int]] = {n: [getattr(s, n) for s in sheets] for n in CHECKS}
        self.essence = [sheet.essence for sheet in sheets]
        self.kits = [Kit([*basic_attacks(s), *own]) for s, own in zip(sheets, encounter.skills, strict=True)]
        self.uses = {
            (who, s.name): s.limit for who, kit in enumerate(self.kits) for s in kit.skills if s.limit
        }
        self.order = self.ordered({})
        self.unshared = [(Share(who, who),) for who in range(len(sheets))]
        self.has_openers = any(kit.openers for kit in self.kits)
        self.has_reactions = any(kit.reactions for kit in self.kits)
        self.reactors = [self._reactors(side) for side in (0, 1)]
        """By the side that acts: who could ever react."""
        self.has_upkeep = any(kit.aids or kit.items for kit in self.kits)
        self.has_teams = any(len(members) > 1 for members in self.members)
        self.estimates: list[dict[Move, dict[int, tuple[float, float]]]] = [{} for _ in sheets]
        """Filled by the tactics as they need it."""

    def _reactors(self, acting_side: int) -> frozenset[int]:
        """The acting side can only counter. An item may end up with any ally."""
        found: set[int] = set()
        for who, kit in enumerate(self.kits):
            for skill in kit.reactions:
                if self.side[who] != acting_side or skill.effect == "counter":
                    found.update(self.members[self.side[who]] if skill.item else (who,))
        return frozenset(found)

    def ordered(self, haste: Mapping[int, int]) -> tuple[int, ...]:
        """Highest action value first; on ties the party, then file order."""
        ranks = [(-s.action - haste.get(who, 0), self.side[who]) for who, s in enumerate(self.sheets)]
        return tuple(sorted(range(len(ranks)), key=ranks.__getitem__))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roster) and self.encounter == other.encounter

    def __deepcopy__(self, memo: object) -> Self:
        return self


roster_of = lru_cache(maxsize=16)(Roster)
