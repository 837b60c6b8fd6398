"""Exact answers to "what does it need to hit?" and "what is +1 worth?"."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sized
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from numbers import Rational
from typing import Any, NamedTuple

from threefronts.rules.core.arguments import number, one_of
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import OneOf
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.odds_table import OddsTable, attack_of_type, basic_attacks, hostile_pair
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog, Phrase, comma
from threefronts.rules.prep.stats import as_keys, stat_label, stat_limits, stat_value

_ = Catalog(__name__)


class Need(NamedTuple):
    key: str
    label: Phrase | str
    now: int
    chance_now: Fraction
    value: int | None
    """The least value of the stat that gives the chance asked for; None if none does."""
    chance: Fraction
    """The chance to hurt at that value, or else the best that the stat can give."""
    values: dict[str, int]
    """What to set: that stat, and any that the game raises along with it. Empty if `value` is None."""
    in_reach: bool
    """Whether the attack reaches from where everyone starts. If not, the figures hold only once it does."""

    @property
    def is_met(self) -> bool:
        return self.value is not None and self.value <= self.now


class Gain(NamedTuple):
    """What one more point of a stat changes. The target's stats have negative gains."""

    name: str
    key: str
    label: Phrase | str
    chance: Fraction
    mean_damage: Fraction


class Solution(NamedTuple):
    attack: Attack
    need: Need
    gains: list[Gain]

    def to_json(self) -> dict[str, Any]:
        gains = [
            {"name": g.name, "stat": g.key, "chance": str(g.chance), "mean_damage": str(g.mean_damage)}
            for g in self.gains
        ]
        return {
            "attacker": self.attack.attacker.name,
            "target": self.attack.target.name,
            "type": self.attack.type,
            "in_reach": self.need.in_reach,
            "chance_now": str(self.need.chance_now),
            "needed": self.need.values or None,
            "chance": str(self.need.chance),
            "plus_one": gains,
        }


def solutions(
    encounter: AnyEncounter,
    attacker: int | str,
    target: int | str,
    chance: float | Fraction,
    attack_type: str | None = None,
    key: str | None = None,
) -> list[Solution]:
    """Both answers, for one type of attack or for each that the attacker has and that `key` bears on."""
    source, aim = _pair(encounter, attacker, target)
    attacks = _attacks(encounter, source, aim)
    if attack_type:
        attacks = [_attack(encounter, source, aim, OneOf(game_of(encounter).attack_types).read(attack_type))]
    if not attacks:
        raise InputError(_("{name} has no basic attack.", name=source.name))
    if key:
        key = _stat_named(encounter, source, key)
        attacks = [attack for attack in attacks if key in _bearing_on(encounter, attack)] or attacks
    return [
        Solution(
            attack._replace(in_reach=_reaches(encounter, attack)),
            needed(encounter, attacker, target, attack.type, chance, key),
            plus_one(encounter, attacker, target, attack.type),
        )
        for attack in attacks
    ]


def needed(
    encounter: AnyEncounter,
    attacker: int | str,
    target: int | str,
    attack_type: str,
    chance: float | Fraction,
    key: str | None = None,
) -> Need:
    """What a stat of the attacker must be to hurt with `chance`. By default it is the game's usual one."""
    if not 0 < number("chance", chance) <= 1:
        raise InputError(_("The chance should be above 0% and at most 100%."))
    wanted = Fraction(chance) if isinstance(chance, Rational) else Fraction(str(chance))
    source, aim = _pair(encounter, attacker, target)
    attack = _attack(encounter, source, aim, attack_type)
    stats = stat_limits(encounter, source)
    game = game_of(encounter)
    if not key and attack_type not in game.levers:
        message = _.later("{game} has no usual stat to solve for. Name one: {choices}.")
        raise InputError(message(game=game.name, choices=_choices(encounter, attack)))
    stat = _stat_named(encounter, source, key or game.levers_under(encounter.rulings)[attack_type])
    label = stat_label(source, stat)
    if key and stat not in _bearing_on(encounter, attack):
        message = _.later("{stat} does not change the chance that this attack hurts. Choose from: {choices}.")
        raise InputError(message(stat=label, choices=_choices(encounter, attack)), key=key)
    partner = None if key else game.raised_with.get(stat)

    def values_at(value: int) -> dict[str, int]:
        by = value - stat_value(source, stat)
        moved = {name: stat_value(source, name) + by for name in filter(None, (stat, partner))}
        return {name: min(max(each, stats[name].low), stats[name].high) for name, each in moved.items()}

    @cache
    def chance_at(value: int) -> Fraction:
        return _damage_with(encounter, attack, source, values_at(value)).at_least(1)

    span = range(stats[stat].low, stats[stat].high + 1)
    least = bisect_left(span, wanted, key=chance_at)
    now = stat, label, stat_value(source, stat), attack.chance_to_hurt
    in_reach = _reaches(encounter, attack)
    if least == len(span):
        return Need(*now, None, chance_at(span[-1]), {}, in_reach)
    return Need(*now, span[least], chance_at(span[least]), values_at(span[least]), in_reach)


def stat_changes(combatant: Any, values: Mapping[str, object]) -> str:
    """Such as "HP 5 → 7"."""
    was = {name: combatant.max_hp if name == "hp" else stat_value(combatant, name) for name in values}
    return comma().join(f"{stat_label(combatant, name)} {was[name]} → {values[name]}" for name in values)


def plus_one(encounter: AnyEncounter, attacker: int | str, target: int | str, attack_type: str) -> list[Gain]:
    """The worth of +1 in each stat that bears on an attack, as if in reach, the attacker's first."""
    pair = _pair(encounter, attacker, target)
    now = _attack(encounter, *pair, attack_type)
    gains = []
    for owner in pair:
        for stat, limits in stat_limits(encounter, owner).items():
            if stat_value(owner, stat) < limits.high:
                then = _damage_with(encounter, now, owner, {stat: stat_value(owner, stat) + 1})
                chance, mean = then.at_least(1) - now.chance_to_hurt, then.mean - now.damage.mean
                if chance or mean:
                    gains.append(Gain(owner.name, stat, stat_label(owner, stat), chance, mean))
    return gains


def reaching_nobody(table: OddsTable) -> list[int]:
    """Who has no basic attack that reaches anyone from where they start."""
    reaching = {attack.attacker.name for attack in table if attack.in_reach}
    return [who for who, c in enumerate(table.encounter.combatants) if c.name not in reaching]


def opening(targets: Sized) -> Phrase:
    """The sentence for one of a game's `opening_targets`."""
    if len(targets) > 1:
        return _.later("{name} opens on any one of these: {target}.")
    return _.later("{name} opens on {target}.") if targets else _.later("{name} has no target at first.")


def _pair(encounter: AnyEncounter, attacker: int | str, target: int | str) -> tuple[Any, Any]:
    game_of(encounter).check_whole(encounter)
    return hostile_pair(encounter, attacker, target)


def _stat_words(encounter: AnyEncounter, stats: Iterable[str]) -> OneOf:
    keys = keys_of(game_of(encounter).combatant_type)
    return OneOf({stat: keys[stat].label if stat in keys else Phrase(__name__, stat) for stat in stats})


def _stat_named(encounter: AnyEncounter, combatant: Any, word: str) -> str:
    words = _stat_words(encounter, stat_limits(encounter, combatant))
    with suppress(InputError):
        return words.read(word)
    # This refusal suggests the nearest.
    return one_of(word, [words.word_for(stat) for stat in words.labels])


def _choices(encounter: AnyEncounter, attack: Attack) -> str:
    words = _stat_words(encounter, _bearing_on(encounter, attack))
    return comma().join(map(words.word_for, words.labels))


def _bearing_on(encounter: AnyEncounter, attack: Attack) -> list[str]:
    """The attacker's stats that can change its chance to hurt. The game's usual one always counts."""

    def chance_at(stat: str, value: int) -> Fraction:
        return _damage_with(encounter, attack, attack.attacker, {stat: value}).at_least(1)

    usual = game_of(encounter).levers_under(encounter.rulings).get(attack.type)
    return [
        stat
        for stat, limits in stat_limits(encounter, attack.attacker).items()
        if stat == usual or chance_at(stat, limits.low) < chance_at(stat, limits.high)
    ]


def _damage_with(encounter: AnyEncounter, attack: Attack, owner: Any, values: dict[str, int]) -> Distribution:
    """The attack's damage if one of the two had other values; none if it then has no such attack."""
    pair = (replace(owner, **as_keys(owner, values)) if one == owner else one for one in attack[:2])
    alike = (other.damage for other in _attacks(encounter, *pair) if other.type == attack.type)
    return next(alike, Distribution({0: 1}))


def _reaches(encounter: AnyEncounter, attack: Attack) -> bool:
    """Everyone bears on reach. With the two listed first, little of the table is worked out."""
    others = (one for one in encounter.combatants if one not in attack[:2])
    everyone = replace(encounter, combatants=(*attack[:2], *others))
    return next(other.in_reach for other in basic_attacks(everyone) if other[:3] == attack[:3])


def _attacks(encounter: AnyEncounter, source: Any, aim: Any) -> list[Attack]:
    """Damage is figured as if in reach, so a third party counts only if its effects answer others."""
    others = (
        one
        for one, skills in zip(encounter.combatants, encounter.skills, strict=True)
        if one.name not in (source.name, aim.name) and any(map(_answers_others, skills))
    )
    attacks = basic_attacks(replace(encounter, combatants=(source, aim, *others)))
    return [attack for attack in attacks if attack[:2] == (source, aim)]


def _answers_others(skill: object) -> bool:
    return any(effect.whose != "own" for effect in getattr(skill, "all_effects", ()))


def _attack(encounter: AnyEncounter, source: Any, aim: Any, attack_type: str) -> Attack:
    return attack_of_type(encounter, source, _attacks(encounter, source, aim), attack_type)
