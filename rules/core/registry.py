"""The installed games, found by their entry points. Each is imported only when first needed."""

import warnings
from functools import cache
from pkgutil import resolve_name

from threefronts.rules.core.encounter import AnyEncounter, Encounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import shown
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

GROUP = "threefronts.games"
MANIFESTS: dict[str, str] = {}
"""Each entry point's "module:NAME" by id, once read. A static site brings those that it was built with."""


def manifests() -> dict[str, str]:
    if not MANIFESTS:
        from importlib.metadata import entry_points

        MANIFESTS.update({entry.name: entry.value for entry in entry_points(group=GROUP)})
    return MANIFESTS


def game_ids() -> list[str]:
    """In alphabetical order, with no game imported."""
    return sorted(manifests())


@cache
def game_by_id(game_id: str) -> Game:
    if game_id not in manifests():
        choices = ", ".join(game.id for game in games())
        raise InputError(_("“{value}” should be one of: {choices}.", value=shown(game_id), choices=choices))
    try:
        game = resolve_name(manifests()[game_id])
        if not isinstance(game, Game) or game.id != game_id:
            raise TypeError(f"{manifests()[game_id]} is not a Game with that id")
    except Exception as error:
        message = _.later("The game “{game}” is installed but cannot be loaded: {reason}")
        raise InputError(message(game=game_id, reason=f"{type(error).__name__}: {error}")) from error
    return game


@cache
def games() -> tuple[Game, ...]:
    """All of them, in listing order. One that cannot be loaded is left out, with a warning."""
    loaded = []
    for game_id in game_ids():
        try:
            loaded.append(game_by_id(game_id))
        except InputError as error:
            warnings.warn(str(error), stacklevel=2)
    return tuple(sorted(loaded, key=lambda game: game.order))


def game_of(encounter: AnyEncounter) -> Game:
    if not isinstance(encounter, Encounter):
        message = _.later("{value} is not an encounter. Get one from load_encounter or sample.")
        raise InputError(message(value=shown(repr(encounter))))
    return game_by_id(encounter.game_id)


def of_game(game_id: str, encounter: AnyEncounter) -> AnyEncounter:
    if (game := game_of(encounter)).id != game_id:
        raise InputError(_("This encounter is for another game: {game}.", game=game.name))
    return encounter
