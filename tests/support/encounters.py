"""Encounters that several tests and benchmarks use."""

from pathlib import Path

from threefronts.rules import load_encounter
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import Flag, OneOf, Whole
from threefronts.rules.files.document import read_document

DATA = Path(__file__).parent.parent / "data"


def reference(game_id):
    """The encounter whose odds are on file."""
    return load_encounter(DATA / f"{game_id}.toml")


def encounter_of(game_id, *combatants, **rulings):
    return read_document({"game": game_id, "combatant": list(combatants), "rulings": rulings})


def under_each_ruling(encounter):
    """The encounter with each value of each ruling in turn."""
    for name, key in keys_of(type(encounter.rulings)).items():
        match key.kind:
            case Flag():
                values = [False, True]
            case OneOf(labels):
                values = list(labels)
            case Whole(low, high):
                values = [low, high]
            case _:
                values = []
        for value in values:
            yield encounter.with_rulings(**{name: value})
