"""Saved fights of format 1, which hold only a tape of answers.

The tape is played once more, under the skills, rulings and formulas that it was made with. A game
that wrote such fights keeps those as data, in `format-1.toml` among its samples.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from pkgutil import resolve_name
from typing import Any

from threefronts.rules.core.dice import D66
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.expression import Expression
from threefronts.rules.core.fight import RESTART, Fight
from threefronts.rules.core.formula import altered
from threefronts.rules.core.game import sample_data
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.playback import Playback
from threefronts.rules.core.record import Answer, Correction
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.snapshot import structured, unreadable
from threefronts.rules.core.tape import Question, Reply, Suspended
from threefronts.rules.files.document import read_document
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

MAX_MARKS = 10_000
"""Each takes a replay of its step."""


@dataclass
class _Saved:
    encounter: dict[str, Any]
    fixed_rulings: list[str]
    tape: list[Any]
    marks: list[int]
    hp: list[int]


class WaitingCorrection(Correction):
    """It takes effect at the step's end, and gives back nothing that a knockout took."""


class MigratedPlayback(Playback):
    """Also plays what only a tape of format 1 holds: corrections that wait, and a d66 of 66 sides."""

    waiting: tuple[Correction, ...] = ()

    def read(self, question: Question, answer: object) -> Reply:
        if question.dice and D66 in (sides := question.dice.sides) and min(sides) > 0:
            return Whole(len(sides), sum(sides)).read(answer)
        return super().read(question, answer)

    def _play_step(self) -> None:
        # Between two steps, a correction is a step of its own.
        if not self._put_off_correction():
            super()._play_step()
        while self.waiting:
            correction, self.waiting = self.waiting[0], self.waiting[1:]
            correct = resolve_name(sample_data(self._game, "format-1")["correct"])
            correct(self.state, self._table, *correction)

    def _let_the_gm_act(self) -> bool:
        while self._put_off_correction():
            pass
        return super()._let_the_gm_act()

    def _put_off_correction(self) -> bool:
        if not self._unread or not isinstance(entry := self._unread[0], WaitingCorrection):
            return False
        self._unread.popleft()
        self._tape.append(checked := self._checked(entry))
        self.waiting += (checked,)
        return True


def waiting_corrections(fight: Fight) -> tuple[Correction, ...]:
    mark = fight.marks[fight.cursor]
    if fight.question is RESTART or not any(isinstance(entry, WaitingCorrection) for entry in mark.tape):
        return ()
    return MigratedPlayback(fight.game, mark).waiting if fight.question else ()


def replayed(document: Mapping[str, Any], seed: int, cursor: int) -> Fight:
    """The fight with all its marks. The caller seeks the cursor, under today's rules."""
    saved = structured(_Saved, document)
    if (
        saved.marks[:1] != [0]
        or saved.marks[-1] != len(saved.tape)
        or any(a >= b for a, b in pairwise(saved.marks))
    ):
        raise unreadable("marks")
    if len(saved.marks) > MAX_MARKS:
        raise InputError(_("It has more than {most} moves to undo.", most=f"{MAX_MARKS:,}"))
    if cursor not in range(len(saved.marks)):
        raise unreadable("cursor")
    if not all(map(_is_entry, saved.tape)):
        raise unreadable("tape")
    with located("encounter"):
        game = game_of(read_document({"game": saved.encounter.get("game")}, draft=True))
        if not (then := sample_data(game, "format-1")):
            raise unreadable("game")
        skills = {skill.name: skill for skill in (*game.skills, *game.read_skills(then["skill"]))}
        encounter = read_document(saved.encounter, draft=True, built_in_skills=tuple(skills.values()))
    # A ruling that came later takes the value that gives the old play.
    encounter = encounter.with_rulings(
        **{k: v for k, v in then["rulings"].items() if k not in encounter.fixed_rulings}
    )
    fixed = frozenset(saved.fixed_rulings).intersection(keys_of(game.rulings_type))
    formulas = {
        formula: Expression.parse(text, tuple(formula.terms))
        for name, text in then["formulas"].items()
        if (formula := game.formulas[name]).expression.text != text
    }
    opening = replace(encounter, fixed_rulings=fixed)
    todays_hp = [combatant.max_hp for combatant in opening.combatants]
    with altered(formulas):
        for who, combatant in enumerate(encounter.combatants):
            if combatant.max_hp != todays_hp[who]:
                opening = opening.with_combatant(who, hp=combatant.max_hp)
        tape = _Tape(saved.tape, then["questions"])
        fight = tape.begin(opening, seed)
        for end in saved.marks[1:]:
            tape.play(fight, end)
    if fight.marks[cursor].now.values["hp"] != saved.hp:
        raise InputError(_("Replaying it does not give the HP that it was saved with."))
    return fight


class _Tape:
    def __init__(self, entries: list[Any], questions: list[str]) -> None:
        self._entries, self._questions, self._read = entries, questions, 0
        self._last_answered = -1
        """The step of the latest answer."""

    def begin(self, encounter: AnyEncounter, seed: int) -> Fight:
        """The first mark is at the first question that the tape answers."""
        fight, self._end = Fight(encounter, seed, is_resumed=True), 0
        fight.playback_type, mark = MigratedPlayback, fight.marks[0]
        if self._entries:
            # With no lots, several who may step in are asked in the order that the tape has them.
            mark = replace(mark, start=mark.start._replace(values={**mark.start.values, "tie_seed": None}))
        fight.extend(self._reply, start=mark)
        fight.marks, fight.cursor = fight.marks[1:], 0
        return fight

    def play(self, fight: Fight, end: int) -> None:
        """The entries up to `end` are one thing to undo: a correction, or some answers."""
        self._end, mark = end, fight.marks[-1]
        kind, what, who, value, *_step = self._entries[self._read]
        if kind == "correct":
            self._read += 1
            # Questions that were let go by must not make a step seem begun, or it would wait for its end.
            is_begun = mark.step == self._last_answered or not all(isinstance(e, Answer) for e in mark.tape)
            start = mark if is_begun else replace(mark, tape=())
            fight.extend(self._reply, [WaitingCorrection(who, what, value)], start)
        else:
            fight.extend(self._reply)
        if self._read < end:
            raise InputError(_("The record goes on after the fight has ended."))

    def _reply(self, question: Question, playback: Playback) -> Reply:
        if question.purpose not in self._questions:
            # It came with a later release, and is let go by.
            skip: Reply = question.decision.skip if question.decision else None
            if skip or question.kind == "entered":
                return skip
        if self._read == self._end:
            raise Suspended(question)
        kind, purpose, who, value = self._entries[self._read][:4]
        self._read, self._last_answered = self._read + 1, playback.step
        if (kind, purpose, who) != (question.kind, question.purpose, question.who):
            raise InputError(_("Entry {number} of the record does not fit the fight.", number=self._read))
        return playback.read(question, value)


def _is_entry(entry: object) -> bool:
    match entry:
        case ["correct", str(), int(), _, int()]:
            return True
        case [str(kind), str(), int(), _]:
            return kind != "correct"
    return False
