"""What someone may choose to do."""

from dataclasses import dataclass
from typing import ClassVar, dataclass_transform

Words = tuple[str | int, ...]
"""A move as scripts, buttons and saved fights spell it, verb first: ("heal", 4)."""


@dataclass_transform(frozen_default=True)
class Move:
    """A game declares each of its moves as a frozen record: `class Heal(Move, verb="heal"): ally: int`."""

    verb: ClassVar[str]

    def __init_subclass__(cls, verb: str) -> None:
        cls.verb = verb
        dataclass(frozen=True)(cls)

    @property
    def words(self) -> Words:
        """A field that is None is left out, and a tuple is spread."""
        words: list[str | int] = [self.verb]
        for value in vars(self).values():
            words += value if isinstance(value, tuple) else () if value is None else (value,)
        return tuple(words)
