"""Each rule is written once: alter it, and play, odds and tactics all follow."""

from collections import Counter
from copy import deepcopy
from fractions import Fraction

import pytest

from tests.support.occult import encounter, foe, hero
from tests.support.outcomes import alterations, outcomes
from threefronts.rules import Fight, odds_table
from threefronts.rules.core.formula import altered
from threefronts.rules.core.memory import forget_all
from threefronts.rules.occult import attack, reach, tactics
from threefronts.rules.occult.chain import chain_of
from threefronts.rules.occult.choices import TARGET
from threefronts.rules.occult.closed_form import e, edge_of, hit_formula
from threefronts.rules.occult.manifest import GAME
from threefronts.rules.occult.moves import Attack, Target, Use
from threefronts.rules.occult.odds import check_chance, tank_damage
from threefronts.rules.occult.rulings import TIES
from threefronts.rules.occult.scene import Scene
from threefronts.rules.occult.state import OccultState

SKILLS = [
    {"name": "Pin", "effect": "curse", "dice": "1d2", "direct": True, "sure": True},
    {"name": "Blast", "dice": "1d2+3", "everyone": True},
]
A = hero("A", accuracy=3, curse=1, weapon_damage="1d2+2", curse_damage="4", skills=["Pin", "Blast"])
X = foe("X", hp=99, evasion=2, curse=3, ward=2, reduction=1, skills=["Bodyguard"])
DUEL = encounter(A, X, skills=SKILLS)

BEARS_ON = {
    "accuracy_check": "physical",
    "evasion_check": "physical",
    "curse_check": "curse",
    "actual_damage": "physical",
    "direct_damage": "Pin",
}
"""An attack that each formula is part of. The rest have tests of their own below."""
EACH_WAY = pytest.mark.parametrize("how", ["plus 3", "doubled", "first term doubled"])


def alter(name, how):
    formula = GAME.formulas[name]
    usual = formula.compute
    ways = alterations(formula) | {"first term doubled": lambda first, *rest: usual(2 * first, *rest)}
    return altered({formula: ways[how]})


def played(scene):
    """The HP that X loses to the declared attack, over every roll."""
    chain = chain_of(scene.state, scene.state.action)
    return outcomes(
        scene.state,
        lambda state, table: attack.resolve_attack(state, table, chain),
        lambda s, _: 99 - s.hp[1],
    )


def move_for(skill):
    return Attack(skill) if skill in GAME.attack_types else Use(skill)


def test_no_formula_is_forgotten():
    assert set(GAME.formulas) == {*BEARS_ON, "damage_taken", "essence_paid", "healed_hp"}


@EACH_WAY
@pytest.mark.parametrize(("name", "skill"), BEARS_ON.items())
def test_play_odds_and_tactics_follow_an_attacks_formulas(name, skill, how):
    def preview():
        return GAME.preview(OccultState(DUEL), 0, move_for(skill)).chances()

    usual = preview()
    with alter(name, how):
        state, chances = OccultState(DUEL), played(Scene(DUEL).declare("A", skill))
        declared = state.roster.declaration(0, move_for(skill))
        # Both sides make a curse check, so the same change to both totals decides nothing.
        assert (chances == usual) == (name == "curse_check" and how != "first term doubled")
        assert preview() == chances
        chance, damage = tactics.estimates(state.roster, 0, declared)[1]
        assert chance * damage == pytest.approx(sum(lost * share for lost, share in chances.items()))
        if skill in GAME.attack_types:
            assert odds_table(DUEL)["A", "X", skill].damage.chances() == chances
            edge = edge_of(state, 0, declared, 1)
            assert (edge is None) == (how == "doubled" and name.endswith("check"))
            assert edge is None or hit_formula(edge).subs(e, edge) == check_chance(state, 0, declared, 1)


@EACH_WAY
def test_play_and_the_tanks_odds_follow_damage_taken(how):
    pair = encounter(A, X, foe("Y"), skills=SKILLS)
    usual = tank_damage(pair, "A", "Blast", "X", "Bodyguard").chances()
    with alter("damage_taken", how):
        chances = played(Scene(pair).declare("A", "Blast").react("X", "Bodyguard", "Y"))
        assert tank_damage(pair, "A", "Blast", "X", "Bodyguard").chances() == chances != usual


def test_play_offers_and_tactics_follow_essence_paid():
    mage = encounter(hero("A", essence=3, skills=["Ley Line", "Feast"]), foe("X"))

    def seen():
        scene = Scene(mage).initiative("A", "Ley Line")
        choice = GAME.tactics["sensible"]["action"](scene.state, 0, None)
        return choice, scene.declare("A", "Feast").events[-1].kind, scene.state.essence[0]

    assert seen() == (Use("Feast"), "paid", 2)
    with alter("essence_paid", "doubled"):
        assert seen() == (Use("Feast"), "paid", 1)
    with alter("essence_paid", "plus 3"):
        assert seen() == (Attack("physical"), "refused", 3)


@pytest.mark.parametrize(("how", "hp"), [("plus 3", 13), ("doubled", 20)])
def test_play_follows_healed_hp_which_no_odds_or_estimate_uses(how, hp):
    scene = Scene(encounter(hero("A", essence=2, skills=["Mending Chant"]), foe("X"))).correct("A", "hp", 5)
    with alter("healed_hp", how):
        assert scene.declare("A", "Mending Chant").resolve(healing=3).state.hp[0] == hp


@pytest.mark.parametrize(("how", "roll"), [("plus 3", "2D6+{accuracy}+3"), ("doubled", "2*({accuracy}+2D6)")])
def test_a_palette_follows_a_check(how, roll):
    with alter("accuracy_check", how):
        assert GAME.token(DUEL, 0).commands[0].roll == roll


def test_tactics_change_their_attack_with_a_formula():
    even = encounter(hero("A", weapon_damage="2d6", curse_damage="2d6"), foe("X"))
    assert GAME.tactics["sensible"]["action"](OccultState(even), 0, None) == Attack("physical")
    with alter("evasion_check", "plus 3"):
        assert GAME.tactics["sensible"]["action"](OccultState(even), 0, None) == Attack("curse")


@pytest.mark.parametrize("ties", TIES)
def test_a_preview_counts_statuses_the_partys_ward_and_ties(ties):
    warded = encounter(
        A, X | {"essence": 2, "ward": 0, "skills": ["Sacred Circle"]}, skills=SKILLS, ties=ties
    )
    scene = Scene(warded).initiative("X", "Sacred Circle").correct("A", "dazed", True)
    promised, chances = GAME.preview(scene.state, 0, Attack("physical")).chances(), Counter()
    scene.declare("A", "physical")
    dice = attack.CHECK_DICE.distribution.chances()
    for rolls in ((a, d, damage) for a in dice for d in dice for damage in (1, 2)):
        blow = deepcopy(scene).resolve(*rolls)
        # A rerolled tie starts afresh, so it is left out.
        if blow.events[-1].facts.get("wins", True) is not None:
            chances[99 - blow.state.hp[1]] += dice[rolls[0]] * dice[rolls[1]]
    assert {lost: Fraction(share, chances.total()) for lost, share in chances.items()} == promised


@pytest.mark.parametrize(("rows", "reached"), [(("front",), [1, 2]), (("rear",), [3, 4])])
def test_offers_odds_and_tactics_follow_reach(monkeypatch, request, rows, reached):
    monkeypatch.setitem(reach.REACH, "front", rows)
    forget_all()
    request.addfinalizer(forget_all)
    cast = encounter(hero("A"), foe("W"), foe("X"), foe("Y", "rear", ward=99), foe("Z", "rear", ward=99))
    fight = Fight(cast)
    assert (GAME.preview(fight.state, 0, Attack("physical")).mean == 0) == (rows == ("rear",))
    fight.controlled = {0}
    fight.answer(Attack("physical"))
    state, question = fight.state, fight.question
    assert [move for move, refusal in question.offers(state) if not refusal] == list(map(Target, reached))
    assert [
        cast.who(a.target.name) for a in odds_table(cast) if a.attacker.name == "A" and a.in_reach
    ] == reached
    assert {each[TARGET.name](state, 0, question.about).foe for each in GAME.tactics.values()} <= {*reached}
    assert GAME.opening_targets(cast)[0] == reached
