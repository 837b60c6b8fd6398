from fractions import Fraction

import icepool
import pytest

from tests.support.grail import encounter, every_ruling, fighter
from tests.support.outcomes import outcomes
from threefronts.rules import odds_table, sample
from threefronts.rules.grail.actions import perform
from threefronts.rules.grail.closed_form import L, lead_needed, win_chance, worth_of_one
from threefronts.rules.grail.moves import Ambush, Betray, TrooperAttack, UseSkill
from threefronts.rules.grail.odds import chance_to_win, flee_chance, preview
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.scene import Scene


def chances(die):
    return {outcome: Fraction(weight, die.denominator()) for outcome, weight in die.items() if weight}


@pytest.mark.parametrize("rulings", every_ruling("check_dice", "damage"), ids=str)
def test_the_table_agrees_with_icepool(rulings):
    dice = 2 @ icepool.d(int(rulings["check_dice"][2:]))
    gap = dice - dice
    for attack in odds_table(sample("grail", "bridge").with_rulings(**rulings)):
        stat = "strength" if attack.type == "physical" else "magic"
        own, theirs = getattr(attack.attacker, stat), getattr(attack.target, stat)
        added = own if rulings["damage"] == "margin_plus_stat" else 0
        margin = gap + own - theirs
        assert attack.damage.chances() == chances(margin.map({m: (m + added) * (m > 0) for m in margin}))


@pytest.mark.parametrize("rulings", every_ruling("check_dice", "damage", "support_adds_to"), ids=str)
@pytest.mark.parametrize("move", [TrooperAttack("magic", 2), UseSkill("Heavy Blow", 2), Ambush(1)], ids=str)
def test_a_preview_is_what_the_engine_deals_over_all_the_dice(rulings, move):
    allies = (
        fighter("A", "Red", skills=["Heavy Blow"], luck=3, alliance="x"),
        fighter("C", "Green", alliance="x", hp=99),
    )
    met = encounter(*allies, fighter("T", "Blue", "trooper", hp=99), fighter("B", "Blue"), **rulings)
    state, action = Scene(met).support("C", "A").state, Betray() if isinstance(move, Ambush) else move
    dealt = outcomes(
        state,
        lambda state, table: perform(state, table, 0, action),
        lambda played, events: sum(state.hp) - sum(played.hp),
    )
    assert preview(state, 0, move).chances() == dealt


@pytest.mark.parametrize("sides", [8, 10])
def test_the_closed_form_holds_at_every_lead(sides):
    rulings = Rulings(check_dice=f"2d{sides}")
    for lead in range(-2 * sides, 2 * sides + 2, 3):
        assert win_chance(sides, lead).subs(L, lead) == chance_to_win(rulings, lead)
    assert worth_of_one(sides, 2).subs(L, 2) == chance_to_win(rulings, 3) - chance_to_win(rulings, 2)
    needed = lead_needed(sides, Fraction(3, 5))
    assert chance_to_win(rulings, needed - 1) < Fraction(3, 5) <= chance_to_win(rulings, needed)


def test_the_chance_to_flee():
    dice = 2 @ icepool.d8
    without_ties = (dice + 5 - dice - 3).reroll([0], depth="inf")
    assert flee_chance(Rulings(), 5, 3) == without_ties.probability(">", 0)
    # Among equals, each is as likely as any other to come out on top.
    assert [flee_chance(Rulings(), 4, *[4] * n) for n in range(4)] == [Fraction(1, n) for n in range(1, 5)]
