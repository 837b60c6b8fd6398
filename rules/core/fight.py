"""A fight that can be played, undone and saved: an encounter and a tape of answers."""

from __future__ import annotations

import secrets
from array import array
from bisect import bisect
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import shown
from threefronts.rules.core.quick_table import MAX_CYCLES, TacticsChoice, tactics_by_combatant
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.state import State
from threefronts.rules.core.table import Event, Move
from threefronts.rules.core.tape import Entry, Question, Suspended, TapeTable
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_STEPS_PER_CHECKPOINT = 20
_CHANCE = ("roll", "draw")
# A long fight repeats the same few answers, so its tape shares them.
_entry = lru_cache(maxsize=4096, typed=True)(Entry)


@dataclass
class _Position:
    """A point between two steps."""

    state: State
    read: int = 0
    """Tape entries used so far."""
    chances: int = 0
    step: int = 0


_Supply = Callable[[Question, _Position], Any]
"""Gives the answers that the tape lacks, or raises Suspended."""
_Stop = Callable[[Question, _Position], bool]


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
        self.step = 0
        """How many steps are finished."""
        self.question: Question | None = None
        self._read = 0
        """Tape entries that the finished steps used."""
        self._generator = Random(self.seed)
        self._randoms = array("d")
        self._checkpoints = [_Position(game_of(encounter).start(encounter))]
        self.state = self._checkpoints[0].state
        self._run()

    @property
    def tactics(self) -> TacticsChoice:
        return self._tactics

    @tactics.setter
    def tactics(self, choice: TacticsChoice) -> None:
        self._policies = tactics_by_combatant(self.encounter, choice)
        self._tactics = choice

    def tactics_name(self, who: int) -> str:
        known = game_of(self.encounter).tactics
        return next(name for name in known if known[name] is self._policies[who])

    def waits_for_reader(self, question: Question) -> bool:
        return question.who in self.controlled if question.kind == "choose" else question.kind in self.typed

    def only_leads_to_dice(self, question: Question) -> bool:
        """A reader who types dice but no figures need not stop where a figure could be typed."""
        return question.kind == "entered" and self.typed & {"roll", "entered"} == {"roll"}

    def suggestion(self, question: Question, state: State) -> Move:
        """The move that tactics would make."""
        return self._policies[question.who][question.purpose](state, question.who, question.about)

    def next(self) -> None:
        """Settle the open question by tactics or chance; go on to the step's end or the reader's turn."""
        self._act(self._automatic, self._at_step_end_or_reader())

    def answer(self, answer: Any) -> None:
        """Settle the open question with the reader's move, dice, card or figure."""
        if self.question:
            checked = self.question.checked(self.state, answer)
            self._act(lambda *_: checked, self._at_step_end_or_reader())

    def finish_step(self) -> None:
        """Let tactics and chance settle the rest of this step, the reader's questions included."""
        self._act(self._automatic, self._after(1))

    def play_out(self) -> None:
        """Let tactics and chance finish the fight, or give up on one that will not end."""
        deque(self.playing_on(), maxlen=0)

    def playing_on(self, *, to_reader: bool = False) -> Iterator[None]:
        """Play to the end, or to the reader's next question, yielding between slices.

        All the slices are one thing to undo. Drop the iterator before doing anything else to the fight.
        """
        # Counted from the fight's start where possible, so that a seed ends as it does in simulation.
        last_cycle = MAX_CYCLES if self.state.cycle <= MAX_CYCLES else self.state.cycle + MAX_CYCLES

        def done(question: Question, state: State) -> bool:
            return state.cycle > last_cycle or (to_reader and self.waits_for_reader(question))

        def slice_end() -> _Stop:
            full = self._after(_STEPS_PER_CHECKPOINT - self.step % _STEPS_PER_CHECKPOINT)
            return lambda question, position: done(question, position.state) or full(question, position)

        self._act(self._automatic, slice_end())
        while self.question and not done(self.question, self.state):
            yield
            self._extend(self._automatic, slice_end())

    def correct(self, who: int, what: str, value: object) -> None:
        """Set HP or a status by ruling. In the middle of a step, it takes effect when the step ends."""
        entry = self._checked_correction(self.state, Entry("correct", what, who, value, self.step))
        self._mark()
        self.tape.append(entry)
        self.marks[-1] += 1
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
        if self.question is None and self._read < len(self.tape):
            raise InputError(_("The record goes on after the fight has ended."))
        self._seek(cursor)

    @property
    def waiting_corrections(self) -> list[Entry]:
        return [e for e in self.tape[self._read : self.marks[self.cursor]] if e.kind == "correct"]

    def steps(self, first: int, last: int) -> list[tuple[int, list[Event]]]:
        """The events of steps `first` to `last`, by step number; step `self.step` is the one under way."""
        position = deepcopy(self._checkpoints[first // _STEPS_PER_CHECKPOINT])
        played = enumerate(self._replay(position), position.step)
        return list(islice(played, first - position.step, last + 1 - position.step))

    def recent(self, steps: int) -> list[tuple[int, list[Event]]]:
        """The events of the last `steps` steps and of the one under way, by step number."""
        return self.steps(max(self.step - steps, 0), self.step)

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
        while self._checkpoints[-1].read > self.marks[cursor]:
            self._checkpoints.pop()
        self._run()

    def _mark(self) -> None:
        """Begin a new thing to undo, in place of all that could be redone."""
        del self.tape[self.marks[self.cursor] :]
        self.cursor += 1
        self.marks[self.cursor :] = [len(self.tape)]

    def _after(self, steps: int) -> _Stop:
        end = self.step + steps
        return lambda question, position: position.step >= end

    def _at_step_end_or_reader(self) -> _Stop:
        step_end = self._after(1)
        return lambda question, position: step_end(question, position) or self.waits_for_reader(question)

    def _act(self, first: _Supply, stop: _Stop) -> None:
        if self.question:
            self._mark()
            self._extend(first, stop)

    def _extend(self, first: _Supply, stop: _Stop) -> None:
        """Answer the open question with `first`, and those after it automatically, until `stop`."""
        start = len(self.tape)

        def supply(question: Question, position: _Position) -> Any:
            if len(self.tape) == start:
                return first(question, position)
            if stop(question, position) and not self.only_leads_to_dice(question):
                raise Suspended(question)
            return self._automatic(question, position)

        self._run(supply)

    def _automatic(self, question: Question, position: _Position) -> Any:
        if question.kind == "choose":
            return self.suggestion(question, position.state)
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

    def _run(self, supply: _Supply | None = None, verify: bool = False) -> None:
        """Play from the last checkpoint until the fight ends or a question stays open."""
        position = deepcopy(self._checkpoints[-1])
        question, read = None, position.read
        while question is None and self._has_step(position):
            question = self._play_step(position, supply, verify)[1]
            if question is None:
                read = position.read
                if position.step == len(self._checkpoints) * _STEPS_PER_CHECKPOINT:
                    self._checkpoints.append(deepcopy(position))
        self.state, self.question, self.step, self._read = position.state, question, position.step, read

    def _play_step(
        self, position: _Position, supply: _Supply | None = None, verify: bool = False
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
                corrections.append(self._checked_correction(position.state, entry))
            if entry is None:
                if supply is None:
                    raise Suspended(question)
                entry = _entry(question.kind, question.purpose, question.who, supply(question, position))
                self.tape.append(entry)
                position.read = self.marks[self.cursor] = len(self.tape)
            elif verify:
                entry = self.tape[position.read - 1] = _verified(entry, question, position)
            position.chances += entry.kind in _CHANCE
            return entry.value

        table = TapeTable(answer)
        game = game_of(self.encounter)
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
        fields = game_of(self.encounter).correctable(state, entry.who) if is_someone else {}
        if entry.purpose not in fields:
            raise InputError(_("“{what}” cannot be corrected here.", what=shown(entry.purpose)))
        return entry._replace(value=fields[entry.purpose][0].read(entry.value))


def _verified(entry: Entry, question: Question, position: _Position) -> Entry:
    if entry[:3] != (question.kind, question.purpose, question.who):
        raise InputError(_("Entry {number} of the record does not fit the fight.", number=position.read))
    return _entry(*entry[:3], question.checked(position.state, entry.value))
