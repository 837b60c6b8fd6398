"""Single actions tried out of turn order, with given dice, for worked examples and widgets."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.table import Event, Move, Refusal
from threefronts.rules.core.tape import Question, TapeTable
from threefronts.rules.grail import turn
from threefronts.rules.grail.actions import perform
from threefronts.rules.grail.reach import target_refusal
from threefronts.rules.grail.refusals import action_refusal, cover_refusal, victims
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.tactics import TACTICS
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

Who = int | str


class Scene:
    """Runs the fight's own procedures. Each method returns the scene, and a refusal becomes an event.

    `dice` are the totals rolled, in the order in which they are needed; `cover` names who covers.
    A character's go is over once someone else has acted after it.
    """

    def __init__(self, encounter: GrailEncounter) -> None:
        self.encounter = encounter
        self.state = GrailState(encounter)
        self.events: list[Event] = []

    def initiative(self, dice: Iterable[int]) -> Self:
        """Open a new turn, cutting short any that is under way."""
        table = self._table(dice)
        if self.state.turn_is_open:
            turn.close_turn(self.state, table)
        if not self.state.over:
            turn.open_turn(self.state, table)
        return self

    def refresh(self) -> None:
        """Give everyone their actions back, as the end of a turn does, without moving the clock."""
        turn.close_turn(self.state, self._table(()))

    def step(
        self, dice: Iterable[int] = (), cover: Who | None = None, plans: Mapping[int, Move] = {}
    ) -> Self:
        """The fight's next step. Whoever has no main action in `plans` does nothing."""
        turn.step(self.state, self._table(dice, cover, plans=plans))
        return self

    def move(self, who: Who, action: str = "sub") -> Self:
        return self.act(who, ("move", action))

    def support(self, who: Who, ally: Who) -> Self:
        return self.act(who, ("support", self._index(ally)))

    def physical(self, who: Who, target: Who, dice: Iterable[int] = (), cover: Who | None = None) -> Self:
        return self.act(who, ("attack", "physical"), [target], dice, cover)

    def magic(self, who: Who, target: Who, dice: Iterable[int] = (), cover: Who | None = None) -> Self:
        return self.act(who, ("attack", "magic"), [target], dice, cover)

    def troopers(
        self, who: Who, targets: Iterable[Who], dice: Iterable[int] = (), kind: str = "physical"
    ) -> Self:
        return self.act(who, ("troopers", kind), targets, dice)

    def skill(self, who: Who, name: str, targets: Iterable[Who], dice: Iterable[int] = ()) -> Self:
        return self.act(who, ("skill", self.encounter.skill(name).name), targets, dice)

    def flee(self, who: Who, dice: Iterable[int] = (), pursued: bool = True) -> Self:
        return self.act(who, ("flee",), dice=dice, pursued=pursued)

    def betray(self, who: Who, victim: Who, dice: Iterable[int] = (), cover: Who | None = None) -> Self:
        return self.act(who, ("betray",), [victim], dice, cover)

    def act(
        self,
        who: Who,
        move: Move,
        targets: Iterable[Who] = (),
        dice: Iterable[int] = (),
        cover: Who | None = None,
        pursued: bool = True,
    ) -> Self:
        actor, aimed = self._index(who), list(dict.fromkeys(map(self._index, targets)))
        if move[0] == "skill" and move not in self.state.roster.techniques[actor]:
            name = self.encounter.combatants[actor].name
            raise InputError(_("{name} cannot use {skill} as a main action.", name=name, skill=move[1]))
        if refusal := self.refusal(actor, move, aimed):
            self._refuse(refusal)
            return self
        if (
            cover is not None
            and aimed
            and (refusal := cover_refusal(self.state, self._index(cover), aimed[0]))
        ):
            self._refuse(refusal)
        self.state.done |= {*self.state.mains, *self.state.subs} - {actor}
        if move[0] != "betray":
            move, aimed = (*move, *aimed[:1]), aimed[1:]
        perform(self.state, self._table(dice, cover, aimed, pursued), actor, move)
        return self

    def refusal(self, who: int, move: Move, aimed: Sequence[int] = ()) -> Refusal | None:
        if (refusal := action_refusal(self.state, who, move)) or not aimed:
            return refusal
        if move[0] == "betray":
            is_ally = aimed[0] in victims(self.state, who)
            return None if is_ally else Refusal("not-a-partner", "grail.betrayal", {"target": aimed[0]})
        technique = self.state.roster.techniques[who][move]
        if len(aimed) > technique.skill.targets:
            return Refusal("too-many", "grail.attack", {"most": technique.skill.targets})
        return next(filter(None, (target_refusal(self.state, technique, target) for target in aimed)), None)

    def _refuse(self, refusal: Refusal) -> None:
        self.events.append(Event("refused", refusal.rule, {"refusal": refusal}))

    def _index(self, who: Who) -> int:
        return self.encounter.who(who) if isinstance(who, str) else who

    def _table(
        self,
        dice: Iterable[int],
        cover: Who | None = None,
        aimed: Iterable[int] = (),
        pursued: bool = True,
        plans: Mapping[int, Move] = {},
    ) -> TapeTable:
        rolls, further = iter(dice), iter(aimed)

        def answer(question: Question) -> Any:
            who = question.who
            if question.kind == "entered":
                return None
            if question.kind == "roll":
                if (total := next(rolls, None)) is None:
                    name = self.encounter.combatants[who].name
                    raise InputError(_("The list of dice needs one more total, for {name}.", name=name))
                return question.checked(self.state, total)
            match question.purpose:
                case "action":
                    return ("end",) if who in self.state.mains else plans.get(who, ("end",))
                case "target":
                    return (
                        ("done",)
                        if (target := next(further, None)) is None
                        else (*question.about[:2], target)
                    )
                case "victim":
                    return "ambush", next(further)
                case "cover":
                    return ("cover",) if cover is not None and who == self._index(cover) else ("stand",)
                case "pursue":
                    return ("pursue",) if pursued else ("waive",)
            return TACTICS["plain"][question.purpose](self.state, who, question.about)

        table = TapeTable(answer)
        table.events = self.events
        return table
