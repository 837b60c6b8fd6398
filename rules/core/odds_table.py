"""The table of exact odds: everyone against everyone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from threefronts.rules.core.arguments import one_of
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.skill_names import without_mark
from threefronts.rules.language import Catalog, comma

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
        if not isinstance(key, tuple) or len(key) != 3:
            raise InputError(_("Look an attack up as table[attacker, target, type]."))
        attacker, target = hostile_pair(self.encounter, *key[:2])
        pairs = (attack for attack in self.attacks if attack[:2] == (attacker, target))
        return attack_of_type(self.encounter, attacker, pairs, key[2])

    @property
    def left_out(self) -> list[str]:
        return left_out_of_odds(self.encounter)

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
        return {"game": self.encounter.game_id, "attacks": rows, "left_out": self.left_out}


def left_out_of_odds(encounter: AnyEncounter, *combatants: int | str) -> list[str]:
    """The skills that do more than the odds of a basic attack count: of those combatants, or of everyone."""
    names = (
        without_mark(skill)[0]
        for who in list(map(encounter.who, combatants)) or range(len(encounter.combatants))
        for skill in encounter.skills[who]
        if not getattr(skill, "is_in_odds", False)
        and skill not in game_of(encounter).skills_in_attacks(encounter, who)
    )
    return list(map(encounter.skill_label, dict.fromkeys(names)))


def omission(encounter: AnyEncounter, *combatants: int | str) -> str:
    """A sentence that names those; blank if there are none."""
    names = comma().join(left_out_of_odds(encounter, *combatants))
    return names and _("Bonuses that always apply are counted. These skills are not: {names}.", names=names)


def hostile_pair(encounter: AnyEncounter, attacker: int | str, target: int | str) -> tuple[Any, Any]:
    source, aim = encounter[attacker], encounter[target]
    if source.team == aim.team:
        raise InputError(_("{attacker} and {target} are not enemies.", attacker=source.name, target=aim.name))
    return source, aim


def attack_of_type(encounter: AnyEncounter, attacker: Any, attacks: Iterable[Attack], wanted: str) -> Attack:
    types = game_of(encounter).attack_types
    label = types[one_of(wanted, types)]
    for attack in attacks:
        if attack.type == wanted:
            return attack
    raise InputError(_("{name} has no basic attack of this type: {type}.", name=attacker.name, type=label))


def basic_attacks(encounter: AnyEncounter) -> Iterable[Attack]:
    game = game_of(encounter)
    if not game.attacks:
        raise InputError(_("{game} has no exact odds. Simulate the encounter instead.", game=game.name))
    return game.attacks(encounter)


def odds_table(encounter: AnyEncounter) -> OddsTable:
    """Exact odds of every basic attack in an encounter."""
    game_of(encounter).check_whole(encounter)
    return OddsTable(encounter, tuple(basic_attacks(encounter)))
