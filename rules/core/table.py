"""The table: all that a rule's procedure may ask of the world.

A procedure is a plain function of a state and a table. Swapping the table turns the same procedure
into a played fight (`fight.py`), a simulated one (`quick_table.py`) or a worked example (`script.py`).
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.formula import Worked
from threefronts.rules.core.move import Move
from threefronts.rules.core.state import State

NOBODY = -1
HP_CORRECTED, JOINED, RECAST, REFUSED = "hp-corrected", "joined", "recast", "refused"
ARRIVED, REVEALED, GOAL_DECIDED = "arrived", "revealed", "goal-decided"
"""The kinds of event that the machinery notes itself, and that a game's guide need not tell."""

S = TypeVar("S", bound=State)
About = TypeVar("About")
M = TypeVar("M", bound=Move)
M_co = TypeVar("M_co", bound=Move, covariant=True)
Noting = TypeVar("Noting", bound=Callable[..., None])


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened, and the rule behind it. Saved fights keep it, so its facts must last."""

    kind: str
    rule: str
    """Blank where no rule is at work, as when someone joins."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """Plain data, as JSON holds it."""
    sums: tuple[Worked, ...] = ()
    seen_by: tuple[int, ...] | None = None
    """For a secret: whose players may know it. The GM always may."""

    def is_seen_by(self, combatants: Collection[int]) -> bool:
        return self.seen_by is None or any(who in combatants for who in self.seen_by)


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a move is not allowed."""

    reason: str
    rule: str
    facts: Mapping[str, Any] = field(default_factory=dict)


class Offer(NamedTuple, Generic[M_co]):
    move: M_co
    refusal: Refusal | None = None


Policy = Callable[[S, int, About], M]
"""(state, who, about): a legal move, picked without chance and without seeing others' secrets.

Ties between combatants go by `state.preference`, never by the order in which they are listed.
"""

Tactics = Mapping[str, Policy[Any, Any, Any]]
"""A policy for each of a game's decisions, by name: `dict([ACTION.by(strike_first), ...])`."""


@dataclass(frozen=True, eq=False)
class Decision(Generic[S, About, M]):
    """A point at which someone chooses."""

    name: str
    rule: str
    offers: Callable[[S, int, About], Iterable[Offer[M]]]
    """(state, who, about): every move worth showing, at least one of them legal."""
    skip: M | None = None
    """The move that lets it go by. It is made unasked if the GM's correction leaves the chooser down
    or with no legal move, and for a saved tape from before the question existed."""
    is_minor: Callable[[About], bool] | None = None
    """Whether so little hangs on it that the reader is not stopped, unless they want every question."""
    narrowed: Callable[[About, Callable[[str], object]], About] | None = None
    """(about, test of a skill's name): the same choice among fewer skills, for `Fight.unasked_skills`."""

    def by(self, policy: Policy[S, About, M]) -> tuple[str, Policy[S, About, M]]:
        return self.name, policy


AnyDecision = Decision[Any, Any, Any]


def only_notes(function: Noting) -> Noting:
    """Marks a function that changes nothing and returns nothing, so a simulation can leave it out."""
    vars(function)["only_notes"] = True
    return function


class Table(Protocol):
    """`purpose` is a word such as "attack"; `who` is a combatant's index, or NOBODY.

    While a question is open the GM may correct anything, so look at the state again after asking.
    """

    def roll(self, dice: Dice, purpose: str, who: int) -> int:
        """The total, bonus included."""

    def draw(self, pile: list[int], purpose: str, who: int) -> int:
        """Take one item out of `pile` at random."""

    def choose(self, decision: Decision[S, About, M], who: int, about: About) -> M: ...

    def entered(self, purpose: str, who: int) -> int | None:
        """A check result or damage typed in at a real table; None to work it out by the book."""

    def note(
        self, kind: str, rule: str, /, *sums: Worked, seen_by: Iterable[int] | None = None, **facts: object
    ) -> None:
        """`facts` are copied as plain data: numbers, text, lists, dataclasses and moves."""
