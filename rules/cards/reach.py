"""Who can attack whom, and who else an attack covers."""

from threefronts.rules.cards.formulas import distance
from threefronts.rules.cards.layout import Layout
from threefronts.rules.core.formula import Worked
from threefronts.rules.core.memory import remembered


@remembered
def depth(layout: Layout, who: int) -> int:
    """The row as it counts for distance. A front row with nobody to target counts as empty."""
    row, allies = layout.row, layout.allies(who)
    if layout.hidden and any(row[ally] == 1 for ally in layout.hidden.intersection(allies)):
        front = min((row[ally] for ally in allies if ally not in layout.hidden), default=1)
        if front > 1:
            return max(row[who] - front + 1, 1)
    if row[who] == 3 and layout.roster[who].rulings.empty_rows == "skip":
        return 3 if any(row[ally] == 2 for ally in allies) else 2
    return row[who]


@remembered
def distance_between(layout: Layout, who: int, target: int) -> Worked:
    return distance.worked(depth(layout, who), depth(layout, target))


@remembered
def in_reach(layout: Layout, who: int, attack_range: int) -> list[int]:
    """Those who can be targeted at a range."""
    foes = [foe for foe in layout.foes(who) if foe not in layout.hidden]
    return [foe for foe in foes if distance_between(layout, who, foe).result <= attack_range]


def whole_lane(layout: Layout, who: int, target: int, attack_range: int) -> list[int]:
    """The others in the target's lane who are within a range, nearest first."""
    in_lane = [foe for foe in layout.foes(who) if layout.lane[foe] == layout.lane[target] and foe != target]
    near = [foe for foe in in_lane if distance_between(layout, who, foe).result <= attack_range]
    return sorted(near, key=layout.row.__getitem__)


def beside(layout: Layout, target: int) -> list[int]:
    row, lane = layout.row, layout.lane
    return [
        ally
        for ally in layout.allies(target)
        if row[ally] == row[target] and abs(lane[ally] - lane[target]) == 1
    ]


@remembered
def behind(layout: Layout, target: int) -> list[int]:
    """Those farther down the target's lane, nearest first."""
    row, lane = layout.row, layout.lane
    in_lane = [ally for ally in layout.allies(target) if lane[ally] == lane[target]]
    return sorted([ally for ally in in_lane if row[ally] > row[target]], key=row.__getitem__)


def just_behind(layout: Layout, target: int) -> list[int]:
    return [ally for ally in behind(layout, target) if layout.row[ally] == layout.row[target] + 1]


@remembered
def protectors(layout: Layout, ally: int) -> list[int]:
    """Those with a skill to cover the ally, who must be beside them or just behind."""
    row, lane = layout.row, layout.lane
    return [
        who
        for who in layout.allies(ally)
        if layout.roster[who].hand_aids["cover"]
        and (row[ally] - row[who], abs(lane[ally] - lane[who])) in ((0, 1), (1, 0))
    ]
