"""A GM's own edition: what `book.toml` in their folder lists, and nothing else that is there."""

import json
import re
from dataclasses import replace
from pathlib import Path

from threefronts.book.contents import HOUSE, Book, Page, Part, parts
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.keys import known_keys, read_record, write_record
from threefronts.rules.core.kinds import OneOf, Text
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.files.document import write_document
from threefronts.rules.files.load import load_encounter
from threefronts.rules.files.report import tell
from threefronts.rules.files.toml_text import parse_toml
from threefronts.rules.language import LANGUAGES, Catalog, Phrase
from threefronts.widgets.edition import Edition
from threefronts.widgets.published import notebook_at, published_games

_ = Catalog(__name__)

SETTINGS = "book.toml"
_KEYS = ("title", "notebooks", "chapters", "encounters", "games", "languages", "rulings")


def load_book(folder: Path | None) -> Book:
    """The edition in a folder made by `threefronts lab`; with no folder, the book as it ships."""
    if folder is None:
        return Book()
    with located(str(folder / SETTINGS)):
        if not (folder / SETTINGS).is_file():
            raise InputError(_("There is no such file. “threefronts lab” makes a folder that has one."))
        settings = known_keys(parse_toml((folder / SETTINGS).read_bytes()), _KEYS)
        with located("title"):
            title = Text(120).read(settings.get("title", ""))
        with located("games"):
            games = _chosen(settings.get("games"), [game.id for game in published_games()])
        with located("languages"):
            languages = _chosen(settings.get("languages"), list(LANGUAGES)) or LANGUAGES
        with located("rulings"):
            rulings = _rulings(settings.get("rulings", {}))
        with located("notebooks"):
            pages = _pages(folder, _listed_files(folder, settings.get("notebooks", [])))
        with located("chapters"):
            chapters = _listed_files(folder, settings.get("chapters", []))
            *front, back_matter = _with_chapters(folder, parts(games), chapters)
        with located("encounters"):
            files = _listed_files(folder, settings.get("encounters", []))
    encounters = [write_document(load_encounter(path, report=tell)) for path in files]
    # Every page carries the encounters, so one that no page offers must not be among them.
    offered = [each for each in encounters if each["game"] in games or not games]
    edited = [page.address for part in (*front, back_matter) for page in part.pages if page.is_edited]
    edition = Edition(rulings, offered, games, edited)
    house = [Part(HOUSE, pages)] if pages else []
    read = (folder / SETTINGS, *(page.source for page in pages), *chapters, *files)
    return Book(title, (*front, *house, back_matter), edition, tuple(languages), folder, read)


def _chosen(names: object, choices: list[str]) -> list[str]:
    if names is None:
        return []
    if not isinstance(names, list) or not names:
        raise InputError(_("Write a list of one or more of these: {choices}.", choices=", ".join(choices)))
    return list(
        dict.fromkeys(map(OneOf({choice: Phrase(__name__, choice) for choice in choices}).read, names))
    )


def _with_chapters(folder: Path, book: tuple[Part, ...], chapters: list[Path]) -> list[Part]:
    """Each takes the place of the page that `lab` made it from."""
    pages = {folder.resolve() / f"{page.address}.ipynb": page for part in book for page in part.pages}
    for path in chapters:
        if path not in pages:
            message = _.later("“{name}” is not a page of this edition. List a new page under notebooks.")
            raise InputError(message(name=path.relative_to(folder.resolve()).as_posix()))
    edited = {pages[path]: _own(folder, replace(pages[path], source=path)) for path in chapters}
    return [Part(part.folder, tuple(edited.get(page, page) for page in part.pages)) for part in book]


def _own(folder: Path, page: Page) -> Page:
    return replace(page, own=True, book_folder=folder.resolve(), saved=json.dumps(notebook_at(page.source)))


def _rulings(table: object) -> dict[str, dict[str, object]]:
    rulings = {}
    for game_id, values in known_keys(table, game_ids()).items():
        with located(game_id):
            rulings[game_id] = write_record(read_record(game_by_id(game_id).rulings_type, values))
    return rulings


def _listed_files(folder: Path, names: object) -> list[Path]:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise InputError(_("Write a list of file names, each in quotes, inside [ and ]."))
    paths = [(folder / name).resolve() for name in names]
    for name, path in zip(names, paths, strict=True):
        if not path.is_relative_to(folder.resolve()):
            raise InputError(_("“{name}” is outside the book’s folder. Copy it in.", name=name))
        if not path.is_file():
            raise InputError(_("The book’s folder has no file “{name}”.", name=name))
    return list(dict.fromkeys(paths))


def _pages(folder: Path, notebooks: list[Path]) -> tuple[Page, ...]:
    pages: dict[str, Page] = {}
    for path in notebooks:
        with located(path.name):
            name = re.sub(r"[^\w-]+", "-", path.stem)
            # Some hosts' file systems ignore case.
            if other := pages.get(name.casefold()):
                raise InputError(
                    _("Its page would have the address of {other}. Rename one.", other=other.source)
                )
        pages[name.casefold()] = _own(folder, Page(HOUSE, name, path))
    return tuple(pages.values())
