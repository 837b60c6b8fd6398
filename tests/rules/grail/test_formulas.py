"""Each rule is written once: change it there, and play, odds, tactics and palettes all follow."""

from contextlib import contextmanager, suppress
from importlib.resources import files

import pytest

from tests.support.grail import encounter, fighter
from tests.support.outcomes import alterations, outcomes
from threefronts.rules import Fight, odds_table
from threefronts.rules.core.formula import altered, at_most
from threefronts.rules.core.memory import forget_all
from threefronts.rules.grail import formulas, reach
from threefronts.rules.grail.actions import perform
from threefronts.rules.grail.choices import ACTION
from threefronts.rules.grail.manifest import GAME
from threefronts.rules.grail.moves import Ambush, Attack, Betray, Flee, Pursue, TrooperAttack
from threefronts.rules.grail.odds import chance_to_win, flee_chance, preview
from threefronts.rules.grail.scene import Scene
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.tactics import best_plan
from threefronts.widgets.grail.guide import GUIDE

HP = 999
IN_STRIKES = {
    "physical_check": (Attack("physical", 2), {}),
    "magic_check": (Attack("magic", 2), {}),
    "winning_margin": (Attack("physical", 2), {}),
    "damage_with_stat": (Attack("physical", 2), {}),
    "damage_without_stat": (Attack("physical", 2), {"damage": "margin"}),
    "trooper_damage": (TrooperAttack("physical", 3), {}),
    "ambush_check": (Ambush(1), {}),
}
IN_INITIATIVE = {"initiative": "2d8", "initiative_type_one": "2d10"}
IN_THE_CLOCK = {"turns_rounding_up": "up", "turns_rounding_down": "down"}
ONLY_IN_A_CHAPTER = {"any_check": "clock", "servant_hp": "attacks"}


def test_no_formula_is_left_out():
    assert {
        *IN_STRIKES,
        *IN_INITIATIVE,
        *IN_THE_CLOCK,
        *ONLY_IN_A_CHAPTER,
        "flee_check",
        "with_modifiers",
    } == set(GAME.formulas)


def changes(name):
    """With one under which many results merge, as no sum's do."""
    formula = GAME.formulas[name]
    usual = formula.compute
    capped = [lambda *terms: at_most(usual(*terms), 20 - usual(*terms))]
    return [{formula: compute} for compute in [*alterations(formula).values(), *capped]]


def skirmish(**rulings):
    allies = (
        fighter("A", "Red", alliance="x", luck=3, strength=5, magic=6),
        fighter("C", "Green", alliance="x"),
    )
    enemies = fighter("B", "Blue"), fighter("T", "Blue", "trooper", strength=1)
    return encounter(*(one | {"hp": HP} for one in (*allies, *enemies)), **rulings)


def dealt_in_play(met, move):
    action = Betray() if isinstance(move, Ambush) else move
    return outcomes(
        GrailState(met),
        lambda state, table: perform(state, table, 0, action),
        lambda state, events: sum(HP - hp for hp in state.hp),
    )


@pytest.mark.parametrize("name", IN_STRIKES)
def test_odds_and_previews_are_what_play_deals_under_any_arithmetic(name):
    move, rulings = IN_STRIKES[name]
    met = skirmish(**rulings)
    seen = [preview(GrailState(met), 0, move).chances()]
    for change in changes(name):
        with altered(change):
            seen.append(dealt := dealt_in_play(met, move))
            assert preview(GrailState(met), 0, move).chances() == dealt
            if isinstance(move, Attack):
                assert odds_table(met)["A", "B", move.name].damage.chances() == dealt
    # Three more for both sides of an opposed check changes nothing, but the other two must.
    assert seen[0] not in seen[2:]


@pytest.mark.parametrize("name", sorted(IN_STRIKES.keys() - {"ambush_check"}))
def test_tactics_estimate_by_the_same_formulas(name):
    """They never ambush."""
    move, rulings = IN_STRIKES[name]
    red = fighter("A", "Red", **{"magic" if move.name == "magic" else "strength": 9})
    troopers = [fighter(trooper, "Blue", "trooper", hp=HP) for trooper in "TUV"]
    met = encounter(red, *troopers, fighter("B", "Blue", hp=HP, strength=99, magic=99), **rulings)
    usual = best_plan(GrailState(met), 0)
    with altered(changes(name)[1]):
        plan = best_plan(state := GrailState(met), 0)
        mean = preview(state, 0, plan.technique.at(plan.target)).mean
    assert plan.technique.at() == type(move)(move.name)
    assert plan.worth == pytest.approx(plan.technique.skill.targets * 0.15 * mean / HP)
    assert plan.worth > usual.worth


def test_the_chapter_s_odds_follow_and_no_closed_form_is_shown_where_none_holds():
    met = skirmish()
    usual, shown = chance_to_win(met.rulings, 1), GUIDE.closed_form(met, 0, 2, "physical")
    with altered({formulas.winning_margin: lambda attack, defense: attack - defense + 2}):
        assert chance_to_win(met.rulings, -1) == usual
        assert GUIDE.closed_form(met.with_combatant("A", strength=3), 0, 2, "physical") == shown
    with altered(changes("physical_check")[1]):
        assert "no closed form" in GUIDE.closed_form(met, 0, 2, "physical")


def test_a_bonus_to_an_ambush_follows_its_formula_in_play_and_odds():
    lucky = {"name": "Lucky", "effects": [{"when": "always", "does": "bonus", "amount": 2, "what": "ambush"}]}
    allies = (
        fighter("A", "Red", alliance="x", skills=["Lucky"], hp=HP),
        fighter("C", "Green", alliance="x", hp=HP),
    )
    met = encounter(*allies, fighter("B", "Blue", hp=HP), skills=[lucky])
    usual = preview(GrailState(met), 0, Ambush(1)).chances()
    assert usual == dealt_in_play(met, Ambush(1))
    with altered({formulas.with_modifiers: lambda result, modifiers: result + 2 * modifiers}):
        assert usual != preview(GrailState(met), 0, Ambush(1)).chances() == dealt_in_play(met, Ambush(1))


class Tied(Exception):
    pass


def test_the_chance_to_flee_is_that_of_play():
    def one_round(state, table):
        def note(kind, *_cited, **_facts):
            if kind == "flee-tie":
                raise Tied

        table.note = note
        with suppress(Tied):
            perform(state, table, 0, Flee())
            state.done.add(0)

    met = encounter(fighter("A", "Red", agility=5), fighter("B", "Blue"))
    seen = {flee_chance(met.rulings, 5, 3)}
    for change in changes("flee_check")[1:]:
        with altered(change):
            ends = outcomes(
                GrailState(met),
                one_round,
                lambda s, _: bool(s.fled) if s.done else "tie",
                lambda *_: Pursue(),
            )
            seen.add(chance := flee_chance(met.rulings, 5, 3))
            assert chance == ends[True] / (1 - ends["tie"])
    assert len(seen) > 1


@pytest.mark.parametrize(("name", "dice"), IN_INITIATIVE.items())
def test_initiative_follows_in_play_and_in_the_palette(name, dice):
    met = encounter(fighter("A", "Red", agility=5), fighter("B", "Blue"), check_dice=dice)
    with altered({GAME.formulas[name]: lambda dice, agility: dice - agility}):
        state = Scene(met).initiative([9, 9]).state
        assert (state.initiative, state.order) == ({0: 4, 1: 6}, [1, 0])
        assert GAME.token(met, 0).commands[0].roll == dice.upper() + "-{agility}"


@pytest.mark.parametrize(("name", "rounding"), IN_THE_CLOCK.items())
def test_the_clock_follows_and_so_does_a_master_s_last_word(name, rounding):
    red = fighter("A", "Red", hp=HP, agility=0), fighter("M", "Red", "master", "rear")
    with altered(changes(name)[0]):
        fight = Fight(encounter(*red, fighter("B", "Blue", hp=HP, agility=99), turn_rounding=rounding), 1)
        fight.play_out()
    kinds = [event.kind for event in fight.events]
    assert fight.state.cycle == kinds[: kinds.index("move")].count("turn") == 2 + 3


@pytest.mark.parametrize(("name", "chapter"), ONLY_IN_A_CHAPTER.items())
def test_the_rest_are_worked_in_a_chapter(name, chapter):
    assert f"{name}.worked(" in files(GAME.book).joinpath(f"{chapter}.ipynb").read_text("utf-8")


@contextmanager
def reach_changed(**functions):
    with pytest.MonkeyPatch.context() as patch:
        for name, function in functions.items():
            patch.setattr(reach, name, function)
        forget_all()
        yield
    forget_all()


def whom_each_part_attacks(met, who):
    state = GrailState(met)
    offered = [move for move, refusal in ACTION.offers(state, who, None) if not refusal]
    reached = [a for a in odds_table(met) if a.in_reach and a.attacker == met.combatants[who]]
    chosen = [tactics["action"](state, who, None) for tactics in GAME.tactics.values()]
    return [
        {move.target for move in offered if isinstance(move, Attack)},
        {met.who(attack.target.name) for attack in reached},
        *({move.target} if isinstance(move, Attack) else set() for move in chosen),
    ]


def test_reach_and_targeting_have_one_definition():
    masters = fighter("M", "Red", "master", "rear"), fighter("N", "Blue", "master", "rear")
    met = encounter(fighter("A", "Red"), fighter("B", "Blue"), *masters, fighter("C", "Red"))
    assert (whom_each_part_attacks(met, 0), whom_each_part_attacks(met, 2)) == ([{1}] * 4, [set()] * 4)
    with reach_changed(in_reach=lambda skill, from_front, at_front: not from_front or not at_front):
        assert whom_each_part_attacks(met, 2)[:2] == [{1, 3}] * 2
        assert all(whom_each_part_attacks(met, 2))
    with reach_changed(in_reach=lambda skill, from_front, at_front: True, candidates=lambda *_: (3,)):
        assert whom_each_part_attacks(met, 0) == [{3}] * 4
