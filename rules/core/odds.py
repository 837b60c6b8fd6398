"""The table of exact odds: everyone against everyone."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Any, NamedTuple

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.encounter import AnyEncounter, Combatant


class Attack(NamedTuple):
    """A basic attack without skills. `damage` is as if in reach, and not capped by HP."""

    attacker: Combatant
    target: Combatant
    type: str
    in_reach: bool
    damage: Distribution

    @property
    def chance_to_hurt(self) -> Fraction:
        return self.damage.at_least(1)

    @property
    def knockout_chance(self) -> Fraction:
        """Of dropping an unhurt target with one attack."""
        return self.damage.at_least(self.target.max_hp)

    @property
    def attacks_to_drop(self) -> float | None:
        """The mean number of such attacks that an unhurt target takes; None if none can hurt."""
        weights, hp = self.damage.weights, self.target.max_hp
        hurting = self.damage.total - weights.get(0, 0)
        if not hurting:
            return None
        shares = [weights.get(damage, 0) / hurting for damage in range(1, min(max(weights) + 1, hp))]
        # The mean number of hurting attacks at each HP so far, the latest first.
        hits: deque[float] = deque(maxlen=len(shares) + 1)
        for _ in range(hp):
            hits.appendleft(1 + sum(map(mul, shares, hits)))
        return hits[0] * (self.damage.total / hurting)


@dataclass(frozen=True)
class OddsTable:
    encounter: AnyEncounter
    attacks: tuple[Attack, ...]

    def __iter__(self) -> Iterator[Attack]:
        return iter(self.attacks)

    def __len__(self) -> int:
        return len(self.attacks)

    def __getitem__(self, key: tuple[str, str, str]) -> Attack:
        """`table["Aki", "Ogre", "physical"]`"""
        wanted = (self.encounter[key[0]], self.encounter[key[1]], key[2])
        for attack in self.attacks:
            if attack[:3] == wanted:
                return attack
        raise KeyError(key)

    def to_json(self) -> dict[str, Any]:
        rows = [
            {
                "attacker": attack.attacker.name,
                "target": attack.target.name,
                "type": attack.type,
                "in_reach": attack.in_reach,
                "damage": {str(damage): str(chance) for damage, chance in attack.damage.chances().items()},
            }
            for attack in self.attacks
        ]
        return {"game": self.encounter.game_id, "attacks": rows}


def odds_table(encounter: AnyEncounter) -> OddsTable:
    """Exact odds of every basic attack in an encounter."""
    return OddsTable(encounter, tuple(encounter.game.attacks(encounter)))
