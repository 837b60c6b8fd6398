"""What release 9103d1f wrote after balancing a flat damage below 0, and then could not read."""

import json

import pytest

from tests.saves.corpus import RELEASE
from tests.saves.reading import Page
from threefronts.rules import load_encounter
from threefronts.rules.files.saved_fight import read_fight

FOLDER = RELEASE / "negative-damage"
STORED = json.loads((FOLDER / "stored.json").read_bytes())


@pytest.mark.parametrize("name", ["ambush.toml", "ambush.csv"])
def test_a_file_opens(name):
    assert str(load_encounter(FOLDER / name)["Imp"].weapon_damage) == "-3"


def test_a_fight_opens():
    text = (FOLDER / "fight.json").read_bytes()
    assert list(read_fight(text).state.hp) == json.loads(text)["hp"]


@pytest.mark.parametrize(
    "kept",
    [
        {"local": STORED["local"]},
        {"local": STORED["local"], "session": STORED["session"]},
        {"fragment": STORED["link"].partition("#")[2]},
    ],
    ids=["new tab", "reload", "link"],
)
def test_the_desk_opens_it(kept):
    shown = Page("occult/prep", **kept).shows()
    assert "problem" not in shown
    assert shown["document"]["combatant"][-1]["weapon_damage"] == "-3"
