"""What the players' side is fighting for, where that is not a wipe-out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Names, Whole
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

CYCLE = Whole(1, 99)
_COMBATANTS = Names(most=200)


@dataclass(frozen=True)
class Goal:
    """`hold_out` and `defeat` are each a way to win, and `protect` is a way to lose."""

    hold_out: int | None = key(
        CYCLE, _.later("Hold out"), None, spellings="survive 耐える 耐久 耐久ラウンド 버티기 생존"
    )
    defeat: tuple[str, ...] = key(_COMBATANTS, _.later("Must defeat"), (), spellings="撃破 討伐 격파 처치")
    protect: tuple[str, ...] = key(_COMBATANTS, _.later("Must protect"), (), spellings="護衛 守る 호위 보호")

    def __bool__(self) -> bool:
        return bool(self.hold_out or self.names)

    @property
    def names(self) -> tuple[str, ...]:
        return self.defeat + self.protect

    def renamed(self, new_name: Callable[[str], str]) -> Self:
        """Whoever gets a blank name is left out."""
        defeat, protect = (tuple(filter(None, map(new_name, old))) for old in (self.defeat, self.protect))
        return replace(self, defeat=defeat, protect=protect)


NO_GOAL = Goal()
