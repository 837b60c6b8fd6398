"""Turns with every card written out. Each names the rules that it shows."""

from fractions import Fraction

import pytest

from threefronts.rules import InputError, sample
from threefronts.rules.cards import formulas
from threefronts.rules.cards.deck import card, card_value
from threefronts.rules.cards.examples import board_of, clash, in_reach, line_through, play_turn, refusal
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.odds import damage_in_a_turn
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.script import scripted
from threefronts.rules.core.tape import IllegalMove
from threefronts.widgets.rulebook import rulebook_for

EXAMPLE, DRILL, DUEL = (sample("cards", name) for name in ("example", "drill", "duel"))
SWING, CUT = ("Aki", "attack", "physical", "Ogre"), ("Aki", "attack", "physical", "Goblin")
SMASH, STAB = ("Ogre", "attack", "physical", "Aki"), ("Goblin", "attack", "physical", "Aki")
SHOWN = set()


def shows(*rules):
    SHOWN.update(f"cards.{rule}" for rule in rules)
    return lambda test: test


def lost(fight, name):
    who = fight.encounter.who(name)
    return fight.encounter.combatants[who].max_hp - fight.state.hp[who]


def hate(fight, monster):
    row = fight.state.hate[fight.encounter.who(monster)]
    return {one.name: amount for one, amount in zip(fight.encounter.combatants, row, strict=True) if amount}


def prey(state, monster):
    found = prey_of(state, state.encounter.who(monster))
    return found and (state.encounter.combatants[found.target].name, found.why)


def refused(encounter, cards, *moves):
    with pytest.raises(IllegalMove) as raised:
        play_turn(encounter, cards, *moves)
    return raised.value.rule


def test_the_scenarios_show_every_rule():
    assert set(rulebook_for("cards").by_id) == SHOWN


@shows("reach")
@pytest.mark.parametrize(
    ("name", "attack_range", "reached"),
    [
        ("Ben", 1, {"Goblin", "Ogre"}),
        ("Chie", 2, {"Goblin", "Ogre"}),
        ("Doyun", 2, set()),
        ("Doyun", 3, {"Goblin", "Ogre"}),
        ("Doyun", 4, {"Goblin", "Ogre", "Goblin archer"}),
    ],
)
def test_the_five_range_claims_of_the_source(name, attack_range, reached):
    assert set(in_reach(EXAMPLE, name, attack_range)) == reached


@shows("reach", "magic-range")
def test_an_attack_out_of_range_is_refused():
    assert refused(EXAMPLE, "", ("Doyun", "attack", "physical", "Ogre")) == "cards.reach"
    assert refused(EXAMPLE, "", ("Doyun", "attack", "magic", "Goblin archer")) == "cards.magic-range"
    assert in_reach(EXAMPLE, "Aki", "magic") == ["Goblin archer", "Goblin", "Ogre", "Goblin shaman"]


@pytest.mark.parametrize(("ruling", "reached"), [("count", False), ("skip", True)])
def test_an_empty_middle_row(ruling, reached):
    encounter = EXAMPLE.with_rulings(empty_rows=ruling)
    assert ("Goblin shaman" in in_reach(encounter, "Aki", 2, down=["Goblin archer"])) is reached
    assert "Goblin shaman" not in in_reach(encounter, "Aki", 2)


@shows("formation", "front-row", "deck")
@pytest.mark.parametrize(
    ("encounter", "rule", "named"),
    [
        (EXAMPLE.with_combatant("Ben", lane=2), "cards.formation", "Aki and Ben"),
        (DUEL.with_combatant("Goblin", side="party", lane=1), "cards.formation", "no enemy"),
        (DUEL.with_combatant("Aki", row=2), "cards.front-row", "Aki"),
    ],
)
def test_an_illegal_formation_names_its_rule(encounter, rule, named):
    with pytest.raises(InputError, match=named) as raised:
        game_of(encounter).check(encounter)
    assert raised.value.rule == rule


@shows("collapse")
def test_rows_collapse_and_keep_their_gaps():
    fight = play_turn(EXAMPLE.with_combatant("Goblin", row=3).with_combatant("Ogre", hp=1), "9♣ 2♠", SWING)
    assert fight.state.row[4:6] == [1, 2]
    assert "cards.collapse" in {event.rule for event in fight.events}
    assert board_of(EXAMPLE, ["Goblin archer", "Goblin", "Ogre"]).row[EXAMPLE.who("Goblin shaman")] == 1


@shows("line-magic", "defense")
def test_a_line_spell_has_one_attack_card_and_a_defense_card_each():
    assert line_through(EXAMPLE, "Ogre") == ["Ogre"]
    fight = play_turn(EXAMPLE, "A♥ K♣ 2♦", ("Doyun", "line", "Goblin"))
    # The ace is 15 against the king, and 1 against the 2.
    assert (lost(fight, "Goblin"), lost(fight, "Goblin archer")) == (9 + 15 - 13, 9 + 1 - 2)


@shows("card-values")
def test_card_values():
    faces = {
        kind: [card_value(f"{r}♠", kind) for r in "JQK"] for kind in ("male", "female", "monster", "other")
    }
    assert faces == {"male": [13, 10, 10], "female": [10, 13, 10], "monster": [10, 10, 13], "other": [10] * 3}
    assert [card_value("A♠", "male", other) for other in (None, "10♥", "J♥", "A♥", "joker")] == [
        1,
        1,
        15,
        1,
        1,
    ]
    assert [card_value(f"{rank}S", "male", "KH", "plain") for rank in "AJQK"] == [1, 11, 12, 13]


@shows("bonus", "knockout")
def test_bonuses_and_hp():
    assert [formulas.stat_bonus(stat) for stat in (9, 10, 38, 100)] == [0, 1, 3, 10]
    assert [DRILL[name].max_hp for name in ("Aki", "Chie", "Goro")] == [20, 30, 40]
    exactly = play_turn(EXAMPLE.with_combatant("Ogre", hp=12), "8♣ 5♦", SWING)
    assert exactly.state.fallen == [EXAMPLE.who("Ogre")]


@shows("initiative", "monster-initiative")
def test_higher_numbers_act_first_and_the_monsters_share_a_card():
    bids = {"Aki": "Q♥", "Ben": "Q♣", "Chie": "A♦", "Doyun": "2♠", "Ogre": "K♠"}
    fight = play_turn(EXAMPLE, "", bids=bids)
    assert [event.facts["who"] for event in fight.events if event.kind == "wait"] == [0, 4, 5, 6, 7, 1, 3, 2]


def dealt(aki, goblin, *lines):
    hands = [("Aki", text) for text in aki.split()] + [("Goblin", text) for text in goblin.split()]
    jokers = iter(range(52, 56))
    deal = [("deal", name, next(jokers) if text == "joker" else card(text)) for name, text in hands]
    return scripted(DUEL.with_rulings(hand_size=2, jokers=3), [("hands", "Aki", "deal"), *deal, *lines])


@shows("initiative", "deck")
def test_a_joker_cannot_be_bid_and_a_hand_of_jokers_bids_from_the_deck():
    with pytest.raises(IllegalMove, match=r"cards\.initiative"):
        dealt("joker 5♥", "2♠ 3♠", ("bid", "Aki", ("bid", 52)))
    lines = [("bid", "Aki", "deck"), ("bid-card", "Aki", 54), ("bid-card", "Aki", card("9♦"))]
    fight = dealt("joker joker", "2♠ 3♠", *lines, ("bid", "Goblin", ("bid", card("2♠"))))
    assert fight.state.bids == {0: card("9♦"), 1: card("2♠")}
    assert fight.state.hands[0] == [52, 53]


@shows("simultaneous", "victory")
def test_tied_fighters_can_drop_each_other():
    tied = play_turn(DUEL, "9♣ 2♠ 10♣ 2♦", CUT, STAB, bids={"Aki": "7♥", "Goblin": "7♠"})
    assert (tied.state.hp, tied.state.over, tied.state.winner) == ([0, 0], True, None)
    first = play_turn(DUEL, "9♣ 2♠", CUT, bids={"Aki": "8♥", "Goblin": "7♠"})
    assert (first.state.hp, first.state.winner) == ([8, 0], "party")


def test_three_fighters_tie_and_one_drops_another_and_the_third_still_acts():
    encounter = sample("cards", "first-day")
    jab = ("Chie", "attack", "physical", "Goblin")
    bids = {"Aki": "7♥", "Chie": "7♦", "Goblin": "7♠"}
    fight = play_turn(encounter, "Q♣ 2♠ 10♣ 2♦ 9♣ 3♠", CUT, STAB, jab, bids=bids)
    assert [e.facts["who"] for e in fight.events if e.kind == "attack"] == [0, 2, 1]
    assert (fight.state.fallen, lost(fight, "Aki")) == ([2], 12)


def test_support_in_a_tie_comes_first_and_works_at_once():
    bids = {"Chie": "6♥", "Ogre": "6♠"}
    shielded = play_turn(DRILL, "9♦ 8♥ 4♠", SMASH, ("Chie", "barrier", "Aki"), bids=bids)
    assert lost(shielded, "Aki") == 19 - (7 + 5)
    assert not any(shielded.state.barrier)
    fight = play_turn(DRILL, "10♣ 3♦", SMASH)
    fight = play_turn(fight, "Q♦ 8♣ 4♠", SMASH, ("Chie", "heal", "Aki"), bids={"Chie": "2♥", "Ogre": "2♠"})
    assert (lost(fight, "Aki"), fight.state.fallen) == (12, [])


def test_moves_in_a_tie_cannot_collide_or_empty_the_front():
    back = [("Goblin", "move", "back"), ("Ogre", "move", "back")]
    assert refused(EXAMPLE.with_combatant("Goblin archer", row=3), "", *back) == "cards.front-row"
    squeezed = EXAMPLE.with_combatant("Goblin archer", row=3)
    assert refused(squeezed, "", ("Goblin archer", "move", "forward"), back[0]) == "cards.move"


@shows("attack", "formulas", "damage")
@pytest.mark.parametrize(
    ("attack_type", "cards", "totals"),
    [
        ("physical", "7♥ 4♣", (1 + 1 + 7, 2 + 0 + 2 + 4)),
        ("physical", "7♣ 4♦", (1 + 1 + 7, 1 + 0 + 2 + 4)),
        ("physical", "2♦ 9♠", (2 + 1 + 2, 1 + 0 + 2 + 9)),
        ("magic", "7♣ 4♥", (5 + 4 + 7, 0 + 2 + 4)),
        ("magic", "7♠ 4♦", (3 + 3 + 7, 2 + 3 + 4)),
    ],
)
def test_hearts_go_with_clubs_and_spades_with_diamonds(attack_type, cards, totals):
    result = clash(EXAMPLE, "Doyun", "Chie", attack_type, cards)
    assert (result.attack, result.defense, result.damage) == (*totals, max(totals[0] - totals[1], 0))
    assert (result.attack_working()[-1].result, result.defense_working()[-1].result) == totals


@shows("no-magic")
def test_without_a_spell_the_bonus_and_card_still_count():
    assert lost(play_turn(EXAMPLE, "9♠ 4♥", ("Ben", "attack", "magic", "Goblin")), "Goblin") == 2 + 9 - 4


@shows("fumble")
def test_jokers():
    missed = play_turn(EXAMPLE, "joker", SWING)
    assert [event.facts["xp"] for event in missed.events if event.kind == "fumble"] == [2]
    assert lost(missed, "Ogre") == 0
    assert lost(play_turn(EXAMPLE, "3♣ joker", SMASH), "Aki") == 14
    assert lost(play_turn(EXAMPLE.with_rulings(defense_joker="weaker"), "3♣ joker", SMASH), "Aki") == 14 - 3


@shows("class-skills")
def test_a_class_skill_needs_its_exact_suit_and_is_optional():
    heavy = ("Aki", "use", "Heavy blow")
    assert lost(play_turn(DRILL, "7♥ 6♣", SWING, heavy), "Ogre") == 8
    assert lost(play_turn(DRILL, "7♥ 6♣", SWING), "Ogre") == 3
    assert refused(DRILL, "7♣ 6♣", SWING, heavy) == "cards.class-skills"
    dodging = DRILL.with_combatant("Aki", skills=["Sidestep"])
    assert lost(play_turn(dodging, "5♣ 6♠", SMASH, ("Aki", "use", "Sidestep")), "Aki") == 16 - 12


def test_one_skill_at_a_time_unless_linked():
    both = ("Aki", "use", "Firm grip", "Heavy blow")
    skills = ["Firm grip", "Heavy blow"]
    assert refused(DRILL.with_combatant("Aki", skills=skills), "7♥ 6♣", SWING, both) == "cards.class-skills"
    linked = DRILL.with_combatant("Aki", skills=[*skills, "Skill link"])
    assert lost(play_turn(linked, "7♥ 6♣", SWING, both), "Ogre") == 10


@shows("hand-skills")
def test_a_hand_skill_plays_a_card_of_its_suit_and_counts_as_the_one_skill():
    focus = ("Aki", "hand", "Focused strike")
    assert lost(play_turn(DRILL, "Q♥ 6♣", SWING, focus), "Ogre") == 9
    with pytest.raises(InputError, match="Q♣ cannot be played"):
        play_turn(DRILL, "Q♣ 6♣", SWING, focus)
    with pytest.raises(InputError, match="before every move"):
        play_turn(DRILL, "Q♥ 6♣", SWING, focus, ("Aki", "use", "Heavy blow"))
    moves = [("Ren", "attack", "physical", "Ogre"), ("Ren", *focus[1:]), ("Ren", "use", "Heavy blow")]
    assert lost(play_turn(DRILL, "Q♥ 6♣", *moves), "Ogre") == 6 + 4 + 10 + 5 - 13
    wall = [("Goblin", "attack", "physical", "Goro"), ("Goro", "hand", "Iron wall")]
    assert lost(play_turn(DRILL, "K♥ 2♣", *wall), "Goro") == 20 - 14


@shows("known-skills")
def test_a_bodyguard_covers_only_a_physical_attack_beside_or_just_behind():
    guard = ("Goro", "hand", "Bodyguard")
    fight = play_turn(DRILL, "9♣ 10♦", SMASH, guard)
    assert (lost(fight, "Aki"), lost(fight, "Goro")) == (0, 8)
    free = DRILL.with_rulings(hate=False)
    assert lost(play_turn(free, "K♣ 2♦", ("Goblin archer", "attack", "physical", "Ren"), guard), "Goro") == 13
    for attack in (("magic", "Aki"), ("physical", "Ben"), ("physical", "Chie")):
        with pytest.raises(InputError, match="before every move"):
            play_turn(free, "9♣ 10♦", ("Goblin archer", "attack", *attack), guard)


def test_charge_taunt_and_distraction():
    charge = play_turn(DRILL, "8♠ 5♥ 7♦", ("Ren", "attack", "physical", "Ogre"), ("Ren", "use", "Charge"))
    assert (lost(charge, "Ogre"), lost(charge, "Goblin archer")) == (4, 5)
    taunt = play_turn(DRILL, "2♣ K♥", CUT, ("Aki", "use", "Taunt"))
    assert (lost(taunt, "Goblin"), hate(taunt, "Goblin"), hate(taunt, "Goblin archer")) == (
        0,
        {"Aki": 10},
        {},
    )
    stab = ("Ben", "attack", "physical", "Goblin")
    quiet = play_turn(DRILL, "6♠ 5♦", stab, ("Ben", "use", "Quick stab"))
    assert (lost(quiet, "Goblin"), hate(quiet, "Goblin"), hate(quiet, "Goblin archer")) == (9, {}, {})
    assert hate(play_turn(DRILL, "6♠ 5♦", stab), "Goblin") == {"Ben": 7}


@shows("other-actions", "spells")
def test_healing_uses_a_hand_card_or_the_deck_and_stops_at_full_hp():
    mend = ("Chie", "heal", "Aki")
    assert lost(play_turn(EXAMPLE, "10♥ 3♠ 7♦", SMASH, mend, ("Chie", "hand")), "Aki") == 15 - 9
    assert lost(play_turn(EXAMPLE, "10♥ 3♠ A♦", SMASH, mend), "Aki") == 15 - 3
    assert lost(play_turn(EXAMPLE, "10♥ 3♠ joker", SMASH, mend), "Aki") == 15
    assert hate(play_turn(EXAMPLE, "2♥ 3♣ Q♦", SMASH, mend), "Ogre") == {"Chie": 2}
    assert refusal(EXAMPLE, *mend).reason == "unhurt"


@shows("move")
def test_moving():
    assert play_turn(DRILL, "", ("Ben", "move", "back")).state.row[DRILL.who("Ben")] == 2
    assert refusal(DRILL, "Aki", "move", "back").rule == "cards.move"
    assert refusal(DRILL, "Aki", "move", "forward").rule == "cards.formation"
    assert refusal(DUEL, "Aki", "move", "back").rule == "cards.front-row"


@shows("exchange")
def test_exchanging_up_to_two_cards():
    fight = play_turn(DRILL, "joker 2♣", ("Ben", "exchange"), ("Ben", "swap", "2"))
    assert {card("joker"), card("2♣")} <= set(fight.state.discards)
    big_hands = DRILL.with_rulings(hand_size=5)
    assert refused(big_hands, "", ("Ben", "exchange"), ("Ben", "swap", "3")) == "cards.exchange"


@shows("hate", "hate-damage")
def test_each_monster_attacks_the_one_it_hates_most_in_reach():
    moves = [("Ben", "attack", "physical", "Goblin"), SWING, ("Doyun", "attack", "magic", "Ogre")]
    fight = play_turn(EXAMPLE, "6♠ 5♦ 8♣ 5♥ 10♣ 2♣", *moves)
    assert (hate(fight, "Goblin"), hate(fight, "Ogre")) == ({"Ben": 7}, {"Aki": 5, "Doyun": 17})
    assert (prey(fight.state, "Goblin"), prey(fight.state, "Ogre")) == (("Ben", "hate"), ("Aki", "hate"))
    assert refused(fight, "", STAB) == "cards.hate"


def test_the_gm_picks_for_smart_monsters_and_when_hate_is_off():
    at_ben = ("Ogre", "attack", "physical", "Ben")
    assert refused(EXAMPLE, "", at_ben) == "cards.first-target"
    for encounter in (EXAMPLE.with_rulings(hate=False), EXAMPLE.with_combatant("Ogre", smart=True)):
        assert lost(play_turn(encounter, "5♣ 5♥", at_ben), "Ben") == 8


def test_hate_changes_only_after_the_whole_tie():
    stab = ("Ben", "attack", "physical", "Goblin")
    fight = play_turn(EXAMPLE, "6♠ 5♦ 9♣ 2♦", stab, STAB, bids={"Ben": "4♥", "Goblin": "4♣"})
    assert (lost(fight, "Aki"), prey(fight.state, "Goblin")) == (11, ("Ben", "hate"))


@shows("hate-kin")
@pytest.mark.parametrize(("overkill", "total"), [(True, 3 + 8), (False, 3 + 4)])
def test_kin_gain_half_hit_by_hit(overkill, total):
    encounter = EXAMPLE.with_rulings(overkill_hate=overkill)
    fight = play_turn(encounter, "6♠ 5♦ Q♣ 2♠", ("Ben", "attack", "physical", "Goblin"), CUT)
    assert (sum(hate(fight, "Goblin archer").values()), hate(fight, "Ogre")) == (total, {})


@shows("hate-healing")
def test_healing_angers_whoever_dealt_the_oldest_wounds():
    fight = play_turn(EXAMPLE, "3♠ 3♦ 10♥ 3♣ 7♦", STAB, SMASH, ("Chie", "heal", "Aki"))
    assert (hate(fight, "Goblin"), hate(fight, "Ogre")) == ({"Chie": 3}, {"Chie": 6})
    assert hate(fight, "Goblin archer") == {}


@shows("first-target")
def test_first_targets():
    state = board_of(EXAMPLE)
    openings = [prey(state, name) for name in ("Ogre", "Goblin", "Goblin archer")]
    assert openings == [("Aki", "ahead"), ("Aki", "nearest"), ("Chie", "deep")]
    stranded = EXAMPLE.with_combatant("Goblin", row=2, lane=2)
    assert prey(board_of(stranded), "Goblin") is None
    assert game_of(stranded).opening_targets(stranded)[stranded.who("Goblin")] is None


@shows("flee")
def test_fleeing_halves_only_the_card_and_stops_skills():
    flee = ("Aki", "flee")
    assert lost(play_turn(EXAMPLE, "8♥ 7♣", flee, SMASH), "Aki") == 19 - (8 + 4)
    assert lost(play_turn(EXAMPLE, "K♥ A♣", flee, SMASH), "Aki") == 24 - (8 + 8)
    assert (
        lost(play_turn(EXAMPLE.with_combatant("Ben", skills=["Getaway"]), "8♥ 7♣", flee, SMASH), "Aki") == 4
    )
    with pytest.raises(InputError, match="before every move"):
        play_turn(
            EXAMPLE.with_combatant("Aki", skills=["Parry"]), "8♥ 7♥", flee, SMASH, ("Aki", "use", "Parry")
        )
    with pytest.raises(InputError, match="before every move"):
        play_turn(EXAMPLE, "", flee, SWING)


@shows("escape")
def test_escaping_alone_or_together():
    alone = play_turn(EXAMPLE, "", ("Aki", "flee"), ("Ben", "flee")).state
    assert (alone.escaped, alone.over, alone.row[2:4]) == ([0, 1], False, [1, 2])
    together = play_turn(EXAMPLE.with_rulings(escape="party"), "K♥ joker", ("Aki", "flee"), SMASH).state
    assert (together.escaped, together.hp[0], together.over, together.winner) == ([0, 1, 2, 3], 0, True, None)
    assert refused(EXAMPLE.with_rulings(escape="party"), "", ("Ben", "flee")) == "cards.escape"
    assert play_turn(DUEL, "K♠ 3♦", ("Aki", "flee"), STAB).state.winner == "enemy"


def test_damage_in_a_turn_adds_up_the_attackers():
    ben, goblin, ogre = (board_of(EXAMPLE).fighters[EXAMPLE.who(name)] for name in ("Ben", "Goblin", "Ogre"))
    one, other, both = (damage_in_a_turn(some, ben, True) for some in ([goblin], [ogre], [goblin, ogre]))
    assert both.mean == one.mean + other.mean > damage_in_a_turn([goblin, ogre], ben, False).mean
    assert damage_in_a_turn([], ben, True).chances() == {0: Fraction(1)}
