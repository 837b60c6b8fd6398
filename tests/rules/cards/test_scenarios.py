"""Goes and turns with every card written out."""

from fractions import Fraction

import pytest

from threefronts.rules import InputError, sample
from threefronts.rules.cards import formulas
from threefronts.rules.cards.deck import card, card_value
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.odds import damage_in_a_turn
from threefronts.rules.cards.scene import Scene
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.script import scripted
from threefronts.rules.core.table import REFUSED
from threefronts.rules.core.tape import IllegalMove, Question, TapeTable
from threefronts.widgets.rulebook import rulebook_for

EXAMPLE, DRILL, DUEL = (sample("cards", name) for name in ("example", "drill", "duel"))
NO_USE = "no use here"


def hate(scene, monster):
    return {
        scene.encounter.combatants[who].name: n for who, n in scene.state.hate[scene.who(monster)].items()
    }


def prey(scene, monster):
    found = prey_of(scene.state, scene.who(monster))
    return found and (scene.encounter.combatants[found.target].name, found.why)


def facts(scene, kind, fact):
    return [event.facts[fact] for event in scene.events if event.kind == kind]


def refused(scene):
    assert scene.events[-1].kind == REFUSED
    return scene.events[-1].rule


def test_the_scenarios_cite_every_rule(monkeypatch):
    cited = set()

    def listen(owner, name, rules):
        real = getattr(owner, name)

        def listening(*arguments, **named):
            cited.update(rules(*arguments, **named))
            return real(*arguments, **named)

        monkeypatch.setattr(owner, name, listening)

    listen(TapeTable, "note", lambda table, kind, rule, *sums, **_: [rule, *(s.formula.rule for s in sums)])
    listen(Question, "checked", lambda question, *_: [question.decision.rule] if question.decision else [])
    listen(InputError, "__init__", lambda error, problem, rule="", **_: [rule])
    for name, scenario in globals().items():
        if name.startswith("test_") and scenario is not test_the_scenarios_cite_every_rule:
            for case in scenario.pytestmark[0].args[1] if hasattr(scenario, "pytestmark") else [()]:
                scenario(*case)
    # These two only say what number stands on a sheet or a card, so nothing happens under them.
    assert cited - {""} == set(rulebook_for("cards").by_id) - {"cards.bonus", "cards.card-values"}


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
    assert set(Scene(EXAMPLE).in_reach(name, attack_range)) == reached


def test_a_skill_with_only_text_takes_the_action_and_a_card_of_its_suit():
    thief = DRILL.with_combatant("Ben", skills=["Pickpocket ♦"])
    assert facts(Scene(thief).use("Ben", "Pickpocket", "4♦"), "effect-used", "skill") == ["Pickpocket ♦"]
    assert Scene(thief).use("Ben", "Pickpocket", "4♣").events[-1].kind == "off-suit"


def test_an_attack_out_of_range_is_refused():
    assert refused(Scene(EXAMPLE).attack("Doyun", "Ogre")) == "cards.reach"
    assert refused(Scene(EXAMPLE).attack("Doyun", "Goblin archer", type="magic")) == "cards.magic-range"
    assert Scene(EXAMPLE).in_reach("Aki", "magic") == ["Goblin archer", "Goblin", "Ogre", "Goblin shaman"]


@pytest.mark.parametrize(("ruling", "reached"), [("count", False), ("skip", True)])
def test_an_empty_middle_row(ruling, reached):
    scene = Scene(EXAMPLE.with_rulings(empty_rows=ruling))
    assert "Goblin shaman" not in scene.in_reach("Aki", 2)
    assert ("Goblin shaman" in scene.knock_out("Goblin archer").in_reach("Aki", 2)) is reached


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


def test_rows_collapse_and_keep_their_gaps():
    scene = Scene(EXAMPLE.with_combatant("Goblin", row=3).with_combatant("Ogre", hp=1))
    assert scene.attack("Aki", "Ogre", "9♣ 2♠").state.row[4:6] == [1, 2]
    scene = Scene(EXAMPLE).knock_out("Goblin archer", "Goblin", "Ogre")
    assert scene.state.row[scene.who("Goblin shaman")] == 1


def test_a_line_spell_has_one_attack_card_and_a_defense_card_each():
    assert Scene(EXAMPLE).line_through("Ogre") == ["Ogre"]
    scene = Scene(EXAMPLE).attack("Doyun", "Goblin", "A♥ K♣ 2♦", "line")
    # The ace is 15 against the king, and 1 against the 2.
    assert (scene.lost("Goblin"), scene.lost("Goblin archer")) == (9 + 15 - 13, 9 + 1 - 2)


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


def test_bonuses_and_hp():
    assert [formulas.stat_bonus(stat) for stat in (9, 10, 38, 100)] == [0, 1, 3, 10]
    beyond = {
        114: 10,
        115: 11,
        150: 13,
        190: 16,
        200: 16,
        290: 21,
        300: 21,
        390: 25,
        480: 28,
        619: 31,
        624: 32,
    }
    assert {stat: formulas.stat_bonus(stat) for stat in beyond} == beyond
    assert [DRILL[name].max_hp for name in ("Aki", "Chie", "Goro")] == [20, 30, 40]
    exactly = Scene(EXAMPLE.with_combatant("Ogre", hp=12)).attack("Aki", "Ogre", "8♣ 5♦")
    assert exactly.state.fallen == [EXAMPLE.who("Ogre")]


def test_higher_numbers_act_first_and_the_monsters_share_a_card():
    scene = Scene(EXAMPLE).bid({"Aki": "Q♥", "Ben": "Q♣", "Chie": "A♦", "Doyun": "2♠", "Ogre": "K♠"})
    assert facts(scene.end_turn(), "wait", "who") == [0, 4, 5, 6, 7, 1, 3, 2]


def dealt(aki, goblin, *lines):
    hands = [("Aki", text) for text in aki.split()] + [("Goblin", text) for text in goblin.split()]
    jokers = iter(range(52, 56))
    deal = [("deal", name, next(jokers) if text == "joker" else card(text)) for name, text in hands]
    return scripted(DUEL.with_rulings(hand_size=2, jokers=3), [("hands", "Aki", "deal"), *deal, *lines])


def test_a_joker_cannot_be_bid_and_a_hand_of_jokers_bids_from_the_deck():
    with pytest.raises(IllegalMove, match=r"cards\.initiative"):
        dealt("joker 5♥", "2♠ 3♠", ("bid", "Aki", ("bid", 52)))
    lines = [("bid", "Aki", "deck"), ("bid-card", "Aki", 54), ("bid-card", "Aki", card("9♦"))]
    fight = dealt("joker joker", "2♠ 3♠", *lines, ("bid", "Goblin", ("bid", card("2♠"))))
    assert fight.state.bids == {0: card("9♦"), 1: card("2♠")}
    assert fight.state.hands[0] == [52, 53]


def test_tied_fighters_can_drop_each_other():
    tied = Scene(DUEL).bid({"Aki": "7♥", "Goblin": "7♠"})
    state = tied.attack("Aki", "Goblin", "9♣ 2♠").attack("Goblin", "Aki", "10♣ 2♦").end_turn().state
    assert (state.hp, state.over, state.winner) == ([0, 0], True, None)
    state = Scene(DUEL).bid({"Aki": "8♥", "Goblin": "7♠"}).attack("Aki", "Goblin", "9♣ 2♠").end_turn().state
    assert (state.hp, state.winner) == ([8, 0], "party")


def test_three_fighters_tie_and_one_drops_another_and_the_third_still_acts():
    scene = Scene(sample("cards", "first-day")).bid({"Aki": "7♥", "Chie": "7♦", "Goblin": "7♠"})
    scene.attack("Aki", "Goblin", "Q♣ 2♠").attack("Goblin", "Aki", "10♣ 2♦").attack("Chie", "Goblin", "9♣ 3♠")
    assert facts(scene.end_turn(), "attack", "who") == [0, 2, 1]
    assert (scene.state.fallen, scene.lost("Aki")) == ([2], 12)


def test_support_in_a_tie_comes_first_and_works_at_once():
    scene = Scene(DRILL).bid({"Chie": "6♥", "Ogre": "6♠"})
    scene.attack("Ogre", "Aki", "8♥ 4♠").shield("Chie", "Aki", "9♦").end_turn()
    assert scene.lost("Aki") == 19 - (7 + 5)
    assert not any(scene.state.barrier)
    scene = Scene(DRILL).attack("Ogre", "Aki", "10♣ 3♦").bid({"Chie": "2♥", "Ogre": "2♠"})
    scene.attack("Ogre", "Aki", "8♣ 4♠").heal("Chie", "Aki", "Q♦").end_turn()
    assert (scene.lost("Aki"), scene.state.fallen) == (12, [])


def test_moves_in_a_tie_cannot_collide_or_empty_the_front():
    def tie():
        return (
            Scene(EXAMPLE.with_combatant("Goblin archer", row=3)).bid({"Ogre": "9♠"}).move("Goblin", "back")
        )

    assert refused(tie().move("Ogre", "back").end_turn()) == "cards.front-row"
    assert refused(tie().move("Goblin archer", "forward").end_turn()) == "cards.move"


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
    scene = Scene(
        EXAMPLE.with_combatant("Doyun", range=9).with_combatant("Chie", side="enemy", row=1, lane=3)
    )
    scene.attack("Doyun", "Chie", cards, attack_type)
    [sums] = [event.sums for event in scene.events if event.kind == "clash"]
    assert [worked.result for worked in sums] == [*totals, max(totals[0] - totals[1], 0)]
    assert scene.lost("Chie") == sums[-1].result


def test_without_a_spell_the_bonus_and_card_still_count():
    assert Scene(EXAMPLE).attack("Ben", "Goblin", "9♠ 4♥", "magic").lost("Goblin") == 2 + 9 - 4


def test_jokers():
    missed = Scene(EXAMPLE).attack("Aki", "Ogre", "joker")
    assert (facts(missed, "fumble", "xp"), missed.lost("Ogre")) == ([2], 0)
    assert Scene(EXAMPLE).attack("Ogre", "Aki", "3♣ joker").lost("Aki") == 14
    weaker = Scene(EXAMPLE.with_rulings(defense_joker="weaker"))
    assert weaker.attack("Ogre", "Aki", "3♣ joker").lost("Aki") == 14 - 3


def test_a_class_skill_needs_its_exact_suit_and_is_optional():
    assert Scene(DRILL).attack("Aki", "Ogre", "7♥ 6♣", using="Heavy blow").lost("Ogre") == 8
    assert Scene(DRILL).attack("Aki", "Ogre", "7♥ 6♣").lost("Ogre") == 3
    assert refused(Scene(DRILL).attack("Aki", "Ogre", "7♣ 6♣", using="Heavy blow")) == "cards.class-skills"
    dodging = Scene(DRILL.with_combatant("Aki", skills=["Sidestep"]))
    assert dodging.attack("Ogre", "Aki", "5♣ 6♠", against="Sidestep").lost("Aki") == 16 - 12


def test_one_skill_at_a_time_unless_linked():
    both = ["Firm grip", "Heavy blow"]
    scene = Scene(DRILL.with_combatant("Aki", skills=both)).attack("Aki", "Ogre", "7♥ 6♣", using=both)
    assert (refused(scene), len(scene.events), scene.lost("Ogre")) == ("cards.class-skills", 1, 0)
    linked = Scene(DRILL.with_combatant("Aki", skills=[*both, "Skill link"]))
    assert linked.attack("Aki", "Ogre", "7♥ 6♣", using=both).lost("Ogre") == 10


def test_a_hand_skill_plays_a_card_of_its_suit_and_counts_as_the_one_skill():
    assert Scene(DRILL).attack("Aki", "Ogre", "Q♥ 6♣", using="Focused strike").lost("Ogre") == 9
    with pytest.raises(InputError, match="“Q♣” is not there"):
        Scene(DRILL).attack("Aki", "Ogre", "Q♣ 6♣", using="Focused strike")
    both = ["Focused strike", "Heavy blow"]
    with pytest.raises(InputError, match=NO_USE):
        Scene(DRILL).attack("Aki", "Ogre", "Q♥ 6♣", using=both)
    assert Scene(DRILL).attack("Ren", "Ogre", "Q♥ 6♣", using=both).lost("Ogre") == 6 + 4 + 10 + 5 - 13
    assert Scene(DRILL).attack("Goblin", "Goro", "K♥ 2♣", against="Iron wall").lost("Goro") == 20 - 14


def test_a_bodyguard_covers_only_a_physical_attack_beside_or_just_behind():
    scene = Scene(DRILL).attack("Ogre", "Aki", "9♣ 10♦", covered_by="Goro")
    assert (scene.lost("Aki"), scene.lost("Goro")) == (0, 8)
    free = Scene(DRILL.with_rulings(hate=False))
    for target, attack_type in (("Aki", "magic"), ("Ben", "physical"), ("Chie", "physical")):
        with pytest.raises(InputError, match=NO_USE):
            free.attack("Goblin archer", target, "9♣ 10♦", attack_type, covered_by="Goro")
    assert free.attack("Goblin archer", "Ren", "K♣ 2♦", covered_by="Goro").lost("Goro") == 13


def test_charge_taunt_and_distraction():
    charge = Scene(DRILL.with_combatant("Ren", row=1).with_combatant("Goro", row=2))
    charge.attack("Ren", "Ogre", "8♠ 5♥ 7♦", using="Charge")
    assert (charge.lost("Ogre"), charge.lost("Goblin archer")) == (4, 5)
    taunt = Scene(DRILL).attack("Aki", "Goblin", "2♣ K♥", using="Taunt")
    assert (taunt.lost("Goblin"), hate(taunt, "Goblin"), hate(taunt, "Goblin archer")) == (0, {"Aki": 10}, {})
    quiet = Scene(DRILL).attack("Ben", "Goblin", "6♠ 5♦", using="Quick stab")
    assert (quiet.lost("Goblin"), hate(quiet, "Goblin"), hate(quiet, "Goblin archer")) == (9, {}, {})
    assert hate(Scene(DRILL).attack("Ben", "Goblin", "6♠ 5♦"), "Goblin") == {"Ben": 7}


def test_healing_uses_a_hand_card_or_the_deck_and_stops_at_full_hp():
    def hurt(cards="10♥ 3♠"):
        return Scene(EXAMPLE).attack("Ogre", "Aki", cards)

    assert hurt().heal("Chie", "Aki", "7♦", from_hand=True).lost("Aki") == 15 - 9
    assert hurt().heal("Chie", "Aki", "A♦").lost("Aki") == 15 - 3
    assert hurt().heal("Chie", "Aki", "joker").lost("Aki") == 15
    assert hate(hurt("2♥ 3♣").heal("Chie", "Aki", "Q♦"), "Ogre") == {"Chie": 2}
    assert facts(Scene(EXAMPLE).heal("Chie", "Aki"), REFUSED, "reason") == ["unhurt"]


def test_moving():
    assert Scene(DRILL).move("Ben", "back").state.row[DRILL.who("Ben")] == 2
    assert refused(Scene(DRILL).move("Aki", "back")) == "cards.move"
    assert refused(Scene(DRILL).move("Aki", "forward")) == "cards.formation"
    assert refused(Scene(DUEL).move("Aki", "back")) == "cards.front-row"


def test_exchanging_up_to_two_cards():
    assert Scene(DRILL).exchange("Ben", "joker joker").state.discards == [52, 53]
    with pytest.raises(IllegalMove, match=r"cards\.exchange"):
        Scene(DRILL.with_rulings(hand_size=5)).exchange("Ben", "2♣ 3♣ 4♣")


def test_each_monster_attacks_the_one_it_hates_most_in_reach():
    scene = Scene(EXAMPLE).attack("Ben", "Goblin", "6♠ 5♦").attack("Aki", "Ogre", "8♣ 5♥")
    scene.attack("Doyun", "Ogre", "10♣ 2♣", "magic")
    assert (hate(scene, "Goblin"), hate(scene, "Ogre")) == ({"Ben": 7}, {"Aki": 5, "Doyun": 17})
    assert (prey(scene, "Goblin"), prey(scene, "Ogre")) == (("Ben", "hate"), ("Aki", "hate"))
    assert refused(scene.attack("Goblin", "Aki")) == "cards.hate"


def test_the_gm_picks_for_smart_monsters_and_when_hate_is_off():
    assert refused(Scene(EXAMPLE).attack("Ogre", "Ben")) == "cards.first-target"
    for encounter in (EXAMPLE.with_rulings(hate=False), EXAMPLE.with_combatant("Ogre", smart=True)):
        assert Scene(encounter).attack("Ogre", "Ben", "5♣ 5♥").lost("Ben") == 8


def test_hate_changes_only_after_the_whole_tie():
    scene = Scene(EXAMPLE).bid({"Ben": "4♥", "Goblin": "4♣"})
    scene.attack("Ben", "Goblin", "6♠ 5♦").attack("Goblin", "Aki", "9♣ 2♦").end_turn()
    assert (scene.lost("Aki"), prey(scene, "Goblin")) == (11, ("Ben", "hate"))


@pytest.mark.parametrize(("overkill", "total"), [(True, 3 + 8), (False, 3 + 4)])
def test_kin_gain_half_hit_by_hit(overkill, total):
    scene = Scene(EXAMPLE.with_rulings(overkill_hate=overkill))
    scene.attack("Ben", "Goblin", "6♠ 5♦").attack("Aki", "Goblin", "Q♣ 2♠")
    assert (sum(hate(scene, "Goblin archer").values()), hate(scene, "Ogre")) == (total, {})


def test_healing_angers_whoever_dealt_the_oldest_wounds():
    scene = Scene(EXAMPLE).attack("Goblin", "Aki", "3♠ 3♦").attack("Ogre", "Aki", "10♥ 3♣")
    scene.heal("Chie", "Aki", "7♦")
    assert [hate(scene, name) for name in ("Goblin", "Ogre", "Goblin archer")] == [
        {"Chie": 3},
        {"Chie": 6},
        {},
    ]


def test_first_targets():
    openings = [prey(Scene(EXAMPLE), name) for name in ("Ogre", "Goblin", "Goblin archer")]
    assert openings == [("Aki", "ahead"), ("Aki", "nearest"), ("Chie", "deep")]
    stranded = EXAMPLE.with_combatant("Goblin", row=2, lane=2)
    assert prey(Scene(stranded), "Goblin") is None
    assert game_of(stranded).opening_targets(stranded)[stranded.who("Goblin")] == []


def test_fleeing_halves_only_the_card_and_stops_skills():
    def fleeing(who="Aki", *skills):
        return Scene(EXAMPLE.with_combatant(who, skills=skills)).flee("Aki")

    assert fleeing().attack("Ogre", "Aki", "8♥ 7♣").lost("Aki") == 19 - (8 + 4)
    assert fleeing().attack("Ogre", "Aki", "K♥ A♣").lost("Aki") == 24 - (8 + 8)
    assert fleeing("Ben", "Getaway").attack("Ogre", "Aki", "8♥ 7♣").lost("Aki") == 4
    with pytest.raises(InputError, match=NO_USE):
        fleeing("Aki", "Parry").attack("Ogre", "Aki", "8♥ 7♥", against="Parry")
    with pytest.raises(InputError, match=NO_USE):
        fleeing().attack("Aki", "Ogre")


def test_escaping_alone_or_together():
    alone = Scene(EXAMPLE).flee("Aki").flee("Ben").end_turn().state
    assert (alone.escaped, alone.over, alone.row[2:4]) == ([0, 1], False, [1, 2])
    party = EXAMPLE.with_rulings(escape="party")
    together = Scene(party).flee("Aki").attack("Ogre", "Aki", "K♥ joker").end_turn().state
    assert (together.escaped, together.hp[0], together.over, together.winner) == ([0, 1, 2, 3], 0, True, None)
    assert refused(Scene(party).flee("Ben")) == "cards.escape"
    assert Scene(DUEL).flee("Aki").attack("Goblin", "Aki", "K♠ 3♦").end_turn().state.winner == "enemy"


def test_damage_in_a_turn_adds_up_the_attackers():
    ben, goblin, ogre = (Scene(EXAMPLE).state.roster[EXAMPLE.who(name)] for name in ("Ben", "Goblin", "Ogre"))
    one, other, both = (damage_in_a_turn(some, ben, True) for some in ([goblin], [ogre], [goblin, ogre]))
    assert both.mean == one.mean + other.mean > damage_in_a_turn([goblin, ogre], ben, False).mean
    assert damage_in_a_turn([], ben, True).chances() == {0: Fraction(1)}
