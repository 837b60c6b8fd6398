"""How a combatant is made stronger or weaker, and where one more can stand."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from threefronts.rules.effects.combatant import OWN_STAT
from threefronts.rules.grail.combatant import ATTACK_STATS, ROWS, STAT, STATS, Combatant
from threefronts.rules.grail.recipe import ADDED
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.strike import recipe_for, stats_in_use


def _attack_stats(rulings: Rulings, kind: str) -> list[str]:
    """The attacker's, as its check and then its damage name them."""
    names = (name for part in ("attack", "damage") for name in recipe_for(rulings, f"{kind}_{part}").names)
    return [name.word for name in names if name is not ADDED and name.role != "target"]


def ruled_levers(rulings: Rulings) -> dict[str, str]:
    """The first stat that each kind of attack uses. A group's own is as it was typed."""
    typed = stats_in_use(rulings)
    return {kind: typed[stat] for kind in ATTACK_STATS for stat in _attack_stats(rulings, kind)[:1]}


def strengthened(combatant: Combatant, by: int, rulings: Rulings) -> Combatant:
    raised, own = set(ruled_levers(rulings).values()), combatant.own_stats
    for name in sorted(raised - STATS.keys()):
        own = own.with_value(name, OWN_STAT.moved(own.get(name, 0), by))
    stats: dict[str, Any] = {stat: STAT.moved(getattr(combatant, stat), by) for stat in raised & STATS.keys()}
    return replace(combatant, own_stats=own, **stats)


def places(encounter: GrailEncounter, combatant: Combatant) -> Iterable[Mapping[str, object]]:
    """Rows have no limit. A newcomer shares its faction's alliance, and fills an empty front."""
    comrades = [other for other in encounter.combatants if other.faction == combatant.faction]
    alliance = comrades[0].alliance if comrades else combatant.alliance
    rows = [combatant.row, *ROWS] if any(other.row == "front" for other in comrades) else [*ROWS]
    return [{"row": row, "alliance": alliance} for row in dict.fromkeys(rows)]
