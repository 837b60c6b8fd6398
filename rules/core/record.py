"""What a fight keeps of its past. None of it needs an engine to be read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.move import Words
from threefronts.rules.core.snapshot import Snapshot
from threefronts.rules.core.table import Event


class Answer(NamedTuple):
    kind: str
    purpose: str
    who: int
    value: Words | int | None


class Correction(NamedTuple):
    """The GM sets one of the things that the game calls correctable."""

    who: int
    what: str
    value: object


class Recast(NamedTuple):
    """Someone joins, or has another sheet, and the fight goes on in this encounter."""

    who: int
    encounter: AnyEncounter


class Improvisation(NamedTuple):
    """The GM does something to someone, in a game with effects."""

    who: int
    deed: str
    """The name of the method of `Fight` that does it."""
    details: Mapping[str, Any]


Entry = Answer | Correction | Recast | Improvisation


@dataclass(frozen=True, eq=False)
class Step:
    """A finished step: a phase, or someone's go."""

    events: tuple[Event, ...]


@dataclass(frozen=True, eq=False)
class Mark:
    """A place that undo can return to. It lies within the step that is under way there."""

    step: int
    """How many steps are finished."""
    chances: int
    """How many of the seed's random numbers those took."""
    start: Snapshot
    """The state when the step began."""
    tape: tuple[Entry, ...]
    """What the step has been given since."""
    events: tuple[Event, ...]
    """What has happened in it."""
    now: Snapshot
