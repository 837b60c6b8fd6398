"""Whole fights: random legal play, real cards, corrections, bad files and one told in full."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.encounters import encounter_of
from threefronts.rules import Fight, InputError, sample
from threefronts.rules.cards.deck import UNSEEN
from threefronts.rules.cards.hate import Prey, prey_of
from threefronts.rules.cards.moves import Flee
from threefronts.rules.cards.scene import Scene
from threefronts.rules.core.registry import game_of
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.samples import sample_names
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import join
from threefronts.widgets.rulebook import rulebook_for

GOLDEN = Path(__file__).with_name("first-day.txt")


class RandomTable:
    def __init__(self, state, random):
        self.state, self.random = state, random

    def draw(self, pile, purpose, who):
        return pile.pop(self.random.randrange(len(pile)))

    def choose(self, decision, who, about=None):
        legal = [offer.move for offer in decision.offers(self.state, who, about) if not offer.refusal]
        # Fleeing as often as anything else would end most fights in a turn or two.
        return self.random.choices(legal, [0.03 if move == Flee() else 1 for move in legal])[0]

    def note(self, *what, **facts):
        pass


def check_invariants(state):
    in_hands = [card for hand in state.hands for card in hand]
    cards = state.deck + state.discards + [card for card in in_hands if card != UNSEEN]
    assert sorted(cards) == list(range(52 + state.encounter.rulings.jokers))
    assert in_hands.count(UNSEEN) == state.unseen <= len(state.deck)
    assert max(map(len, state.hands)) <= state.encounter.rulings.hand_size
    for fighter in state.roster:
        who = fighter.who
        assert 0 <= state.hp[who] == fighter.max_hp - sum(wound.hp for wound in state.wounds[who])
        assert (who in state.layout.allies(who)) == state.is_standing(who)
        assert (state.layout.row[who], state.layout.lane[who]) == (state.row[who], state.lane[who])
        cells = [(state.row[ally], state.lane[ally]) for ally in state.layout.allies(who)]
        assert len(set(cells)) == len(cells)
        assert not cells or (min(cells)[0] == 1 and max(cells)[0] <= 3)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_random_legal_play_ends_and_conserves_cards(seed):
    random = Random(seed)
    encounter = sample("cards", random.choice(sample_names("cards"))).with_rulings(
        jokers=random.randint(0, 4),
        hand_size=random.randint(2, 7),
        hate=random.random() < 0.7,
        escape=random.choice(["individual", "party"]),
        empty_rows=random.choice(["count", "skip"]),
    )
    game = game_of(encounter)
    state = game.state_type(encounter)
    table = RandomTable(state, random)
    while not state.over:
        assert state.cycle < 500
        game.step(state, table)
        if random.random() < 0.02:
            game.correct(state, table, random.randrange(len(state.hp)), "hp", random.choice([0, 1, 5]))
        check_invariants(state)


def test_a_real_table_enters_only_the_cards_that_are_played():
    fight = Fight(sample("cards", "wolves"), 1)
    fight.typed, fight.controlled = {"draw"}, {0, 1, 2, 3}
    fight.answer(("real",))
    purposes = set()
    while fight.question:
        purposes.add(fight.question.purpose)
        fight.next()
    assert {"bid-card", "attack", "defense"} <= purposes
    assert "deal" not in purposes
    check_invariants(fight.state)


def test_the_gm_can_revive_someone_after_the_end_and_onto_a_taken_cell():
    encounter = sample("cards", "first-day")
    fight = Fight(encounter, 0)
    fight.play_out()
    for who, hp in ((1, 5), (0, 0), (0, 5), (2, 3)):
        fight.correct(who, "hp", hp)
    assert (fight.state.over, fight.state.winner) == (False, None)
    check_invariants(fight.state)


def test_hands_that_would_exhaust_the_deck_are_refused():
    cells = [{"row": row, "lane": lane, "hp": 5} for row in (1, 2, 3) for lane in (1, 2, 3)]
    party = [{"name": f"Student {n}", "side": "party", **cell} for n, cell in enumerate(cells)]
    rat = {"name": "Rat", "side": "enemy", **cells[0], "hp": 200}
    with pytest.raises(InputError, match=r"5 or less.*cards\.deck"):
        encounter_of("cards", *party, rat, hand_size=6)
    fight = Fight(encounter_of("cards", *party, rat, hand_size=5, jokers=0), 0)
    fight.play_out()
    assert fight.state.over
    check_invariants(fight.state)


def test_a_fighter_needs_hp_or_a_year():
    with pytest.raises(InputError, match=r"Aki.*“hp” or “year”"):
        encounter_of("cards", {"name": "Aki", "side": "party", "row": 1, "lane": 1})


def test_a_file_may_define_skills_but_not_keys_that_do_nothing():
    document = write_document(sample("cards", "duel"))
    document["combatant"][0]["skills"] = ["Uppercut"]
    skill = {"name": "Uppercut", "suit": "clubs", "bonus": 3}
    scene = Scene(read_document(document | {"skill": [skill]}))
    assert scene.attack("Aki", "Goblin", "2♣ 9♦", using="Uppercut").state.hp == [8, 6]
    with pytest.raises(InputError, match=r"Uppercut.*suit"):
        read_document(document | {"skill": [skill | {"effect": "heal"}]})


def told(fight):
    guide = guide_for("cards")
    lines = (
        f"{join(guide.tell(event, fight.encounter).sentence).striptags()} [{event.rule}]\n"
        for event in fight.events
    )
    return re.sub(r"(?m)^Turn", "\nTurn", "".join(lines)).replace("\ufe0e", "")


def test_the_first_fight_reads_as_it_did():
    script = rulebook_for("cards").first_fight
    fight = Fight(sample("cards", script.sample), script.seed)
    fight.play_out()
    assert told(fight) == GOLDEN.read_text("utf-8")
    assert fight.state.winner == "party"


def test_the_last_one_standing_attacks_instead_of_hiding_behind_barriers():
    turtle = {"row": 1, "lane": 1, "hp": 5, "skills": ["Veil of light"]}
    turtle |= dict.fromkeys(("armor_block", "armor_dodge", "magic_shield", "resist"), 6)
    fight = Fight(encounter_of("cards", *({"name": s, "side": s, **turtle} for s in ("party", "enemy"))), 0)
    fight.play_out()
    assert fight.state.over


def test_someone_revived_between_turns_bids_from_a_full_hand():
    fight = Fight(sample("cards", "first-day"), 0)
    fight.correct(1, "hp", 0)
    fight.finish_step()
    fight.correct(1, "hp", 5)
    fight.controlled = {1}
    list(fight.playing_on(to_reader=True))
    assert len(fight.state.hand(1)) == fight.encounter.rulings.hand_size
    fight.finish_step()
    assert "only-jokers" not in [event.kind for event in fight.events]


def test_the_gm_can_set_hate_where_a_monster_follows_it():
    encounter = sample("cards", "example")
    ben, ogre, shaman = map(encounter.who, ("Ben", "Ogre", "Goblin shaman"))
    fight = Fight(encounter, 0)
    fight.correct(ogre, f"hate-{ben}", 12)
    assert told(fight) == "The GM sets the hate of Ogre for Ben to 12. [cards.hate]\n"
    assert game_of(encounter).correctable(fight.state, ogre)[f"hate-{ben}"][1:] == ("Hate for Ben", 12)
    assert prey_of(read_fight(write_fight(fight)).state, ogre) == Prey(ben, "hate", 12)
    for who, toward in ((shaman, ben), (ogre, shaman), (ben, ogre)):
        with pytest.raises(InputError, match="cannot be corrected"):
            fight.correct(who, f"hate-{toward}", 1)


def test_a_lone_runner_is_not_said_to_have_an_ally():
    duel = sample("cards", "duel").with_combatant("Aki", skills=["Getaway"])
    fight = Scene(duel).flee("Aki").attack("Goblin", "Aki", "6♠ 9♥")
    assert "A skill covers the escape, so the card of Aki is not halved." in told(fight)
