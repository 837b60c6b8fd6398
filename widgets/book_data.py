"""Reads the TOML files beside a game's chapters. An error names the file, the entry and the key."""

import re
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, TypeVar

from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import read_table, suggestion
from threefronts.rules.core.kinds import Text, shown
from threefronts.rules.core.toml_file import read_toml
from threefronts.rules.language import Catalog, Phrase, package_folder

_ = Catalog(__name__)

T = TypeVar("T")
Reader = Callable[[Any], T]
"""Checks a value from a file, and gives what it stands for."""

_PROSE = Text(5000)


class DataFile:
    def __init__(self, game: Game, name: str) -> None:
        self.path = package_folder(game.book) / f"{name}.toml"
        self.package = game.book
        self.phrases: list[Phrase] = []
        """The prose that has been read from it, for the catalogs."""

    def prose(self, value: object) -> Phrase:
        self.phrases.append(Phrase(self.package, _PROSE.read(value)))
        return self.phrases[-1]

    def read(self, *optional: str, **readers: Reader[Any]) -> dict[str, Any]:
        """Its values by key. A file whose keys are all optional need not exist."""
        document = read_toml(self.path)
        with located(str(self.path)):
            if readers.keys() - optional and not self.path.exists():
                raise InputError(_("Every game needs this file."))
            return table(dict, *optional, **readers)(document)


data_file = cache(DataFile)


def table(make: Callable[..., T], /, *optional: str, **readers: Reader[Any]) -> Reader[T]:
    return lambda values: make(**read_table(values, readers, optional))


def each(reader: Reader[T]) -> Reader[tuple[T, ...]]:
    """Reads a list. An entry is known by its number and, if it is a table, its first value."""

    def read_entry(number: int, entry: object) -> T:
        first = next(iter(entry.values()), None) if isinstance(entry, dict) else None
        with located(f"#{number} ({shown(first)})" if first else f"#{number}"):
            return reader(entry)

    def read(entries: object) -> tuple[T, ...]:
        if not isinstance(entries, list):
            raise InputError(_("“{value}” should be a list.", value=shown(entries)))
        return tuple(read_entry(number, entry) for number, entry in enumerate(entries, 1))

    return read


def one_of(known: Collection[str]) -> Reader[str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value not in known:
            hint = suggestion(str(value), known)
            raise InputError(_("There is no “{name}”. {hint}", name=shown(value), hint=hint))
        return value

    return read


def once(reader: Reader[str]) -> Reader[str]:
    """Refuses a value that an earlier entry has."""
    seen: set[str] = set()

    def read(value: object) -> str:
        if (name := reader(value)) in seen:
            raise InputError(_("“{name}” is listed twice.", name=name))
        seen.add(name)
        return name

    return read


def matching(pattern: str, example: str) -> Reader[str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or not re.fullmatch(pattern, value):
            raise InputError(
                _("“{value}” should have the form of “{example}”.", value=shown(value), example=example)
            )
        return value

    return read
