"""The table for play: it puts each question to a function, and keeps what happens as events."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.formula import Worked
from threefronts.rules.core.kinds import Whole, shown
from threefronts.rules.core.move import Move
from threefronts.rules.core.plain import plain
from threefronts.rules.core.state import State
from threefronts.rules.core.table import AnyDecision, Decision, Event, Offer, Refusal
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

QuestionKind = Literal["choose", "roll", "draw", "entered", "restart"]
"""`restart` stands for a half-finished step that the rules have changed under."""
Reply = Move | int | None
"""A move, the sum of the faces, an item of the pile, or a figure if one was typed in."""
ENTERED_FIGURE = Whole(0, 9999)

M = TypeVar("M", bound=Move)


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
    decision: AnyDecision | None = None
    about: Any = None
    dice: Dice | None = None
    pile: Sequence[int] = ()

    def offers(self, state: State) -> list[Offer[Move]]:
        return list(self.decision.offers(state, self.who, self.about)) if self.decision else []

    def narrowed(self, keeps: Callable[[str], object]) -> Question:
        """With only some of the skills that it offers, if it is about nothing else."""
        narrow = self.decision and self.decision.narrowed
        return replace(self, about=narrow(self.about, keeps)) if narrow else self

    def checked(self, state: State, answer: object) -> Reply:
        """An answer as the rules take it. A move may be given as its words."""
        if self.decision:
            given = answer.words if isinstance(answer, Move) else answer
            words = tuple(given) if isinstance(given, list | tuple) else (given,)
            offers = self.decision.offers(state, self.who, self.about)
            offer: Offer[Move] | None = next((offer for offer in offers if offer.move.words == words), None)
            if offer is None:
                raise IllegalMove(words, self.decision.rule, None)
            if offer.refusal:
                raise IllegalMove(words, offer.refusal.rule, offer.refusal)
            return offer.move
        if self.dice:
            faces = self.dice.faces
            if (total := Whole(faces[0], faces[-1]).read(answer)) not in faces:
                raise InputError(_("{dice} cannot show {value}.", dice=Dice(self.dice.sides), value=total))
            return total
        if self.kind == "entered":
            return None if answer is None else ENTERED_FIGURE.read(answer)
        if answer not in self.pile:
            raise InputError(_("“{value}” is not there to be drawn.", value=shown(answer)))
        return self.pile[self.pile.index(answer)]


class Suspended(Exception):
    """Leaves a step half played. There is no question if a correction has ended the fight in it."""

    def __init__(self, question: Question | None) -> None:
        self.question = question


class TapeTable:
    """`answer` gives each question's reply, or raises Suspended. What tells of the hidden is kept secret."""

    def __init__(self, answer: Callable[[Question], Any], state: State) -> None:
        self._answer, self._state = answer, state
        self.events: list[Event] = []

    def roll(self, dice: Dice, purpose: str, who: int) -> int:
        faces: int = self._answer(Question("roll", purpose, who, dice=dice))
        return faces + dice.bonus

    def draw(self, pile: list[int], purpose: str, who: int) -> int:
        # The pile itself, from which a correction may yet take cards.
        item: int = self._answer(Question("draw", purpose, who, pile=pile))
        pile.remove(item)
        return item

    def choose(self, decision: Decision[Any, Any, M], who: int, about: object) -> M:
        move: M = self._answer(Question("choose", decision.name, who, decision, about))
        return move

    def entered(self, purpose: str, who: int) -> int | None:
        figure: int | None = self._answer(Question("entered", purpose, who))
        return figure

    def note(
        self, kind: str, rule: str, /, *sums: Worked, seen_by: Iterable[int] | None = None, **facts: object
    ) -> None:
        state, told = self._state, plain(facts)
        for unseen in state.told_of(kind, told).intersection(state.hidden) if state.hidden else ():
            seen_by = [who for who in state.knowing_of(unseen) if seen_by is None or who in seen_by]
        self.events.append(Event(kind, rule, told, sums, None if seen_by is None else tuple(seen_by)))
