"""The keys that a combatant has in every game."""

from dataclasses import dataclass

from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Text
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

NOTES = Text(2000, has_lines=True)


@dataclass(frozen=True, kw_only=True)
class CommonKeys:
    """The base of each game's combatant. Sheets and editors list these after the game's own keys."""

    notes: str = key(
        NOTES,
        _.later("Notes"),
        "",
        group=_.later("For the GM"),
        spellings="note memo remarks remark comment comments 備考 メモ コメント 비고 메모 노트",
        trails=True,
    )
