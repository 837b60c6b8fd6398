"""The table of contents."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from threefronts.rules.core.game import Game
from threefronts.rules.core.packages import is_plug_in
from threefronts.rules.language import LANGUAGES, package_folder
from threefronts.widgets.edition import Edition
from threefronts.widgets.published import published_games
from threefronts.widgets.rulebook import FIRST_FIGHT, rulebook_for

BOOK = Path(__file__).parent
HOUSE = "house"
_GUIDE = "threefronts.book.guide"
TOOLS = "threefronts.book.tools"


@dataclass(frozen=True)
class Page:
    folder: str
    name: str
    source: Path
    package: str = ""
    """The one whose catalogs translate it."""
    own: bool = False
    """A GM's own notebook, which is not translated."""
    book_folder: Path | None = None
    """The GM's."""
    saved: str = field(default="", repr=False)
    """A GM's notebook as it was when the book was loaded, since they may be at work on the file."""
    without: tuple[str, ...] = ()
    """The tags of the cells that this edition leaves out."""

    @property
    def folder_of_book(self) -> Path:
        return self.book_folder or self.source.parent

    @property
    def address(self) -> str:
        return f"{self.folder}/{self.name}"

    @property
    def is_edited(self) -> bool:
        """Whether it is a GM's version of one of the book's pages."""
        return self.own and self.folder != HOUSE

    @property
    def is_template(self) -> bool:
        """Whether its source serves every game."""
        return self.package == TOOLS and not self.own

    @property
    def is_tool(self) -> bool:
        return self.package == TOOLS and self.name != FIRST_FIGHT


@dataclass(frozen=True)
class Part:
    folder: str
    pages: tuple[Page, ...]


def parts(game_ids: Collection[str] = ()) -> tuple[Part, ...]:
    """With only these games, if any are given."""
    guide = tomllib.loads((BOOK / "contents.toml").read_text("utf-8"))
    games = [game for game in published_games() if game.id in game_ids or not game_ids]
    without: tuple[str, ...] = ()
    if not all(is_plug_in(game) for game in {*published_games()} - {*games}):
        guide["closing"] = [name for name in guide["closing"] if name not in guide["of_all_games"]]
        without = ("of-all-games",)
    opening, closing = (
        Part("guide", tuple(replace(_page("guide", name, _GUIDE), without=without) for name in guide[part]))
        for part in ("opening", "closing")
    )
    return (opening, *map(_part_of, games), closing)


def _part_of(game: Game) -> Part:
    rulebook = rulebook_for(game.id)
    chapters = [_page(game.id, name, game.book) for name in rulebook.chapters]
    tools = [_page(game.id, name, TOOLS) for name in rulebook.tools]
    return Part(game.id, (*(p for p in tools if not p.is_tool), *chapters, *(p for p in tools if p.is_tool)))


def _page(folder: str, name: str, package: str) -> Page:
    return Page(folder, name, package_folder(package) / f"{name}.ipynb", package)


STARTER = _page(HOUSE, "example", "threefronts.book.starter")
"""The notebook that a GM's edition starts with."""


@dataclass(frozen=True)
class Book:
    """The book as it ships or, with a title, parts and edition of their own, a GM's."""

    title: str = ""
    parts: tuple[Part, ...] = field(default_factory=parts)
    edition: Edition = field(default_factory=Edition)
    languages: tuple[str, ...] = tuple(LANGUAGES)
    folder: Path | None = field(default=None, compare=False)
    files: tuple[Path, ...] = field(default=(), compare=False)
    """Those of the GM's folder that it was loaded from."""

    @property
    def first_language(self) -> str:
        """The one in which notebooks are tried, and their faults reported."""
        return self.languages[0]

    @property
    def pages(self) -> list[Page]:
        return [page for part in self.parts for page in part.pages]
