"""A fight that can be played, undone and saved: an encounter and a tape of answers."""

from __future__ import annotations

import secrets
from array import array
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import State
from threefronts.rules.core.kinds import shown
from threefronts.rules.core.quick_table import MAX_CYCLES, TacticsChoice, tactics_by_combatant
from threefronts.rules.core.table import Event
from threefronts.rules.core.tape import Entry, Question, Suspended, TapeTable
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_STEPS_PER_CHECKPOINT = 20
_CHANCE = ("roll", "draw")


@dataclass
class _Position:
    """A point between two steps."""

    state: State
    read: int = 0
    """Tape entries used so far."""
    chances: int = 0
    step: int = 0


class Fight:
    """`state`, `question` and `recent()` show the fight at the cursor; one call is one thing to undo.

    The nth roll or draw always takes the seed's nth random number, so undo cannot be used to reroll.
    """

    def __init__(self, encounter: AnyEncounter, seed: int | None = None, tactics: TacticsChoice = None):
        self.encounter = encounter
        self.seed = secrets.randbits(32) if seed is None else seed
        self.tactics = tactics
        self.controlled: set[int] = set()
        """Whose choices wait for the reader."""
        self.typed: set[str] = set()
        """Which of "roll", "draw" and "entered" wait for the reader."""
        self.tape: list[Entry] = []
        self.marks = [0]
        """The tape's length after each thing that can be undone."""
        self.cursor = 0
        """An index into `marks`."""
        self._generator = Random(self.seed)
        self._randoms = array("d")
        self._checkpoints = [_Position(encounter.game.start(encounter))]
        self._position = self._checkpoints[0]
        self.state = self._position.state
        self.question: Question | None = None
        self._run()

    def next(self) -> None:
        """Settle the open question by tactics or chance, and go on to the end of the step."""
        self._act(self._automatic)

    def answer(self, answer: Any) -> None:
        """Settle the open question with the reader's move, dice, card or figure."""
        if self.question:
            checked = self.question.checked(self.state, answer)
            self._act(lambda *_: checked)

    def play_out(self) -> None:
        """Let tactics and chance finish the fight, or give up on one that will not end."""
        self._act(self._automatic, to_the_end=True)

    def correct(self, who: int, what: str, value: object) -> None:
        """Set HP or a status by ruling. In the middle of a step, it takes effect when the step ends."""
        entry = self._checked_correction(self.state, Entry("correct", what, who, value, self.step))
        self._cut()
        self.tape.append(entry)
        self._mark()
        self._run()

    def undo(self) -> None:
        self._seek(max(self.cursor - 1, 0))

    def redo(self) -> None:
        self._seek(min(self.cursor + 1, len(self.marks) - 1))

    def restore(self, tape: Iterable[Entry], marks: Iterable[int], cursor: int) -> None:
        """Replay a saved tape on a new fight, checking every entry."""
        self.tape, self.marks = list(tape), list(marks)
        self.cursor = len(self.marks) - 1
        self._run(verify=True)
        if self.question is None and self._position.read < len(self.tape):
            raise InputError(_("The record goes on after the fight has ended."))
        self._seek(cursor)

    @property
    def step(self) -> int:
        """How many steps are finished."""
        return self._position.step

    @property
    def waiting_corrections(self) -> list[Entry]:
        return [e for e in self.tape[self._position.read : self.marks[self.cursor]] if e.kind == "correct"]

    def recent(self, steps: int) -> list[tuple[int, list[Event]]]:
        """The events of the last `steps` steps and of the one under way, by step number."""
        first = max(self.step - steps, 0)
        position = self._checkpoints[first // _STEPS_PER_CHECKPOINT]
        played = enumerate(self._replay(deepcopy(position)), position.step)
        return [(number, events) for number, events in played if number >= first]

    @property
    def events(self) -> list[Event]:
        return [event for _, events in self.recent(self.step) for event in events]

    def _replay(self, position: _Position) -> Iterator[list[Event]]:
        question = None
        while question is None and self._has_step(position):
            events, question = self._play_step(position)
            yield events

    def _seek(self, cursor: int) -> None:
        self.cursor = cursor
        read = self.marks[cursor]
        if self._position.read > read:
            while self._checkpoints[-1].read > read:
                self._checkpoints.pop()
            self._position = self._checkpoints[-1]
        self._run()

    def _cut(self) -> None:
        del self.tape[self.marks[self.cursor] :]
        del self.marks[self.cursor + 1 :]

    def _mark(self) -> None:
        self.marks.append(len(self.tape))
        self.cursor += 1

    def _act(self, first: Callable[[Question, _Position], Any], to_the_end: bool = False) -> None:
        if self.question is None:
            return
        self._cut()
        start, step, cycle = len(self.tape), self.step, self.state.cycle
        # Counted from the fight's start where possible, so that a seed ends as it does in simulation.
        last_cycle = MAX_CYCLES if cycle <= MAX_CYCLES else cycle + MAX_CYCLES

        def supply(question: Question, position: _Position) -> Any:
            if len(self.tape) == start:
                return first(question, position)
            if to_the_end:
                waits = position.state.cycle > last_cycle
            elif question.kind == "choose":
                waits = position.step > step or question.who in self.controlled
            else:
                waits = position.step > step or question.kind in self.typed
            if waits:
                raise Suspended(question)
            return self._automatic(question, position)

        self._mark()
        self._run(supply)

    def _automatic(self, question: Question, position: _Position) -> Any:
        if question.kind == "choose":
            policy = tactics_by_combatant(self.encounter, self.tactics)[question.who][question.purpose]
            return policy(position.state, question.who, question.about)
        if question.kind == "entered":
            return None
        while len(self._randoms) <= position.chances:
            self._randoms.append(self._generator.random())
        random = self._randoms[position.chances]
        if question.dice:
            return len(question.dice.sides) + bisect(question.dice.thresholds, random)
        return question.pile[int(random * len(question.pile))]

    def _has_step(self, position: _Position) -> bool:
        return not position.state.over or self._correction_is_due(position)

    def _correction_is_due(self, position: _Position) -> bool:
        entry = self.tape[position.read] if position.read < self.marks[self.cursor] else None
        return entry is not None and entry.kind == "correct" and entry.step <= position.step

    def _run(self, supply: Callable[[Question, _Position], Any] | None = None, verify: bool = False) -> None:
        """Play on from the last finished step until the fight ends or a question stays open."""
        self.question = None
        position = deepcopy(self._position)
        while self.question is None and self._has_step(position):
            self.question = self._play_step(position, supply, verify)[1]
            if self.question is None:
                self._position = deepcopy(position)
                if position.step == len(self._checkpoints) * _STEPS_PER_CHECKPOINT:
                    self._checkpoints.append(self._position)
        self.state = position.state

    def _play_step(
        self,
        position: _Position,
        supply: Callable[[Question, _Position], Any] | None = None,
        verify: bool = False,
    ) -> tuple[list[Event], Question | None]:
        """Play one step, or one correction, on `position` in place."""
        corrections: list[Entry] = []

        def take() -> Entry | None:
            if position.read >= self.marks[self.cursor]:
                return None
            position.read += 1
            return self.tape[position.read - 1]

        def answer(question: Question) -> Any:
            while (entry := take()) and entry.kind == "correct":
                corrections.append(entry)
            if entry is None:
                if supply is None:
                    raise Suspended(question)
                entry = Entry(question.kind, question.purpose, question.who, supply(question, position))
                self.tape.append(entry)
                position.read = self.marks[self.cursor] = len(self.tape)
            elif verify:
                entry = self.tape[position.read - 1] = _verified(entry, question, position)
            position.chances += entry.kind in _CHANCE
            return entry.value

        table = TapeTable(answer)
        game = self.encounter.game
        try:
            if self._correction_is_due(position):
                corrections.append(self.tape[position.read])
                position.read += 1
            else:
                game.step(position.state, table)
            while corrections:
                entry = self._checked_correction(position.state, corrections.pop(0))
                game.correct(position.state, table, entry.who, entry.purpose, entry.value)
        except Suspended as suspended:
            return table.events, suspended.question
        position.step += 1
        return table.events, None

    def _checked_correction(self, state: State, entry: Entry) -> Entry:
        is_someone = entry.who in range(len(self.encounter.combatants))
        fields = self.encounter.game.correctable(state, entry.who) if is_someone else {}
        if entry.purpose not in fields:
            raise InputError(_("“{what}” cannot be corrected here.", what=shown(entry.purpose)))
        return entry._replace(value=fields[entry.purpose][0].read(entry.value))


def _verified(entry: Entry, question: Question, position: _Position) -> Entry:
    if entry[:3] != (question.kind, question.purpose, question.who):
        raise InputError(_("Entry {number} of the record does not fit the fight.", number=position.read))
    return entry._replace(value=question.checked(position.state, entry.value))
