"""The shared vocabulary in the card game, with numbers worked out from the table in `drill`."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from tests.rules.cards.drill import ARCHER, DRILL, FREE, attackers, hate, kinds, lost, refusal, with_own
from tests.support.random_skills import with_random_skills
from threefronts.book.contract.random_play import random_play
from threefronts.rules import Fight, InputError, sample
from threefronts.rules.cards import moves, odds, turn
from threefronts.rules.cards.deck import JOKER, card, card_text
from threefronts.rules.cards.manifest import GAME
from threefronts.rules.cards.scene import Scene
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.vocabulary import VOCABULARY
from threefronts.rules.core.odds_table import left_out_of_odds
from threefronts.rules.core.quick_table import QuickTable
from threefronts.rules.core.script import Line
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.widgets.guide import guide_for

AKI, OGRE = DRILL.who("Aki"), DRILL.who("Ogre")


def effect(when, does, amount=None, **keys):
    return {"when": when, "does": does, **keys, **({} if amount is None else {"amount": amount})}


def own(who, *effects, **keys):
    return Scene(with_own(who, *effects, **keys))


def swing(scene, **keys):
    """Aki's 9 + 7 against the ogre's 7 + 6."""
    return scene.attack("Aki", "Ogre", "7♣ 6♣", **keys)


@pytest.mark.parametrize(
    ("who", "one", "damage"),
    [
        ("Aki", effect("always", "bonus", "agility", what="attack"), 3 + 2),
        ("Aki", effect("before_check", "bonus", 4, only_if="clubs, power attack"), 3 + 4),
        ("Aki", effect("before_check", "bonus", 4, only_if="spades"), 3),
        ("Ogre", effect("after_check", "bonus", 2, only_if="total < opposing"), 3 - 2),
        ("Chie", effect("before_check", "bonus", 1, whose="ally", only_if="subject.adjacent"), 3 + 1),
        ("Ren", effect("before_check", "bonus", 1, whose="ally", only_if="subject.adjacent"), 3),
        ("Aki", effect("dealing_damage", "more_damage", "year+distance"), 3 + 2),
        ("Ogre", effect("always", "less_damage", 2), 3 - 2),
        ("Ogre", effect("always", "scale_damage", 150), 4),
        ("Aki", effect("always", "stat", 3, what="strength"), 3 + 3),
        ("Aki", effect("hit", "damage", 5, to="other"), 3 + 5),
        ("Ogre", effect("hurt", "heal", 2), 3 - 2),
    ],
)
def test_what_bears_on_a_blow(who, one, damage):
    assert swing(own(who, one)).lost("Ogre") == damage


def test_a_reroll_turns_a_new_card_whose_suit_picks_the_formula():
    scene = own("Aki", effect("after_check", "reroll", only_if="attack"))
    cards = [
        Line("attack", AKI, card("joker")),
        Line("attack", AKI, card("9♠")),
        Line("defense", OGRE, card("2♦")),
    ]
    scene.play(
        lambda state, table: turn.act(state, table, [AKI]),
        [Line("action", AKI, moves.Attack("physical", OGRE)), *cards],
    )
    assert (scene.lost("Ogre"), len(scene.state.discards)) == (6 + 9 - 2, 3)


def test_range_targets_and_hits():
    assert ARCHER in own("Aki", effect("always", "range", 1)).in_reach("Aki")
    two = own("Aki", effect("always", "targets", 1)).attack("Aki", "Ogre", "7♣ 6♣ 8♣")
    assert lost(two, "Ogre", "Goblin", ARCHER) == (3, 16 - 12, 0)
    twice = own("Aki", effect("attack_card", "hits", 1)).attack("Aki", "Ogre", "7♣ 6♣ 2♣", using="Own")
    assert twice.lost("Ogre") == 3 + 7


def test_the_untargetable_cannot_be_named():
    assert refusal(own("Ogre", effect("always", "untargetable")).attack("Aki", "Ogre")) == "hidden"


def test_an_attack_declared_at_the_same_moment_misses_whoever_has_hidden():
    scene = own("Aki", effect("action", "untargetable", to="self", lasts=1)).bid({"Aki": "6♥", "Ogre": "6♠"})
    assert "vanished" in kinds(scene.attack("Ogre", "Aki").use("Aki", "Own").end_turn())


def test_strike_first_beats_any_bid():
    scene = own("Aki", effect("always", "strike_first")).bid({"Aki": "2♣", "Ogre": "K♠"})
    assert attackers(swing(scene.attack("Ogre", "Aki", "2♠ 9♣")).end_turn()) == ["Aki", "Ogre"]


def test_a_lost_go_is_only_one():
    scene = swing(own("Aki", effect("hit", "lose_go", to="other")))
    assert kinds(scene.bid({"Ogre": "K♠"}).end_turn()).count("effect-go-lost") == 1
    assert scene.attack("Ogre", "Aki", "9♣ 2♣").lost("Aki") == 10


def test_an_extra_go_comes_after_everyone():
    fight = Fight(with_own("Ogre", effect("always", "extra_go")), 3)
    while fight.state.cycle < 2:
        fight.next()
    names = attackers(fight)
    assert (names.count("Ogre"), names[-1]) == (2, "Ogre")


def test_the_summoned_take_a_free_cell_and_none_come_to_a_full_grid():
    scene = own("Ogre", effect("action", "summon", 9, what="Imp", sheet="hp 5, strength 2")).use(
        "Ogre", "Own"
    )
    state = scene.state
    assert len({(state.row[who], state.lane[who]) for who in state.layout.sides["enemy"]}) == 9
    assert (len(state.summoned), scene.encounter["Imp 1"].strength) == (6, 2)
    assert refusal(scene.use("Ogre", "Own")) == "effect-pointless"


def test_a_status_a_cure_and_a_counter():
    weak = {"name": "Weak", "is_status": True, "effects": [effect("always", "stat", -2, what="strength")]}
    base = read_document(write_document(FREE) | {"skill": [weak]})
    effects = effect("hit", "status", what="Weak", to="self"), effect("action", "cure", what="Weak")
    scene = swing(own("Aki", effects[0], effect("hit", "gain", 2, what="fury"), base=base))
    assert (swing(scene).lost("Ogre"), scene.state.counters_of(AKI)) == (3 + 1, {"fury": 4})
    cured = own("Aki", effect("fight_start", "status", what="Weak", to="self"), effects[1], base=base)
    assert swing(cured.bid({}).end_turn()).lost("Ogre") == 1
    assert swing(cured.use("Aki", "Own")).lost("Ogre") == 1 + 3


def test_direct_damage_earns_hate_and_hate_can_be_changed():
    dart = own("Aki", effect("action", "damage", 5, to="foe"), base=DRILL).use("Aki", "Own", on="Goblin")
    assert (hate(dart, "Goblin", "Aki"), hate(dart, ARCHER, "Aki")) == (5, 2)
    calm = swing(own("Aki", effect("action", "hate", -2, to="foes"), base=DRILL)).use("Aki", "Own")
    assert (hate(calm, "Ogre", "Aki"), hate(calm, "Goblin", "Aki")) == (1, 0)


def test_no_skill_works_while_fleeing_but_a_resistance_does():
    scene = own(
        "Aki", effect("always", "less_damage", 4), base=FREE.with_combatant("Aki", resists="physical")
    )
    assert scene.flee("Aki").attack("Ogre", "Aki", "9♣ 4♥").lost("Aki") == (20 - (8 + 2)) // 2


def test_damage_over_time_can_win_the_fight_before_anyone_escapes():
    scene = own("Ogre", effect("turn_end", "damage", 99, to="allies")).flee("Aki").end_turn()
    assert (scene.state.winner, scene.state.escaped) == ("party", [])


def test_a_skill_that_is_an_attack_pays_its_price():
    scene = own(
        "Aki",
        effect("action", "attack", what="physical"),
        effect("action", "bonus", 6),
        cost=4,
        paid_in="hp",
        uses=1,
    )
    assert lost(swing(scene, using="Own"), "Ogre", "Aki") == (9, 4)
    assert refusal(swing(scene, using="Own")) == "effect-used-up"


def test_an_item_with_only_text_has_the_uses_of_all_its_copies():
    scene = Scene(with_own("Aki", text="A cloud of smoke.", uses=1).with_combatant("Aki", skills="Own, Own"))
    assert kinds(scene.use("Aki", "Own").use("Aki", "Own")).count("effect-used") == 2
    assert refusal(scene.use("Aki", "Own")) == "effect-used-up"


def test_what_would_be_ignored_is_refused():
    with pytest.raises(InputError, match="takes no suit"):
        with_own("Aki", effect("always", "bonus", 1), suit="hearts")
    with pytest.raises(InputError, match="not one of those"):
        with_own("Aki", effect("attack_card", "bonus", 1), suit="hearts", suits="spades")


def test_the_odds_count_what_always_applies_as_play_does_and_name_the_rest():
    effects = effect("before_check", "bonus", 3, only_if="hearts"), effect("always", "more_damage", 1)
    encounter = with_own("Aki", *effects, base=sample("cards", "duel").with_rulings(jokers=0))
    encounter = encounter.with_combatant("Goblin", hp=99, resists="physical", skills=["Parry"])
    state, some = CardsState(encounter), tuple(range(0, JOKER, 5))
    pairs = [" ".join(map(card_text, pair)) for pair in permutations(some, 2)]
    played = Fraction(
        sum(Scene(encounter).attack("Aki", "Goblin", p).lost("Goblin") for p in pairs), len(pairs)
    )
    assert (
        odds.with_effects(state, *(odds.Side(one, some) for one in state.roster), "physical").mean == played
    )
    assert left_out_of_odds(encounter) == ["Parry"]


@pytest.mark.parametrize(
    ("who", "effects"),
    [
        ("Aki", [effect("action", "damage", 30, to="foe")]),
        ("Aki", [effect("action", "attack", what="physical"), effect("action", "bonus", 9)]),
        ("Ogre", [effect("taking_damage", "less_damage", 9)]),
    ],
)
def test_sensible_tactics_spend_a_skill_that_pays_and_plain_ones_do_not(who, effects):
    def uses(tactics):
        fight = Fight(with_own(who, *effects, uses=1), 1, tactics=tactics)
        fight.play_out()
        return kinds(fight).count("effect-used")

    assert (uses("sensible"), uses("plain")) == (1, 0)


LONG_FORMS = [
    (
        {"type": "physical", "bonus": 3, "from_hand": True, "hate": 4, "behind": True, "range": 1},
        [
            effect("attack_card", does, amount, only_if="physical, distance <= 1", **keys)
            for does, amount, keys in [
                ("from_hand", None, {}),
                ("bonus", 3, {}),
                ("more_hate", 4, {}),
                ("area", None, {"what": "behind"}),
            ]
        ],
    ),
    (
        {"effect": "defense", "bonus": 2, "from_hand": True},
        [effect("defense_card", "from_hand"), effect("defense_card", "bonus", 2)],
    ),
    (
        {"effect": "cover", "bonus": 1},
        [effect("defense_card", does, n, only_if="physical") for does, n in [("cover", None), ("bonus", 1)]],
    ),
    ({"effect": "combine"}, [effect("always", "link")]),
    ({"effect": "distract", "job": "fighter"}, [effect("always", "no_hate", what="fighter")]),
    ({"effect": "getaway"}, [effect("always", "getaway")]),
    ({"effect": "line"}, [effect("action", "line_spell")]),
    ({"effect": "heal", "bonus": 2}, [effect("action", "healing_spell", 2)]),
    ({"effect": "barrier", "bonus": 2}, [effect("action", "barrier_spell", 2)]),
]


@pytest.mark.parametrize(
    ("short", "long"),
    LONG_FORMS,
    ids=lambda form: "" if isinstance(form, list) else form.get("effect", "attack"),
)
def test_a_short_form_plays_exactly_as_its_long_form(short, long):
    def played(encounter):
        for one in DRILL.combatants:
            encounter = encounter.with_combatant(one.name, skills=["Own", "Firm grip", "Heavy blow"])
        fight = Fight(encounter, 5)
        list(random_play(fight, Random(5), 60, meddling=0))
        fight.play_out()
        return [(event.kind, event.facts) for event in fight.events]

    spelled, written = (
        with_own("Aki", base=DRILL, **short),
        with_own("Aki", *long, base=DRILL, job=short.get("job", "")),
    )
    assert spelled.skill("Own").all_effects == written.skill("Own").all_effects
    assert played(spelled) == played(written)


def told_in_full(fight):
    guide = guide_for("cards")
    return all(guide.tell(e, fight.encounter) for e in fight.events if e.rule and e.kind != "refused")


def is_asked_in_full(fight):
    guide, question, state = guide_for("cards"), fight.question, fight.state
    if not question:
        return True
    words = [guide.ask(question, state)]
    for move, refused in question.offers(state) if question.kind == "choose" else ():
        words += [
            guide.name_move(question, state, move)[1],
            not refused or guide.refuse(refused, fight.encounter),
        ]
        if isinstance(move, moves.SkillAttack) and not refused:
            words.append(odds.preview(state, question.who, move).total)
    return all(words)


@pytest.mark.parametrize("seed", range(8))
def test_random_skills_end_save_and_reload(seed):
    encounter = with_random_skills(
        Random(seed), VOCABULARY, write_document(sample("cards", "pantry")), read_document
    )
    assert read_document(write_document(encounter)) == encounter
    fight = Fight(encounter, seed)
    for _n in range(12):
        fight.next()
    fight = read_fight(write_fight(fight))
    fight.play_out()
    simulated = QuickTable(encounter).play(seed)
    assert (fight.state.winner, fight.state.hp) == (simulated.winner, simulated.hp) or not simulated.over
    assert told_in_full(fight)


@pytest.mark.parametrize("seed", range(4))
def test_no_card_is_lost_whatever_is_chosen_with_any_skills(seed):
    random, document = Random(seed), write_document(sample("cards", "wolves"))
    for one in document["combatant"]:
        one["skills"] = [skill.name for skill in random.sample(GAME.skills, 8)]
    fight = Fight(with_random_skills(random, VOCABULARY, document, read_document, 3), seed)
    assert all(is_asked_in_full(fight) for _act in random_play(fight, random, 80))
    fight = read_fight(write_fight(fight))
    fight.play_out()
    state = fight.state
    held = [one for hand in state.hands for one in hand] + [*state.bids.values()] * (state.phase == "bid")
    assert sorted(one for one in (*state.deck, *state.discards, *held) if one >= 0) == list(range(JOKER + 2))
    assert told_in_full(fight)


def test_a_palette_has_the_stats_that_play_uses():
    strong = with_own("Aki", {"when": "always", "does": "stat", "what": "strength", "amount": 2})
    assert GAME.token(strong, strong.who("Aki")).stats["strength"] == strong["Aki"].strength + 2
