"""The three games by id. Each is imported only when first needed."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from threefronts.rules.language import Catalog

if TYPE_CHECKING:
    from threefronts.rules.core.game import Game

_ = Catalog(__name__)

GAME_NAMES = {
    "cards": _.later("The Card Academy game"),
    "occult": _.later("The Occult game"),
    "grail": _.later("The Grail War game"),
}


@cache
def game_by_id(game_id: str) -> Game:
    if game_id not in GAME_NAMES:
        raise KeyError(game_id)
    game: Game = import_module(f"threefronts.rules.{game_id}.game").GAME
    return game


def sample_folder(game_id: str) -> Path:
    return Path(__file__).parent / game_id / "samples"


@cache
def sample_data(game_id: str, name: str) -> dict[str, Any]:
    """A TOML file of a game's samples. The result is shared: do not change it."""
    return tomllib.loads((sample_folder(game_id) / f"{name}.toml").read_text("utf-8"))
