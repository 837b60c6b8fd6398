"""The one error that bad input raises."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Says what is wrong and what would be right, where, and under which rule.

    `key` and `who` (a combatant's index) let a reader of sheets name the cell.
    """

    def __init__(self, problem: str, *, rule: str = "", key: str = "", who: int | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.rule = rule
        self.key = key
        self.who = who
        self.places: list[str] = []

    def __str__(self) -> str:
        cited = f" [{self.rule}]" if self.rule else ""
        return ": ".join([*self.places, self.problem]) + cited


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        error.places.insert(0, place)
        raise
