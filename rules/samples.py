"""The sample characters, opponents and encounters, named in the reader's language."""

from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import sample_data
from threefronts.rules.core.keys import read_record, suggestion
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.files.document import read_document
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

TRANSLATED_KEYS = ("title", "name", "faction", "alliance", "species", "job")
DIFFICULTIES = {
    "easy": _.later("Easy"),
    "fair": _.later("Fair"),
    "hard": _.later("Hard"),
    "deadly": _.later("Deadly"),
}


def sample(game_id: str, name: str) -> AnyEncounter:
    """A sample encounter, such as `sample("cards", "cellar")`."""
    if name not in (names := sample_names(game_id)):
        raise InputError(_("Unknown sample “{name}”. {hint}", name=name, hint=suggestion(name, names)))
    document = translated(game_id, sample_data(game_by_id(game_id), f"encounters/{name}"))
    document["combatant"] = [translated(game_id, values) for values in document["combatant"]]
    return read_document(document)


def sample_names(game_id: str) -> list[str]:
    """Every sample encounter, the chapters' teaching ones included."""
    return sorted(path.stem for path in (game_by_id(game_id).samples / "encounters").glob("*.toml"))


def library_encounters(game_id: str) -> dict[str, str]:
    """The difficulty of each sample that is meant for play, by name, easiest first."""
    return dict(sample_data(game_by_id(game_id), "library")["encounters"])


def library_combatants(game_id: str, shelf: str) -> list[Any]:
    """The samples on one shelf: "character" or "opponent"."""
    record_type = game_by_id(game_id).combatant_type
    return [
        read_record(record_type, translated(game_id, v))
        for v in sample_data(game_by_id(game_id), "library")[shelf]
    ]


def translated(game_id: str, values: dict[str, Any]) -> dict[str, Any]:
    """A sample record with its names in the reader's language."""
    catalog = game_by_id(game_id).catalog
    return {k: str(catalog.later(v)) if k in TRANSLATED_KEYS else v for k, v in values.items()}
