"""Each exercise solved as a reader would: from what its question shows, by the games' rules.

A solver gets the question and the reader's rulings, and gives the number to type or the option's text.
Nothing of the book is imported, so that the two cannot share a mistake.
"""

import re
from collections import Counter
from math import ceil, floor

from tests.support.brute_force import ATTACK_TERMS, DEFENSE_TERMS, card_distance, card_number


class Question:
    def __init__(self, element, options):
        self.element, self.options = element, options
        self.text = " ".join(element.get_text().split())

    def find(self, pattern):
        """The groups of a pattern that must be in the text. `#` stands for a number."""
        match = re.search(pattern.replace("#", r"(\d+)"), self.text)
        assert match, f"{pattern!r} is not in {self.text!r}."
        return [int(group) if group.isdigit() else group for group in match.groups()]

    def cards(self):
        """(rank, suit) for each card shown."""
        cards = re.findall(r"(\d+|[AJQK])([♥♣♠♦])", self.text)
        return [(int(rank) if rank.isdigit() else rank, suit) for rank, suit in cards]

    def sum_of(self, pair):
        """The stats that the card's suit picks out of a pair of formulas."""
        ((_rank, suit),) = self.cards()
        terms = pair[0 if suit in "♥♣" else 1]
        return sum(self.find(term.replace("_", " ").capitalize() + " #")[0] for term in terms)


def range_needed(question, rulings):
    places = {}
    for side in question.element.select(".tf-cards-side"):
        rows = {
            name.get_text(): int(row.select_one(".tf-cards-row-name").get_text().removeprefix("Row "))
            for row in side.select(".tf-cards-row")
            for name in row.select(".tf-cards-name")
        }
        places |= {name: (rows.values(), row) for name, row in rows.items()}
    (rows, row), (other_rows, other_row) = map(places.get, question.find(r"which (.+) can attack (.+)\?"))
    return card_distance(rows, other_rows, row, other_row, rulings.get("empty_rows"))


def tied_attacks(question, rulings):
    hp, number, foe_hp, foe_number = question.find("has # HP and acts on #.+ has # HP and acts on #")
    dealt, taken = question.find("would deal # damage, .+ would deal #")
    return hp if number > foe_number and dealt >= foe_hp else max(hp - taken, 0)


def card_value(question, rulings):
    (kind,) = question.find("^A (male|female|monster) ")
    (rank, _suit), (opposing_rank, _other_suit) = question.cards()
    return card_number(rank, opposing_rank, kind, rulings.get("card_values"))


def suit_pairs(question, rulings):
    (doing,), ((_rank, suit),) = question.find("You (.+) and turn"), question.cards()
    return {
        "make a physical attack": ("Power attack", "Speed attack"),
        "make a magic attack": ("Mana attack", "Spirit attack"),
        "defend against a weapon": ("Block", "Dodge"),
        "defend against magic": ("Magic shield", "Resist"),
    }[doing][0 if suit in "♥♣" else 1]


def attack_total(question, rulings):
    attack_type, number = question.find(r"makes a (\w+) attack and turns #")
    return question.sum_of(ATTACK_TERMS[attack_type]) + number


def hate_lists(question, rulings):
    first, second, third, far_row = question.find(r"(\w+) and (\w+) stand in row 1, and (\w+) in row #")
    monster, row, reach = question.find(r"\. ([\w ]+) is in its own row #, with range #")
    hate = Counter()
    for who, damage, victim in re.findall(r"(\w+) deals (\d+) damage to ([\w ]+)\.", question.text):
        hate[who] += int(damage) if victim == monster else 0
    rows = {first: 1, second: 1, third: far_row}
    reached = [
        who
        for who in rows
        if card_distance([row], rows.values(), row, rows[who], rulings.get("empty_rows")) <= reach
    ]
    most, *others = sorted(reached, key=hate.__getitem__, reverse=True)
    assert all(hate[most] > hate[other] for other in others), "The question does not say how a tie falls."
    return most


def kin_hate(question, rulings):
    hp, *hits = question.find("has # HP, for # damage, and later for #")
    hate = 0
    for damage in hits:
        hate += (damage if rulings.get("overkill_hate", True) else min(damage, hp)) // 2
        hp = max(hp - damage, 0)
    return hate


def fleeing_defense(question, rulings):
    number, attack_type = question.find(r"is fleeing, and turns #.+ against a (\w+) attack")
    return question.sum_of(DEFENSE_TERMS[attack_type]) + ceil(number / 2)


def reach(question, rulings):
    (name,) = question.find("opponents can (.+) choose from")
    places = {
        piece.get_text(): row["aria-label"].split()
        for row in question.element.select("[role=group]")
        for piece in row.select(".tf-occult-head b")
    }
    side, row = places[name]
    return sum(other != side and (row == "rear" or its_row == "front") for other, its_row in places.values())


def combining(question, rulings):
    attacks = question.find(r"attack skills: (.+?)\.")[0].split(", ")
    combiners, modifiers = ["Bind Rune", "Magical Paradigm Shift"], ["Keen Edge"]

    def is_allowed(skills):
        belong = all(skill in attacks + combiners + modifiers for skill in skills)
        return belong and 1 <= sum(map(skills.count, attacks)) <= 1 + sum(map(skills.count, combiners))

    (allowed,) = (option for option in question.options if is_allowed(option.split(" + ")))
    return allowed


def late_modifier(question, rulings):
    # Once someone has reacted, the action declaration is closed, and only reactions may follow.
    (reaction,) = question.find(r"reacts with .+ enough for both the modifier .+ and the reaction (.+?)\.")
    return f"Only {reaction}"


def curse_defense(question, rulings):
    curse_power, dice = question.find("casts a curse .+ curse power #.+ 2d6 show #")
    return curse_power + dice


def margin(question, rulings):
    attack, defense, roll, ward, reduction = question.find(
        "# against #.+ comes to #.+ ward # and reduction #"
    )
    assert attack > defense, "The question says that the attacker wins."
    return max(roll - (ward + reduction), 0)


def zero_damage(question, rulings):
    roll, ward = question.find("hits .+ which poisons. The damage roll is #, against ward #")
    return "Some damage, and poisoned" if roll > ward else "No damage, but poisoned"


def covering(question, rulings):
    roll, ward = question.find("hits the whole party .+ roll of #.+ ward #, covers")
    return 2 * max(roll - ward, 0)


def redirecting(question, rulings):
    ward, size, roll = question.find("ward #, is one of a party of #.+ Every share hits.+ roll of #")
    return size * max(roll - ward, 0)


def turn_limit(question, rulings):
    (factions,) = question.find("# factions fight, none of them allied")
    if rulings.get("no_limit"):
        return "Until only one faction is left"
    rounded = floor if rulings.get("turn_rounding") == "down" else ceil
    return f"{min(4, rounded(factions / 2) + 1)} turns"


def second_turn(question, rulings):
    sides, times = (10, 2) if rulings.get("check_dice") == "2d10" else (8, 1)
    checks = re.findall(r"(\w+) \(agility (\d+)\) has (\d+)", question.text)
    assert all(2 <= int(dice) <= 2 * sides for _faction, _agility, dice in checks)
    (low, _second), (high, first) = sorted((int(d) + times * int(a), faction) for faction, a, d in checks)
    assert high > low, "The question does not say how a tie falls."
    return first


def may_flee(question, rulings):
    (deed,) = question.find("(attacks|gives Support|moves).+ in the same faction and in front")
    return "Yes" if deed == "moves" else "No"


def support_sum(question, rulings):
    first, second = question.find(r"\(strength #\) supports .+ from the front.+ \(strength #\)")
    before_the_attack = question.text.partition("makes a physical attack")[0]
    return first + second if f"(strength {second}), also in front" in before_the_attack else first


def trooper_half(question, rulings):
    return question.find("An ordinary attack would deal #")[0] // 2


def who_is_hurt(question, rulings):
    is_covered = "declares Covering" in question.text
    return question.find("and (.+) declares Covering" if is_covered else "hits (.+) for")[0]


def goes_left(question, rulings):
    when, turns = question.find("In turn 1, .+ (later covers|before having a go).+ lasts # turns")
    lost_turn = 2 if when == "later covers" else 1
    return sum(turn != lost_turn for turn in range(1, turns + 1))


def after_the_ambush(question, rulings):
    # Betrayal comes before the choice of actions, and the betrayer's go then resumes.
    question.find("opens a go by betraying")
    return "Both actions"


SOLVERS = {
    "cards": [
        range_needed,
        tied_attacks,
        card_value,
        suit_pairs,
        attack_total,
        hate_lists,
        kin_hate,
        fleeing_defense,
    ],
    "occult": [reach, combining, late_modifier, curse_defense, margin, zero_damage, covering, redirecting],
    "grail": [
        turn_limit,
        second_turn,
        may_flee,
        support_sum,
        trooper_half,
        who_is_hurt,
        goes_left,
        after_the_ambush,
    ],
}
"""Each is named for its exercise's key."""
