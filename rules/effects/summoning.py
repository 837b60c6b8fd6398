"""Someone brought into the fight by an effect."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from threefronts.rules.core.encounter import MAX_COMBATANTS, AnyEncounter
from threefronts.rules.core.keys import changed, keys_of, known_keys, read_record, write_record
from threefronts.rules.core.kinds import Text
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.scenario import take_in
from threefronts.rules.core.table import JOINED, Table
from threefronts.rules.effects.arena import arena_of
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.language import language

MOST_SUMMONED = 20
"""In one fight."""


def has_room(state: EffectsState, summoner: int) -> bool:
    is_within_limits = len(state.summoned) < MOST_SUMMONED and len(state.hp) < MAX_COMBATANTS
    return is_within_limits and arena_of(state).has_room(state, summoner)


def summon(state: EffectsState, table: Table, summoner: int, effect: Effect) -> bool:
    """False if there is no room for one more."""
    if not has_room(state, summoner):
        return False
    usual = tuple(arena_of(state).summoned(state.encounter.combatants[summoner]).items())
    who = len(state.hp)
    take_in(state, _with_summoned(state.encounter, summoner, effect, usual, language()))
    state.summoned.append(who)
    state.summoners[who] = summoner
    table.note(JOINED, "", who=who)
    game_of(state.encounter).admit(state, table, who)
    return True


def blank_beside(encounter: AnyEncounter, friend: int, given: Mapping[str, object]) -> dict[str, Any]:
    """The keys of one more in a friend's team. Required ones that are not given are the friend's, but HP."""
    game = game_of(encounter)
    keys, model = keys_of(game.combatant_type), write_record(encounter.combatants[friend])
    team = {name: model[name] for name in (game.group_key, *game.allied_by) if name in model}
    required = {name: value for name, value in model.items() if keys[name].required and name != "hp"}
    return {**required, **given, **team}


def summoned_sheet(encounter: AnyEncounter, summoner: int, effect: Effect, usual: dict[str, object]) -> Any:
    game = game_of(encounter)
    given = known_keys(dict(effect.sheet.items if effect.sheet else ()), keys_of(game.combatant_type))
    values = blank_beside(encounter, summoner, usual | given) | {"name": effect.what}
    sheet: Any = read_record(game.combatant_type, values)
    encounter.check_fits(sheet, ())
    return sheet


@remembered
def _with_summoned(
    encounter: AnyEncounter, summoner: int, effect: Effect, usual: tuple[tuple[str, object], ...], spoken: str
) -> AnyEncounter:
    sheet = summoned_sheet(encounter, summoner, effect, dict(usual))
    stem = encounter.catalog.later(effect.what).in_language(spoken)[: Text().longest - len(" 200")]
    taken = {combatant.name for combatant in encounter.combatants}
    name = next(free for number in count(1) if (free := f"{stem} {number}") not in taken)
    return replace(encounter, combatants=(*encounter.combatants, changed(sheet, name=name, arrives=None)))
