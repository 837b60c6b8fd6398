"""A GM's own edition: what `book.toml` in their folder lists, and nothing else that is there."""

import json
import re
from pathlib import Path

from threefronts.book.contents import Book, Page, Part, parts
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.keys import known_keys, read_record, write_record
from threefronts.rules.core.kinds import Text
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.files.document import write_document
from threefronts.rules.files.load import load_encounter
from threefronts.rules.files.report import tell
from threefronts.rules.files.toml_text import parse_toml
from threefronts.rules.language import Catalog
from threefronts.widgets.edition import Edition
from threefronts.widgets.published import notebook_at

_ = Catalog(__name__)

SETTINGS = "book.toml"
HOUSE = "house"


def load_book(folder: Path | None) -> Book:
    """The edition in a folder made by `threefronts lab`; with no folder, the book as it ships."""
    if folder is None:
        return Book()
    with located(str(folder / SETTINGS)):
        if not (folder / SETTINGS).is_file():
            raise InputError(_("There is no such file. “threefronts lab” makes a folder that has one."))
        document = parse_toml((folder / SETTINGS).read_bytes())
        settings = known_keys(document, ("title", "notebooks", "encounters", "rulings"))
        with located("title"):
            title = Text(120).read(settings.get("title", ""))
        with located("rulings"):
            rulings = _rulings(settings.get("rulings", {}))
        with located("notebooks"):
            pages = _pages(folder, _listed_files(folder, settings.get("notebooks", [])))
        with located("encounters"):
            files = _listed_files(folder, settings.get("encounters", []))
    encounters = [write_document(load_encounter(path, report=tell)) for path in files]
    *games, back_matter = parts()
    house = [Part(HOUSE, pages)] if pages else []
    read = (folder / SETTINGS, *(page.source for page in pages), *files)
    return Book(title, (*games, *house, back_matter), Edition(rulings, encounters), folder, read)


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
        saved = json.dumps(notebook_at(path))
        with located(path.name):
            name = re.sub(r"[^\w-]+", "-", path.stem)
            # Some hosts' file systems ignore case.
            if other := pages.get(name.casefold()):
                raise InputError(
                    _("Its page would have the address of {other}. Rename one.", other=other.source)
                )
        pages[name.casefold()] = Page(HOUSE, name, path, own=True, book_folder=folder.resolve(), saved=saved)
    return tuple(pages.values())
