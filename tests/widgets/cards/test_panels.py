import pytest
from markupsafe import Markup

from threefronts.rules import Fight, sample
from threefronts.rules.cards.deck import JOKER, card
from threefronts.widgets.cards.chapters.attack import AttackBench
from threefronts.widgets.cards.chapters.fleeing import EscapeOdds
from threefronts.widgets.cards.chapters.hate import HateLedger
from threefronts.widgets.cards.chapters.initiative import InitiativeTable
from threefronts.widgets.cards.chapters.odds import EdgeOdds
from threefronts.widgets.cards.chapters.reach import ReachBoard
from threefronts.widgets.cards.chapters.skills import SkillPicker
from threefronts.widgets.cards.playing_cards import card_name
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import join
from threefronts.widgets.narration import log_items

AKI, BEN, CHIE, DOYUN, ARCHER, GOBLIN, OGRE, SHAMAN = range(8)
GUIDE = guide_for("cards")


def after(panel, *actions):
    for name, *arguments in actions:
        panel.perform(name, *arguments)
    return Markup(panel.html).striptags()


def test_the_reach_board_follows_range_moves_and_knockouts():
    board = ReachBoard()
    assert "Chie can reach: Goblin, Ogre." in after(board)
    assert "Doyun can reach nobody" in after(board, ("touch", DOYUN))
    assert "can reach: Goblin archer, Goblin, Ogre." in after(board, ("set_range", 4))
    assert "Aimed at Goblin, the spell also covers: Goblin archer." in after(board, ("set_attack", "line"))
    assert "Goblin shaman." in after(board, ("place", "party", 1, 1, DOYUN))
    assert "row 2 becomes row 1" in after(board, ("set_tool", "drop"), ("touch", GOBLIN), ("touch", OGRE))
    assert "Row 1 would be left empty" in after(board, ("place", "enemy", 3, 1, ARCHER))
    assert "own grid" in after(board, ("place", "party", 3, 3, ARCHER))
    assert "nobody left" in after(board, ("touch", ARCHER), ("touch", SHAMAN))
    assert "can reach: Ogre." in after(board, ("revive", OGRE))


def test_the_attack_bench_follows_suits_stats_and_jokers():
    bench = AttackBench()
    assert "17Attack−5Defense)=12" in after(bench)
    assert "14Attack−5Defense)=9" in after(bench, ("set_suit", 0, 3))
    assert "20Attack−5Defense)=15" in after(bench, ("set_stat", 0, "agility", 8))
    after(bench, ("set_rank", 0, 5))
    assert bench.cards == [card("5♦"), card("5♠")]
    assert "the defense is 0" in after(bench, ("set_suit", 1, 4))
    assert "The attack misses" in after(bench, ("set_suit", 0, 4))
    after(bench, ("set_fighter", 0, GOBLIN))
    assert bench.pair == [GOBLIN, AKI]


def test_the_initiative_table_breaks_ties_refuses_jokers_and_hides_the_gm():
    table = InitiativeTable()
    assert "9BenGoblin archer" in after(table)
    assert "10Ben9Goblin archer" in after(table, ("lay", BEN, card("Q♣")))
    assert "A joker cannot be laid" in after(table, ("lay", BEN, JOKER))
    after(table, ("deal",))
    assert not any(card_name(c) in table.html for c in table.state.hands[ARCHER] if c < JOKER)
    assert "Goblin archer" in after(table, ("turn_up",))


def test_the_hate_ledger_gives_its_reasons():
    ledger = HateLedger()
    assert "Goblin archer goes for Ben, the most hated in its reach (2)" in after(ledger, ("hit",))
    assert "Ogre hates Ben 5 more for healing Aki" in after(
        ledger, ("choose", OGRE), ("hit_back",), ("heal",)
    )
    assert "The party wins" in after(ledger, ("set_amount", 15), *[("hit",)] * 6)


def test_the_escape_odds_follow_the_attackers():
    odds = EscapeOdds()
    assert "Chance to escape44%With Getaway69%" in after(odds)
    assert "Chance to escape100%" in after(odds, ("set_chaser", GOBLIN, False), ("set_chaser", OGRE, False))


def test_the_skill_picker_follows_the_suit():
    picker = SkillPicker()
    assert "Heavy blow ✓" in after(picker)
    assert "Heavy blow ✗" in after(picker, ("set_suit", 1))
    assert "2 skills may be used" in after(picker, ("set_fighter", picker.encounter.who("Ren")))


@pytest.mark.parametrize(
    "panel_type", [ReachBoard, AttackBench, InitiativeTable, HateLedger, SkillPicker, EscapeOdds, EdgeOdds]
)
def test_every_widget_follows_the_rulings(panel_type):
    panel = panel_type()
    stored = '{"empty_rows": "skip", "card_values": "plain", "jokers": 0, "hand_size": 7, "hate": false}'
    assert "Rulings that differ" in after(panel, ("hear_storage", {"rulings.cards": stored}))
    assert panel.encounter.rulings.hand_size == 7


def test_the_board_and_log_hide_other_hands_and_bids():
    fight = Fight(sample("cards", "example"), 2)
    fight.controlled = {DOYUN}
    fight.next()
    fight.next()
    state = fight.state
    assert (state.phase, fight.question.who) == ("bid", DOYUN)
    shown = join(GUIDE.board(state, {DOYUN}, None), log_items(fight.events, fight.encounter, {DOYUN}))
    assert {c for c in range(JOKER) if f'"{card_name(c)}"' in shown} == set(state.hands[DOYUN]) - {52, 53}


def test_a_typed_card_is_picked_from_four_suit_rows():
    fight = Fight(sample("cards", "duel"), 0)
    fight.typed = {"draw"}
    fight.next()
    assert [len(row) for row in GUIDE.pile_rows(fight.question)] == [13, 13, 13, 13, 1]


def test_names_stay_text_on_the_mat_and_a_draft_board():
    encounter = sample("cards", "example").with_combatant(BEN, name="<i>x", lane=2)
    for shown in (GUIDE.play_aid(encounter)[1], GUIDE.placement(encounter, AKI)):
        assert "&lt;i&gt;x" in join(shown)
        assert "<i>x" not in join(shown)


def test_the_closed_form_adds_up_to_the_exact_chance():
    assert "989" in join(GUIDE.closed_form(sample("cards", "cellar"), AKI, OGRE, "physical"))
