"""The four-against-four odds table beside icepool, from cold caches on both sides.

The baselines share what a careful icepool user would: one deal of two cards or one difference of dice
for the whole table, and one result for all attacks with the same numbers.
"""

import gc
from functools import cache, lru_cache
from itertools import permutations
from statistics import median
from time import perf_counter

import icepool

from tests.benchmarks import inputs
from tests.benchmarks.report import Row
from threefronts.rules import odds_table

_RUNS = 15
_CACHED_IN = (
    "icepool",
    *(f"threefronts.rules.core.{module}" for module in ("dice", "distribution", "formula")),
    *(f"threefronts.rules.{g}" for g in ("cards", "occult", "grail")),
)


def _hostile_pairs(encounter):
    return [(a, b) for a, b in permutations(encounter.combatants, 2) if a.team != b.team]


def cards_on_icepool(encounter):
    # A card is its pair of suits and its rank; rank 0 is a joker.
    deck = icepool.Deck({(pair, rank): 2 for pair in (0, 1) for rank in range(1, 14)} | {(0, 0): 2})
    two_cards = deck.sequence(2)
    own_face = {"male": 11, "female": 12, "monster": 13}

    def number(rank, kind, opposing):
        return (15 if opposing > 10 else 1) if rank == 1 else 13 if rank == own_face[kind] else min(rank, 10)

    @cache
    def damage(attacks, defenses, kind, their_kind):
        def dealt(card, their_card):
            (pair, rank), (their_pair, their_rank) = card, their_card
            defense = defenses[their_pair] + number(their_rank, their_kind, rank) if their_rank else 0
            return max(attacks[pair] + number(rank, kind, their_rank) - defense, 0) if rank else 0

        return two_cards.map(dealt, star=True)

    table = {}
    for a, b in _hostile_pairs(encounter):
        blows = a.weapon_power + a.strength, a.weapon_speed + a.agility
        guards = b.armor_block + b.shield_block + b.strength, b.armor_dodge + b.shield_dodge + b.agility
        spells = a.spell_mana + a.magecraft, a.spell_spirit + a.spirit
        shields = b.magic_shield + b.magecraft, b.resist + b.spirit
        table[a.name, b.name, "physical"] = damage(blows, guards, a.kind, b.kind)
        table[a.name, b.name, "magic"] = damage(spells, shields, a.kind, b.kind)
    return table


def occult_on_icepool(encounter):
    two_dice = 2 @ icepool.d6
    gap = two_dice - two_dice
    hits = cache(lambda edge: gap > -edge)
    on_hit = cache(lambda bonus: two_dice.map(lambda roll: max(roll + bonus, 0)))
    damage = cache(lambda edge, bonus: hits(edge).if_else(on_hit(bonus), 0))
    table = {}
    for a, b in _hostile_pairs(encounter):
        table[a.name, b.name, "physical"] = damage(a.accuracy - b.evasion, a.weapon_damage.bonus - b.ward)
        table[a.name, b.name, "curse"] = damage(a.curse - b.curse, a.curse_damage.bonus - b.ward)
    return table


def grail_on_icepool(encounter):
    two_dice = 2 @ icepool.d8
    gap = two_dice - two_dice

    @cache
    def damage(stat, theirs):
        return gap.map(lambda dice: dice + 2 * stat - theirs if dice + stat > theirs else 0)

    table = {}
    for a, b in _hostile_pairs(encounter):
        table[a.name, b.name, "physical"] = damage(a.strength, b.strength)
        table[a.name, b.name, "magic"] = damage(a.magic, b.magic)
    return table


def _cold(work, encounter):
    """The result, and the milliseconds that it took."""
    for thing in gc.get_objects():
        if type(thing) is type(lru_cache(len)) and thing.__module__.startswith(_CACHED_IN):
            thing.cache_clear()
    start = perf_counter()
    return work(encounter), 1000 * (perf_counter() - start)


def _row(make, baseline):
    # The game is imported once in a process's life, which counts as start-up.
    odds_table(make())
    ours, theirs = [], []
    for _ in range(_RUNS):
        encounter = make()
        (table, our_time), (dice, their_time) = _cold(odds_table, encounter), _cold(baseline, encounter)
        assert {(a.attacker.name, a.target.name, a.type): a.damage.chances() for a in table} == {
            attack: dict(zip(die.outcomes(), die.probabilities(), strict=True))
            for attack, die in dice.items()
        }
        ours.append(our_time)
        theirs.append(their_time)
    return Row(
        f"Odds table, four against four, {make.__name__} (icepool)", median(ours), median(theirs), target=5
    )


def measure() -> list[Row]:
    return [
        _row(inputs.cards, cards_on_icepool),
        _row(inputs.occult, occult_on_icepool),
        _row(inputs.grail, grail_on_icepool),
    ]
