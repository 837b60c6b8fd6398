"""A fight as it stands."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from threefronts.rules.core.state import State, at_start, derived, each
from threefronts.rules.occult.moves import Attack, Use
from threefronts.rules.occult.roster import Kit, Roster, roster_of

Row = Literal["front", "rear"]
HEALTHY: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Reaction:
    who: int
    skill: str
    aim: int | None = None
    """The ally covered, or the number of the reaction canceled, counted from 1."""


@dataclass(slots=True)
class Action:
    """What the active character is doing. Once declared, one with no skills is a proposal to the GM."""

    who: int
    skills: tuple[Attack | Use, ...] = ()
    targets: tuple[int, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    stage: Literal["declaring", "reacting", "resolving"] = "declaring"


@dataclass(slots=True)
class Knockout:
    """What going down has cost someone, for the GM to give back if it was a slip."""

    statuses: frozenset[str]
    is_first_fall: bool
    promoted: tuple[int, ...] = ()
    """Who moved up from the rear to fill the front."""
    lost_turns: int = 0


@dataclass(slots=True)
class OccultState(State):
    roster: Roster = derived(roster_of)

    phase: Literal["initiative", "battle", "end"] = "initiative"
    order: tuple[int, ...] = at_start(lambda encounter: roster_of(encounter).order)
    """This round's turn order."""
    to_act: list[int] = field(default_factory=list)
    """Whose turns are still to come in this round, the active character first."""
    action: Action | None = None

    rows: list[Row] = each(lambda sheet: sheet.row)
    essence: list[int] = each(lambda sheet: sheet.essence)
    statuses: list[frozenset[str]] = each(lambda sheet: HEALTHY)
    spent: list[tuple[str, ...]] = each(lambda sheet: ())
    """A name for each use of a limited skill, and for each item used or handed over."""
    received: list[tuple[str, ...]] = each(lambda sheet: ())
    """A name for each item that an ally has handed over."""
    knockouts: dict[int, Knockout] = field(default_factory=dict)
    """Each is kept until someone else has taken a turn in the fallen one's place."""

    revived: set[int] = field(default_factory=set)
    discount: dict[int, int] = field(default_factory=dict)
    haste: dict[int, int] = field(default_factory=dict)
    party_ward: dict[str, int] = field(default_factory=dict)
    """By side. Like the three above, it lasts for the round."""

    def kit(self, who: int) -> Kit:
        items = self.received[who]
        return self.roster.kit_with(who, items) if items else self.roster.kits[who]

    def standing(self, group: Iterable[int]) -> list[int]:
        return [who for who in group if self.hp[who]]

    def can_act(self, who: int) -> bool:
        """The revived act and react from the next round."""
        return self.hp[who] > 0 and who not in self.revived

    def is_active(self, who: int) -> bool:
        return self.to_act[:1] == [who] and self.can_act(who)
