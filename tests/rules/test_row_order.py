"""No result depends on the order of an encounter's rows, except where a rule says so."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.support.encounters import DATA, encounter_of, reference
from threefronts.rules import Fight, load_encounter, odds_table, simulate
from threefronts.rules.cards.class_skills import Play
from threefronts.rules.cards.deck import card
from threefronts.rules.core.quick_table import QuickTable
from threefronts.rules.core.registry import game_ids, game_of
from threefronts.rules.core.twin.twins import Twins
from threefronts.rules.files.saved_fight import read_fight, write_fight

FOUR_FACTIONS = load_encounter(DATA / "commands" / "grail_four_equal_factions.csv")
FIGHTS = 200


def twins(**alike):
    return [alike | {"name": "One"}, alike | {"name": "Other"}]


def cards(*more, row=1, skills=()):
    """A pair of monsters on either flank, against one character who is free to pick between them."""
    one, other = twins(side="enemy", row=row, hp=20, skills=skills)
    foe = {
        "name": "Foe",
        "side": "party",
        "row": 1,
        "lane": 2,
        "hp": 45,
        "weapon_power": 7,
        "weapon_speed": 7,
    }
    return encounter_of("cards", one | {"lane": 1}, other | {"lane": 3}, *more, foe)


def occult(*more, foe_skills=(), hp=12):
    """The pair has no attack, so the rule on equal action values has no bearing."""
    foe = {"name": "Foe", "side": "enemy", "row": "front", "hp": 30, "weapon_damage": "1d6", "essence": 20}
    pair = twins(side="party", row="front", hp=hp)
    return encounter_of("occult", *pair, *more, foe | {"accuracy": 5, "curse": 5, "skills": foe_skills})


def grail(role, *more):
    foe = {"name": "Foe", "faction": "Blue", "role": "servant", "row": "front", "hp": 12, "strength": 6}
    return encounter_of("grail", *twins(faction="Red", role=role, row="front", hp=9, strength=4), *more, foe)


def middle(hp, **more):
    return {"name": "Middle", "side": "enemy", "row": 1, "lane": 2, "hp": hp, **more}


def helper(*skills):
    return {"name": "Helper", "side": "party", "row": "rear", "hp": 60, "essence": 4, "skills": skills}


FEEBLE = dict.fromkeys(["strength", "agility", "magecraft", "spirit"], -20)
MASTER = {"name": "Master", "faction": "Red", "role": "master", "row": "front", "hp": 9}
SERVANT = MASTER | {"name": "Servant", "role": "servant", "hp": 3}

# Each has a pair who differ only in name, the tactics, and the event and fact that show which was picked.
TIES = {
    "cards: target": (cards(), "sensible", "attack", "target"),
    "cards: plain target": (cards(), "plain", "attack", "target"),
    "cards: healer": (cards(middle(25), row=2, skills=["Mend"]), "sensible", "heal", "who"),
    "cards: barrier": (cards(middle(40, skills=["Veil of light"], **FEEBLE)), "sensible", "barrier", "ally"),
    "cards: bodyguard": (cards(middle(15), skills=["Bodyguard"]), "sensible", "cover", "who"),
    "occult: target": (occult(), "sensible", "damaged", "who"),
    "occult: plain target": (occult(), "plain", "damaged", "who"),
    "occult: cover": (occult(helper("Bodyguard"), foe_skills=["Hellfire"]), "sensible", "cover", "owners"),
    "occult: falling back": (occult(foe_skills=["Hellfire"], hp=16), "sensible", "moved", "who"),
    "grail: target": (grail("servant"), "sensible", "attack", "targets"),
    "grail: plain target": (grail("servant"), "plain", "attack", "targets"),
    "grail: who goes first": (grail("servant"), "plain", "attack", "who"),
    "grail: cover": (grail("trooper", MASTER, SERVANT), "sensible", "cover", "who"),
}


class Spy(QuickTable):
    def _take_up(self, twins):
        """Twins leave out the procedures that only take notes."""
        super()._take_up(Twins())

    def note(self, kind, rule, /, *sums, **facts):
        self.notes.append((kind, facts))

    def first_of_the_pair(self, seed, kind, fact):
        self.notes = []
        self.play(seed)
        named = (facts[fact] for noted, facts in self.notes if noted == kind)
        everyone = (who for some in named for who in (some if isinstance(some, list) else [some]))
        return next((who for who in everyone if who < 2), None)


def is_even(one, other):
    """Within four standard deviations of a fair coin, over enough tosses to tell."""
    return one + other >= 40 and abs(one - other) < 4 * (one + other) ** 0.5


@pytest.mark.parametrize("case", TIES)
def test_either_of_two_equals_is_picked_as_often(case):
    encounter, tactics, kind, fact = TIES[case]
    spy = Spy(encounter, tactics)
    picks = Counter(spy.first_of_the_pair(seed, kind, fact) for seed in range(FIGHTS))
    assert is_even(picks[0], picks[1]), picks


@pytest.mark.parametrize("tactics", ["sensible", "plain"])
def test_four_equal_factions_lose_as_much(tactics):
    results = simulate(FOUR_FACTIONS, 1000, 1, tactics, cores=1)
    lost = [results.outlook(faction).hp_lost.value for faction in results.groups]
    assert max(lost) - min(lost) < 0.07


def test_of_two_who_drop_at_one_stroke_either_is_first():
    first = simulate(occult(foe_skills=["Hellfire"], hp=1), FIGHTS, 1, cores=1).first_drops
    assert is_even(first["One"], first["Other"]), first


def test_the_gm_keeps_a_card_for_a_monster_wherever_it_is_listed():
    listed = cards().with_combatant("Other", skills=["Bodyguard"])
    hand = [card("K♦"), card("5♠"), card("2♠")]
    for encounter in (listed, mirrored(listed)):
        state = game_of(encounter).state_type(encounter)
        gm = state.layout.holders[-1]
        state.hand(gm).extend(hand)
        assert game_of(encounter).policies("sensible")["bid"](state, gm, None).card == hand[1]


def test_a_bodyguard_decides_without_a_look_at_another_s_hand():
    encounter = cards(middle(15), skills=["Bodyguard"])
    for who in range(4):
        encounter = encounter.with_combatant(who, side="party" if who < 3 else "enemy")
    for guard, other in (0, 1), (1, 0):
        for seed in range(4):
            state = game_of(encounter).state_type(encounter, tie_seed=seed)
            state.hand(guard).append(card("10♦"))
            state.hand(other).append(card("9♦"))
            covers = game_of(encounter).policies("sensible")["cover"]
            assert covers(state, guard, Play(guard, "cover", "physical", 2)).words[1] == card("10♦")


def mirrored(encounter):
    return replace(encounter, combatants=encounter.combatants[::-1])


@pytest.mark.parametrize("encounter", [*map(reference, game_ids()), FOUR_FACTIONS, cards(), occult()])
def test_odds_and_opening_targets_are_the_same_in_mirrored_rows(encounter):
    def by_name(encounter):
        names = [combatant.name for combatant in encounter.combatants]
        openings = game_of(encounter).opening_targets(encounter).items()
        return set(odds_table(encounter)), {names[who]: {names[t] for t in some} for who, some in openings}

    assert by_name(mirrored(encounter)) == by_name(encounter)


def test_a_tie_falls_the_same_way_after_undo_a_reload_or_a_latecomer():
    def suggested(fight):
        return fight.suggestion(fight.question, fight.state)

    for seed in range(8):
        fight = Fight(FOUR_FACTIONS, seed)
        fight.next()
        first = suggested(fight)
        fight.play_out()
        fight.undo()
        assert suggested(fight) == suggested(read_fight(write_fight(fight))) == first
        fight.join(replace(FOUR_FACTIONS["Saber"], name="Latecomer", row="rear"))
        assert suggested(fight) == first
