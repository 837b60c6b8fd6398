from markupsafe import Markup

from threefronts.widgets.occult.chapters.damage_terms import DamageTerms
from threefronts.widgets.occult.chapters.declaration_builder import DeclarationBuilder
from threefronts.widgets.occult.chapters.flows import RoundFlow, TurnFlow
from threefronts.widgets.occult.chapters.hit_curve import HitCurve
from threefronts.widgets.occult.chapters.opposed_check import OpposedCheck
from threefronts.widgets.occult.chapters.reach_board import ReachBoard
from threefronts.widgets.occult.chapters.reaction_chain import ReactionChain
from threefronts.widgets.occult.chapters.tank_check import TankCheck


def after(panel, *actions):
    for action in actions:
        panel.perform(*action)
    return Markup(panel.html).striptags()


def rule(name, value):
    return "hear_storage", {"rulings.occult": f'{{"{name}": "{value}"}}'}


def test_every_box_of_each_flowchart_can_be_reached():
    for chart in (RoundFlow(), TurnFlow()):
        reached = list(chart.path)
        for place in reached:
            reached += [onward for _, onward in chart.ways_on(place) if onward not in reached]
        assert len(reached) == chart.html.count("tf-occult-node")


def test_a_flowchart_steps_back_and_ignores_a_box_that_is_not_there():
    chart = TurnFlow()
    assert "joins the chain" in after(chart, ("go", 1, True), ("go", 99, False))
    assert "with any modifiers" in after(chart, ("back",), ("back",))


def test_the_reach_board_follows_the_promotion_ruling():
    board = ReachBoard()
    fall = [("choose", 4), ("knock",), ("choose", 5), ("knock",), ("choose", 0)]
    assert "opposing front: Witch, Wisp" in after(board, *fall)
    assert "the enemy front is empty" in after(board, rule("promotion", "next_round"))
    assert "opposing front: Witch, Wisp" in after(board, ("next_round",))
    assert "only one holding the front" in after(board, ("move",), ("choose", 1), ("move",))


def test_the_builder_says_why_not():
    builder = DeclarationBuilder()
    assert "cannot be combined" in after(builder)
    assert "4d6+6" in after(builder, ("toggle", 6))
    assert "costs 4 essence, and Mio has 3" in after(builder, ("set_control", "essence", 3))
    assert "together with an attack" in after(builder, ("clear",), ("toggle", 5))


def test_a_chain_is_played_out_and_taken_back():
    chain = ReactionChain()
    assert "is nullified" in after(chain, ("react", 0, ["pass"]), ("react", 1, ["use", "Paper Double"]))
    assert "is nullified" in after(chain, ("react", 1, ["pass"]))
    assert "not allowed" in after(chain, ("react", 2, ["use", "Keen Edge"]))
    assert "stops Witch's action" in after(chain, ("react", 2, ["pass"]))
    assert "Does Witch react?" in after(chain, ("undo",))


def test_the_check_shows_the_effect_of_the_tie_ruling():
    check = OpposedCheck()
    assert "575/1296" in after(check)
    assert "721/1296" in after(check, ("try_ruling", "ties", "attacker"))
    assert "1/2" in after(check, rule("ties", "reroll"))
    assert "should be one of" in after(check, ("try_ruling", "ties", "coin"))


def test_damage_is_shown_term_by_term():
    terms = DamageTerms()
    assert "takes 7 damage" in after(terms)
    text = after(terms, ("set_control", "poisons", True), ("set_dice", "２"))
    assert "takes no damage" in text
    assert "Poisoned" in text
    assert "takes 2 damage" in after(terms, ("set_control", "direct", True))
    assert "past the limits" in after(terms, ("set_dice", "9999d9999"))
    assert "takes no damage" in after(terms, ("set_dice", "1d6-20"))


def test_the_tank_check_counts_the_shares():
    tank = TankCheck()
    assert "only 28" in after(tank, ("set_dice", "10"), ("set_control", "hp", 29))
    assert "only 14" in after(tank, ("set_control", "plan", "Bodyguard"))
    assert "goes down 66.4%" in after(tank, ("set_control", "hp", 14))


def test_the_hit_curve_finds_the_edge():
    assert "Edge needed+2" in after(HitCurve())
    assert "Edge needed+11" in after(HitCurve(), ("set_control", "wanted", 100))
