"""The ways to make the players' enemies stronger or weaker, each as a ladder of encounters."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import chain, count
from typing import Any, Generic, NamedTuple, TypeVar

from threefronts.rules.core.encounter import MAX_COMBATANTS, AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import Whole, fold
from threefronts.rules.core.registry import game_of
from threefronts.rules.effects.combatant import NO_FIGURES
from threefronts.rules.language import Catalog
from threefronts.rules.prep.solve import stat_changes
from threefronts.rules.prep.stats import stat_value

_ = Catalog(__name__)

_HP_RUNG = 1.01
_HP_RUNGS = 231  # From a tenth to ten times.
_HP_STRIDE = 24
_ATTACK_RUNGS = 30
_JOINT_RUNGS = 39  # Enough to take any HP to either of its limits.
_POINTS_AT_DOUBLE_HP = 4
MOST_ADDED = 12
_LONGEST_STEM = 55

Version = TypeVar("Version")


class Ladder(NamedTuple, Generic[Version]):
    rung: Callable[[int], Version]
    """Level 0 is the encounter as it stands, and higher is harder."""
    easiest: int
    hardest: int
    stride: int = 1
    """A first step that is big enough to tell."""


MakeLadder = Callable[[AnyEncounter, str], Ladder[AnyEncounter]]
"""(encounter, players)"""


def ladders_for(change: Collection[str], *, jointly: bool = False) -> list[MakeLadder]:
    """From coarse to fine. Changes to all enemies alike come before those to a few.

    `jointly` begins with a ladder that makes all the changes at once, and goes as far as they can.
    """
    ladders: list[tuple[str, MakeLadder]] = [
        ("numbers", _numbers),
        ("attack", _attack),
        ("hp", _hp),
        ("hp", partial(_one_at_a_time, _with_more_hp)),
        ("attack", partial(_one_at_a_time, _with_more_attack)),
    ]
    allowed = [ladder for what, ladder in ladders if what in change]
    if jointly:
        return [partial(_joint, change), *(ladder for ladder in allowed if ladder is not _numbers)]
    return allowed


def describe_changes(before: AnyEncounter, after: AnyEncounter) -> list[str]:
    old, new = ({c.name: c for c in encounter.combatants} for encounter in (before, after))
    sentences = [_("{name} is left out.", name=name) for name in old if name not in new]
    for name, combatant in new.items():
        if name not in old:
            sentences.append(_("{name} joins, with {hp} HP.", name=name, hp=combatant.starting_hp))
        elif combatant != old[name]:
            was, now = (vars(c) | {"hp": c.max_hp} for c in (old[name], combatant))
            values = {key: value for key, value in now.items() if value != was[key]}
            own = values.pop("own_stats", NO_FIGURES).items
            values |= {stat: value for stat, value in own if value != stat_value(old[name], stat)}
            sentences.append(f"{name}: {stat_changes(old[name], values)}")
    return sentences


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself if nobody has it, else with the lowest free number: "Goblin 2"."""
    folded = set(map(fold, taken))
    stem = re.sub(r" \d+$", "", name)[:_LONGEST_STEM]
    numbered = (f"{stem} {number}" for number in count(2))
    return next(candidate for candidate in chain([name], numbered) if fold(candidate) not in folded)


def free_places(encounter: AnyEncounter, combatant: Any) -> Iterable[Mapping[str, object]]:
    """Where one more like `combatant` can stand. In a game without places, there is always room."""
    places = game_of(encounter).places
    return places(encounter, combatant) if places else [{}]


def _enemies(encounter: AnyEncounter, players: str) -> list[int]:
    """The frailest first, and equals by name: the order of a file's rows means nothing."""
    everyone = encounter.combatants
    team = everyone[encounter.members[players][0]].team
    enemies = (
        who for who, combatant in enumerate(everyone) if combatant.team != team and combatant.starting_hp
    )
    return sorted(enemies, key=lambda who: (everyone[who].max_hp, everyone[who].name))


def _with_each(
    encounter: AnyEncounter, chosen: Collection[int], change: Callable[[Any], Any]
) -> AnyEncounter:
    combatants = (change(c) if who in chosen else c for who, c in enumerate(encounter.combatants))
    return replace(encounter, combatants=tuple(combatants))


def _with_more_hp(encounter: AnyEncounter, combatant: Any, by: int) -> Any:
    limits = keys_of(game_of(encounter).combatant_type)["hp"].kind
    assert isinstance(limits, Whole)
    hp = min(max(combatant.max_hp + by, 1), limits.high)
    if hp == combatant.max_hp:
        return combatant
    # A wounded start keeps its share.
    current = combatant.current_hp and max(round(combatant.starting_hp * hp / combatant.max_hp), 1)
    return changed(combatant, hp=hp, current_hp=current)


def _with_more_attack(encounter: AnyEncounter, combatant: Any, by: int) -> Any:
    strengthened = game_of(encounter).strengthened
    return strengthened(combatant, by, encounter.rulings) if strengthened and by else combatant


def _hp(encounter: AnyEncounter, players: str) -> Ladder[AnyEncounter]:
    def rung(level: int) -> AnyEncounter:
        def scaled(combatant: Any) -> Any:
            return _with_more_hp(encounter, combatant, round(combatant.max_hp * (_HP_RUNG**level - 1)))

        return _with_each(encounter, _enemies(encounter, players), scaled)

    return Ladder(rung, -_HP_RUNGS, _HP_RUNGS, _HP_STRIDE)


def _attack(encounter: AnyEncounter, players: str) -> Ladder[AnyEncounter]:
    def rung(level: int) -> AnyEncounter:
        return _with_each(
            encounter, _enemies(encounter, players), partial(_with_more_attack, encounter, by=level)
        )

    return Ladder(rung, -_ATTACK_RUNGS, _ATTACK_RUNGS, stride=2)


def _joint(change: Collection[str], encounter: AnyEncounter, players: str) -> Ladder[AnyEncounter]:
    """A rung is one more enemy, a stride of HP, and attacks that grow as HP does."""
    numbers = _numbers(encounter, players) if "numbers" in change else Ladder(lambda level: encounter, 0, 0)

    def rung(level: int) -> AnyEncounter:
        version = numbers.rung(min(max(level, numbers.easiest), numbers.hardest))
        if "attack" in change:
            points = round(_POINTS_AT_DOUBLE_HP * (_HP_RUNG ** abs(level * _HP_STRIDE) - 1))
            version = _attack(version, players).rung(points if level > 0 else -points)
        return _hp(version, players).rung(level * _HP_STRIDE) if "hp" in change else version

    return Ladder(rung, -_JOINT_RUNGS, _JOINT_RUNGS)


def _one_at_a_time(change: Callable[..., Any], encounter: AnyEncounter, players: str) -> Ladder[AnyEncounter]:
    """One point more or less for one more enemy a rung, where a point for all is too big a step."""
    enemies = _enemies(encounter, players)

    def rung(level: int) -> AnyEncounter:
        return _with_each(
            encounter, enemies[: abs(level)], partial(change, encounter, by=1 if level > 0 else -1)
        )

    return Ladder(rung, 1 - len(enemies), len(enemies) - 1)


def _numbers(encounter: AnyEncounter, players: str) -> Ladder[AnyEncounter]:
    """Lesser enemies leave first, and are the ones copied."""
    enemies = [encounter.combatants[who] for who in _enemies(encounter, players)]
    fighters = {enemy.name for enemy in enemies}
    if attacks := game_of(encounter).attacks:
        fighters = {attack.attacker.name for attack in attacks(encounter) if attack.in_reach}
    enemies.sort(key=lambda enemy: (enemy.name in encounter.goal.names, enemy.name not in fighters))
    lesser = enemies[: (sum(enemy.name in fighters for enemy in enemies) + 1) // 2 or 1]

    @cache
    def rung(level: int) -> AnyEncounter:
        if level == 0:
            return encounter
        previous = rung(level - 1 if level > 0 else level + 1)
        turn = (level - 1) % len(lesser)
        options = (
            _additions(previous, lesser[turn:] + lesser[:turn]) if level > 0 else _removals(previous, enemies)
        )
        return next(filter(_can_be_fought, options), previous)

    return Ladder(rung, 1 - len(enemies), min(MOST_ADDED, MAX_COMBATANTS - len(encounter.combatants)))


def _removals(encounter: AnyEncounter, enemies: list[Any]) -> Iterator[AnyEncounter]:
    for enemy in enemies:
        if enemy in encounter.combatants and enemy.name not in encounter.goal.names:
            yield replace(encounter, combatants=tuple(c for c in encounter.combatants if c != enemy))


def _additions(encounter: AnyEncounter, models: list[Any]) -> Iterator[AnyEncounter]:
    for model in models:
        name = free_name(model.name, (combatant.name for combatant in encounter.combatants))
        for place in free_places(encounter, model):
            yield replace(encounter, combatants=(*encounter.combatants, changed(model, name=name, **place)))


def _can_be_fought(encounter: AnyEncounter) -> bool:
    try:
        game_of(encounter).check_whole(encounter)
    except InputError:
        return False
    return True
