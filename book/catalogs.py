"""Keeps the gettext catalogs in step with the English text: `python -m threefronts.book.catalogs`."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

from threefronts.book.contents import BOOK, Book
from threefronts.book.notebooks import chapter_domain, paragraphs, read_notebook
from threefronts.rules.core.game import sample_data
from threefronts.rules.core.registry import games
from threefronts.rules.language import LANGUAGES, LOCALE_FOLDER, PLACEHOLDER, domain_of
from threefronts.rules.samples import TRANSLATED_KEYS

TRANSLATED = [code for code in LANGUAGES if code != "en"]

_KEYWORDS: Any = {"_": None, "later": None, "plural": (1, 2)}
# What a translated paragraph must keep exactly: link targets, code and math.
_VERBATIM = re.compile(r"\]\([^)]+\)|`[^`]+`|\$[^$]+\$")

MessageId = str | tuple[str, ...]


def english() -> dict[str, Catalog]:
    """Every message by domain, with the files that it comes from."""
    domains: dict[str, Catalog] = defaultdict(Catalog)
    for domain, message, path in (*_in_code(), *_in_samples(), *_in_notebooks()):
        domains[domain].add(message, locations=[(path.relative_to(BOOK.parent).as_posix(), 0)])
    return dict(domains)


def _in_code() -> Iterator[tuple[str, MessageId, Path]]:
    for package in ("rules", "widgets", "book"):
        for path in sorted((BOOK.parent / package).rglob("*.py")):
            domain = domain_of(".".join(path.relative_to(BOOK.parent).with_suffix("").parts))
            for found in extract_from_file("python", path, _KEYWORDS):
                yield domain, found[1], path


def _in_samples() -> Iterator[tuple[str, MessageId, Path]]:
    for game in games():
        for path in sorted(game.samples.rglob("*.toml")):
            document = sample_data(game, path.relative_to(game.samples).with_suffix("").as_posix())
            records = [record for value in document.values() if isinstance(value, list) for record in value]
            for record in (document, *records):
                yield from ((game.id, record[key], path) for key in TRANSLATED_KEYS if record.get(key))


def _in_notebooks() -> Iterator[tuple[str, MessageId, Path]]:
    for page in Book().pages:
        for cell in read_notebook(page)["cells"]:
            if cell["cell_type"] == "markdown":
                for _marks, text, _rule in paragraphs(cell):
                    if re.search("[A-Za-z]", _VERBATIM.sub("", text.replace("$$", "$"))):
                        yield chapter_domain(page), text, page.source


def read(language: str, domain: str) -> Catalog:
    path = LOCALE_FOLDER / language / f"{domain}.po"
    if not path.exists():
        header = f"# Three Fronts: {domain}. A model-written translation."
        return Catalog(language, domain, header, "Three Fronts", "1", last_translator="", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(language: str, domain: str, catalog: Catalog) -> None:
    (LOCALE_FOLDER / language).mkdir(parents=True, exist_ok=True)
    with (LOCALE_FOLDER / language / f"{domain}.po").open("wb") as file:
        pofile.write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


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


def update() -> int:
    """Add new messages, drop old ones, list what needs a translator, and count it."""
    count = 0
    for domain, source in english().items():
        for language in TRANSLATED:
            catalog = read(language, domain)
            catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
            write(language, domain, catalog)
            for problem in problems(source, catalog):
                print(f"{language}/{domain}.po: {problem}")
                count += 1
    return count


if __name__ == "__main__":
    sys.exit(update() > 0)
