"""Who can attack whom, and who else an attack covers."""

from threefronts.rules.cards.formulas import distance
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.formula import Worked
from threefronts.rules.core.table import Refusal


def distance_between(state: CardsState, who: int, target: int) -> Worked:
    return distance.worked(state.depth[who], state.depth[target])


def within(state: CardsState, who: int, attack_range: int) -> list[int]:
    """The standing foes no farther off than `attack_range`."""
    depth, standing, apart = state.depth, state.standing, distance.compute
    own = depth[who]
    return [f for f in state.fighters[who].foes if standing[f] and apart(own, depth[f]) <= attack_range]


def reach_refusal(state: CardsState, who: int, target: int, attack_type: str) -> Refusal | None:
    attack_range = state.fighters[who].ranges[attack_type]
    if target in within(state, who, attack_range):
        return None
    rule = "cards.magic-range" if attack_type == "magic" else "cards.reach"
    facts = {"distance": distance_between(state, who, target).result, "range": attack_range}
    return Refusal("too-far", rule, facts)


def behind(state: CardsState, target: int) -> list[int]:
    """Those farther down the target's lane, nearest first."""
    row, lane = state.row, state.lane
    allies = state.up(state.fighters[target].allies)
    return sorted(
        (a for a in allies if lane[a] == lane[target] and row[a] > row[target]), key=row.__getitem__
    )


def just_behind(state: CardsState, target: int) -> list[int]:
    return [ally for ally in behind(state, target) if state.row[ally] == state.row[target] + 1]


def can_shield(state: CardsState, protector: int, ally: int) -> bool:
    """Whether the ally is beside the protector or just behind."""
    offset = (state.row[ally] - state.row[protector], abs(state.lane[ally] - state.lane[protector]))
    return offset in ((0, 1), (1, 0))
