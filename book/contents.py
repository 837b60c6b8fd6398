"""The table of contents."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from threefronts.widgets.edition import Edition

BOOK = Path(__file__).parent


@dataclass(frozen=True)
class Page:
    folder: str
    name: str
    source: Path
    is_tool: bool = False
    own: bool = False
    """A GM's own notebook: it is not translated, and all its cells run live."""

    @property
    def package(self) -> str:
        """The package whose catalogs translate it."""
        return "" if self.own else f"threefronts.book.{self.folder}"

    @property
    def address(self) -> str:
        return f"{self.folder}/{self.name}"


@dataclass(frozen=True)
class Part:
    folder: str
    pages: tuple[Page, ...]


@cache
def parts() -> tuple[Part, ...]:
    return tuple(
        Part(
            part["folder"],
            tuple(
                Page(part["folder"], name, BOOK / part["folder"] / f"{name}.ipynb", kind == "use")
                for kind in ("learn", "use")
                for name in part.get(kind, ())
            ),
        )
        for part in tomllib.loads((BOOK / "contents.toml").read_text("utf-8"))["part"]
    )


@dataclass(frozen=True)
class Book:
    """The book as it ships or, with a title, parts and edition of their own, a GM's."""

    title: str = ""
    parts: tuple[Part, ...] = field(default_factory=parts)
    edition: Edition = field(default_factory=Edition)

    @property
    def pages(self) -> list[Page]:
        return [page for part in self.parts for page in part.pages]
