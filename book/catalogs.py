"""Keeps the gettext catalogs in step with the English text.

`python -m threefronts.book.catalogs` does so for this book. With the names of packages, such as the
one that holds a game of your own, it does so for those, and gives each a `locale` if it has none.
"""

import argparse
import io
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_file

from threefronts.book.contents import STARTER, Book
from threefronts.book.notebooks import messages
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import sample_data
from threefronts.rules.core.packages import OWN_PACKAGES
from threefronts.rules.core.registry import game_by_id, game_ids, games
from threefronts.rules.language import LANGUAGES, PLACEHOLDER, locale_of, package_folder
from threefronts.rules.samples import sample_names, translated_keys
from threefronts.widgets.book_data import data_file
from threefronts.widgets.rulebook import rulebook_for

TRANSLATED = [code for code in LANGUAGES if code != "en"]

_KEYWORDS: Any = {"_": None, "later": None, "plural": (1, 2)}
# What a translated paragraph must keep exactly: link targets, code and math.
_VERBATIM = re.compile(r"\]\([^)]+\)|`[^`]+`|\$[^$]+\$")

Found = tuple[str, str | tuple[str, ...], Path]
"""The module whose catalogs translate a message, the message, and the file that holds it."""
Catalogs = Mapping[Path, Catalog]
"""By their `locale` folders."""


def english(packages: Sequence[str] = OWN_PACKAGES) -> Catalogs:
    """Every message of some packages, with the files that it comes from."""
    sources = {path: Catalog() for package in packages for path in package_folder(package).rglob("locale")}
    for module, message, path in (*_in_code(packages), *_in_samples(), *_in_data(), *_in_notebooks()):
        if (locale := locale_of(module)) in sources:
            sources[locale].add(
                message, locations=[(Path(os.path.relpath(path, locale.parent)).as_posix(), 0)]
            )
    return sources


def _in_code(packages: Sequence[str]) -> Iterator[Found]:
    for package in packages:
        for path in sorted((folder := package_folder(package)).rglob("*.py")):
            around = ".".join([package, *path.parent.relative_to(folder).parts])
            yield from ((around, found[1], path) for found in extract_from_file("python", path, _KEYWORDS))


def _in_samples() -> Iterator[Found]:
    for game in games():
        module = game.catalog.module
        for name in (*(f"encounters/{name}" for name in sample_names(game.id)), "library", "skills"):
            document, path = sample_data(game, name), game.samples / f"{name}.toml"
            records = [record for value in document.values() if isinstance(value, list) for record in value]
            for record in (document, *records):
                yield from ((module, record[key], path) for key in translated_keys(game) if record.get(key))


def _in_data() -> Iterator[Found]:
    for game in games():
        rulebook_for(game.id).read_all()
        for path in sorted(package_folder(game.book).glob("*.toml")):
            yield from ((game.book, phrase.english, path) for phrase in data_file(game, path.stem).phrases)


def _in_notebooks() -> Iterator[Found]:
    for page in (*Book().pages, STARTER):
        for text in messages(page):
            if re.search("[A-Za-z]", PLACEHOLDER.sub("", _VERBATIM.sub("", text.replace("$$", "$")))):
                yield page.package, text, page.source


def read(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(
            path.stem, header_comment="", project=path.parent.parent.name, version="1", fuzzy=False
        )
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(path: Path, catalog: Catalog) -> None:
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def compiled_for_widgets(path: Path) -> bytes:
    """A .po file as .mo bytes, without the prose of notebooks, which no widget shows."""
    catalog, compiled = read(path), io.BytesIO()
    for message in list(catalog):
        if message.locations and all(name.endswith(".ipynb") for name, _line in message.locations):
            catalog.delete(message.id)
    mofile.write_mo(compiled, catalog)
    return compiled.getvalue()


def problems(source: Catalog, catalog: Catalog) -> Iterator[str]:
    """What is missing, stale or mismatched in one catalog."""
    for message in catalog:
        if message.id and message.id not in source:
            yield f"stale: {message.id!r}"
    for wanted in (message for message in source if message.id):
        found = catalog.get(wanted.id)
        text = _last(found.string or "") if found and not found.fuzzy else ""
        if not text:
            yield f"missing: {wanted.id!r}"
        elif _fixed_parts(text) != _fixed_parts(_last(wanted.id)):
            yield f"placeholders, links, code or math differ: {wanted.id!r}"


def _last(forms: str | tuple[str, ...] | list[str]) -> str:
    """Japanese and Korean have one plural form, which stands for the English plural."""
    return forms if isinstance(forms, str) else forms[-1]


def _fixed_parts(text: str) -> tuple[set[str], Counter[str]]:
    names = {name for name, _particles in PLACEHOLDER.findall(text)}
    return names, Counter(_VERBATIM.findall(text))


def _of_one_game(locale: Path) -> set[Path]:
    """The other catalogs of this one's game. A word may mean something else in any other."""
    for game in games():
        locales = {locale_of(module) for module in (game.catalog.module, game.guide.split(":")[0], game.book)}
        if locale in locales:
            return {other for other in locales - {locale} if other}
    return set()


def disagreements(catalogs: Catalogs) -> Iterator[tuple[Path, str]]:
    """Each message that two catalogs of one game translate differently."""
    for locale, catalog in catalogs.items():
        for other in _of_one_game(locale) & catalogs.keys():
            for message in (message for message in catalog if message.id and _last(message.string or "")):
                twin = catalogs[other].get(message.id)
                if twin and _last(twin.string or "") and twin.string != message.string:
                    yield (
                        locale,
                        f"translated differently in {os.path.relpath(other.resolve())}: {message.id!r}",
                    )


def _updated(sources: Catalogs, language: str) -> Catalogs:
    """A message keeps its translation when it moves, and takes the one that its game already has."""
    before = {locale: read(locale / f"{language}.po") for locale in sources}
    after = {locale: read(locale / f"{language}.po") for locale in sources}
    for locale, catalog in after.items():
        # Babel takes over the template's own messages, which the next language needs blank.
        catalog.update(deepcopy(sources[locale]), no_fuzzy_matching=True, update_creation_date=False)
        for message in (message for message in catalog if not _last(message.string or "")):
            left = (other for other in sources if message.id not in sources[other])
            for other in (*sorted(_of_one_game(locale) & before.keys()), *left):
                if (known := before[other].get(message.id)) and _last(known.string or "") and not known.fuzzy:
                    message.string = known.string
                    break
    return after


def update(packages: Sequence[str] = OWN_PACKAGES) -> list[str]:
    """Add new messages, drop old ones, and list what needs a translator."""
    for game_id in game_ids():
        # A game that cannot be loaded is refused here, or its messages would be dropped as old.
        game_by_id(game_id)
    for package in packages:
        (package_folder(package) / "locale").mkdir(exist_ok=True)
    locale_of.cache_clear()
    sources, complaints = english(packages), []
    for language in TRANSLATED:
        catalogs = _updated(sources, language)
        found = [(locale, text) for locale in sources for text in problems(sources[locale], catalogs[locale])]
        for locale, text in (*found, *disagreements(catalogs)):
            complaints.append(f"{os.path.relpath(locale.resolve() / f'{language}.po')}: {text}")
        for locale, catalog in catalogs.items():
            write(locale / f"{language}.po", catalog)
    return complaints


def _package(name: str) -> str:
    try:
        package_folder(name)
    except (ModuleNotFoundError, AttributeError):
        raise argparse.ArgumentTypeError(f"{name!r} is not an installed package") from None
    return name


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m threefronts.book.catalogs", description=__doc__)
    parser.add_argument("packages", nargs="*", type=_package, default=OWN_PACKAGES, metavar="PACKAGE")
    try:
        sys.exit("\n".join(update(parser.parse_args().packages)) or None)
    except InputError as error:
        sys.exit(str(error))
