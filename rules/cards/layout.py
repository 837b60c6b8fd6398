"""Who stands where. Fights come to the same few layouts, so what follows from one is worth keeping."""

from functools import lru_cache
from typing import Self

from threefronts.rules.cards.fighter import Fighter


class Layout:
    """It never changes. Get it from `layout_of`, so that it can key a cache."""

    def __init__(
        self,
        fighters: tuple[Fighter, ...],
        row: tuple[int, ...],
        lane: tuple[int, ...],
        standing: tuple[bool, ...],
    ) -> None:
        self.fighters, self.row, self.lane, self.standing = fighters, row, lane, standing
        self.depth = list(row)
        """The row as it counts for distance."""
        first = fighters[0]
        sides = (first.foes, first.allies) if first.is_enemy else (first.allies, first.foes)
        self.party, self.enemies = ([who for who in side if standing[who]] for side in sides)
        """Those of each side who are standing."""
        if first.rulings.empty_rows == "skip":
            for fighter in fighters:
                if row[fighter.who] == 3 and not any(standing[a] and row[a] == 2 for a in fighter.allies):
                    self.depth[fighter.who] = 2

    def __deepcopy__(self, memo: object) -> Self:
        return self


layout_of = lru_cache(maxsize=1024)(Layout)
