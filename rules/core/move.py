"""What someone may choose to do."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, dataclass_transform
from weakref import WeakValueDictionary

Words = tuple[str | int, ...]
"""A move as scripts, buttons and saved fights spell it, verb first: ("heal", 4)."""

_MOVES: WeakValueDictionary[tuple[object, ...], Any] = WeakValueDictionary()


class _OneOfEach(type):
    """Equal moves are one object, which makes them quick to build, compare and look up."""

    @lru_cache(maxsize=8192)  # noqa: B019  It keeps classes alive, which last anyway.
    def __call__(cls, *values: object, **named: object) -> Any:
        move = super().__call__(*values, **named)
        return _MOVES.setdefault((cls, *vars(move).values()), move)


@dataclass_transform(frozen_default=True)
class Move(metaclass=_OneOfEach):
    """A game declares each of its moves as a frozen record: `class Heal(Move, verb="heal"): ally: int`."""

    verb: ClassVar[str]

    def __init_subclass__(cls, verb: str) -> None:
        cls.verb = verb
        dataclass(frozen=True, eq=False)(cls)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), tuple(vars(self).values())

    @property
    def words(self) -> Words:
        """A field that is None is left out, and a tuple is spread."""
        words: list[str | int] = [self.verb]
        for value in vars(self).values():
            words += value if isinstance(value, tuple) else () if value is None else (value,)
        return tuple(words)
