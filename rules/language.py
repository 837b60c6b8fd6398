"""The reader's language, and text looked up in its gettext catalogs.

A module's catalogs are `locale/<language>.po` in the nearest package around it that has a `locale`.
Text that no catalog translates shows as it is written.
"""

from __future__ import annotations

import gettext
import io
import os
import re
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from locale import LC_CTYPE, setlocale
from pathlib import Path

from threefronts.rules.core.errors import InputError
from threefronts.rules.particles import with_particle

LANGUAGES = {"en": "English", "ja": "日本語", "ko": "한국어"}
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]+))?\}")

_current = "en"


class _OtherThread(threading.local):
    """It follows the main thread's language, except while it is `speaking` one of its own."""

    code = ""


_other_thread = _OtherThread()


def language() -> str:
    return _other_thread.code or _current


def system_language() -> str:
    """By the locale's variables or, as on Windows, by its name. English for any other language."""
    given = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, given), None) or setlocale(LC_CTYPE)
    found = re.match("(ja|ko)(panese|rean)?(?![a-z])", name.lower())
    return found[1] if found else "en"


def set_language(code: str) -> None:
    global _current
    if code not in list(LANGUAGES):
        raise InputError(f"No {code!r} edition. Choose from: {', '.join(LANGUAGES)}.")
    if _other_thread.code:
        _other_thread.code = code
    else:
        _current = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before, own = language(), _other_thread.code
    if threading.current_thread() is not threading.main_thread():
        _other_thread.code = before
    try:
        set_language(code)
        yield
    finally:
        set_language(before)
        _other_thread.code = own


def package_folder(package: str) -> Path:
    return Path(import_module(package).__path__[0])


@cache
def locale_of(module: str) -> Path | None:
    """The folder of a module's catalogs, if it has any."""
    if not (spec := module and find_spec(module)):
        return None
    for folder in spec.submodule_search_locations or ():
        if (locale := Path(folder, "locale")).is_dir():
            return locale
    return locale_of(spec.name.rpartition(".")[0])


@cache
def translations(code: str, module: str) -> gettext.NullTranslations:
    locale = locale_of(module)
    return read_catalog(locale / f"{code}.po") if locale else gettext.NullTranslations()


@cache
def read_catalog(source: Path) -> gettext.NullTranslations:
    if source.exists():
        from babel.messages import mofile, pofile

        compiled = io.BytesIO()
        with source.open("rb") as file:
            mofile.write_mo(compiled, pofile.read_po(file))
        return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    # The static site ships compiled catalogs, so that browsers need not load Babel.
    if source.with_suffix(".mo").exists():
        return gettext.GNUTranslations(io.BytesIO(source.with_suffix(".mo").read_bytes()))
    return gettext.NullTranslations()


def fill(message: str, values: Mapping[str, object]) -> str:
    """Fill `{name}`; Korean may write `{name:이/가}` for the particle that suits the value."""

    def value(match: re.Match[str]) -> str:
        text = str(values[match[1]])
        return with_particle(text, match[2]) if match[2] else text

    return PLACEHOLDER.sub(value, message) if values else message


def comma() -> str:
    """What goes between the items of a list."""
    return "、" if language() == "ja" else ", "


@dataclass(frozen=True, slots=True)
class Phrase:
    """Text that is translated when shown, for constants made before the language is known."""

    module: str
    """The module or package whose catalogs translate it."""
    english: str

    def __call__(self, /, **values: object) -> str:
        return fill(self.in_language(language()), values)

    def __str__(self) -> str:
        return self.in_language(language())

    def in_language(self, code: str) -> str:
        return translations(code, self.module).gettext(self.english) if self.english else ""


class Catalog:
    """A module's translator: `_ = Catalog(__name__)`, then `_("{name} flees.", name=name)`."""

    def __init__(self, module: str) -> None:
        if module == "__main__":
            # Run with `python -m`, it has a place in a package. A script or a notebook has none.
            module = spec.name if (spec := sys.modules[module].__spec__) else ""
        self.module = module

    def __call__(self, message: str, /, **values: object) -> str:
        return fill(translations(language(), self.module).gettext(message), values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The form that suits `count`, which fills `{count}`."""
        message = translations(language(), self.module).ngettext(one, many, count)
        return fill(message, {"count": count, **values})

    def later(self, message: str, /) -> Phrase:
        return Phrase(self.module, message)
