"""What each game gives to the shared widgets: its words, its board and its lessons."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from threefronts.rules.core.encounter import AnyEncounter
    from threefronts.rules.core.table import Event, Move, Refusal
    from threefronts.rules.core.tape import Question
    from threefronts.rules.language import Phrase
    from threefronts.widgets.kit.markup import Child


@dataclass(frozen=True)
class Exercise:
    """A question whose answer the engine has worked out."""

    rule: str
    question: Child
    answer: int | str
    """A number to type, or a key of `options`."""
    working: Child
    options: Mapping[str, Child] = field(default_factory=dict)
    mistakes: Mapping[int | str, Child] = field(default_factory=dict)
    """Wrong answers that a known misreading gives, each with what went wrong."""


@dataclass(frozen=True)
class ExerciseKind:
    title: Phrase
    chapter: str
    make: Callable[[Random, Any], Exercise]
    """(generator, rulings): an exercise with new numbers."""


@dataclass(frozen=True)
class Log:
    """One event, told."""

    sentence: Child
    working: Child = None
    """The sum, worked out."""
    tone: str = "plain"
    """plain, heading (a new turn or phase), hit, miss, good or down"""


class Guide(ABC):
    """`sees` holds the combatants whose hidden cards the reader may see."""

    default_sample: str
    types_figures: bool = False
    """Whether the engine asks for check results and damage that a real table may type in."""

    @abstractmethod
    def board(self, state: Any, sees: Collection[int], active: int | None) -> Child:
        """The whole state at a glance, with no controls."""

    @abstractmethod
    def placement(self, encounter: AnyEncounter, selected: int | None) -> Child:
        """The board of a draft encounter, legal or not.

        Its buttons call the actions `select(who)` and `place(keys)`; a drop calls `place(keys, who)`.
        """

    @abstractmethod
    def tell(self, event: Event, encounter: AnyEncounter, sees: Collection[int]) -> Log | None: ...

    @abstractmethod
    def ask(self, question: Question, state: Any) -> Child:
        """The question of any kind, in a sentence."""

    @abstractmethod
    def name_move(self, question: Question, state: Any, move: Move) -> tuple[str, Child]:
        """The heading that a move is listed under, and the text of its button."""

    def name_item(self, question: Question, state: Any, item: int) -> Child:
        """An item of the pile that a draw is made from."""
        return item

    def pile_rows(self, question: Question) -> Sequence[Sequence[int]]:
        """The pile as rows to pick from. It may offer no more than the pile holds."""
        return [sorted(question.pile)]

    @abstractmethod
    def refuse(self, refusal: Refusal, encounter: AnyEncounter) -> Child: ...

    @abstractmethod
    def name_team(self, team: str) -> str: ...

    def caveat(self) -> Child:
        """What must stand beside every figure of hitting and damage, if anything."""
        return None

    @abstractmethod
    def closed_form(self, encounter: AnyEncounter, attacker: int, target: int, attack_type: str) -> Child:
        """The chance to hurt as sympy derives it, typeset, with this pair's numbers put in."""

    @abstractmethod
    def play_aid(self, encounter: AnyEncounter) -> tuple[str, Child]:
        """A title and one black-and-white A4 page to track this fight on."""

    @abstractmethod
    def summary_extras(self, rulings: Any) -> Child:
        """The formulas and small tables that belong on the one-page rules summary."""

    @property
    @abstractmethod
    def exercises(self) -> Mapping[str, ExerciseKind]: ...


@cache
def guide_for(game_id: str) -> Guide:
    guide: Guide = import_module(f"threefronts.widgets.{game_id}.guide").GUIDE
    return guide
