"""What a fighter may choose to do."""

from typing import ClassVar

from threefronts.rules.core.move import Move
from threefronts.rules.effects.choices import Invoke


class DealHands(Move, verb="deal"):
    pass


class HoldRealCards(Move, verb="real"):
    pass


class Bid(Move, verb="bid"):
    card: int


class Flee(Move, verb="flee"):
    pass


class Attack(Move, verb="attack"):
    type: str
    target: int


class LineSpell(Move, verb="line"):
    type: ClassVar[str] = "magic"
    target: int


class SkillAttack(Move, verb="skill-attack"):
    """With a skill that is an action."""

    skill: str
    type: str
    target: int


class AlsoHit(Move, verb="also"):
    target: int


class Heal(Move, verb="heal"):
    ally: int


class Barrier(Move, verb="barrier"):
    ally: int


class Step(Move, verb="move"):
    direction: str


class Exchange(Move, verb="exchange"):
    pass


class Check(Move, verb="check"):
    pass


class Wait(Move, verb="wait"):
    pass


class FromDeck(Move, verb="deck"):
    pass


class FromHand(Move, verb="hand"):
    card: int
    skill: str | None = None
    """The skill that allows it, where one is needed."""


class Pass(Move, verb="pass"):
    pass


class UseSkills(Move, verb="use"):
    names: tuple[str, ...]


class NoSkill(Move, verb="none"):
    pass


class Swap(Move, verb="swap"):
    cards: tuple[int, ...]


AnyAttack = Attack | LineSpell | SkillAttack
Support = Heal | Barrier
Action = AnyAttack | Support | Step | Exchange | Check | Wait | Invoke
