"""The numbers that solving can move: a game's by their keys, and a group's own by their names."""

from collections.abc import Mapping
from typing import Any

from threefronts.rules.core.common_keys import ENTRANCE_KEYS
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import Whole, fold
from threefronts.rules.core.registry import game_of
from threefronts.rules.effects.combatant import NO_FIGURES, OWN_STAT
from threefronts.rules.language import Phrase


def stat_limits(encounter: AnyEncounter, combatant: Any) -> dict[str, Whole]:
    """Of each number that a combatant has, or that its attacks would use."""
    game = game_of(encounter)
    keys = keys_of(game.combatant_type)
    named = [*dict(getattr(combatant, "own_stats", NO_FIGURES).items)]
    named += game.levers_under(encounter.rulings).values()
    own = {fold(name): name for name in named if name not in keys}
    return {
        name: key.kind
        for name, key in keys.items()
        if isinstance(key.kind, Whole) and name not in ENTRANCE_KEYS and getattr(combatant, name) is not None
    } | dict.fromkeys(own.values(), OWN_STAT)


def stat_label(combatant: Any, stat: str) -> Phrase | str:
    key = keys_of(combatant.__class__).get(stat)
    return key.label if key else stat


def stat_value(combatant: Any, stat: str) -> Any:
    is_key = stat in keys_of(combatant.__class__)
    return getattr(combatant, stat) if is_key else combatant.own_stats.get(stat, 0)


def as_keys(combatant: Any, stats: Mapping[str, int]) -> dict[str, Any]:
    """The values of its keys that give it those stats."""
    values: dict[str, Any] = {}
    for stat, value in stats.items():
        if stat in keys_of(combatant.__class__):
            values[stat] = value
        else:
            values["own_stats"] = values.get("own_stats", combatant.own_stats).with_value(stat, value)
    return values
