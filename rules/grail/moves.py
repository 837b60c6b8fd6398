"""All that someone may choose to do."""

from typing import Literal

from threefronts.rules.core.move import Move
from threefronts.rules.effects.choices import Invoke


class Aimed(Move, verb=""):
    """A technique, by its attack type or its skill's name. With no target, that is asked for next."""

    name: str
    target: int | None = None


class Attack(Aimed, verb="attack"): ...


class TrooperAttack(Aimed, verb="troopers"): ...


class UseSkill(Aimed, verb="skill"): ...


class Support(Move, verb="support"):
    ally: int | None = None
    """None only where Support as a whole is refused."""


class ChangeRow(Move, verb="move"):
    action: Literal["sub", "main"]


class Flee(Move, verb="flee"): ...


class Betray(Move, verb="betray"): ...


class EndGo(Move, verb="end"): ...


Action = Aimed | Invoke | Support | ChangeRow | Flee | Betray | EndGo


class KeepOrder(Move, verb="listed"): ...


class GoNext(Move, verb="next"):
    who: int


class Ambush(Move, verb="ambush"):
    victim: int


class StepUp(Move, verb="step-up"):
    who: int


class Done(Move, verb="done"):
    """Picks nobody, or nobody more."""


class Cover(Move, verb="cover"): ...


class Stand(Move, verb="stand"): ...


class Pursue(Move, verb="pursue"): ...


class Waive(Move, verb="waive"): ...
