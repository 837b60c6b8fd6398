"""Balancing meets its target on fights that it never saw, or says that it cannot."""

from dataclasses import replace
from random import Random

import pytest

from tests.support.encounters import DATA, encounter_of, reference
from threefronts.rules import InputError, load_encounter, sample, simulate
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import DiceSum, Whole
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.prep.balance import CHANGES, Balancing
from threefronts.rules.prep.ladders import describe_changes, free_name, ladders_for
from threefronts.rules.samples import library_encounters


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


def test_changes_that_do_nothing_alone_are_made_together():
    vermin = load_encounter(DATA / "commands" / "balance_false_unreachable.csv")
    balancing = Balancing(vermin, "win_rate", 0.6, ["hp", "numbers"], seed=1, fights=50)
    # In this process: starting workers for each short run would take longer than its fights.
    while not (outcome := balancing.outcome):
        balancing.advance()
    assert outcome.measured.low < 0.6 < outcome.measured.high
    assert len(outcome.encounter.combatants) > len(vermin.combatants)


def test_hp_goes_as_far_as_it_must():
    frail = sample("occult", "duel").with_combatant("Oni", hp=1)
    assert Balancing(frail, "win_rate", 0.5, ["hp"], seed=1, fights=800).finish().reached


def test_a_target_between_two_steps_is_not_called_out_of_reach():
    outcome = Balancing(sample("occult", "duel"), "win_rate", 0.25, ["numbers"], seed=1, fights=200).finish()
    assert not outcome.reached
    assert outcome.verdict.startswith("These changes are too coarse to land on 25%.")


def test_flat_damage_stops_at_0():
    ambush = load_encounter(DATA / "commands" / "balance_writes_unloadable.csv")
    outcome = Balancing(ambush, "win_rate", 0.8, ["attack"], seed=1, fights=200).finish()
    assert str(outcome.encounter["Imp"].weapon_damage) == "0"


def every_ladder(encounter):
    makers = [*ladders_for(CHANGES), ladders_for(CHANGES, jointly=True)[0]]
    return [make(encounter, encounter_players(encounter)) for make in makers]


def encounter_players(encounter):
    return min(encounter.members, key=lambda group: (group != "party", group))


def at_the_edges(encounter, random):
    """The encounter with long names, and with numbers and dice at or near their limits."""
    for who, combatant in enumerate(encounter.combatants):
        for name, key in keys_of(type(combatant)).items():
            match key.kind:
                case Whole(low, high) if high > 99 and name != "current_hp":
                    value = random.choice([low, low + 1, max(low, 0), 3, high - 1, high])
                case DiceSum():
                    value = random.choice(["0", "2", "999", "1d2-999", "1d6-5", "30d6+998"])
                case _ if name == "name":
                    value = random.choice([f"{'名' * 58} {who}", f"Imp {who}", f"={who}"])
                case _:
                    continue
            encounter = encounter.with_combatant(who, **{name: value})
    return encounter


@pytest.mark.parametrize("game_id", game_ids())
def test_every_rung_of_every_ladder_reads_back_and_leaves_the_players_alone(game_id):
    random = Random(game_id)
    encounter = at_the_edges(sample(game_id, next(iter(library_encounters(game_id)))), random)
    players = [encounter.combatants[who] for who in encounter.members[encounter_players(encounter)]]
    rungs = set()
    for ladder in every_ladder(encounter):
        assert ladder.rung(0) == encounter
        rungs.update(map(ladder.rung, range(ladder.easiest, ladder.hardest + 1)))
    for rung in rungs - {encounter}:
        assert read_document(write_document(rung)) == rung
        assert describe_changes(encounter, rung)
        assert all(player in rung.combatants for player in players)


@pytest.mark.parametrize("game_id", game_ids())
def test_the_ladders_are_the_same_in_any_order_of_rows(game_id):
    listed = reference(game_id)
    for who in range(len(listed.combatants)):
        listed = listed.with_combatant(who, hp=20)
    mirrored = replace(listed, combatants=listed.combatants[::-1])
    for ladder, other in zip(every_ladder(listed), every_ladder(mirrored), strict=True):
        for level in (-ladder.stride, ladder.stride, 2 * ladder.stride):
            assert set(ladder.rung(level).combatants) == set(other.rung(level).combatants)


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
