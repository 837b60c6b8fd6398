"""Worked examples, with fighters by name and cards as written: `.attack("Aki", "Ogre", "8♣ 5♦")`."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from itertools import count
from typing import Self

from threefronts.rules.cards import moves, turn
from threefronts.rules.cards.attack import Hit
from threefronts.rules.cards.deck import JOKER, UNSEEN, card, card_text
from threefronts.rules.cards.hands import refill
from threefronts.rules.cards.hate import healing_grudges
from threefronts.rules.cards.health import mend, missing_hp, set_hp, settle
from threefronts.rules.cards.initiative import lay_card
from threefronts.rules.cards.reach import behind, in_reach
from threefronts.rules.cards.roster import CardsEncounter
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.vocabulary import ATTACK_TYPES, DEFENSE_CARD
from threefronts.rules.core import script
from threefronts.rules.core.arguments import by_name, listed, one_of, text
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.registry import of_game
from threefronts.rules.core.script import Line, Who
from threefronts.rules.core.skill_names import without_mark
from threefronts.rules.core.table import Table
from threefronts.rules.core.tape import IllegalMove, Question
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_HP = Whole(0, 9999)

Skills = str | Iterable[str]


class _Card(int):
    """An error names it as it is written."""

    def __str__(self) -> str:
        return card_text(self)


class Scene(script.Scene[CardsState]):
    """Each action is a go of its own, from a whole deck. After `bid`, actions wait for `end_turn`.

    Hands are real cards, so they hold whatever is played from them. A refusal is among the events.
    """

    def __init__(self, encounter: CardsEncounter) -> None:
        super().__init__(CardsState(of_game("cards", encounter), phase="bid", real_cards=True))
        self._declared: dict[int, list[Line]] = {}

    def attack(
        self,
        who: Who,
        target: Who,
        cards: str = "",
        type: str = "physical",
        *,
        using: Skills = (),
        against: Skills = (),
        covered_by: Who | None = None,
        also: Who | None = None,
    ) -> Self:
        """`type` may also be "line". `using` names the attacker's skills, and `against` the defender's.

        `cards` are the attack card, then each defense card. A first skill that can play from the hand does.
        `also` is the further victim, where there is a choice of one.
        """
        who, target = self.who(who), self.who(target)
        defender = target if covered_by is None else self.who(covered_by)
        turned = self._cards("defense", None, cards)
        lines = [*(Line("attack", who, first.answer) for first in turned[:1]), *turned[1:]]
        aids, guards = self._held(who, using), self._held(defender, against)
        action: moves.AnyAttack = (
            moves.LineSpell(target) if type == "line" else moves.Attack(one_of(type, ATTACK_TYPES), target)
        )
        if aids and "attack" in aids[0].verbs:
            action = moves.SkillAttack(aids.pop(0).name, action.type, target)
        if aids and aids[0] in self.state.roster[who].hand_aids["first"]:
            lines.append(Line("first", who, moves.FromHand(UNSEEN, aids.pop(0).name)))
        if defender != target:
            covers = self.state.roster[defender].hand_aids["cover"]
            cover = next(
                (skill.name for skill in covers if skill.takes_type(DEFENSE_CARD, action.type)), None
            )
            lines.append(Line("cover", defender, moves.FromHand(UNSEEN, cover)))
        if also is not None:
            lines.append(Line("also", who, moves.AlsoHit(self.who(also))))
        return self._act(who, action, [*lines, *self._skills(who, aids), *self._skills(defender, guards)])

    def use(self, who: Who, skill: str, card: str = "", *, on: Who | None = None) -> Self:
        """A skill that is an action of its own. One with a suit takes a `card`."""
        who, target = self.who(who), None if on is None else self.who(on)
        return self._act_with_card(who, Invoke(self._held(who, skill)[0].name, 1, target), card, False)

    def heal(self, who: Who, ally: Who, card: str = "", *, from_hand: bool = False) -> Self:
        return self._act_with_card(who, moves.Heal(self.who(ally)), card, from_hand)

    def shield(self, who: Who, ally: Who, card: str = "", *, from_hand: bool = False) -> Self:
        return self._act_with_card(who, moves.Barrier(self.who(ally)), card, from_hand)

    def check(self, who: Who, card: str, *, from_hand: bool = False) -> Self:
        return self._act_with_card(who, moves.Check(), card, from_hand)

    def move(self, who: Who, direction: str) -> Self:
        return self._act(self.who(who), moves.Step(text("direction", direction)), [])

    def exchange(self, who: Who, cards: str) -> Self:
        given = self._cards("discard", self.who(who), cards)
        swap = Line("swap", self.who(who), moves.Swap((UNSEEN,) * len(given)))
        return self._act(self.who(who), moves.Exchange(), [swap, *given])

    def flee(self, who: Who) -> Self:
        announcement = Line("bid", self.who(who), moves.Flee())
        return self._go(lambda state, table: lay_card(state, table, self.who(who)), [announcement])

    def bid(self, cards: Mapping[Who, str]) -> Self:
        """Any enemy stands for the GM. Whoever is left out acts last."""
        holders = {self.state.roster[who].holder: who for who in self.state.layout.holders}
        bidders = [holders.get(self.state.roster[self.who(who)].holder) for who in by_name("cards", cards)]
        laid = zip(bidders, cards.values(), strict=True)
        return self._go(
            turn.step, [Line("bid-card", who, _Card(card(text("cards", one)))) for who, one in laid]
        )

    def end_turn(self) -> Self:
        """Play the actions that have waited, in the order bid. Ties go in the order given."""

        def play_on(state: CardsState, table: Table) -> None:
            state.phase = "act"
            while state.phase == "act" and not state.over:
                turn.step(state, table)

        def place(who: int) -> tuple[bool, tuple[bool, int]]:
            return any(line.purpose == "first" for line in self._declared[who]), self.state.place_in_order(
                who
            )

        order = sorted(self._declared, key=place, reverse=True)
        self._go(play_on, [line for who in order for line in self._declared[who]])
        self._declared = {}
        return self

    def hit(self, who: Who, target: Who, damage: int) -> Self:
        """Damage with no cards turned, and the hate that it earns."""
        hit = Hit(self.who(who), self.who(target), _HP.read(damage))
        self._go(lambda state, table: turn.land(state, table, [hit], []))
        return self._go(settle)

    def restore(self, who: Who, ally: Who, hp: int) -> Self:
        """Healing with no card turned, and the hate that it earns. Like a hit, it passes over the fallen."""
        who, ally, hp = self.who(who), self.who(ally), _HP.read(hp)
        grudges = healing_grudges(who, ally, mend(self.state, ally, hp if self.state.hp[ally] else 0))
        return self._go(lambda state, table: turn.land(state, table, [], grudges))

    def set_hp(self, who: Who, hp: int) -> Self:
        return self._go(lambda state, table: set_hp(state, table, self.who(who), _HP.read(hp)))

    def knock_out(self, *fallen: Who) -> Self:
        for who in fallen:
            self.set_hp(who, 0)
        return self

    def lost(self, who: Who) -> int:
        """The HP that a fighter is missing."""
        return missing_hp(self.state, self.who(who))

    def in_reach(self, who: Who, range: int | str = "physical") -> list[str]:
        """Whom a fighter can attack at a range: a number, or that of "physical" or "magic" attacks."""
        who, layout = self.who(who), self.state.layout
        reach = range if isinstance(range, int) else layout.range_of(who, one_of(range, ATTACK_TYPES))
        return self._names(in_reach(layout, who, reach))

    def line_through(self, target: Who) -> list[str]:
        """Everyone covered by a line spell that is aimed at a fighter."""
        return self._names([self.who(target), *behind(self.state.layout, self.who(target))])

    def usual(self, question: Question) -> object:
        if question.purpose == "order":
            return min(question.pile, key=list(self._declared).index)
        if question.purpose == "bid-card":
            return min(question.pile, key=self.state.roster[question.who].bid_numbers.__getitem__)
        return moves.Bid(UNSEEN) if question.purpose == "bid" else super().usual(question)

    def _names(self, some: Iterable[int]) -> list[str]:
        return [self.encounter.combatants[who].name for who in some]

    def _cards(self, purpose: str, who: int | None, cards: str) -> list[Line]:
        turned, jokers = map(card, text("cards", cards).split()), count(JOKER)
        return [Line(purpose, who, _Card(next(jokers) if one == JOKER else one)) for one in turned]

    def _held(self, who: int, names: Skills) -> list[Skill]:
        """A skill that is named with no suit has that of its holder."""
        own = self.state.roster[who].skills
        by_stem = {without_mark(skill)[0]: skill for skill in own.values()} | own
        named = (self.encounter.skill(text("skills", name)) for name in listed("skills", names))
        return [by_stem.get(skill.name, skill) for skill in named]

    def _skills(self, who: int, skills: list[Skill]) -> list[Line]:
        lines = []
        if skills and skills[0].verbs & {"from_hand", "hand_only"}:
            lines.append(Line("source", who, moves.FromHand(UNSEEN, skills.pop(0).name)))
        if skills:
            lines.append(Line("skill", who, moves.UseSkills(tuple(skill.name for skill in skills))))
        return lines

    def _act_with_card(self, who: Who, action: moves.Action, card: str, from_hand: bool) -> Self:
        source = [Line("card", self.who(who), moves.FromHand(UNSEEN))] if from_hand else []
        return self._act(self.who(who), action, [*source, *self._cards("other", self.who(who), card)])

    def _act(self, who: int, action: moves.Action, lines: list[Line]) -> Self:
        lines = [Line("action", who, action), *lines]
        if self.state.phase == "act":
            self._declared[who] = lines
            return self
        return self._go(lambda state, table: turn.act(state, table, [who]), lines)

    def _go(self, procedure: Callable[[CardsState, Table], object], lines: Iterable[Line] = ()) -> Self:
        self.state.deck += self.state.discards
        self.state.discards = []
        self.play(refill)
        before, told = deepcopy(self.state), len(self.events)
        try:
            if self.play(procedure, lines):
                raise InputError(_("Some of the actions, skills or cards given have no use here."))
        except InputError as error:
            self.state, self.events[told:] = before, []
            if not (isinstance(error, IllegalMove) and error.refusal):
                raise
            self.refuse(error.refusal)
        return self
