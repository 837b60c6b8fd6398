"""What effects need a game to do for them. Its manifest gives this as `arena`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from threefronts.rules.core.registry import game_by_id
from threefronts.rules.core.table import Table
from threefronts.rules.effects.occasion import Application, Occasion
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.words import DEFENSE

_USUAL_BLOW = 8
_CHANCE_A_POINT = 0.07


def usual_check_gain(state: EffectsState, occasion: Occasion, by: float) -> float:
    """For a check that decides whether a blow of a usual size lands. The defense wins ties."""
    if occasion.against is None:
        return max(-0.5, min(by * _CHANCE_A_POINT, 0.5)) * _USUAL_BLOW
    lead = occasion.value - occasion.against + (DEFENSE in occasion.tags)
    return ((lead + by > 0) - (lead > 0)) * _USUAL_BLOW


@dataclass(frozen=True, kw_only=True)
class Arena:
    hurt: Callable[[Any, Table, int, int, int], None]
    """(state, table, who, damage, dealer): takes the HP, and notes only a fall. `settle` follows a fall."""
    heal: Callable[[Any, Table, int, int, int], None]
    """(state, table, who, amount, healer): gives back HP that `who` is missing, and notes nothing of that."""
    settle: Callable[[Any, Table], None]
    """Draws the consequences of someone's having fallen."""
    deeds: Mapping[str, Callable[[Application, Table, int], None]] = field(default_factory=dict)
    """For each deed that is the game's own: (application, table, amount). It has been noted already."""
    worths: Mapping[str, Callable[[Application], float]] = field(default_factory=dict)
    """By verb, the HP that an effect is worth to its target, where the usual reckoning will not do."""
    check_gain: Callable[[Any, Occasion, float], float] = usual_check_gain
    """(state, occasion, by): the HP that a check's being `by` higher is worth to whoever makes it."""
    fall_worth: Callable[[Any, int], float] = lambda state, who: state.sheets[who].max_hp / 2
    """(state, who): the HP that someone's dropping counts for, on top of the HP lost."""
    summoned: Callable[[Any], Mapping[str, object]] = lambda summoner: {}
    """(summoner's sheet): the keys of someone summoned, unless the effect gives others."""
    has_room: Callable[[Any, int], bool] = lambda state, summoner: True
    """(state, summoner): whether the game's `admit` would find one more a place."""


def arena_of(state: EffectsState) -> Arena:
    arena: Arena = game_by_id(state.encounter.game_id).arena
    return arena
