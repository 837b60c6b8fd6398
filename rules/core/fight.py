"""A fight that can be played, undone and saved: what has happened, and its state at each undo mark."""

from __future__ import annotations

import secrets
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from random import Random

from threefronts.rules.core.arguments import whole
from threefronts.rules.core.encounter import AnyEncounter, Combatant, Skill
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.move import Move
from threefronts.rules.core.plain import plain
from threefronts.rules.core.playback import REVEAL, Playback, Supply, no_supply
from threefronts.rules.core.quick_table import MAX_CYCLES, TacticsChoice, check_teams, tactics_names
from threefronts.rules.core.recasting import with_newcomer, with_own_skill, with_sheet_changed
from threefronts.rules.core.record import Answer, Correction, Entry, Improvisation, Mark, Recast, Step
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.scenario import opening_state
from threefronts.rules.core.snapshot import Snapshot
from threefronts.rules.core.state import State
from threefronts.rules.core.table import NOBODY, Event
from threefronts.rules.core.tape import Question, Reply, Suspended

RESTART = Question("restart", "restart", NOBODY)
_STEPS_PER_SLICE = 20

_Stop = Callable[[Question, Playback], bool]


class Fight:
    """`state`, `question` and `events` show the fight at the cursor; one call is one thing to undo.

    The past is read from the record, and the engine is used only to play on.
    The nth roll or draw always takes the seed's nth random number, so undo cannot be used to reroll.
    """

    state: State
    question: Question | None
    """None once the fight is over."""
    is_improvising: bool
    """Whether the question comes of something that the GM is doing."""
    playback_type = Playback
    """A migration may put in its own, for the half-played steps that an older release recorded."""

    def __init__(
        self,
        encounter: AnyEncounter,
        seed: int | None = None,
        tactics: TacticsChoice = None,
        *,
        is_resumed: bool = False,
    ):
        """One that `is_resumed` stands as it began, whatever the rules have since come to refuse."""
        self.game = game_of(encounter)
        if not is_resumed:
            self.game.check_whole(encounter)
            check_teams(encounter, tactics)
        self.opening = encounter
        """The encounter before anyone joined or changed."""
        self.seed = secrets.randbits(32) if seed is None else whole("seed", seed)
        self.controlled: set[int] = set()
        """Whose choices wait for the reader, along with those of whoever they summon."""
        self.asks_always = False
        """Whether the reader is stopped even for a choice on which little hangs."""
        self.unasked_skills: dict[str, bool] = {}
        """Those that the reader is not to be asked about, and whether tactics use them instead."""
        self.typed: set[str] = set()
        """Which of "roll", "draw" and "entered" wait for the reader."""
        self.usual_seats: set[int] | None = None
        """While a real table has handed the reader everyone's choices, whose they had before."""
        self.history: list[Step] = []
        """The finished steps, those that could be redone included."""
        self.marks: list[Mark] = []
        self.cursor = 0
        """An index into `marks`."""
        self._generator = Random(self.seed)
        self._randoms = array("d")
        start = Snapshot.of(opening_state(self.game.state_type, encounter, self.seed))
        self._keep(self.playback_type(self.game, Mark(0, 0, start, (), (), start)), 0)
        self.tactics = tactics

    @property
    def encounter(self) -> AnyEncounter:
        return self.state.encounter

    @property
    def step(self) -> int:
        """How many steps are finished."""
        return self.marks[self.cursor].step

    @property
    def has_begun(self) -> bool:
        return len(self.marks) > 1

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.marks) - 1

    @property
    def tactics(self) -> TacticsChoice:
        return self._tactics

    @tactics.setter
    def tactics(self, choice: TacticsChoice) -> None:
        tactics_names(self.game, self.encounter.combatants, choice)
        self._tactics = choice

    def take_seats(self, other: Fight) -> None:
        """Have the reader play and type in what they do in another fight."""
        everyone = range(max(len(mark.now.encounter.combatants) for mark in self.marks))
        self.controlled, self.typed = other.controlled.intersection(everyone), set(other.typed)
        self.usual_seats = other.usual_seats and other.usual_seats.intersection(everyone)
        self.asks_always, self.unasked_skills = other.asks_always, dict(other.unasked_skills)

    @property
    def played_by_reader(self) -> set[int]:
        return {who for who in range(len(self.state.hp)) if self.state.seat_of(who) in self.controlled}

    def tactics_name(self, who: int, state: State | None = None) -> str:
        """One who has changed teams keeps the old team's tactics, until the new one has its own."""
        state, choice = state or self.state, self.tactics
        if isinstance(choice, Mapping) and (own := choice.get(state.team_of(who))):
            return own
        return tactics_names(self.game, [state.encounter.combatants[who]], choice)[0]

    def waits_for_reader(self, question: Question, state: State | None = None) -> bool:
        state = state or self.state
        if question.kind == "choose":
            return state.seat_of(question.who) in self.controlled and not self.is_minor(question)
        return question.kind in self.typed or (question.kind == "draw" and state.draws_are_real)

    def is_minor(self, question: Question) -> bool:
        """Play does not stop at such a choice. The reader spends nothing there but `unasked_skills`."""
        test = question.decision and question.decision.skip and question.decision.is_minor
        if not test or self.asks_always:
            return False
        return test(question.narrowed(lambda skill: skill not in self.unasked_skills).about)

    def only_leads_to_dice(self, question: Question) -> bool:
        """A reader who types dice but no figures need not stop where a figure could be typed."""
        return question.kind == "entered" and self.typed & {"roll", "entered"} == {"roll"}

    def suggestion(self, question: Question, state: State) -> Move:
        """The move that tactics would make."""
        name = self.tactics_name(question.who, state)
        move: Move = self.game.policies(name)[question.purpose](state, question.who, question.about)
        return move

    def next(self) -> None:
        """Settle the open question by tactics or chance; go on to the step's end or the reader's turn."""
        if self.question is RESTART:
            self.extend()
        elif self.question:
            self.extend(self._until(self._step_end_or_reader(), self._for_reader))

    def answer(self, answer: object) -> None:
        """Settle the open question with the reader's move, dice, card or figure."""
        if self.question is RESTART:
            self.extend()
        elif self.question:
            reply = self.question.checked(self.state, answer)
            self.extend(self._until(self._step_end_or_reader(), self._for_reader, first=lambda *_: reply))

    def finish_step(self) -> None:
        """Let tactics and chance settle the rest of this step, the reader's questions included."""
        if self.question:
            self.extend(self._until(self._step_end(), self._automatic))

    def play_out(self) -> None:
        """Let tactics and chance finish the fight, or give up on one that will not end."""
        deque(self.playing_on(), maxlen=0)

    def playing_on(self, *, to_reader: bool = False) -> Iterator[None]:
        """Play to the end, or to the reader's next question, yielding between slices.

        All the slices are one thing to undo. Drop the iterator before doing anything else to the fight.
        """
        # Counted from the fight's start where possible, so that a seed ends as it does in simulation.
        last_cycle = MAX_CYCLES if self.state.cycle <= MAX_CYCLES else self.state.cycle + MAX_CYCLES
        place = self.cursor + 1

        def done(question: Question, state: State) -> bool:
            return state.cycle > last_cycle or (to_reader and self.waits_for_reader(question, state))

        def play_slice() -> None:
            is_full = self._after(_STEPS_PER_SLICE)
            settle = self._for_reader if to_reader else self._automatic
            supply = self._until(lambda asked, at: done(asked, at.state) or is_full(asked, at), settle)
            self._keep(self.playback_type(self.game, self._open, supply=supply), place)

        if self.question:
            play_slice()
        while self.question and not done(self.question, self.state):
            yield
            play_slice()

    def correct(self, who: int, what: str, value: object) -> None:
        """Set HP or a status by ruling, at once.

        If this puts right a knockout that has just ended a step, both are made at the same question,
        as one thing to undo, so that play never moves on.
        """
        who = self._checked(who)
        correction = Correction(who, what, value)
        playback = self.playback_type(self.game, self._open, [correction])
        if what == "hp" and (before := self._before_knockout(who)) and playback.state.hp[who]:
            both = Correction(who, what, 0), correction
            self._keep(self.playback_type(self.game, before, both), self.cursor)
        else:
            self._keep(playback, self.cursor + 1)

    def reveal(self, who: int) -> None:
        """Let the players see someone hidden who has not yet acted."""
        self.extend(entries=[Correction(self._checked(who), REVEAL, True)])

    def join(self, combatant: Combatant) -> None:
        """Bring in a latecomer, who is listed last. The go that is under way is not disturbed."""
        self.extend(entries=[Recast(len(self.state.hp), with_newcomer(self.encounter, combatant))])

    def change(self, who: int, /, **values: object) -> None:
        """Give a combatant other values for some of its keys, from now on."""
        who = self._checked(who)
        self.extend(entries=[Recast(who, with_sheet_changed(self.encounter, who, values))])

    def affect(
        self,
        who: int,
        does: str,
        amount: int | str | None = None,
        *,
        what: str = "",
        lasts: int = 0,
        until: str = "",
        tags: Sequence[str] = (),
    ) -> None:
        """An effect of the GM's, with the keys of any effect: `affect(2, "damage", "2d6", tags=["fire"])`.

        A stat in the amount is that of `who`. What can last and has no duration lasts for the whole fight.
        """
        self._improvise(
            who, "affect", does=does, amount=amount, what=what, lasts=lasts, until=until, tags=tags
        )

    def give_status(self, who: int, status: str | Skill, lasts: int = 0, until: str = "") -> None:
        """By its name, or as a record that the encounter does not have yet."""
        is_new = not isinstance(status, str)
        first = [Recast(self._checked(who), with_own_skill(self.encounter, status))] if is_new else []
        name = status if isinstance(status, str) else status.name
        self._improvise(who, "affect", *first, does="status", what=name, lasts=lasts, until=until)

    def end_effect(self, who: int, number: int) -> None:
        """End one of the things that `who` bears, counted from 0 in the order of `state.lasting`."""
        self._improvise(who, "end_effect", number=number)

    def set_counter(self, who: int, counter: str, value: int) -> None:
        """It may be one that nobody has yet."""
        self._improvise(who, "set_counter", counter=counter, value=value)

    def set_uses(self, who: int, skill: str, left: int) -> None:
        self._improvise(who, "set_uses", skill=skill, left=left)

    def use_skill(self, who: int, skill: str, target: int | None = None, times: int = 1) -> None:
        """Out of turn, at its price. One that needs an attack or a check is left to the GM to apply."""
        self._improvise(who, "use_skill", skill=skill, target=target, times=times)

    def remove(self, who: int) -> None:
        """Take someone out of the fight without a fall. Correcting their HP brings them back."""
        self._improvise(who, "remove")

    def _improvise(self, who: int, deed: str, /, *first: Entry, **details: object) -> None:
        """Its own dice and choices are settled, unless they are the reader's. Play does not move on."""

        def supply(question: Question, playback: Playback) -> Reply:
            if not playback.is_improvising or self.waits_for_reader(question, playback.state):
                raise Suspended(question)
            return self._for_reader(question, playback)

        self.extend(supply, [*first, Improvisation(self._checked(who), deed, plain(details))])

    def _checked(self, who: object) -> int:
        return Whole(0, len(self.state.hp) - 1).read(who)

    def extend(
        self, supply: Supply = no_supply, entries: Iterable[Entry] = (), start: Mark | None = None
    ) -> None:
        """Play on as one thing to undo, in place of all that could be redone. An error changes nothing."""
        self._keep(self.playback_type(self.game, start or self._open, entries, supply), self.cursor + 1)

    def undo(self) -> None:
        self.seek(max(self.cursor - 1, 0))

    def redo(self) -> None:
        self.seek(min(self.cursor + 1, len(self.marks) - 1))

    def seek(self, cursor: int) -> None:
        """Stand at a mark, as it was recorded. If its step would go otherwise today, it must restart."""
        mark = self.marks[cursor]
        if (playback := self._replayed(mark)) and self._arrives_at(mark, playback):
            self._stand_at(mark, playback)
        else:
            state = mark.now.state(self.game.state_type)
            self._open = self._restarted(mark)
            self.state, self.question = state, None if state.over else RESTART
            self.is_improvising = False
        self.cursor = cursor

    def steps(self, first: int, last: int) -> list[tuple[int, list[Event]]]:
        """The events of steps `first` to `last`, by step number; step `self.step` is the one under way."""
        mark = self.marks[self.cursor]
        numbers = range(first, min(last, mark.step) + 1)
        return [(n, list((self.history[n] if n < mark.step else mark).events)) for n in numbers]

    def recent(self, steps: int) -> list[tuple[int, list[Event]]]:
        """The events of the last `steps` steps and of the one under way, by step number."""
        return self.steps(max(self.step - steps, 0), self.step)

    @property
    def events(self) -> list[Event]:
        return [event for _, events in self.steps(0, self.step) for event in events]

    @property
    def latest_events(self) -> list[Event]:
        """Those that Undo would take back."""
        before = self.marks[max(self.cursor - 1, 0)]
        since = [event for _, events in self.steps(before.step, self.step) for event in events]
        return since[len(before.events) :]

    def _before_knockout(self, who: int) -> Mark | None:
        """The last mark, if all that has been done since is a correction to 0 HP that ended its step."""
        before, mark = self.marks[max(self.cursor - 1, 0)], self.marks[self.cursor]
        if self.state.hp[who] or before.step == mark.step or before.now.values["over"]:
            return None
        playback = self._replayed(before, Correction(who, "hp", 0))
        return before if playback and self._arrives_at(mark, playback) else None

    def _replayed(self, mark: Mark, *more: Entry) -> Playback | None:
        with suppress(InputError):
            return self.playback_type(self.game, mark, more)
        return None

    def _arrives_at(self, mark: Mark, playback: Playback) -> bool:
        """A state that an older release saved may lack fields, so only when built can it prove the same."""
        return _results(playback.mark) == _results(mark) and (
            playback.mark.now == mark.now or playback.state == mark.now.state(self.game.state_type)
        )

    def _restarted(self, mark: Mark) -> Mark:
        """Whoever has joined or changed stays so. A correction that followed an answer goes with it."""
        opening = list(takewhile(lambda entry: not isinstance(entry, Answer), mark.tape))
        recasts = [entry for entry in mark.tape[len(opening) :] if isinstance(entry, Recast)]
        only_recasts = [entry for entry in mark.tape if isinstance(entry, Recast)]
        attempts = (replace(mark, tape=tuple(tape)) for tape in (opening + recasts, only_recasts))
        return next(filter(self._replayed, attempts), replace(mark, tape=()))

    def _keep(self, playback: Playback, place: int) -> None:
        self.history[playback.step - len(playback.finished) :] = playback.finished
        self.marks[place:], self.cursor = [playback.mark], place
        self._stand_at(playback.mark, playback)

    def _stand_at(self, mark: Mark, playback: Playback) -> None:
        self._open = mark
        """What play goes on from."""
        self.state, self.question = playback.state, playback.question
        self.is_improvising = playback.is_improvising and self.question is not None

    def _after(self, steps: int) -> _Stop:
        end = self.step + steps
        return lambda question, playback: playback.step >= end

    def _step_end(self) -> _Stop:
        """What the GM has begun is a step within the step."""
        return (lambda question, at: not at.is_improvising) if self.is_improvising else self._after(1)

    def _step_end_or_reader(self) -> _Stop:
        step_end = self._step_end()
        return lambda question, at: step_end(question, at) or self.waits_for_reader(question, at.state)

    def _until(self, stop: _Stop, settle: Supply, first: Supply | None = None) -> Supply:
        """Answers the open question with `first`, and those after it with `settle` until `stop`."""
        # A fight in which nobody can act may ask nothing but minor questions.
        is_overdue = self._after(2 * _STEPS_PER_SLICE)

        def supply(question: Question, playback: Playback) -> Reply:
            if not playback.supplied:
                return (first or settle)(question, playback)
            is_due = stop(question, playback) and not self.only_leads_to_dice(question)
            if is_due and (not self.is_minor(question) or is_overdue(question, playback)):
                raise Suspended(question)
            return settle(question, playback)

        return supply

    def _for_reader(self, question: Question, playback: Playback) -> Reply:
        is_theirs = question.decision and playback.state.seat_of(question.who) in self.controlled
        if question.decision and is_theirs and self.is_minor(question):
            if question.decision.narrowed and any(self.unasked_skills.values()):
                return self.suggestion(question.narrowed(self.unasked_skills.get), playback.state)
            skip: Reply = question.decision.skip
            return skip
        return self._automatic(question, playback)

    def _automatic(self, question: Question, playback: Playback) -> Reply:
        if question.kind == "choose":
            return self.suggestion(question, playback.state)
        if question.kind == "entered":
            return None
        while len(self._randoms) <= playback.chances:
            self._randoms.append(self._generator.random())
        random = self._randoms[playback.chances]
        if question.dice:
            return question.dice.shown(random)
        return question.pile[int(random * len(question.pile))]


def _results(mark: Mark) -> tuple[int, list[int]]:
    return mark.step, [worked.result for event in mark.events for worked in event.sums]
