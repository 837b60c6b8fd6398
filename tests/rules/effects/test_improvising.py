"""What the GM does in mid-fight, and which questions reach the reader, in the least game with effects."""

import pytest

from tests.rules.effects.test_firing import AMY, ANN, BEN, BOB, document, on, skill
from tests.support import ring
from threefronts.rules import Fight, InputError
from threefronts.rules.core.encounter import MAX_SKILLS
from threefronts.rules.files.document import read_document
from threefronts.rules.files.saved_fight import read_fight, write_fight

POTION = skill(on("any_time", "heal", 6, to="ally"), name="Potion", uses=2)
PRAYER = {"name": "Prayer", "text": "The bell answers.", "cost": 3, "paid_in": "hp", "uses": 1}


def fight_with(*skills, typed=(), **sheets):
    fight = Fight(read_document(document(*skills, **sheets)), seed=1)
    fight.controlled, fight.typed = {ANN, AMY, BOB, BEN}, set(typed)
    return fight


def kinds(fight):
    return [event.kind for event in fight.latest_events]


def test_a_skill_that_would_gain_little_is_offered_only_to_one_who_wants_every_question():
    for asks_always, asked in ((False, ("action", AMY)), (True, ("effect", ANN))):
        effort = skill(on("after_check", "bonus", 1, what="attack"), cost=9, paid_in="hp")
        fight = fight_with(effort)
        fight.asks_always = asks_always
        fight.answer(ring.Punch(BOB))
        assert (fight.question.purpose, fight.question.who, fight.state.hp[ANN]) == (*asked, 20)
        assert read_fight(write_fight(fight)).asks_always == asks_always


def test_a_skill_that_is_worth_its_price_is_offered():
    fight = fight_with(POTION)
    fight.affect(AMY, "damage", 15)
    assert (fight.question.purpose, fight.question.who) == ("effect", ANN)
    fight.answer(("invoke", "Potion", 1, AMY))
    assert (fight.state.hp[AMY], fight.question.purpose, fight.step) == (11, "action", 0)


def test_what_can_wait_is_offered_after_a_blow_only_to_one_holder_for_someone_at_half_hp():
    fight = fight_with(POTION, Amy={"skills": ["Potion"]})
    fight.affect(AMY, "damage", 9)
    assert fight.question.purpose == "action"
    fight.affect(AMY, "damage", 1)
    assert (fight.question.purpose, fight.question.who) == ("effect", AMY)
    fight.answer("hold")
    assert (fight.question.purpose, fight.state.hp[AMY]) == ("action", 10)


def test_a_status_that_only_the_table_understands_is_offered():
    brand = skill(on("before_check", "status", what="Marked", to="other"), uses=1)
    fight = fight_with(brand, {"name": "Marked", "is_status": True, "text": "The hounds know the scent."})
    fight.answer(ring.Punch(BOB))
    assert (fight.question.purpose, fight.question.who) == ("effect", ANN)


@pytest.mark.parametrize(("tactics_use_it", "hp"), [(True, 11), (False, 5)])
def test_a_skill_that_is_not_to_be_asked_about_is_left_to_tactics_or_unused(tactics_use_it, hp):
    elixir = skill(on("any_time", "heal", 12, to="ally"), name="Elixir", uses=1)
    fight = fight_with(POTION, elixir)
    fight.unasked_skills = {"Potion": tactics_use_it, "Elixir": False}
    fight = read_fight(write_fight(fight))
    fight.affect(AMY, "damage", 15)
    assert (fight.question.purpose, fight.state.hp[AMY]) == ("action", hp)


def test_the_summoned_are_played_by_whoever_plays_their_summoner():
    fight = fight_with(skill(on("action", "summon", what="Imp", sheet="hp 4")))
    fight.controlled = {ANN}
    fight.answer(("invoke", "Trick", 1))
    list(fight.playing_on(to_reader=True))
    assert fight.question.who == 4 and fight.played_by_reader == {ANN, 4}
    fight.controlled = {AMY}
    assert not fight.waits_for_reader(fight.question)


def test_damage_meets_resistance_and_leaves_the_open_question_as_it_was():
    fight = fight_with(typed=["roll"], Bob={"resists": "fire"})
    fight.answer(ring.Punch(BOB))
    asked = fight.question
    fight.affect(BOB, "damage", "2d6+power", tags=["Fire"])
    assert fight.is_improvising and str(fight.question.dice) == "2d6"
    fight = read_fight(write_fight(fight))
    fight.answer(8)
    assert (fight.state.hp[BOB], fight.question) == (16, asked)
    fight.affect(BOB, "heal", 9)
    assert fight.state.hp[BOB] == 20
    fight.undo()
    assert fight.state.hp[BOB] == 16


def test_the_gms_changes_add_up_and_each_can_be_ended():
    fight = fight_with()
    fight.affect(BOB, "stat", 2, what="power", lasts=1)
    fight.affect(BOB, "stat", 3, what="Power")
    assert fight.state.sheets[BOB].power == 6
    for _ in range(4):
        fight.answer(ring.Wait())
    assert fight.state.sheets[BOB].power == 4
    fight.end_effect(BOB, 0)
    assert fight.state.sheets[BOB].power == 1


def test_a_new_status_and_a_new_counter_keep_their_names_through_a_save():
    fight = fight_with()
    fight.give_status(BOB, ring.Skill(name="On the ropes", is_status=True), lasts=2)
    fight.give_status(BEN, "on the ropes")
    fight.set_counter(BOB, "Blood Debt", 3)
    fight.set_counter(BOB, "blood debt", 5)
    state = read_fight(write_fight(fight)).state
    assert state.statuses_of(BOB) == state.statuses_of(BEN) == ["On the ropes"]
    assert list(state.counters_of(BOB).values()) == [5]
    assert dict(state.encounter[BOB].counters.items) == {"Blood Debt": 0}


def test_a_skill_is_used_out_of_turn_at_its_price_and_its_uses_can_be_set():
    fight = fight_with(POTION, PRAYER)
    fight.use_skill(ANN, "Prayer")
    assert (fight.state.hp[ANN], kinds(fight)) == (17, ["effect-used"])
    fight.use_skill(ANN, "Potion", ANN)
    assert fight.state.hp[ANN] == 20
    with pytest.raises(InputError, match="too few uses"):
        fight.use_skill(ANN, "Prayer")
    fight.set_uses(ANN, "Prayer", 1)
    fight.use_skill(ANN, "Prayer")
    assert (fight.state.hp[ANN], fight.step) == (17, 0)


def test_a_skill_that_needs_a_blow_is_paid_for_and_left_to_the_gm():
    fight = fight_with(skill(on("dealing_damage", "more_damage", 4), uses=1))
    fight.use_skill(ANN, "Trick")
    assert kinds(fight) == ["effect-used", "effect-by-hand"]


def test_nothing_answers_a_removal_and_a_correction_takes_it_back():
    fight = fight_with(skill(on("fall", "damage", 5, to="foes")))
    fight.remove(ANN)
    assert (fight.state.hp, kinds(fight), fight.question.who) == ([0, 20, 20, 20], ["effect-removed"], AMY)
    fight.remove(AMY)
    assert fight.state.winner == "B"
    fight.correct(ANN, "hp", 7)
    assert (fight.state.removed, fight.state.over) == ([AMY], False)


@pytest.mark.parametrize(
    ("deed", "told"),
    [
        (lambda fight: fight.affect(BOB, "damage", -5), "below 0"),
        (lambda fight: fight.affect(BOB, "damage", "2d6+"), "not an amount"),
        (lambda fight: fight.affect(BOB, "damage", ""), "needs"),
        (lambda fight: fight.affect(BOB, "stat", 1, what="powr"), "Power"),
        (lambda fight: fight.affect(BOB, "stat", 1, what="power", until="used"), "never used up"),
        (lambda fight: fight.affect(9, "heal", 1), "from 0 to 3"),
        (lambda fight: fight.give_status(BOB, "Potion"), "not a status"),
        (lambda fight: fight.set_counter(BOB, "power", 1), "not a counter"),
        (lambda fight: fight.set_counter(BOB, "a+b", 1), "letters and digits"),
        (lambda fight: fight.use_skill(BOB, "Potion"), "does not have"),
        (lambda fight: fight.use_skill(ANN, "Potion"), "would do nothing"),
        (lambda fight: fight.end_effect(BOB, 0), "bears no effect"),
    ],
)
def test_what_makes_no_sense_is_refused_and_changes_nothing(deed, told):
    fight = fight_with(POTION)
    before = write_fight(fight)
    with pytest.raises(InputError, match=told):
        deed(fight)
    assert write_fight(fight) == before


def test_no_more_statuses_are_made_up_than_a_save_can_hold():
    fight = fight_with(*({"name": f"S{n}", "is_status": True} for n in range(MAX_SKILLS)))
    with pytest.raises(InputError, match="at most"):
        fight.give_status(BOB, ring.Skill(name="One more", is_status=True))
