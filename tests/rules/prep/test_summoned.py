"""Combatants who join a simulated fight are in none of its counts."""

import pytest

from threefronts.rules import Fight, balance, sample, simulate
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.samples import library_encounters


def with_summoners(encounter):
    document = write_document(encounter)
    calls = {"when": "go_start", "does": "summon", "what": "Imp", "sheet": "hp 1, skills = Giggle"}
    skills = [
        {"name": "Call", "uses": 2, "use": "automatic", "effects": [calls]},
        {"name": "Giggle", "text": "Hee"},
    ]
    for who in (0, -1):
        document["combatant"][who]["skills"] = ["Call"]
    return read_document(document | {"skill": [*document.get("skill", ()), *skills]})


@pytest.mark.parametrize("game_id", game_ids())
def test_results_tell_of_the_encounters_own_combatants(game_id):
    encounter = with_summoners(sample(game_id, next(iter(library_encounters(game_id)))))
    results = simulate(encounter, 1, 1)
    fight = Fight(encounter, results.outlook().worst_seed)
    fight.play_out()
    party = encounter.members[results.outlook().group]
    assert len(fight.state.hp) > len(encounter.combatants) == len(results.drops)
    lost = sum(encounter.combatants[who].max_hp - fight.state.hp[who] for who in party)
    assert (results.outlook().hp_lost_counts, results.unplayed) == ({lost: 1}, ["Giggle"])


def test_balancing_changes_the_enemies_and_adds_none_of_the_summoned():
    duel = with_summoners(sample("occult", "duel"))
    outcome = balance(duel, "hp_lost", 0.3, ["hp", "attack"], seed=1, fights=50)
    assert [one.name for one in outcome.encounter.combatants] == [one.name for one in duel.combatants]
    assert outcome.changes
    assert outcome.measured.value == pytest.approx(0.3, abs=0.15)
