"""The GM steps in while a question is open. Every figure is worked by hand."""

import pytest

from threefronts.rules import Fight, InputError, sample
from threefronts.rules.cards.deck import UNSEEN, card
from threefronts.rules.cards.scene import Scene
from threefronts.rules.core.keys import changed
from threefronts.rules.core.script import scripted
from threefronts.rules.files.saved_fight import read_fight, write_fight

EXAMPLE = sample("cards", "example").with_combatant("Aki", skills=[]).with_combatant("Ben", skills=[])
DUEL = sample("cards", "duel")
AKI, BEN, CHIE, DOYUN, ARCHER, GOBLIN, OGRE, SHAMAN = range(8)
PARTY_FIRST = {"Aki": "10♠", "Ben": "9♠", "Chie": "8♠", "Doyun": "7♠", "Goblin archer": "6♠"}
ENEMIES_FIRST = PARTY_FIRST | {"Goblin archer": "K♠"}


def bidden(encounter, bids):
    """A fight with real cards, at its first action."""
    lay = [("bid", name, ("bid", UNSEEN)) for name in bids]
    turn_up = [("bid-card", name, card(text)) for name, text in bids.items()]
    return scripted(encounter, [("hands", "Aki", "real"), *lay, *turn_up])


def answer(fight, *answers):
    for each in answers:
        fight.answer(card(each) if isinstance(each, str) and each[-1] in "♥♣♠♦" else each)
    return fight


def asked(fight):
    return fight.question.purpose, fight.question.who


def kinds(fight):
    return [event.kind for event in fight.events]


def test_damage_comes_off_the_corrected_hp():
    fight = bidden(EXAMPLE, PARTY_FIRST)
    fight.correct(OGRE, "hp", 28)
    answer(fight, ("attack", "physical", OGRE), "10♣")
    fight.correct(OGRE, "hp", 30)
    assert answer(fight, "5♥").state.hp[OGRE] == 30 - (6 + 3 + 10 - 12)


def test_a_barrier_and_a_changed_sheet_count_in_the_attack_under_way():
    fight = answer(bidden(EXAMPLE, PARTY_FIRST), ("attack", "physical", OGRE), "10♣")
    fight.correct(OGRE, "barrier", 2)
    fight.change(AKI, strength=8)
    had = fight.state.hp[OGRE]
    assert had - answer(fight, "5♥").state.hp[OGRE] == 6 + 8 + 10 - (12 + 2)


def test_a_declared_blow_lands_though_its_dealer_is_down_but_nothing_lands_on_the_fallen():
    fight = answer(bidden(EXAMPLE, PARTY_FIRST), ("attack", "physical", OGRE), "10♣")
    fight.correct(AKI, "hp", 0)
    assert answer(fight, "5♥").state.hp[OGRE] == EXAMPLE["Ogre"].max_hp - 7
    answer(fight, ("attack", "physical", GOBLIN), "5♠")
    fight.correct(GOBLIN, "hp", 0)
    answer(fight, "5♦")
    assert (kinds(fight).count("clash"), fight.state.fallen, fight.state.hate[ARCHER]) == (
        1,
        [AKI, GOBLIN],
        {},
    )


def test_whoever_is_down_begins_nothing_and_is_not_attacked():
    fight = bidden(EXAMPLE, ENEMIES_FIRST)
    answer(fight, ("attack", "physical", CHIE), ("attack", "physical", AKI), "wait")
    fight.correct(ARCHER, "hp", 0)
    fight.correct(AKI, "hp", 0)
    answer(fight, "wait", ARCHER)
    assert "attack" not in kinds(fight)
    assert "too-late" in kinds(fight)
    assert asked(fight) == ("action", BEN)


def test_a_mistyped_knockout_gives_back_the_go_that_it_took():
    fight = bidden(EXAMPLE, PARTY_FIRST)
    fight.correct(AKI, "hp", 0)
    assert asked(fight) == ("action", BEN)
    fight.correct(OGRE, "hp", 20)
    fight.correct(AKI, "hp", 20)
    assert asked(answer(fight, "wait")) == ("action", AKI)
    assert asked(answer(fight, "wait")) == ("action", CHIE)


def test_a_mistyped_knockout_that_ends_the_turn_gives_the_go_back_even_after_a_reload():
    fight = answer(bidden(EXAMPLE, ENEMIES_FIRST), *["wait"] * 7)
    fight.correct(AKI, "barrier", 4)
    fight.correct(DOYUN, "hp", 0)
    assert (fight.state.cycle, fight.state.barrier[AKI]) == (2, 0)
    fight = read_fight(write_fight(fight))
    fight.correct(DOYUN, "hp", 5)
    assert (asked(fight), fight.state.cycle, fight.state.barrier[AKI]) == (("action", DOYUN), 1, 4)


def test_a_mistyped_knockout_gives_back_the_rows_and_the_wounds():
    fight = answer(bidden(EXAMPLE, PARTY_FIRST), ("attack", "physical", OGRE), "10♣", "5♥")
    fight.correct(GOBLIN, "hp", 0)
    before = fight.state
    fight.correct(OGRE, "hp", 0)
    assert (fight.state.row[ARCHER], fight.state.row[SHAMAN]) == (1, 2)
    fight.correct(OGRE, "hp", before.hp[OGRE])
    assert (fight.state.row, fight.state.lane, fight.state.wounds) == (before.row, before.lane, before.wounds)


def test_once_play_has_moved_on_the_rows_and_the_go_stay_lost():
    fight = bidden(EXAMPLE, PARTY_FIRST)
    for who in (BEN, AKI):
        fight.correct(who, "hp", 0)
    answer(fight, "wait").correct(AKI, "hp", 5)
    assert [(fight.state.row[who], fight.state.lane[who]) for who in (AKI, CHIE)] == [(1, 1), (1, 2)]
    assert asked(answer(fight, "wait")) == ("action", ARCHER)


def test_someone_knocked_out_and_back_while_bids_are_laid_still_bids():
    fight = scripted(EXAMPLE, [("hands", "Aki", "real")])
    fight.correct(AKI, "hp", 0)
    fight.correct(AKI, "hp", 20)
    assert asked(answer(fight, *[("bid", UNSEEN)] * 4)) == ("bid", AKI)


def test_a_declared_move_is_refused_if_a_correction_would_leave_the_front_empty():
    fight = answer(bidden(EXAMPLE, ENEMIES_FIRST), "wait", "wait", ("move", "back"))
    fight.correct(GOBLIN, "hp", 0)
    answer(fight, "wait")
    assert (fight.state.row[OGRE], fight.events[-1].rule) == (1, "cards.front-row")


def test_a_latecomer_takes_the_nearest_cell_that_nobody_has_or_is_after_and_bids_next_turn():
    fight = answer(bidden(EXAMPLE, ENEMIES_FIRST), "wait", "wait", ("move", "back"))
    fight.join(changed(EXAMPLE["Goblin archer"], name="Rat"))
    fight.join(changed(EXAMPLE["Aki"], name="Eun"))
    assert list(zip(fight.state.row[8:], fight.state.lane[8:], strict=True)) == [(2, 3), (1, 1)]
    assert asked(fight) == ("action", SHAMAN)
    fight.controlled, fight.typed = {9}, set()
    while asked(fight) != ("bid", 9):
        fight.next()
    assert (asked(fight), fight.state.cycle, len(fight.state.hand(9))) == (("bid", 9), 2, 3)


def test_a_latecomer_reopens_a_finished_fight_from_the_front_row():
    fight = Fight(DUEL, 1)
    fight.play_out()
    fight.join(changed(DUEL.combatants[fight.state.fallen[0]], name="Avenger", row=3))
    assert (fight.state.over, fight.state.winner, fight.state.row[2]) == (False, None, 1)
    fight.play_out()
    assert fight.state.over


@pytest.mark.parametrize(
    ("like", "room", "rule"), [("Goblin", 8, "cards.formation"), ("Aki", 5, "cards.deck")]
)
def test_a_latecomer_needs_a_cell_and_a_hand(like, room, rule):
    fight = Fight(DUEL.with_rulings(hand_size=7), 0)
    for number in range(room):
        fight.join(changed(DUEL[like], name=f"No. {number}"))
    with pytest.raises(InputError) as raised:
        fight.join(changed(DUEL[like], name="One too many"))
    assert (raised.value.rule, len(fight.state.hp)) == (rule, 2 + room)


def test_cards_drawn_are_the_secret_of_those_who_share_the_hand():
    fight = Fight(EXAMPLE, 0)
    fight.controlled = {GOBLIN}
    list(fight.playing_on(to_reader=True))
    answer(fight, "exchange")
    list(fight.playing_on(to_reader=True))
    fight.finish_step()
    secrets = [(event.facts["who"], event.seen_by) for event in fight.events if event.seen_by]
    enemies = (ARCHER, GOBLIN, OGRE, SHAMAN)
    assert secrets[:6] == [*((who, (who,)) for who in range(4)), (ARCHER, enemies), (GOBLIN, enemies)]
    assert [set(event.facts) for event in fight.events if event.kind == "exchange"] == [{"who", "given"}]


def test_healing_in_a_worked_example_raises_nobody_into_a_cell_that_is_taken():
    assert Scene(EXAMPLE).knock_out("Aki", "Ben").restore("Chie", "Aki", 5).state.hp[AKI] == 0
