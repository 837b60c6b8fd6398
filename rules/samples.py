"""The sample characters, opponents and encounters, named in the reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game, sample_data
from threefronts.rules.core.keys import keys_of, known_keys, read_record, suggestion
from threefronts.rules.core.kinds import Text, shown
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.files.document import read_document
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

DIFFICULTIES = {
    "easy": _.later("Easy"),
    "fair": _.later("Fair"),
    "hard": _.later("Hard"),
    "deadly": _.later("Deadly"),
}


def sample(game_id: str, name: str) -> AnyEncounter:
    """A sample encounter, by the name of its file."""
    if name not in (names := sample_names(str(game_id))):
        raise InputError(_("Unknown sample “{name}”. {hint}", name=name, hint=suggestion(name, names)))
    game = game_by_id(game_id)
    document = translated(game_id, sample_data(game, f"encounters/{name}"))
    if isinstance(tables := document.get("combatant"), list):
        document["combatant"] = [translated(game_id, values) for values in tables]
    with located(str(game.samples / "encounters" / f"{name}.toml")):
        return read_document(document)


def sample_names(game_id: str) -> list[str]:
    """Every sample encounter, the chapters' teaching ones included."""
    return sorted(path.stem for path in (game_by_id(game_id).samples / "encounters").glob("*.toml"))


def library_encounters(game_id: str) -> dict[str, str]:
    """The difficulty of each sample that is meant for play, by name, easiest first.

    If the game has no such list, it is every sample, with a blank difficulty.
    """
    game = game_by_id(game_id)
    if not (names := sample_names(game_id)):
        with located(str(game.samples / "encounters")):
            raise InputError(_("Every game needs a sample encounter in this folder."))
    with _library(game) as library, located("encounters"):
        listed = library.get("encounters", {})
        known_keys(listed, names)
        for name, difficulty in listed.items():
            if difficulty not in ("", *DIFFICULTIES):
                hint = suggestion(str(difficulty), DIFFICULTIES)
                with located(name):
                    raise InputError(
                        _("“{word}” is not a choice here. {hint}", word=shown(difficulty), hint=hint)
                    )
    return dict(listed or dict.fromkeys(names, ""))


def library_combatants(game_id: str, shelf: str) -> list[Any]:
    """The samples on one shelf: "character" or "opponent"."""
    game = game_by_id(game_id)
    with _library(game) as library, located(shelf):
        tables = library.get(shelf, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise InputError(_("Write each one under its own [[{heading}]].", heading=shelf))
        return [read_record(game.combatant_type, translated(game_id, table)) for table in tables]


@contextmanager
def _library(game: Game) -> Iterator[dict[str, Any]]:
    """What `library.toml` holds. An error in reading that names the file."""
    document = sample_data(game, "library")
    with located(str(game.samples / "library.toml")):
        yield known_keys(document, ("encounters", "character", "opponent"))


@cache
def translated_keys(game: Game) -> tuple[str, ...]:
    """The keys of a game's samples that hold free text."""
    keys = (keys_of(record).items() for record in (game.combatant_type, game.skill_type) if record)
    return (
        "title",
        "players",
        *dict.fromkeys(name for name, key in chain(*keys) if isinstance(key.kind, Text)),
    )


def translated(game_id: str, values: dict[str, Any]) -> dict[str, Any]:
    """A sample record with its names in the reader's language."""
    game = game_by_id(game_id)
    return {k: str(game.catalog.later(v)) if k in translated_keys(game) else v for k, v in values.items()}
