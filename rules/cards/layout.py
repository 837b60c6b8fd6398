"""Who stands where. Fights come to the same few layouts, so what follows from one is worth remembering."""

from threefronts.rules.cards.roster import Roster
from threefronts.rules.core.memory import remembered


class Layout:
    """It never changes. `CardsState.layout` is the one that holds now."""

    def __init__(
        self,
        roster: Roster,
        row: tuple[int, ...],
        lane: tuple[int, ...],
        has_hp: tuple[bool, ...],
        *escaped: int,
    ) -> None:
        self.roster, self.row, self.lane = roster, row, lane
        standing = [fighter for fighter in roster if has_hp[fighter.who] and fighter.who not in escaped]
        self.sides = {side: [f.who for f in standing if f.side == side] for side in ("party", "enemy")}
        """Those of each side who are on the grid."""
        self.holders = self.sides["party"] + self.sides["enemy"][:1]
        """Each of those characters, then one of those enemies, who speaks for the GM."""

    def allies(self, who: int) -> list[int]:
        return self.sides[self.roster[who].side]

    def foes(self, who: int) -> list[int]:
        return self.sides["party" if self.roster[who].is_enemy else "enemy"]


layout_of = remembered(Layout)
