from itertools import product
from pathlib import Path
from random import Random

import pytest
import tomli_w

from tests.support import brute_force
from threefronts.rules import load_encounter, odds_table

DATA = Path(__file__).parent.parent / "data"
RULINGS = {
    "cards": {
        "empty_rows": ["count", "skip"],
        "card_values": ["game", "plain"],
        "jokers": [0, 1, 2, 3, 4],
        "defense_joker": ["zero", "weaker"],
    },
    "occult": {"ties": ["defender", "attacker", "reroll"]},
    "grail": {"check_dice": ["2d8", "2d10"], "damage": ["margin_plus_stat", "margin"]},
}
"""Those that bear on a basic attack."""


def stats(random, names, low, high):
    return {name: random.randint(low, high) for name in names}


def card_fighters(random):
    sums = [*brute_force.ATTACK_TERMS.values(), *brute_force.DEFENSE_TERMS.values()]
    terms = sorted({term for pair in sums for names in pair for term in names})
    # The party's middle row is always empty, so that the ruling on it always counts.
    for side, row in (("party", 1), ("party", 3), ("enemy", 1), ("enemy", random.randint(2, 3))):
        kind = random.choice([{}, *({"kind": kind} for kind in ("male", "female", "other", "monster"))])
        place = {"side": side, "row": row} | stats(random, ["lane", "range"], 1, 3)
        yield place | kind | stats(random, terms, -2, 7)


def occult_fighters(random):
    for side, row in product(("party", "enemy"), ("front", "rear")):
        attacks = random.sample(["weapon_damage", "curse_damage"], random.randint(1, 2))
        yield (
            {"side": side, "row": row}
            | stats(random, ["accuracy", "evasion", "curse"], -3, 10)
            | stats(random, ["ward", "reduction"], 0, 4)
            | {key: random.choice(["1d6", "2d6+4", "3d6-2", "1d8+1d4+1", "7"]) for key in attacks}
        )


def grail_fighters(random):
    pact = random.choice([{}, {"alliance": "pact"}])
    for faction in ({"faction": "Red"} | pact, {"faction": "Green"} | pact, {"faction": "Blue"}):
        second = random.choice(["master", "trooper"]), random.choice(["front", "rear"])
        for role, row in (("servant", "front"), second):
            yield faction | {"role": role, "row": row} | stats(random, ["strength", "magic", "luck"], 0, 18)


FIGHTERS = {"cards": card_fighters, "occult": occult_fighters, "grail": grail_fighters}


def by_attack(table):
    return {(a["attacker"], a["target"], a["type"]): (a["in_reach"], a["damage"]) for a in table["attacks"]}


@pytest.mark.parametrize("game_id", RULINGS)
def test_it_writes_the_odds_on_file(game_id):
    assert brute_force.odds_file(DATA / f"{game_id}.toml") == (DATA / f"{game_id}.odds.json").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("game_id", "name", "value"),
    [
        (game_id, name, value)
        for game_id in RULINGS
        for name in RULINGS[game_id]
        for value in RULINGS[game_id][name]
    ],
)
def test_the_odds_table_agrees_on_random_encounters(game_id, name, value, tmp_path):
    path = tmp_path / "random.toml"
    for seed in range(3):
        random = Random(f"{name} {value} {seed}")
        rulings = {other: random.choice(values) for other, values in RULINGS[game_id].items()} | {name: value}
        fighters = [{"name": f"N{n}", "hp": 10} | one for n, one in enumerate(FIGHTERS[game_id](random))]
        path.write_text(tomli_w.dumps({"game": game_id, "rulings": rulings, "combatant": fighters}), "utf-8")
        assert by_attack(odds_table(load_encounter(path)).to_json()) == by_attack(brute_force.odds(path))
