"""What a GM's own edition of the book changes for the widgets."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Edition:
    """Plain data, so that a server or a static build can hand it to a kernel as JSON."""

    rulings: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By game, as in a file's `[rulings]`."""
    encounters: list[dict[str, Any]] = field(default_factory=list)
    """Encounter documents, offered before the samples."""
    games: list[str] = field(default_factory=list)
    """The ids of those that it keeps; empty for all."""
    edited: list[str] = field(default_factory=list)
    """The book's pages that the GM has edited, such as `game/chapter`."""


EDITION = Edition()


def follow_edition(edition: Edition) -> None:
    vars(EDITION).update(vars(edition))
