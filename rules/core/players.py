"""Which group of an encounter the players run."""

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import OneOf
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def known_players(encounter: AnyEncounter) -> str:
    """The group that the encounter names, else the one that its game fixes; blank if neither is there."""
    named = (encounter.players, game_of(encounter).players_group or "")
    return next((group for group in named if group in encounter.groups), "")


def players_group(encounter: AnyEncounter, players: str | None = None) -> str:
    """The one asked for, else the known one, else the first. For that last, show the `assumption`."""
    if players is not None:
        return encounter.with_players(players).players
    return known_players(encounter) or next(iter(encounter.groups), "")


def assumption(encounter: AnyEncounter, players: str | None = None) -> str:
    """A sentence if `players_group` had to guess; else blank."""
    if players is not None or known_players(encounter) or not encounter.groups:
        return ""
    message = _.later("The encounter does not say who the players are, so {group} is assumed.")
    return message(group=group_label(encounter, players_group(encounter)))


def group_label(encounter: AnyEncounter, group: str) -> str:
    """A group or team as the reader knows it."""
    return label_in(game_of(encounter), group)


def label_in(game: Game, group: str) -> str:
    kind = keys_of(game.combatant_type)[game.group_key].kind
    return str(kind.labels.get(group, group)) if isinstance(kind, OneOf) else group
