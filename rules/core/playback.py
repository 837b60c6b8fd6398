"""Playing on from a mark. Its step is run again from its tape, since a procedure cannot be kept half done."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from pkgutil import resolve_name

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import Whole, shown
from threefronts.rules.core.move import Move
from threefronts.rules.core.recasting import differences
from threefronts.rules.core.record import Answer, Correction, Entry, Improvisation, Mark, Recast, Step
from threefronts.rules.core.scenario import announce, outcome_facts, reveal, take_in
from threefronts.rules.core.snapshot import Snapshot
from threefronts.rules.core.table import GOAL_DECIDED, JOINED, NOBODY, RECAST
from threefronts.rules.core.tape import Question, Reply, Suspended, TapeTable
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

REVEAL = "(reveal)"
"""A correction that every game has: someone hidden is seen."""

_LONGEST_TAPE = 50_000
_MOST_UNASKED_STEPS = 1000
_IMPROVISE = "threefronts.rules.effects.improvising:improvise"
"""By name, since effects are built on the core."""

Supply = Callable[[Question, "Playback"], Reply]
"""Gives the replies that the tape lacks, or raises Suspended."""


def no_supply(question: Question, playback: Playback) -> Reply:
    raise Suspended(question)


class Playback:
    """Plays until the fight ends or a question stays open. Raises InputError if an entry does not fit."""

    def __init__(
        self, game: Game, mark: Mark, more: Iterable[Entry] = (), supply: Supply = no_supply
    ) -> None:
        self._game, self._supply = game, supply
        self._unread = deque([*mark.tape, *more])
        try:
            self.state = mark.start.state(game.state_type)
        except InputError as error:
            message = _.later("The state's “{name}” does not hold what its annotation says.")
            raise InputError(message(name=error.key), key=error.key) from None
        self.step, self.chances = mark.step, mark.chances
        self.supplied = 0
        self.is_improvising = False
        """Whether the question at hand comes of something that the GM is doing."""
        self.finished: list[Step] = []
        self.question: Question | None = None
        self.mark = self._play(mark.start)

    def _play(self, start: Snapshot) -> Mark:
        unasked = 0
        while True:
            self._tape: list[Entry] = []
            self._table = TapeTable(self._reply, self.state)
            chances = self.chances
            try:
                self._play_step()
            except Suspended as suspended:
                self.question = suspended.question
                break
            self.finished.append(Step(tuple(self._table.events)))
            self.step += 1
            start = Snapshot.of(self.state, like=start)
            unasked = 0 if self._tape else unasked + 1
            self._require_progress(unasked <= _MOST_UNASKED_STEPS)
        if self._unread:
            raise InputError(_("The record goes on after the fight has ended."))
        now = Snapshot.of(self.state, like=start)
        return Mark(self.step, chances, start, tuple(self._tape), tuple(self._table.events), now)

    def _play_step(self) -> None:
        """Once the fight is over, each thing that the GM does is a step of its own."""
        state, outcome = self.state, self.state.goal_outcome
        try:
            if not state.over:
                self._game.step(state, self._table)
            elif not self._let_the_gm_act():
                raise Suspended(None)
        finally:
            if state.goal_outcome not in ("", outcome):
                self._table.note(GOAL_DECIDED, "", **outcome_facts(state))

    def _reply(self, question: Question) -> Reply:
        is_overtaken = False
        while self._let_the_gm_act():
            is_overtaken = True
        if is_overtaken and self.state.over:
            raise Suspended(None)
        if is_overtaken and (skip := self._skip(question)):
            # It is on the tape, so that what the GM does at the next question is not done at this one.
            self._tape.append(
                self._unread.popleft()
                if self._unread
                else Answer("skip", question.purpose, question.who, None)
            )
            return skip
        if self._unread:
            reply = self._from_tape(question)
        else:
            reply = self._supply(question, self)
            self.supplied += 1
        value = reply.words if isinstance(reply, Move) else reply
        self._tape.append(Answer(question.kind, question.purpose, question.who, value))
        self.chances += question.kind in ("roll", "draw")
        self._require_progress(len(self._tape) <= _LONGEST_TAPE)
        return reply

    def _from_tape(self, question: Question) -> Reply:
        entry = self._unread.popleft()
        if not isinstance(entry, Answer) or entry[:3] != (question.kind, question.purpose, question.who):
            raise InputError(_("The record does not fit the fight."))
        return self.read(question, entry.value)

    def read(self, question: Question, answer: object) -> Reply:
        return question.checked(self.state, answer)

    def _skip(self, question: Question) -> Move | None:
        is_down = question.who != NOBODY and not self.state.hp[question.who]
        if question.decision and (is_down or all(offer.refusal for offer in question.offers(self.state))):
            skip: Move | None = question.decision.skip
            return skip
        return None

    def _let_the_gm_act(self) -> bool:
        """Carry out the next entry if it is the GM's own."""
        if not self._unread or isinstance(entry := self._unread[0], Answer):
            return False
        self._unread.popleft()
        if isinstance(entry, Recast):
            self._tape.append(entry)
            self._recast(entry)
        elif isinstance(entry, Improvisation):
            self._tape.append(entry)
            self._improvise(entry)
        elif entry.what == REVEAL:
            self._tape.append(entry)
            reveal(self.state, self._table, entry.who)
        else:
            self._tape.append(entry := self._checked(entry))
            if entry.what == "hp" and entry.value and entry.who in self.state.awaited:
                announce(self.state, self._table, entry.who)
            if entry.what == "hp" and entry.value and entry.who in self.state.removed:
                self.state.removed.remove(entry.who)
            self._game.correct(self.state, self._table, *entry)
        return True

    def _improvise(self, entry: Improvisation) -> None:
        if not self._game.arena:
            raise InputError(_("This game has no effects. Correct HP, or change a sheet."))
        outer, self.is_improvising = self.is_improvising, True
        resolve_name(_IMPROVISE)(self.state, self._table, entry)
        self.is_improvising = outer

    def _checked(self, correction: Correction) -> Correction:
        who, what = Whole(0, len(self.state.hp) - 1).read(correction.who), correction.what
        if not isinstance(what, str) or what not in (fields := self._game.correctable(self.state, who)):
            raise InputError(_("“{what}” cannot be corrected here.", what=shown(what)))
        return correction._replace(who=who, value=fields[what][0].read(correction.value))

    def _recast(self, recast: Recast) -> None:
        state, (who, encounter) = self.state, recast
        if who == len(state.hp):
            take_in(state, encounter)
            self._table.note(JOINED, "", who=who)
            self._game.admit(state, self._table, who)
            return
        if changes := differences(state.encounter.combatants[who], encounter.combatants[who]):
            self._table.note(RECAST, "", who=who, changes=changes)
        state.take_up(encounter)
        if state.hp[who] > (most := encounter.combatants[who].max_hp):
            self._game.correct(state, self._table, who, "hp", most)

    def _require_progress(self, holds: bool) -> None:
        if not holds:
            raise InputError(_("The fight goes round in circles, and cannot be played on."))
