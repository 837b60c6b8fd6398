"""The table: all that a rule's procedure may ask of the world.

A procedure is a plain function of a state and a table. Swapping the table turns the same procedure
into a played fight (`fight.py`) or a simulated one (`quick_table.py`).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from threefronts.rules.core.dice import Dice

Move = tuple[Any, ...]
"""A flat tuple of words and numbers, verb first, as saved fights hold it: ("attack", 4)."""


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened, and the rule behind it. `facts` must never change afterwards."""

    kind: str
    rule: str
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a move is not allowed."""

    reason: str
    rule: str
    facts: Mapping[str, Any] = field(default_factory=dict)


class Offer(NamedTuple):
    move: Move
    refusal: Refusal | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Decision:
    """A point at which someone chooses."""

    name: str
    rule: str
    offers: Callable[[Any, int, Any], Iterable[Offer]]
    """(state, who, about): every move worth showing, at least one of them legal."""


Policy = Callable[[Any, int, Any], Move]
"""(state, who, about): a legal move, picked without chance and without seeing others' secrets."""

Tactics = Mapping[str, Policy]
"""A policy for each of a game's decisions, by name."""


class Table(Protocol):
    """`purpose` is a word such as "attack"; `who` is a combatant's index, or -1 for nobody."""

    live: bool
    """False in simulation, where hot paths skip `note` and `entered`."""

    def roll(self, dice: Dice, purpose: str, who: int) -> int:
        """The total, bonus included."""

    def draw(self, pile: list[int], purpose: str, who: int) -> int:
        """Take one item out of `pile` at random."""

    def choose(self, decision: Decision, who: int, about: Any = None) -> Move: ...

    def entered(self, purpose: str, who: int) -> int | None:
        """A check result or damage typed in at a real table; None to work it out by the book."""

    def note(self, kind: str, rule: str, /, **facts: Any) -> None: ...
