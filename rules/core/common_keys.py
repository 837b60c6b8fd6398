"""The keys that a combatant has in every game."""

from dataclasses import dataclass

from threefronts.rules.core.goal import CYCLE
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Flag, Text, Whole
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

NOTES = Text(2000, has_lines=True)
ENTRANCE = _.later("Wounded, late or hidden")
ENTRANCE_KEYS = ("current_hp", "arrives", "hidden", "current_counters", "used_up")
"""They say how someone enters a fight, and are not read again. The last two come with effects."""


def entrance_keys(combatant: object) -> list[str]:
    """Those that its game has."""
    return [name for name in ENTRANCE_KEYS if hasattr(combatant, name)]


@dataclass(frozen=True, kw_only=True)
class CommonKeys:
    """The base of each game's combatant. Sheets and editors list these after the game's own keys."""

    current_hp: int | None = key(
        Whole(0, 9999),
        _.later("Starting HP"),
        None,
        group=ENTRANCE,
        spellings="開始HP 開始時HP 시작HP",
        trails=True,
    )
    arrives: int | None = key(
        CYCLE,
        _.later("Arrives"),
        None,
        group=ENTRANCE,
        spellings="arrival arrives_in 登場 登場ターン 登場ラウンド 増援 등장 등장턴 등장라운드 증원",
        trails=True,
    )
    hidden: bool = key(
        Flag(), _.later("Hidden"), False, group=ENTRANCE, spellings="unseen 潜伏 伏兵 잠복 복병", trails=True
    )
    notes: str = key(
        NOTES,
        _.later("Notes"),
        "",
        group=_.later("For the GM"),
        spellings="note memo remarks remark comment comments 備考 メモ コメント 비고 메모 노트",
        trails=True,
    )

    @property
    def max_hp(self) -> int:
        raise NotImplementedError

    @property
    def starting_hp(self) -> int:
        return self.max_hp if self.current_hp is None else min(self.current_hp, self.max_hp)

    @property
    def is_worn(self) -> bool:
        """Whether it enters a fight with less than it has when fresh."""
        return self.starting_hp < self.max_hp

    @property
    def is_late(self) -> bool:
        return (self.arrives or 1) > 1

    @property
    def is_there_at_first(self) -> bool:
        return not self.is_late and self.current_hp != 0
