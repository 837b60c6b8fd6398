import pytest

from tests.support.occult import encounter, foe, hero
from threefronts.rules import InputError, sample
from threefronts.rules.occult.scene import Scene

CAST = encounter(hero("A", skills=["Sacred Circle"]), foe("X"), foe("Y", "rear"))


def test_each_defender_may_have_a_roll_of_their_own():
    scene = (
        Scene(sample("occult", "firestorm")).declare("Witch", "Hellfire").react("Goro", "Bodyguard", "Sae")
    )
    scene.resolve(attack=7, defense={"Goro": 2, "Ren": 12, "Toma": 12}, damage=8)
    assert [(e.facts["who"], e.facts["damage"]) for e in scene.events if e.kind == "damaged"] == [(0, 14)]


def test_it_stops_where_the_dice_run_out():
    assert Scene(CAST).declare("A", "physical").resolve(attack=7).events[-1].facts["purpose"] == "attack"


def test_what_the_rules_refuse_is_an_event_and_changes_nothing():
    scene = Scene(CAST).declare("A", "physical", target="Y").change_row("A")
    assert [event.facts["reason"] for event in scene.events] == ["out-of-reach", "last-in-front"]
    assert scene.state == Scene(CAST).state


def test_what_makes_no_sense_is_an_error():
    with pytest.raises(InputError, match="No action"):
        Scene(CAST).resolve()
    with pytest.raises(InputError, match="Sacred Circle"):
        Scene(CAST).initiative("A", "Sacred Circle")
