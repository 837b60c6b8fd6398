"""Who can attack whom, and who else an attack covers."""

from threefronts.rules.cards.formulas import distance
from threefronts.rules.cards.layout import Layout
from threefronts.rules.core.formula import Worked
from threefronts.rules.core.memory import remembered


def depth(layout: Layout, who: int) -> int:
    """The row as it counts for distance."""
    if layout.row[who] == 3 and layout.roster[who].rulings.empty_rows == "skip":
        return 3 if any(layout.row[ally] == 2 for ally in layout.allies(who)) else 2
    return layout.row[who]


def distance_between(layout: Layout, who: int, target: int) -> Worked:
    return distance.worked(depth(layout, who), depth(layout, target))


@remembered
def in_reach(layout: Layout, who: int, attack_range: int) -> list[int]:
    return [foe for foe in layout.foes(who) if distance_between(layout, who, foe).result <= attack_range]


@remembered
def out_of_range(layout: Layout, who: int, target: int) -> tuple[str, ...]:
    """The names of a fighter's skills whose own range falls short of the target."""
    apart = distance_between(layout, who, target).result
    return tuple(skill.name for skill in layout.roster[who].ranged_skills if skill.range < apart)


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
        if layout.roster[who].by_effect["cover"]
        and (row[ally] - row[who], abs(lane[ally] - lane[who])) in ((0, 1), (1, 0))
    ]
