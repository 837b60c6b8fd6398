"""A fight as it stands."""

from __future__ import annotations

from typing import NamedTuple

from threefronts.rules.core.state import State
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.roster import OccultEncounter, roster_of
from threefronts.rules.occult.skill import Skill

HEALTHY: frozenset[str] = frozenset()


class Link(NamedTuple):
    """One reaction in a chain."""

    who: int
    skill: Skill
    aim: int = -1
    """The ally covered, or the number of the link canceled, counted from 1."""


class OccultState(State):
    encounter: OccultEncounter

    def __init__(self, encounter: OccultEncounter) -> None:
        super().__init__(encounter)
        self.roster = roster = roster_of(encounter)
        self.phase = "initiative"
        self.order = roster.order
        self.turn = 0
        """An index into `order`."""
        self.benched: set[int] = set()
        """Who has been down at some point in this round."""

        self.in_front = roster.in_front[:]
        self.standing = roster.members[:]
        self.fronts = roster.fronts[:]
        """By side: who is standing, and which of those hold the front."""

        self.essence = roster.essence[:]
        self.statuses = [HEALTHY] * len(self.hp)
        self.kits = roster.kits[:]
        self.uses = roster.uses.copy()
        """What is left of each limited skill or item, by (who, name)."""

        self.discount: dict[int, int] = {}
        self.haste: dict[int, int] = {}
        self.party_ward = [0, 0]
        """With the two above, what this round's initiative skills give."""

        self.actor = -1
        self.declaration: Declaration | None = None
        self.targets: tuple[int, ...] = ()
        self.chain: tuple[Link, ...] = ()
        """With the three above, the action under way while somebody is asked about it."""
