"""Encounters made afresh for each run, so that no figure rests on a lucky input."""

from random import Random

from tests.support.encounters import encounter_of

_CARD_STATS = (
    "strength",
    "agility",
    "magecraft",
    "spirit",
    "shield_block",
    "shield_dodge",
    "magic_shield",
    "resist",
)
_CARD_GEAR = ("weapon_power", "weapon_speed", "spell_mana", "spell_spirit", "armor_block", "armor_dodge")
_random = Random()


def _stats(names, low, high):
    return {name: _random.randint(low, high) for name in names}


def cards(each_side=4):
    return encounter_of(
        "cards",
        *(
            {"name": f"{side} {n}", "side": side, "row": n // 3 + 1, "lane": n % 3 + 1, "hp": 20, "range": 2}
            | {"kind": "monster" if side == "enemy" else _random.choice(["male", "female"])}
            | _stats(_CARD_STATS, 0, 3)
            | _stats(_CARD_GEAR, 1, 7)
            for side in ("party", "enemy")
            for n in range(each_side)
        ),
    )


def occult(each_side=4):
    return encounter_of(
        "occult",
        *(
            {"name": f"{side} {n}", "side": side, "row": ("front", "rear")[n % 2]}
            | {key: f"2d6+{bonus}" for key, bonus in _stats(["weapon_damage", "curse_damage"], 2, 5).items()}
            | _stats(["hp"], 24, 30)
            | _stats(["action", "accuracy", "evasion", "curse"], 3, 6)
            | _stats(["ward"], 1, 4)
            for side in ("party", "enemy")
            for n in range(each_side)
        ),
    )


def grail(factions=2, each=4):
    return encounter_of(
        "grail",
        *(
            {"name": f"{faction}-{n}", "faction": f"F{faction}", "role": "master" if n == 1 else "servant"}
            | {"row": "rear" if n == 1 else "front"}
            | _stats(["hp"], 15, 40)
            | _stats(["strength", "agility", "magic", "luck"], 1, 8)
            for faction in range(factions)
            for n in range(each)
        ),
    )
