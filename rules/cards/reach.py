"""Who can attack whom, and who else an attack covers."""

from functools import lru_cache

from threefronts.rules.cards.formulas import distance
from threefronts.rules.cards.layout import Layout
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.formula import Worked
from threefronts.rules.core.table import Refusal


def distance_between(state: CardsState, who: int, target: int) -> Worked:
    return distance.worked(state.depth[who], state.depth[target])


def within(grid: CardsState | Layout, who: int, attack_range: int) -> list[int]:
    """The standing foes no farther off than `attack_range`."""
    depth, standing, apart = grid.depth, grid.standing, distance.compute
    own = depth[who]
    return [f for f in grid.fighters[who].foes if standing[f] and apart(own, depth[f]) <= attack_range]


def reach_refusal(state: CardsState, who: int, target: int, attack_type: str) -> Refusal | None:
    attack_range = state.fighters[who].ranges[attack_type]
    if target in within(state, who, attack_range):
        return None
    rule = "cards.magic-range" if attack_type == "magic" else "cards.reach"
    facts = {"distance": distance_between(state, who, target).result, "range": attack_range}
    return Refusal("too-far", rule, facts)


def behind(grid: CardsState | Layout, target: int) -> list[int]:
    """Those farther down the target's lane, nearest first."""
    row, lane, standing = grid.row, grid.lane, grid.standing
    in_lane = [a for a in grid.fighters[target].allies if standing[a] and lane[a] == lane[target]]
    return sorted([a for a in in_lane if row[a] > row[target]], key=row.__getitem__)


@lru_cache(maxsize=4096)
def just_behind(layout: Layout, target: int) -> tuple[int, ...]:
    return tuple(ally for ally in behind(layout, target) if layout.row[ally] == layout.row[target] + 1)


@lru_cache(maxsize=4096)
def protectors(layout: Layout, ally: int) -> tuple[int, ...]:
    """Those with a skill to cover the ally, who must be beside them or just behind."""
    row, lane = layout.row, layout.lane
    return tuple(
        who
        for who in layout.fighters[ally].allies
        if "cover" in layout.fighters[who].by_effect
        and layout.standing[who]
        and (row[ally] - row[who], abs(lane[ally] - lane[who])) in ((0, 1), (1, 0))
    )
