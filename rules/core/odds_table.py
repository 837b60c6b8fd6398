"""The table of exact odds: everyone against everyone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


@dataclass(frozen=True)
class OddsTable:
    encounter: AnyEncounter
    attacks: tuple[Attack, ...]

    def __iter__(self) -> Iterator[Attack]:
        return iter(self.attacks)

    def __len__(self) -> int:
        return len(self.attacks)

    def __getitem__(self, key: tuple[str, str, str]) -> Attack:
        """`table[attacker, target, type]`, each by name."""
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


def basic_attacks(encounter: AnyEncounter) -> Iterable[Attack]:
    game = game_of(encounter)
    if not game.attacks:
        raise InputError(_("{game} has no exact odds. Simulate the encounter instead.", game=game.name))
    return game.attacks(encounter)


def odds_table(encounter: AnyEncounter) -> OddsTable:
    """Exact odds of every basic attack in an encounter."""
    return OddsTable(encounter, tuple(basic_attacks(encounter)))
