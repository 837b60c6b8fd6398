"""The odds of every basic attack, by counting each way that the cards or dice can fall.

It is written from the games' rules and imports nothing of the book, so that the two cannot share a mistake.
`python -m tests.support.brute_force tests/data/cards.toml` prints that encounter's `.odds.json`.
"""

import json
import sys
import tomllib
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations, product
from pathlib import Path

JOKER = ("joker", None)
RANKS = ["A", 2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K"]
FACE_OWNERS = {"J": "male", "Q": "female", "K": "monster"}
# What is added to the card: first for hearts and clubs, then for spades and diamonds.
ATTACK_TERMS = {
    "physical": (["weapon_power", "strength"], ["weapon_speed", "agility"]),
    "magic": (["spell_mana", "magecraft"], ["spell_spirit", "spirit"]),
}
DEFENSE_TERMS = {
    "physical": (["armor_block", "shield_block", "strength"], ["armor_dodge", "shield_dodge", "agility"]),
    "magic": (["magic_shield", "magecraft"], ["resist", "spirit"]),
}


def card_number(rank, opposing_rank, kind, card_values):
    if card_values == "plain":
        return RANKS.index(rank) + 1
    if rank == "A":
        return 15 if opposing_rank in FACE_OWNERS else 1
    if rank in FACE_OWNERS:
        return 13 if FACE_OWNERS[rank] == kind else 10
    return rank


def card_distance(rows, other_rows, row, other_row, empty_rows):
    """`rows` are the occupied rows of the side of whoever stands in `row`."""
    if empty_rows == "skip":
        row, other_row = sorted(set(rows)).index(row) + 1, sorted(set(other_rows)).index(other_row) + 1
    return row + other_row - 1


def card_damage(attacker, target, attack_type, attack_card, defense_card, rulings):
    def total(fighter, terms, card, opposing):
        rank, suit = card
        kind = fighter["kind"] or ("monster" if fighter["side"] == "enemy" else "other")
        number = card_number(rank, opposing[0], kind, rulings.get("card_values", "game"))
        return sum(fighter[term] for term in terms[0 if suit in "♥♣" else 1]) + number

    if attack_card == JOKER:
        return 0
    attack = total(attacker, ATTACK_TERMS[attack_type], attack_card, defense_card)
    if defense_card != JOKER:
        defense = total(target, DEFENSE_TERMS[attack_type], defense_card, attack_card)
    elif rulings.get("defense_joker") == "weaker":
        defense = min(sum(target[term] for term in terms) for terms in DEFENSE_TERMS[attack_type])
    else:
        defense = 0
    return max(attack - defense, 0)


def cards(attacker, target, everyone, rulings):
    if attacker["side"] == target["side"]:
        return
    deck = [*product(RANKS, "♥♣♠♦"), *[JOKER] * rulings.get("jokers", 2)]
    rows = ([one["row"] for one in everyone if one["side"] == of["side"]] for of in (attacker, target))
    distance = card_distance(*rows, attacker["row"], target["row"], rulings.get("empty_rows"))
    for attack_type, reach in (("physical", attacker["range"] or 1), ("magic", 3)):
        dealt = (card_damage(attacker, target, attack_type, *two, rulings) for two in permutations(deck, 2))
        yield attack_type, distance <= reach, Counter(dealt)


def throws(dice):
    """In how many ways dice such as "2d6+1d4-1" give each total."""
    faces = []
    for term in dice.replace("-", "+-").split("+"):
        count, is_dice, sides = term.partition("d")
        faces += [range(1, int(sides) + 1)] * int(count) if is_dice else [[int(term)]]
    return Counter(map(sum, product(*faces)))


def margins(dice, attacker_stat, defender_stat):
    """In how many ways an opposed check ends with the attacker ahead by each amount."""
    ways = Counter()
    for (attack, attack_ways), (defense, defense_ways) in product(throws(dice).items(), repeat=2):
        ways[attack + attacker_stat - (defense + defender_stat)] += attack_ways * defense_ways
    return ways


def occult(attacker, target, everyone, rulings):
    if attacker["side"] == target["side"]:
        return
    for attack_type, dice, checks in (
        ("physical", attacker["weapon_damage"], margins("2d6", attacker["accuracy"], target["evasion"])),
        ("curse", attacker["curse_damage"], margins("2d6", attacker["curse"], target["curse"])),
    ):
        if not dice:
            continue
        if rulings.get("ties") == "reroll":
            # Rolling until the totals differ leaves the other results in proportion.
            del checks[0]
        dealt = Counter()
        for (margin, check_ways), (roll, roll_ways) in product(checks.items(), throws(dice).items()):
            hits = margin > 0 or (margin == 0 and rulings.get("ties") == "attacker")
            damage = max(roll - (target["ward"] + target["reduction"]), 0) if hits else 0
            dealt[damage] += check_ways * roll_ways
        yield attack_type, attacker["row"] == "rear" or target["row"] == "front", dealt


def grail(attacker, target, everyone, rulings):
    are_allied = attacker["alliance"] and attacker["alliance"] == target["alliance"]
    if are_allied or attacker["faction"] == target["faction"]:
        return
    for attack_type, stat in (("physical", "strength"), ("magic", "magic")):
        added = 0 if rulings.get("damage") == "margin" else attacker[stat]
        dealt = Counter()
        for margin, ways in margins(rulings.get("check_dice", "2d8"), attacker[stat], target[stat]).items():
            dealt[margin + added if margin > 0 else 0] += ways
        yield attack_type, attacker["row"] == target["row"] == "front", dealt


def odds(path):
    """An encounter file's odds, in the form that `threefronts odds --json` prints."""
    document = tomllib.loads(path.read_text("utf-8"))
    attacks_of = {"cards": cards, "occult": occult, "grail": grail}[document["game"]]
    everyone = [defaultdict(int, combatant) for combatant in document["combatant"]]
    attacks = [
        {
            "attacker": attacker["name"],
            "target": target["name"],
            "type": attack_type,
            "in_reach": in_reach,
            "damage": {str(damage): str(Fraction(dealt[damage], dealt.total())) for damage in sorted(dealt)},
        }
        for attacker, target in permutations(everyone, 2)
        for attack_type, in_reach, dealt in attacks_of(
            attacker, target, everyone, document.get("rulings", {})
        )
    ]
    return {"game": document["game"], "attacks": attacks}


def odds_file(path):
    """The same as text, an attack a line."""
    table = odds(path)
    lines = ",\n".join(json.dumps(attack, ensure_ascii=False) for attack in table["attacks"])
    return f'{{"game": "{table["game"]}", "attacks": [\n{lines}\n]}}\n'


if __name__ == "__main__":
    sys.stdout.buffer.write(odds_file(Path(sys.argv[1])).encode())
