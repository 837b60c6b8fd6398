"""How a combatant is made stronger or weaker, and where one more can stand."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from threefronts.rules.effects.combatant import OWN_STAT
from threefronts.rules.effects.pairs import Pairs
from threefronts.rules.grail.combatant import ATTACK_STATS, ROWS, STAT, STATS, Combatant
from threefronts.rules.grail.recipe import ADDED
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.strike import recipe_for, stats_in_use
from threefronts.rules.grail.vocabulary import VOCABULARY


def _attack_stats(rulings: Rulings, kind: str) -> list[str]:
    """The attacker's, as its check and then its damage name them."""
    names = (name for part in ("attack", "damage") for name in recipe_for(rulings, f"{kind}_{part}").names)
    return [name.word for name in names if name is not ADDED and name.role != "target"]


def ruled_levers(rulings: Rulings) -> dict[str, str]:
    """Solving can move only the game's stats, not a group's own."""
    usable = {kind: [stat for stat in _attack_stats(rulings, kind) if stat in STATS] for kind in ATTACK_STATS}
    return {kind: stats[0] for kind, stats in usable.items() if stats}


def strengthened(combatant: Combatant, by: int, rulings: Rulings) -> Combatant:
    """In the first stat that each kind of attack uses."""
    raised = {stat for kind in ATTACK_STATS for stat in _attack_stats(rulings, kind)[:1]}
    own = {VOCABULARY.canonical(name): (name, value) for name, value in combatant.own_stats.items}
    for word in sorted(raised - STATS.keys()):
        name, value = own.get(word, (stats_in_use(rulings)[word], 0))
        own[word] = name, OWN_STAT.moved(value, by)
    stats: dict[str, Any] = {stat: STAT.moved(getattr(combatant, stat), by) for stat in raised & STATS.keys()}
    return replace(combatant, own_stats=Pairs(tuple(own.values())), **stats)


def places(encounter: GrailEncounter, combatant: Combatant) -> Iterable[Mapping[str, object]]:
    """Rows have no limit. A newcomer shares its faction's alliance, and fills an empty front."""
    comrades = [other for other in encounter.combatants if other.faction == combatant.faction]
    alliance = comrades[0].alliance if comrades else combatant.alliance
    rows = [combatant.row, *ROWS] if any(other.row == "front" for other in comrades) else [*ROWS]
    return [{"row": row, "alliance": alliance} for row in dict.fromkeys(rows)]
