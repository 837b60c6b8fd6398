"""The table for play: its answers come from a tape, and it suspends the step when the tape runs out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Whole, shown
from threefronts.rules.core.state import State
from threefronts.rules.core.table import Decision, Event, Move, Offer, Refusal
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

QuestionKind = Literal["choose", "roll", "draw", "entered"]
ENTERED_FIGURE = Whole(0, 9999)


class Entry(NamedTuple):
    """One answer on the tape, or the GM's correction (kind "correct", with its field as purpose)."""

    kind: str
    purpose: str
    who: int
    value: Any
    step: int = 0
    """For a correction: how many steps were finished when it was made."""


class IllegalMove(InputError):
    def __init__(self, move: object, rule: str, refusal: Refusal | None) -> None:
        super().__init__(_("The move {move} is not allowed here.", move=shown(move)), rule=rule)
        self.refusal = refusal


@dataclass(frozen=True, slots=True)
class Question:
    """What a step needs before it can go on."""

    kind: QuestionKind
    purpose: str
    """For a choice, the decision's name."""
    who: int
    decision: Decision | None = None
    about: Any = None
    dice: Dice | None = None
    pile: Sequence[int] = ()

    def offers(self, state: State) -> list[Offer]:
        return list(self.decision.offers(state, self.who, self.about)) if self.decision else []

    def checked(self, state: State, answer: Any) -> Any:
        """The answer as the tape holds it: a move, the sum of the faces, an item of the pile, a figure."""
        if self.decision:
            move = tuple(answer) if isinstance(answer, list | tuple) else (answer,)
            offers = self.decision.offers(state, self.who, self.about)
            offer = next((offer for offer in offers if offer.move == move), None)
            if offer is None:
                raise IllegalMove(move, self.decision.rule, None)
            if offer.refusal:
                raise IllegalMove(move, offer.refusal.rule, offer.refusal)
            return offer.move
        if self.dice:
            return Whole(len(self.dice.sides), sum(self.dice.sides)).read(answer)
        if self.kind == "entered":
            return None if answer is None else ENTERED_FIGURE.read(answer)
        if answer not in self.pile:
            raise InputError(_("“{value}” is not there to be drawn.", value=shown(answer)))
        return self.pile[self.pile.index(answer)]


class Suspended(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class TapeTable:
    """Runs one step. `answer` gives each question's answer, or raises Suspended."""

    live = True

    def __init__(self, answer: Callable[[Question], Any]) -> None:
        self._answer = answer
        self.events: list[Event] = []

    def roll(self, dice: Dice, purpose: str, who: int) -> int:
        faces: int = self._answer(Question("roll", purpose, who, dice=dice))
        return faces + dice.bonus

    def draw(self, pile: list[int], purpose: str, who: int) -> int:
        item: int = self._answer(Question("draw", purpose, who, pile=tuple(pile)))
        pile.remove(item)
        return item

    def choose(self, decision: Decision, who: int, about: Any = None) -> Move:
        move: Move = self._answer(Question("choose", decision.name, who, decision, about))
        return move

    def entered(self, purpose: str, who: int) -> int | None:
        figure: int | None = self._answer(Question("entered", purpose, who))
        return figure

    def note(self, kind: str, rule: str, /, **facts: Any) -> None:
        self.events.append(Event(kind, rule, facts))
