"""Who stands where. Fights come to the same few layouts, so what follows from one is worth remembering."""

from typing import NamedTuple

from threefronts.rules.cards.roster import Roster
from threefronts.rules.core.memory import remembered


class Bent(NamedTuple):
    """What effects make of someone's reach, and of others' reach to them."""

    who: int
    physical: int
    magic: int
    """More range for each type of attack."""
    is_hidden: bool


class Layout:
    """It never changes. `CardsState.layout` is the one that holds now."""

    def __init__(
        self,
        roster: Roster,
        row: tuple[int, ...],
        lane: tuple[int, ...],
        has_hp: tuple[bool, ...],
        bends: tuple[Bent, ...],
        *escaped: int,
    ) -> None:
        self.roster, self.row, self.lane = roster, row, lane
        standing = [fighter for fighter in roster if has_hp[fighter.who] and fighter.who not in escaped]
        self.sides = {side: [f.who for f in standing if f.side == side] for side in ("party", "enemy")}
        """Those of each side who are on the grid."""
        self.holders = self.sides["party"] + self.sides["enemy"][:1]
        """Each of those characters, then one of those enemies, who speaks for the GM."""
        self._bends = {bent.who: bent for bent in bends}
        self.hidden = {bent.who for bent in bends if bent.is_hidden}
        """Those who cannot be targeted."""

    def range_of(self, who: int, attack_type: str) -> int:
        more: int = getattr(self._bends[who], attack_type) if who in self._bends else 0
        return self.roster[who].ranges[attack_type] + more

    def allies(self, who: int) -> list[int]:
        return self.sides[self.roster[who].side]

    def foes(self, who: int) -> list[int]:
        return self.sides["party" if self.roster[who].is_enemy else "enemy"]


layout_of = remembered(Layout)
