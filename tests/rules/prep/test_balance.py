"""Balancing meets its target on fights that it never saw, or says that it cannot."""

import pytest

from tests.support.encounters import encounter_of, reference
from threefronts.rules import InputError, sample, simulate
from threefronts.rules.core.registry import game_ids, game_of
from threefronts.rules.prep.balance import CHANGES, Balancing
from threefronts.rules.prep.ladders import describe_changes, free_name, ladders_for
from threefronts.rules.prep.results import players_group


def test_enemy_hp_brings_a_duel_to_a_win_rate():
    duel = sample("occult", "duel")
    outcome = Balancing(duel, "win_rate", 0.8, ["hp"], seed=1, fights=800).finish()
    assert outcome.reached
    assert outcome.encounter == duel.with_combatant("Oni", hp=outcome.encounter["Oni"].hp)
    assert outcome.changes == [f"Oni: HP 30 → {outcome.encounter['Oni'].hp}"]
    assert simulate(outcome.encounter, 1500, seed=99).win_rate("party").value == pytest.approx(0.8, abs=0.06)


def test_slices_give_the_same_answer_and_progress_only_grows():
    def balancing():
        return Balancing(reference("grail"), "hp_lost", 0.4, CHANGES, players="Blue", seed=3, fights=50)

    sliced, progress = balancing(), []
    while not sliced.done:
        sliced.advance(0.002)
        progress.append(sliced.progress)
    assert progress == sorted(progress)
    assert progress[-1] == 1
    assert sliced.outcome == balancing().finish()
    assert sliced.outcome.encounter["Charioteer"] == reference("grail")["Charioteer"]


def test_a_target_out_of_reach_is_said_to_be():
    hero = {"name": "Ren", "side": "party", "row": "front", "hp": 20, "weapon_damage": "9d6", "accuracy": 9}
    harmless = encounter_of("occult", hero, {"name": "Dummy", "side": "enemy", "row": "front", "hp": 5})
    outcome = Balancing(harmless, "win_rate", 0.5, ["hp"], seed=1, fights=100).finish()
    assert (outcome.reached, outcome.encounter) == (False, harmless)
    assert outcome.verdict == "50% cannot be reached with these changes. The nearest found is 100.0%."


@pytest.mark.parametrize("game_id", game_ids())
def test_every_ladder_leaves_the_players_alone_and_can_be_fought(game_id):
    encounter = reference(game_id)
    team = encounter.combatants[0].team
    for make in ladders_for(CHANGES):
        ladder = make(encounter, players_group(encounter))
        assert ladder.rung(0) == encounter
        for level in (ladder.easiest, -ladder.stride, ladder.stride, ladder.hardest):
            rung = ladder.rung(level)
            game_of(rung).check(rung)
            assert describe_changes(encounter, rung)
            assert [c for c in rung.combatants if c.team == team] == [
                c for c in encounter.combatants if c.team == team
            ]


def test_a_copy_gets_a_name_of_its_own():
    taken = ["Jun", "Imp 1", "IMP 2"]
    assert [free_name(name, taken) for name in ("Ghost", "Jun", "Imp 1")] == ["Ghost", "Jun 2", "Imp 3"]


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (("win_rate", 0.5), "turn limit"),
        (("hp_lost", 50), "from 0% to 100%"),
        (("hp_lost", 0.5, []), "at least one"),
        (("hp_lost", 0.5, ["atack"]), "Did you mean “attack”"),
    ],
)
def test_a_bad_request_is_refused(request_, message):
    with pytest.raises(InputError, match=message):
        Balancing(reference("grail"), *request_)
