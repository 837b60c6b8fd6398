"""A combatant as a piece for an online table, before it takes any one table's format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Command(NamedTuple):
    roll: str
    """A BCDice command in ASCII. `{key}` stands for one of the token's `stats`."""
    comment: str
    """Plain text, which may hold users' names; each export makes it safe."""


@dataclass(frozen=True)
class Token:
    name: str
    initiative: int
    resources: Mapping[str, int]
    """Full values by label, HP first."""
    stats: Mapping[str, object]
    """Values by the combatant's key."""
    commands: Sequence[Command]
    memo: str = ""
