"""Single actions tried out of turn order, with given dice, for worked examples and widgets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, Self

from threefronts.rules.core import script
from threefronts.rules.core.arguments import by_name, listed, one_of
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.registry import of_game
from threefronts.rules.core.script import Line, Who
from threefronts.rules.core.table import Refusal
from threefronts.rules.core.tape import Question
from threefronts.rules.effects.choices import Invoke, action_chance, action_offers
from threefronts.rules.effects.tactics import DECISION
from threefronts.rules.grail import moves, turn
from threefronts.rules.grail.actions import perform
from threefronts.rules.grail.moves import Action, Aimed, Betray
from threefronts.rules.grail.reach import most_targets, victims
from threefronts.rules.grail.refusals import action_refusal, cover_refusal, target_refusal
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.skill import ATTACK_TYPES
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.tactics import TACTICS
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


class Scene(script.Scene[GrailState]):
    """Runs the fight's own procedures. Each method returns the scene, and a refusal becomes an event.

    `dice` are the totals rolled, in the order in which they are needed; `cover` names who covers.
    A character's go is over once someone else has acted after it.
    """

    def __init__(self, encounter: GrailEncounter) -> None:
        super().__init__(GrailState(of_game("grail", encounter)))
        self._ready: list[tuple[int, str, Invoke]] = []

    def ready(self, who: Who, skill: str, when: str, times: int = 1, target: Who | None = None) -> Self:
        """Have a skill used at the next such moment at which it can be. Any other is let go by."""
        move = Invoke(self.encounter.skill(skill).name, times, None if target is None else self.who(target))
        self._ready.append((self.who(who), one_of(when, self.state.vocabulary.moments), move))
        return self

    def initiative(self, dice: Iterable[int]) -> Self:
        """Open a new turn, cutting short any that is under way."""
        if self.state.turn_is_open:
            self.refresh()
        if not self.state.over:
            self.play(turn.open_turn, self._lines(dice))
        return self

    def refresh(self) -> Self:
        """Give everyone their actions back, as the end of a turn does, without moving the clock."""
        self.play(turn.close_turn)
        return self

    def step(
        self, dice: Iterable[int] = (), cover: Who | None = None, plans: Mapping[int, Action] = {}
    ) -> Self:
        """The fight's next step. Whoever has no main action in `plans` does nothing."""
        actions = [
            Line("action", who, move)
            for who, move in by_name("plans", plans).items()
            if who not in self.state.main_actions
        ]
        self.play(turn.step, actions + self._lines(dice, cover))
        return self

    def move(self, who: Who, action: Literal["sub", "main"] = "sub") -> Self:
        one_of(action, ("sub", "main"))
        return self.act(who, moves.ChangeRow(action))

    def support(self, who: Who, ally: Who) -> Self:
        return self.act(who, moves.Support(self.who(ally)))

    def physical(self, who: Who, target: Who, dice: Iterable[int] = (), cover: Who | None = None) -> Self:
        return self.act(who, moves.Attack("physical"), [target], dice, cover)

    def magic(self, who: Who, target: Who, dice: Iterable[int] = (), cover: Who | None = None) -> Self:
        return self.act(who, moves.Attack("magic"), [target], dice, cover)

    def troopers(
        self, who: Who, targets: Iterable[Who], dice: Iterable[int] = (), kind: str = "physical"
    ) -> Self:
        return self.act(who, moves.TrooperAttack(one_of(kind, ATTACK_TYPES)), targets, dice)

    def skill(self, who: Who, name: str, targets: Iterable[Who] = (), dice: Iterable[int] = ()) -> Self:
        skill = self.encounter.skill(name)
        if skill.aimed_at:
            return self.act(who, moves.UseSkill(skill.name), targets, dice)
        target = next(map(self.who, listed("targets", targets)), None)
        return self.act(who, Invoke(skill.name, 1, target), dice=dice)

    def flee(self, who: Who, dice: Iterable[int] = (), pursued: bool = True) -> Self:
        return self.act(who, moves.Flee(), dice=dice, pursued=pursued)

    def betray(self, who: Who, victim: Who, dice: Iterable[int] = (), cover: Who | None = None) -> Self:
        return self.act(who, Betray(), [victim], dice, cover)

    def act(
        self,
        who: Who,
        move: Action,
        targets: Iterable[Who] = (),
        dice: Iterable[int] = (),
        cover: Who | None = None,
        pursued: bool = True,
    ) -> Self:
        state, actor = self.state, self.who(who)
        aimed = list(dict.fromkeys(map(self.who, listed("targets", targets))))
        if skill := self._lacked(actor, move):
            name = self.encounter.combatants[actor].name
            raise InputError(_("{name} cannot use {skill} as a main action.", name=name, skill=skill))
        if refusal := self.refusal(actor, move, aimed):
            return self.refuse(refusal)
        state.done |= {*state.main_actions, *state.sub_actions} - {actor}
        if cover is not None and aimed and (refusal := cover_refusal(state, self.who(cover), aimed[0])):
            self.refuse(refusal)
        lines = self._lines(dice, cover)
        if isinstance(move, Aimed):
            lines += [Line("target", actor, replace(move, target=target)) for target in aimed]
        else:
            lines += [Line("victim", actor, moves.Ambush(victim)) for victim in aimed]
        if not pursued:
            lines += [Line("pursue", enemy, moves.Waive()) for enemy in state.enemies(actor)]
        self.play(lambda state, table: perform(state, table, actor, move), lines)
        return self

    def _lacked(self, who: int, move: Action) -> str:
        """The name of a skill that is not among the character's main actions."""
        if isinstance(move, Invoke):
            held = [trigger.source for trigger in action_chance(self.state, who).triggers]
            return "" if move.skill in held else move.skill
        if isinstance(move, Aimed) and (move.verb, move.name) not in self.state.roster.techniques[who]:
            return move.name
        return ""

    def refusal(self, who: int, move: Action, aimed: Sequence[int] = ()) -> Refusal | None:
        if refusal := action_refusal(self.state, who, move):
            return refusal
        if isinstance(move, Aimed):
            technique = self.state.roster.technique(who, move)
            if len(aimed) > (most := most_targets(self.state, who, technique)):
                return Refusal("too-many", "grail.attack", {"most": most})
            return next(
                filter(None, (target_refusal(self.state, who, technique, one) for one in aimed)), None
            )
        if isinstance(move, Invoke):
            return next((why for way, why in action_offers(self.state, who) if way.skill == move.skill), None)
        if aimed and aimed[0] not in victims(self.state, who):
            return Refusal("not-a-partner", "grail.betrayal", {"target": aimed[0]})
        return None

    def usual(self, question: Question) -> object:
        """Nobody acts or adds a target unless told to. Other choices are those of plain tactics."""
        if question.kind == "roll":
            name = self.encounter.combatants[question.who].name
            raise InputError(_("The list of dice needs one more total, for {name}.", name=name))
        for who, when, move in self._ready if question.purpose == DECISION else ():
            if (who, when) == (
                question.who,
                question.about.occasion.moment,
            ) and move in question.about.moves():
                self._ready.remove((who, when, move))
                return move
        if question.purpose == "action" or (question.purpose == "target" and question.about.chosen):
            return super().usual(question)
        return TACTICS["plain"][question.purpose](self.state, question.who, question.about)

    def _rolls(self, dice: Iterable[int]) -> list[Line]:
        return [Line("roll", None, total) for total in listed("dice", dice)]

    def _lines(self, dice: Iterable[int], cover: Who | None = None) -> list[Line]:
        rolls = self._rolls(dice)
        return rolls if cover is None else [*rolls, Line("cover", self.who(cover), moves.Cover())]
