"""Worked examples: a few moments of a fight, told by name, with the dice given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from threefronts.rules.core import script
from threefronts.rules.core.arguments import one_of, text
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.move import Move
from threefronts.rules.core.registry import of_game
from threefronts.rules.core.script import Line, Who
from threefronts.rules.core.table import Table
from threefronts.rules.core.tape import IllegalMove, Question, Suspended
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.language import Catalog
from threefronts.rules.occult import corrections, reactions, round, turn
from threefronts.rules.occult.chain import chain_of
from threefronts.rules.occult.choices import PLACEMENT, REACTION, picked
from threefronts.rules.occult.moves import DONE, PASS, Ally, Attack, ChangeRow, Give, Propose, Target, Use
from threefronts.rules.occult.reach import change_row, in_reach
from threefronts.rules.occult.refusals import against_targeting, declaration_refusal, refusal
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.state import Action, OccultState
from threefronts.rules.occult.vocabulary import ATTACK_TYPES

_ = Catalog(__name__)


class Scene(script.Scene[OccultState]):
    """Skills go by name, and the basic attacks by "physical" and "curse". Dice are given without bonuses.

    A target, patient or recipient is needed only where there is a choice.
    What the rules refuse is put among the events. Where the dice run out, the scene stops.
    """

    def __init__(self, encounter: OccultEncounter) -> None:
        super().__init__(OccultState(of_game("occult", encounter)))

    def in_reach(self, who: Who) -> list[int]:
        return in_reach(self.state, self.who(who))

    def initiative(self, who: Who | None = None, *skills: str) -> Self:
        """A new round, which `who` opens with these skills."""
        asked, used = None if who is None else self.who(who), map(self.encounter.skill, skills)
        lines = [Line("discount" if s.part.verb == "discount" else "initiative", asked, s.move) for s in used]
        return self._show(round.initiative_phase, lines)

    def change_row(self, who: Who) -> Self:
        mover = self.who(who)

        def move(state: OccultState, table: Table) -> None:
            table.choose(PLACEMENT, mover, ())
            change_row(state, table, mover)

        return self._show(move, [Line("rows", mover, ChangeRow(mover))])

    def correct(self, who: Who, what: str, value: int) -> Self:
        kinds = corrections.correctable(self.state, self.who(who))
        read: Any = kinds[one_of(what, kinds)][0].read(value)
        return self._show(lambda state, table: corrections.correct(state, table, self.who(who), what, read))

    def turn(self, who: Who) -> Self:
        """Their turn begins."""
        return self._take_turn(self.who(who), [])

    def wait(self, who: Who) -> Self:
        return self._take_turn(self.who(who), [Line("action", None, PASS)])

    def propose(self, who: Who) -> Self:
        return self._take_turn(self.who(who), [Line("action", None, Propose())])

    def give(self, who: Who, item: str, to: Who | None = None) -> Self:
        return self._take_turn(self.who(who), [Line("action", None, self._gift(item)), *self._aimed_at(to)])

    def declare(self, who: Who, skill: str, *more: str, target: Who | Sequence[Who] | None = None) -> Self:
        """An action declaration. Go on with `react` and `resolve`."""
        actor, moves = self.who(who), [self._move(name) for name in (skill, *more)]
        declared = self.state.roster.declaration(actor, *moves)
        if refused := declaration_refusal(self.state, actor, declared):
            return self.refuse(refused)
        targets = [] if target is None else [target] if isinstance(target, str | int) else list(target)
        for foe in map(self.who, targets) if declared.kind else ():
            if refused := refusal(against_targeting(self.state, actor, declared, foe), self.state, actor):
                return self.refuse(refused)
        lines = [Line("action", None, moves[0]), *(Line("add", None, move) for move in moves[1:])]
        return self._take_turn(
            actor, lines + [line for one in targets for line in self._aimed_at(one, skill)]
        )

    def react(self, who: Who, skill: str, aim: Who | None = None) -> Self:
        """`aim` is the ally to cover, or the number of the reaction to cancel."""
        action, reactor = self._action(), self.who(who)
        move = Use(self.encounter.skill(skill).name, aim if isinstance(aim, int | None) else self.who(aim))
        line = Line(REACTION.name, reactor, move)
        return self._show(lambda state, table: reactions.ask_to_react(state, table, action, reactor), [line])

    def resolve(
        self,
        attack: int | None = None,
        defense: int | Mapping[str, int] | None = None,
        damage: int | None = None,
        healing: int | None = None,
    ) -> Self:
        """Nobody reacts further. `defense` is what every defender rolls, or a roll by name."""
        action = self._action()
        rolls = {"attack": attack, "damage": damage, "healing": healing}
        lines = [Line(purpose, None, roll) for purpose, roll in rolls.items() if roll is not None]
        if isinstance(defense, Mapping):
            lines += [Line("defense", self.who(name), roll) for name, roll in defense.items()]
        elif defense is not None:
            lines += [Line("defense", None, defense)] * len(action.targets)
        chain = chain_of(self.state, action)
        return self._show(lambda state, table: turn.resolve_action(state, table, action, chain), lines)

    def end_phase(
        self,
        who: Who | None = None,
        use: str = "",
        *,
        give: str = "",
        to: Who | None = None,
        healing: int | None = None,
    ) -> Self:
        """In which `who` may hand over one item, and then use a skill or another, both for `to`."""
        asked, lines = None if who is None else self.who(who), []
        if give:
            lines.append(Line("end", asked, self._gift(give)))
        if use:
            lines.append(Line("end", asked, self._move(use)))
        if healing is not None:
            lines.append(Line("healing", asked, healing))
        return self._show(round.end_phase, lines + self._aimed_at(to, use))

    def usual(self, question: Question) -> object:
        if question.kind == "roll" or question.purpose == "action":
            raise Suspended(question)
        if question.purpose == "target" and picked(self.state):
            return DONE
        return (
            None if question.purpose in ("target", "patient", "recipient", "way") else super().usual(question)
        )

    def _take_turn(self, who: int, lines: list[Line]) -> Self:
        state = self.state
        state.phase, state.action = "battle", None
        state.to_act = [who, *(other for other in state.to_act if other != who)]
        return self._show(
            lambda s, table: turn.begin_turn(s, table, who) and turn.declare_action(s, table, who), lines
        )

    def _show(self, procedure: Callable[[OccultState, Table], object], lines: Iterable[Line] = ()) -> Self:
        try:
            with suppress(Suspended):
                for line in self.play(procedure, lines):
                    if isinstance(line.answer, Use | Give):
                        raise IllegalMove(line.answer.words, "occult.action", None)
        except IllegalMove as illegal:
            if not illegal.refusal:
                raise
            self.refuse(illegal.refusal)
        return self

    def _action(self) -> Action:
        if not self.state.action or self.state.action.stage != "reacting":
            raise InputError(_("No action has been declared."), rule="occult.action")
        return self.state.action

    def _move(self, name: str) -> Attack | Use:
        return Attack(name) if text("skill", name) in ATTACK_TYPES else Use(self.encounter.skill(name).name)

    def _gift(self, item: str) -> Move:
        return Give(self.encounter.skill(item).name)

    def _aimed_at(self, target: Who | None, skill: str = "") -> list[Line]:
        if target is None:
            return []
        who = self.who(target)
        move = self._move(skill) if skill else None
        return [
            Line("target", None, Target(who)),
            *([Line("way", None, Invoke(move.skill, 1, who))] if isinstance(move, Use) else []),
            *(Line(p, None, Ally(who)) for p in ("patient", "recipient")),
        ]
