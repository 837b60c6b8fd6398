"""A group's own attack rule. The formulas here are made up."""

import json
import re
from fractions import Fraction

import pytest
import sympy

from tests.rules.files.test_export import bcdice, ccfolia_lines, udonarium_lines
from tests.support.grail import OURS, A, B, encounter, facts, fighter, results
from tests.support.outcomes import outcomes
from threefronts.rules import Fight, InputError, export, odds_table, sample, simulate
from threefronts.rules.core.quick_table import QuickTable
from threefronts.rules.files.load import read_encounter
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.grail.actions import perform
from threefronts.rules.grail.closed_form import check_function, x
from threefronts.rules.grail.criticals import CHECK_DICE, with_criticals
from threefronts.rules.grail.manifest import GAME
from threefronts.rules.grail.moves import Attack
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.scene import Scene
from threefronts.rules.grail.state import GrailState
from threefronts.rules.language import speaking
from threefronts.rules.prep.ladders import describe_changes
from threefronts.rules.prep.solve import needed, plus_one, stat_changes
from threefronts.widgets.grail.guide import GUIDE
from threefronts.widgets.kit.markup import join
from threefronts.widgets.narration import narrate
from threefronts.widgets.prep.printables import encounter_sheet, players_handout

RED, BLUE = A | {"own_stats": "神秘 2"}, B | {"endurance": 3, "own_stats": "def 4", "hp": 99}


def ours(*others, **rulings):
    return encounter(RED, BLUE, *others, **OURS | rulings)


def test_play_follows_the_formulas_with_support_and_skills_added():
    scene = Scene(ours()).physical("A", "B", [10, 8])
    assert (results(scene), scene.state.hp[1]) == ([14, 11], 99 - (3 + 8 - 3))
    scene = Scene(ours()).magic("A", "B", [12, 3])
    assert (results(scene), scene.state.hp[1]) == ([16, 9], 99 - (7 + 3 - 4))
    helped = Scene(ours(fighter("C", "Red")).with_combatant("A", skills=["Heavy Blow"])).support("C", "A")
    assert helped.skill("A", "Heavy Blow", ["B"], [10, 8]).state.hp[1] == 99 - (5 + 8 - 3 + 6)


def test_damage_is_never_negative_and_a_tie_hits_if_the_group_says_so():
    assert Scene(ours(physical_damage="margin - 50")).physical("A", "B", [10, 8]).state.hp == [30, 99]
    for ties, left in ("miss", 99), ("hit", 94):
        assert Scene(ours(attack_ties=ties)).physical("A", "B", [7, 8]).state.hp[1] == left


def test_an_ambush_hurts_as_a_physical_attack_does_unless_it_has_its_own_formula():
    for rulings, left in ({}, 30 - (2 + 8)), ({"ambush_damage": "3*margin"}, 24):
        met = encounter(A | {"alliance": "x"}, B, fighter("C", "Green", alliance="x"), **OURS | rulings)
        assert Scene(met).betray("A", "C", [10, 8]).state.hp[2] == left


def test_criticals_are_for_2d8_and_2d10_however_they_are_written():
    met = ours(physical_attack="2d10 + strength").with_combatant("A", critical=7)
    assert results(Scene(met).physical("A", "B", [7, 20, 8]))[0] == 31
    assert not facts(Scene(met).magic("A", "B", [7, 1]), "critical")


@pytest.mark.parametrize("ties", ["miss", "hit"])
@pytest.mark.parametrize("kind", ["physical", "magic"])
def test_odds_are_what_play_deals(kind, ties):
    met, move = ours(attack_ties=ties), Attack(kind, 1)
    dealt = outcomes(GrailState(met), lambda s, table: perform(s, table, 0, move), lambda s, _: 99 - s.hp[1])
    attack = odds_table(met)["A", "B", kind]
    assert attack.damage.chances() == dealt
    assert f"{float(attack.chance_to_hurt):.1%}" in GUIDE.closed_form(met, 0, 1, kind)


def test_the_closed_form_of_a_critical_is_the_series_that_the_odds_cut_short():
    function, odds = check_function([CHECK_DICE["2d8"]], 9, 0), with_criticals(CHECK_DICE["2d8"], 9)
    top, bottom = (sympy.Poly(part, x) for part in sympy.fraction(sympy.cancel(function)))
    series = sympy.Poly({(n,): sympy.Rational(p) for n, p in odds.chances().items()}, x)
    assert min(power for (power,) in (series * bottom - top).monoms()) == 7 * 9
    assert "one in a million" in GUIDE.closed_form(encounter(A | {"critical": 9}, B), 0, 1, "physical")


def test_solving_follows_the_formulas():
    gains = {(gain.name, gain.key) for gain in plus_one(ours(), "A", "B", "physical")}
    assert gains == {("A", "strength"), ("B", "agility"), ("B", "endurance")}
    need = needed(ours(physical_attack="dice + agility"), "A", "B", "physical", Fraction(1, 2))
    assert (need.key, need.value) == ("agility", 4)


def test_solving_moves_a_groups_own_stats():
    # 2d6 + 2 + n beats 9 on an 8 − n or more, and 2d6 is 4 or more 33 times in 36.
    met = ours(magic_attack="2d6 + 神秘 + magic", magic_damage="9 - target.def")
    need = needed(met, "A", "B", "magic", 0.9)
    assert (need.now, need.values, need.chance) == (2, {"神秘": 4}, Fraction(33, 36))
    assert stat_changes(met["A"], need.values) == "神秘 2 → 4"
    assert needed(met, "B", "A", "magic", 0.9).now == 0
    assert needed(ours(magic_damage="9"), "A", "B", "magic", 0.9, "神秘").values == {"神秘": 4}
    gains = {(gain.name, gain.label): gain.mean_damage for gain in plus_one(met, "A", "B", "magic")}
    assert (gains["A", "神秘"], gains["B", "def"]) == (5 * Fraction(4, 36), -Fraction(26, 36))


def test_balancing_raises_the_stats_that_the_attacks_use():
    met = ours(physical_attack="dice + agility", magic_attack="dice + 神秘")
    stronger = GAME.strengthened(met["A"], 2, met.rulings)
    assert stronger == met.with_combatant("A", agility=5, own_stats="神秘 4")["A"]
    assert describe_changes(met, met.with_combatant("B", own_stats="def 4, 神秘 1")) == ["B: 神秘 0 → 1"]


def test_simulation_is_play_and_a_saved_fight_keeps_its_labels():
    met = sample("grail", "seals").with_rulings(**OURS)
    fight = Fight(met, 5)
    fight.play_out()
    assert QuickTable(met).play(5) == fight.state
    assert narrate(read_fight(write_fight(fight))) == narrate(fight)
    assert "Physical defense check" in narrate(fight) or "Magic defense check" in narrate(fight)
    harmless = sample("grail", "harbor").with_rulings(physical_damage="-99", magic_damage="-99")
    assert simulate(harmless, 20, 1).outlook().hp_lost_counts == {0: 20}


def test_a_file_keeps_them_and_they_can_be_written_in_any_language():
    exported = export(ours(), "toml")
    assert read_encounter(exported.filename, exported.content).rulings == ours().rulings
    for attack, damage in (
        ("ダイス＋筋力", "差分値＋2×筋力−対象.耐久"),
        ("주사위+근력", "달성치 차 + 2*근력 - 대상.내구"),
    ):
        assert list(odds_table(ours(physical_attack=attack, physical_damage=damage))) == list(
            odds_table(ours())
        )
    with speaking("ja"):
        assert "対象の耐久" in GAME.ruled_formulas(ours().rulings)["physical_damage"].typeset()


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("physical_attack", "dice + strenght", "Did you mean “strength”"),
        ("physical_attack", "dice + margin", "only dice and the stats"),
        ("physical_attack", "dice - target.agility", "only dice and the stats"),
        ("physical_attack", "dice + modifiers", "added to the formula for you"),
        ("physical_attack", "dice + 9d100", "too many dice"),
        ("physical_damage", "attacker.strength", "target.strength for the target"),
        ("physical_damage", "defender.luck", "target.strength for the target"),
        ("physical_damage", "hp", "not a stat"),
        ("physical_damage", "margin - target.防御", "needs another name"),
        ("physical_damage", "target.dice", "needs another name"),
        ("physical_attack", "dice + role", "needs another name"),
        ("physical_attack", "2D8+筋力x2", "To multiply"),
        ("physical_attack", "dice*dice", "too many dice"),
        ("physical_attack", "1d20*100 + 1d20", "too many dice"),
        ("physical_damage", "2*attack - defense + 2d6 + 2d6", "too many dice"),
        ("physical_damage", "margin / luck", "divided only by"),
        ("physical_damage", "print('x')", "not a formula"),
        ("physical_damage", "margin ** 99", "not a formula"),
        ("physical_damage", "+".join(["a/2"] * 22), "too many terms"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(name, text, problem):
    with pytest.raises(InputError, match=problem):
        ours(**{name: text})


@pytest.mark.parametrize(
    "damage",
    [
        "attack - defense + 1d4",
        "20 + defense - attack + margin/2",
        "attack/2 + 1d4",
        "30 - defense",
        "2*attack - defense",
        "margin + attack",
    ],
)
def test_odds_are_what_play_deals_whichever_results_the_damage_reads(damage):
    met, move = ours(physical_damage=damage), Attack("physical", 1)
    dealt = outcomes(GrailState(met), lambda s, table: perform(s, table, 0, move), lambda s, _: 99 - s.hp[1])
    assert odds_table(met)["A", "B", "physical"].damage.chances() == dealt


@pytest.mark.parametrize("check", ["dice + dice", "max(dice, dice) + luck", "d66", "2*dice + 1d2"])
def test_the_limit_on_dice_leaves_room_for_what_a_game_may_ask(check):
    assert 0 < odds_table(ours(physical_defense=check))["A", "B", "physical"].chance_to_hurt < 1


@pytest.mark.parametrize(
    ("stats", "damage", "problem"),
    [
        ("armor 3", "margin - target.armour", "“armour”, which nobody has, and B has “armor”"),
        ("装甲 3", "margin - target.装申", "“装申”, which nobody has"),
        ("防御 3", "attack - 防御", "“防御” means something else"),
    ],
)
def test_a_stat_that_a_formula_would_miss_is_refused(stats, damage, problem):
    with pytest.raises(InputError, match=problem):
        encounter(A, B | {"own_stats": stats}, physical_damage=damage)


def test_only_the_gm_is_told_which_stats_nobody_has():
    assert not GAME.caveat_for(ours())
    lacking = sample("grail", "bridge").with_rulings(**OURS)
    assert GAME.caveat_for(lacking).endswith("counts as 0: 神秘, def.")
    assert "counts as 0" in join(encounter_sheet(lacking)[1])
    for_players = join(players_handout(lacking, "Red")[1]), export(lacking, "ccfolia").content.decode()
    assert not any("counts as 0" in text for text in for_players)


def test_a_palette_does_not_take_a_pieces_size_for_a_stat():
    met = encounter(A | {"own_stats": "size 4"}, B, physical_attack="dice + size")
    assert "2D8+4 Physical attack check" in udonarium_lines(met)


def test_the_mark_goes_only_once_all_six_are_given():
    assert GAME.caveat_under(ours().rulings) is None
    assert all(GAME.caveat_under(Rulings(**OURS | {name: "stand-in"})) for name in OURS)
    piece = json.loads(export(ours(), "ccfolia").content.splitlines()[0])
    assert "stand-in" not in piece["data"]["memo"]
    assert OURS["magic_damage"] in piece["data"]["memo"]


def test_bcdice_rolls_what_the_formulas_say():
    awkward = {"physical_defense": "dice + ceil(agility/2) - min(luck, 3)*-2", "ambush_damage": "margin*luck"}
    met = ours(magic_damage="margin + 1d4 + luck - target.def", **awkward)
    lines = {re.sub(r"^\S+ ", "", line): line for line in reversed(list(ccfolia_lines(met)))}
    wanted = {
        "Physical defense check": ("2D8", 2 + 2),
        "Magic attack check": ("2D6", 2 + 2),
        "Magic defense check": ("c(", 8 + 1),
        "Physical damage + margin − target's endurance": ("c(", 8),
        "Magic damage + margin − target's def": ("1D4", 1),
    }
    for comment, answer in zip(wanted, bcdice([lines[comment] for comment in wanted]), strict=True):
        (dice, added), rolled = wanted[comment], sum(map(int, re.findall(r"(\d+)\[", answer)))
        assert lines[comment].startswith(dice)
        assert int(answer.rpartition("＞")[2]) == rolled + added, answer
