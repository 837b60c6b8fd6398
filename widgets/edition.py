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


EDITION = Edition()
