"""Each of the game's own skills, with its numbers worked out from the table in `drill`."""

from html import unescape

import pytest

from tests.rules.cards.drill import ARCHER, DRILL, FREE, attackers, hate, kinds, knowing, lost, refusal
from threefronts.rules import Fight, InputError
from threefronts.rules.cards.deck import card
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.manifest import GAME
from threefronts.rules.cards.scene import Scene
from threefronts.rules.cards.tactics import SENSIBLE
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.effects.in_play import unplayed
from threefronts.widgets.narration import narrate

NAMES = """熊殺し 獅子咆哮 反射防御 阿修羅壁 気合 集中打撃 鉄壁 挑発 技繋ぎ 身代わり 護法剣 鎌鼬 先制攻撃
    居合 突撃 集中射撃 パリー 貫通 忍び足 気をそらす とんずら すり 死点えぐり 天罰の盾"""
NO_USE = pytest.raises(InputError, match="no use here")


def test_each_is_credited_and_goes_by_its_name_in_three_languages():
    known = [skill for skill in GAME.skills if skill.credit]
    assert [DRILL.skill(name) for name in NAMES.split()] == known
    for skill in known:
        assert skill.text
        assert [DRILL.skill(name) for name in DRILL.names_of(skill)] == [skill] * 3
        assert DRILL.skill(f"{skill.name} ♦").held_suit == "diamonds"


@pytest.mark.parametrize(
    ("listed", "suit"),
    [
        ("熊殺し", "hearts"),
        ("熊殺し♠", "spades"),
        ("熊殺し（クラブ）", "clubs"),
        ("Bear killer (diamonds)", "diamonds"),
        ("パリー", "spades"),
        ("패리 ♢", "diamonds"),
        ("Taunt", "clubs"),
    ],
)
def test_the_holder_picks_the_suit(listed, suit):
    assert DRILL.skill(listed).held_suit == suit


def test_a_suit_that_the_skill_does_not_allow_is_refused():
    with pytest.raises(InputError, match="パリー ♠, パリー ♦"):
        DRILL.with_combatant("Ben", skills=["パリー ♥"])


@pytest.mark.parametrize(("skill", "damage"), [("熊殺し", 9 + 7 + 2 - 13), ("獅子咆哮", 9 + 7 + 5 - 13)])
def test_attack_bonuses(skill, damage):
    assert knowing("Aki", f"{skill}♣").attack("Aki", "Ogre", "7♣ 6♣", using=skill).lost("Ogre") == damage
    for cards, attack_type in (("7♥ 6♣", "physical"), ("7♣ 6♣", "magic")):
        with NO_USE:
            knowing("Aki", f"{skill}♣").attack("Aki", "Ogre", cards, attack_type, using=skill)


@pytest.mark.parametrize(
    ("skill", "damage"), [("反射防御", 21 - (8 + 4 + 2)), ("阿修羅壁", 21 - (8 + 4 + 5))]
)
def test_defense_bonuses(skill, damage):
    assert knowing("Aki", skill).attack("Ogre", "Aki", "10♣ 4♥", against=skill).lost("Aki") == damage


def test_fighting_spirit_is_against_magic():
    assert (
        knowing("Aki", "気合").attack("Ogre", "Aki", "9♠ 2♥", "magic", against="気合").lost("Aki") == 10 - 6
    )
    with NO_USE:
        knowing("Aki", "気合").attack("Ogre", "Aki", "9♠ 2♥", against="気合")


def test_focused_strike_and_iron_wall_play_from_the_hand():
    strike = knowing("Aki", "集中打撃").attack("Aki", "Ogre", "Q♥ 6♣", using="集中打撃")
    wall = knowing("Aki", "鉄壁♦").attack("Ogre", "Aki", "10♣ Q♦", against="鉄壁")
    assert (strike.lost("Ogre"), wall.lost("Aki")) == (9 + 13 - 13, 21 - (3 + 13))
    assert kinds(strike).count("from-hand") == kinds(wall).count("from-hand") == 1


@pytest.mark.parametrize(("cards", "expected"), [("2♣ 9♣", 10), ("7♣ 6♣", 3 + 10)])
def test_taunt(cards, expected):
    scene = knowing("Aki", "挑発", base=DRILL).attack("Aki", "Ogre", cards, using="挑発")
    assert hate(scene, "Ogre", "Aki") == expected


def test_a_link_joins_two_fighter_skills_of_its_suit():
    scene = knowing("Aki", "技繋ぎ♣", "熊殺し♣", "獅子咆哮♣")
    assert scene.attack("Aki", "Ogre", "7♣ 6♣", using=["熊殺し", "獅子咆哮"]).lost("Ogre") == 16 + 2 + 5 - 13
    scene = knowing("Aki", "技繋ぎ♥", "集中打撃", "獅子咆哮")
    assert scene.attack("Aki", "Ogre", "Q♥ 6♣", using=["集中打撃", "獅子咆哮"]).lost("Ogre") == 22 + 5 - 13


@pytest.mark.parametrize(
    ("link", "skills", "reason"),
    [
        ("すり", ["熊殺し♥", "獅子咆哮♥"], "one-skill"),
        ("技繋ぎ♠", ["熊殺し♥", "獅子咆哮♥"], "one-skill"),
        ("技繋ぎ♥", ["熊殺し♥", "死点えぐり♥"], "link-class"),
        ("技繋ぎ♥", ["熊殺し", "熊殺し♥"], "link-class"),
        ("技繋ぎ♥", ["居合♥", "突撃♥"], "two-areas"),
    ],
)
def test_what_a_link_refuses(link, skills, reason):
    assert refusal(knowing("Aki", link, *skills).attack("Aki", "Ogre", "7♥ 6♣", using=skills)) == reason


def test_what_cannot_be_linked():
    spirit = knowing("Aki", "技繋ぎ", "気合♦", "Steady mind")
    spirit.attack("Ogre", "Aki", "9♠ 2♦", "magic", against=["気合", "Steady mind"])
    assert refusal(spirit) == "unlinkable"
    with NO_USE:
        guard = knowing("Goro", "技繋ぎ", "身代わり♥", "阿修羅壁")
        guard.attack("Ogre", "Aki", "9♣ 2♥", covered_by="Goro", against="阿修羅壁")
    with NO_USE:
        first = knowing("Aki", "技繋ぎ", "先制攻撃", "熊殺し").bid({"Aki": "2♣", "Ogre": "9♠"})
        first.attack("Aki", "Ogre", "7♥ 6♣", using=["先制攻撃", "熊殺し"]).end_turn()


@pytest.mark.parametrize(
    ("skill", "own_type", "other_type", "damage"),
    [
        ("身代わり♥", "physical", "magic", 11 + 9 - (12 + 2)),
        ("護法剣♥", "magic", "physical", 0 + 9 - (0 + 2)),
    ],
)
def test_taking_an_attack_for_an_ally_beside_or_just_behind(skill, own_type, other_type, damage):
    def covering(ally, attack_type):
        scene = knowing("Goro", skill, base=FREE.with_combatant("Ogre", range=3))
        return scene.attack("Ogre", ally, "9♣ 2♥", attack_type, covered_by="Goro")

    for ally in ("Aki", "Ren"):
        scene = covering(ally, own_type)
        assert (lost(scene, "Goro", ally), kinds(scene).count("from-hand")) == ((damage, 0), 1)
    for ally, attack_type in (("Ben", own_type), ("Chie", own_type), ("Aki", other_type)):
        with NO_USE:
            covering(ally, attack_type)


def test_wind_cutter_gives_a_weapon_of_range_1_range_2():
    assert knowing("Aki", "鎌鼬").attack("Aki", ARCHER, "3♥ 5♣", using="鎌鼬").lost(ARCHER) == 12 - 6
    assert kinds(knowing("Aki", "鎌鼬").attack("Aki", ARCHER, "3♣"))[-1] == "falls-short"
    assert refusal(knowing("Ren", "鎌鼬").attack("Ren", ARCHER)) == "too-far"
    assert refusal(knowing("Aki").attack("Aki", ARCHER)) == "too-far"


def test_wind_cutter_counts_as_ranged():
    wary = FREE.with_combatant("Ogre", resists="ranged", weak_to="melee")
    assert (
        knowing("Aki", "鎌鼬", base=wary).attack("Aki", "Ogre", "9♥ 3♣", using="鎌鼬").lost("Ogre") == 8 // 2
    )
    assert knowing("Aki", "鎌鼬", base=wary).attack("Aki", "Ogre", "9♥ 3♣").lost("Ogre") == 8 * 2


def test_first_strike_comes_before_a_higher_bid_and_is_the_go():
    scene = knowing("Aki", "先制攻撃").bid({"Aki": "2♣", "Ogre": "K♠"})
    scene.attack("Ogre", "Aki", "2♠ 9♣").attack("Aki", "Ogre", "7♥ 6♣", using="先制攻撃").end_turn()
    assert (attackers(scene), scene.lost("Ogre")) == (["Aki", "Ogre"], 16 - 13)
    assert "from-hand" in kinds(scene)


def test_quick_draw_and_charge_have_one_total_for_all():
    draw = knowing("Aki", "居合").attack("Aki", "Ogre", "7♥ 6♣ 5♣", using="居合")
    assert lost(draw, "Ogre", "Goblin", ARCHER) == (16 - 13, 16 - 9, 0)
    charge = knowing("Aki", "突撃♥").attack("Aki", "Ogre", "7♥ 6♣ 5♣", using="突撃")
    assert lost(charge, "Ogre", "Goblin", ARCHER) == (16 - 13, 0, 16 - 6)


def test_quick_draw_hits_one_side_of_the_attackers_choice():
    scene = knowing("Aki", "居合", base=FREE.with_combatant(ARCHER, row=1, lane=3))
    scene.attack("Aki", "Ogre", "7♥ 6♣ 5♣", using="居合", also=ARCHER)
    assert lost(scene, "Ogre", "Goblin", ARCHER) == (3, 0, 10)


@pytest.mark.parametrize("skill", ["居合♥", "突撃♥"])
def test_they_work_at_range_1_only(skill):
    scene = knowing("Ren", skill, "熊殺し").attack("Ren", "Ogre", "7♥ 6♣", using=skill)
    assert refusal(scene) == "too-far"


@pytest.mark.parametrize("keys", [{"range": 2}, {"tags": "thrown"}], ids=["shot", "thrown"])
def test_focused_shot(keys):
    assert (
        knowing("Aki", "集中射撃", **keys).attack("Aki", "Ogre", "7♥ 6♣", using="集中射撃").lost("Ogre") == 5
    )


@pytest.mark.parametrize("keys", [{}, {"range": 2, "tags": "melee"}], ids=["sword", "spear"])
def test_focused_shot_does_nothing_for_a_weapon_in_the_hand(keys):
    with NO_USE:
        knowing("Aki", "集中射撃", **keys).attack("Aki", "Ogre", "7♥ 6♣", using="集中射撃")


def test_parry():
    assert knowing("Ben", "パリー").attack("Ogre", "Ben", "9♣ 4♠", against="パリー").lost("Ben") == 20 - (
        7 + 4 + 3
    )
    with NO_USE:
        knowing("Ben", "パリー").attack("Ogre", "Ben", "9♣ 4♠", "magic", against="パリー")


def test_piercing_shot_covers_the_lane_as_far_as_its_range():
    column = FREE.with_combatant("Goblin", row=3, lane=2)
    near = knowing("Aki", "貫通", base=column, range=2).attack("Aki", ARCHER, "7♥ 5♣ 6♣", using="貫通")
    assert lost(near, "Ogre", ARCHER, "Goblin") == (16 - 13, 16 - 6, 0)
    far = knowing("Aki", "貫通", base=column, range=3).attack("Aki", "Ogre", "7♥ 6♣ 5♣ 8♣", using="貫通")
    assert lost(far, "Ogre", ARCHER, "Goblin") == (3, 10, 16 - 12)
    with NO_USE:
        knowing("Aki", "貫通", range=2, tags="thrown").attack("Aki", "Ogre", "7♥ 6♣", using="貫通")


def test_sneak_lasts_until_the_next_go_and_areas_still_hit():
    scene = knowing("Ben", "忍び足", base=FREE.with_combatant("Ogre", skills=["居合"])).use(
        "Ben", "忍び足", "2♥"
    )
    assert refusal(scene.attack("Ogre", "Ben")) == "hidden"
    scene.attack("Ogre", "Aki", "5♥ 9♣ 8♣", using="居合", also="Ben")
    assert scene.lost("Ben") == 16 - 11
    assert "Ben" not in scene.in_reach("Ogre")
    assert "Ben" in scene.check("Ben", "2♣").in_reach("Ogre")


@pytest.mark.parametrize("bid", ["K♥", "4♦"], ids=["first", "last"])
def test_sneak_ends_at_the_next_go_wherever_that_comes(bid):
    scene = knowing("Ben", "忍び足").use("Ben", "忍び足", "2♥").end_turn().bid({"Ben": bid, "Ogre": "6♠"})
    scene.attack("Ogre", "Ben", "2♠ 9♠").end_turn()
    assert (kinds(scene)[-1] == "refused") == (bid == "4♦")


@pytest.mark.parametrize(("who", "hp", "hides"), [("Aki", 20, False), ("Aki", 5, True), ("Ben", 5, False)])
def test_tactics_sneak_only_when_hurt_and_hunted(who, hp, hides):
    scene = knowing(who, "忍び足", base=DRILL).set_hp(who, hp)
    scene.state.real_cards, scene.state.hands[scene.who(who)] = False, [card("2♥")]
    assert isinstance(SENSIBLE["action"](scene.state, scene.who(who), None), Invoke) == hides


def test_a_front_row_with_no_target_counts_as_empty():
    scene = knowing("Aki", "忍び足", base=DRILL).knock_out("Goro", "Ben")
    assert scene.in_reach("Ogre") == ["Aki"]
    assert scene.use("Aki", "忍び足", "2♥").in_reach("Ogre") == ["Chie", "Ren"]
    assert prey_of(scene.state, scene.who("Ogre")).target == scene.who("Chie")
    assert scene.state.row[scene.who("Chie")] == 2
    assert scene.check("Aki", "2♣").in_reach("Ogre") == ["Aki"]


def test_distraction_needs_a_thief_skill():
    def hated(*using):
        scene = knowing("Aki", "気をそらす", "集中射撃", "熊殺し", base=DRILL, range=2)
        scene.attack("Aki", "Goblin", "7♥ 6♣", using=using)
        return hate(scene, "Goblin", "Aki"), hate(scene, ARCHER, "Aki")

    assert [hated("集中射撃"), hated("熊殺し"), hated()] == [(0, 0), (8, 4), (6, 3)]


def test_getaway_is_for_the_whole_party():
    def hurt(*skills):
        return knowing("Ben", *skills).flee("Ben").flee("Aki").attack("Ogre", "Aki", "9♣ 9♥").lost("Aki")

    assert (hurt("とんずら"), hurt()) == (20 - (8 + 9), 20 - (8 + 5))


def test_pickpocket_is_the_gms_to_settle():
    scene = knowing("Ben", "すり")
    assert kinds(scene.use("Ben", "すり", "4♥"))[-1] == "effect-used"
    assert unplayed(scene.encounter) == ["Pickpocket"]
    fight = Fight(scene.encounter, 1)
    fight.play_out()
    assert "effect-used" not in kinds(fight)


def end_turns(scene, count):
    """What the ogre has lost after each."""
    return [scene.end_turn().lost("Ogre") for _turn in range(count)]


def test_vital_gouge_bleeds_for_six_turns():
    scene = knowing("Aki", "死点えぐり").attack("Aki", "Ogre", "5♥ 6♣", using="死点えぐり")
    assert end_turns(scene, 7) == [4, 7, 10, 13, 16, 19, 19]
    parried = knowing("Aki", "死点えぐり").attack("Aki", "Ogre", "4♥ 6♣", using="死点えぐり")
    assert end_turns(parried, 1) == [0]


def test_another_gouge_restarts_the_count_whoever_makes_it():
    scene = knowing("Aki", "死点えぐり", base=FREE.with_combatant("Goro", skills=["死点えぐり♣"]))
    assert end_turns(scene.attack("Aki", "Ogre", "5♥ 6♣", using="死点えぐり"), 2) == [4, 7]
    scene.attack("Goro", "Ogre", "4♣ 6♣", using="死点えぐり")
    assert end_turns(scene, 7) == [11, 14, 17, 20, 23, 26, 26]


def test_shield_of_retribution():
    def struck(attack_type="physical", **keys):
        return knowing("Aki", "天罰の盾", **keys).attack(
            "Ogre", "Aki", "10♣ 4♥", attack_type, against="天罰の盾"
        )

    assert lost(struck(), "Aki", "Ogre") == (21 - 12, 9 // 2)
    assert lost(struck(hp=9), "Aki", "Ogre") == (9, 4)
    assert Scene(struck().encounter).attack("Ogre", "Aki", "10♣ 4♥").lost("Ogre") == 0
    with NO_USE:
        struck("magic")


def test_each_bonus_that_goes_with_a_card_is_logged_with_its_source():
    scene = knowing("Aki", "技繋ぎ", "熊殺し", "獅子咆哮")
    told = narrate(scene.attack("Aki", "Ogre", "7♥ 6♣", using=["熊殺し", "獅子咆哮"]))
    assert "Bear killer +2, Lion's roar +5" in unescape(told)
