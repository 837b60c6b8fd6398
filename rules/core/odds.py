"""The exact odds of one attack."""

from __future__ import annotations

from collections import deque
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.encounter import Combatant


class Attack(NamedTuple):
    """A basic attack, with what always applies. `damage` is as if in reach, and not capped by HP."""

    attacker: Combatant
    target: Combatant
    type: str
    in_reach: bool
    damage: Distribution

    @property
    def chance_to_hurt(self) -> Fraction:
        return self.damage.at_least(1)

    @property
    def target_hp(self) -> int:
        """What the target enters the fight with; its full HP if it has already fallen."""
        return self.target.starting_hp or self.target.max_hp

    @property
    def knockout_chance(self) -> Fraction:
        """Of dropping the target, as it enters the fight, with one attack."""
        return self.damage.at_least(self.target_hp)

    @property
    def attacks_to_drop(self) -> float | None:
        """The mean number of such attacks that it takes; None if none can hurt."""
        weights, hp = self.damage.weights, self.target_hp
        hurting = self.damage.total - weights.get(0, 0)
        if not hurting:
            return None
        shares = [weights.get(damage, 0) / hurting for damage in range(1, min(max(weights) + 1, hp))]
        # The mean number of hurting attacks at each HP so far, the latest first.
        hits: deque[float] = deque(maxlen=len(shares) + 1)
        for _ in range(hp):
            hits.appendleft(1 + sum(map(mul, shares, hits)))
        return hits[0] * (self.damage.total / hurting)
