"""Worked examples: the rules' own procedures, with the dice, cards and choices written out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, Self, TypeVar

from threefronts.rules.core.arguments import listed, one_of
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.kinds import shown
from threefronts.rules.core.move import Move
from threefronts.rules.core.state import State
from threefronts.rules.core.table import NOBODY, REFUSED, Event, Refusal, Table
from threefronts.rules.core.tape import Question, Reply, TapeTable
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_TYPED = ("roll", "draw", "entered")

S = TypeVar("S", bound=State)
Who = int | str
"""A combatant, by index or by name."""
Usual = Callable[[Question], object]
"""The answer to a question that has no line, or None if it must have one."""


class Line(NamedTuple):
    purpose: str
    """The purpose of the question that it answers, or just its kind: "roll", "draw" or "choose"."""
    who: int | None
    """None for whoever is asked."""
    answer: object

    def fits(self, question: Question, state: State) -> bool:
        if self.purpose not in (question.purpose, question.kind) or self.who not in (None, question.who):
            return False
        if self.purpose == "choose" and isinstance(self.answer, Move):
            return any(offer.move.verb == self.answer.verb for offer in question.offers(state))
        return True


class Script:
    """Each question takes the first unused line that fits it. With no `usual`, that must be the next one."""

    def __init__(self, lines: Iterable[Line], usual: Usual | None = None) -> None:
        self.unused = dict(enumerate(lines, 1))
        self._usual = usual

    def reply(self, question: Question, state: State) -> Reply:
        for number, line in list(self.unused.items())[: None if self._usual else 1]:
            if line.fits(question, state):
                with located(_("line {number}", number=number)):
                    return question.checked(state, self.unused.pop(number).answer)
        if question.kind == "entered":
            return None
        if self._usual and (answer := self._usual(question)) is not None:
            return question.checked(state, answer)
        name = None if question.who == NOBODY else state.encounter.combatants[question.who].name
        error = InputError(_("The fight asks for {question}.", question=(question.purpose, name)))
        if self.unused and not self._usual:
            error.places.append(_("line {number}", number=min(self.unused)))
        raise error


class Scene(Generic[S]):
    """Procedures tried out on one state. Each game's own adds a method for each thing that can be done."""

    def __init__(self, state: S) -> None:
        self.state = state
        self.events: list[Event] = []

    @property
    def encounter(self) -> AnyEncounter:
        return self.state.encounter

    def who(self, who: Who) -> int:
        return self.encounter.who(who)

    def usual(self, question: Question) -> object:
        """What happens where an example does not say: by default, a choice goes by."""
        return question.decision and question.decision.skip

    def play(self, procedure: Callable[[S, Table], object], lines: Iterable[Line] = ()) -> list[Line]:
        """Returns the lines that the procedure had no use for."""
        script = Script(lines, self.usual)
        table = TapeTable(lambda question: script.reply(question, self.state), self.state)
        table.events = self.events
        procedure(self.state, table)
        return list(script.unused.values())

    def refuse(self, refusal: Refusal) -> Self:
        """Put a refusal among the events, where the log tells it."""
        self.events.append(Event(REFUSED, refusal.rule, {"reason": refusal.reason, "facts": refusal.facts}))
        return self


def scripted(
    encounter: AnyEncounter,
    script: Iterable[tuple[str, str | None, object]],
    typed: Iterable[str] = ("roll", "draw"),
) -> Fight:
    """A fight played from its start by (purpose, name, answer) lines. One not asked for is an error."""
    fight = Fight(encounter, seed=0)
    fight.controlled, fight.typed = (
        set(range(len(encounter.combatants))),
        {one_of(kind, _TYPED) for kind in listed("typed", typed)},
    )
    fight.asks_always = True
    lines = Script(_line(encounter, written) for written in listed("script", script))
    while lines.unused:
        if not (question := fight.question):
            raise InputError(_("The fight is already over."))
        if fight.waits_for_reader(question):
            fight.answer(lines.reply(question, fight.state))
        else:
            fight.next()
    return fight


def _line(encounter: AnyEncounter, written: object) -> Line:
    match written:
        case (str(purpose), None | str() | int() as name, answer):
            return Line(purpose, NOBODY if name is None else encounter.who(name), answer)
    raise InputError(_("{value} should be written as (purpose, name, answer).", value=shown(repr(written))))
