"""The kinds of value that a key of a file can hold. Each reads its value as people type it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from threefronts.rules.core.dice import MINUS_SIGNS, Dice
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.language import LANGUAGES, Catalog, Phrase, comma, language

_ = Catalog(__name__)

_YES = {"true", "yes", "y", "1", "はい", "あり", "有", "○", "◯", "〇", "✓", "예", "네", "있음"}
_YES |= {"o", "●", "◎", "✔", "☑", "有り"}
_NO = {"false", "no", "n", "0", "いいえ", "なし", "無", "×", "아니요", "아니오", "없음"}
# Spreadsheets may format 12 as 12.0 or 12,00, and 1200 as 1,200.
_WHOLE = re.compile(r"([+-]?(?:\d{1,9}|[1-9]\d{0,2},\d{3}))(?:[.,]00?)?", re.ASCII)
# They may also write it as 1.2E+01, or miss it by a formula's rounding error: 55.000000000000007.
_FLOAT = re.compile(r"[+-]?\d{1,9}(?:\.\d{10,18}|(?:\.\d{1,18})?[Ee]\+?0?\d)", re.ASCII)


def fold(text: object) -> str:
    """The form in which typed words are compared: width, case and word breaks set aside."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", str(text))).casefold()


def shown(value: object, longest: int = 40) -> str:
    """A value cut to a length that fits in a message."""
    text = str(value)
    return text if len(text) <= longest else text[:longest] + "…"


@dataclass(frozen=True)
class Whole:
    low: int
    high: int
    spellings: Mapping[int, str] = field(default_factory=dict, compare=False)
    """By number, words that a sheet may use for it, with spaces between them."""

    def read(self, value: object) -> int:
        text = unicodedata.normalize("NFKC", str(value)).translate(MINUS_SIGNS).strip()
        if _FLOAT.fullmatch(text) and round(float(text), 9).is_integer():
            text = str(round(float(text)))
        match = _WHOLE.fullmatch(text)
        if not match or not self.low <= (number := int(match[1].replace(",", ""))) <= self.high:
            message = _.later("“{value}” should be a whole number from {low} to {high}.")
            raise InputError(message(value=shown(value), low=self.low, high=self.high))
        return number

    def moved(self, value: int, by: int) -> int:
        """A stat made better or worse, within its limits, and never newly below 0."""
        return min(max(value + by, min(value, 0)), self.high)


@dataclass(frozen=True)
class Flag:
    def read(self, value: object) -> bool:
        word = unicodedata.normalize("NFKC", str(value)).strip().casefold()
        if word not in _YES | _NO:
            raise InputError(_("“{value}” should be true or false.", value=shown(value)))
        return word in _YES


@dataclass(frozen=True)
class OneOf:
    """One of a few words, given as its code or as its label in any language."""

    labels: Mapping[str, Phrase]
    spellings: Mapping[str, str] = field(default_factory=dict)
    """By code, other words that a sheet may use, with spaces between them."""

    def read(self, value: object) -> str:
        word = fold(value)
        for code in self.labels:
            if word == fold(code):
                return code
        for code, label in self.labels.items():
            if any(word == fold(label.in_language(spoken)) for spoken in LANGUAGES):
                return code
        choices = comma().join(map(self.word_for, self.labels))
        raise InputError(_("“{value}” should be one of: {choices}.", value=shown(value), choices=choices))

    def word_for(self, code: str) -> str:
        """What a file in the reader's language calls a value."""
        return code if language() == "en" else str(self.labels[code])


@dataclass(frozen=True)
class Text:
    longest: int = 60
    has_lines: bool = False

    def read(self, value: object) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise InputError(_("“{value}” should be text.", value=shown(value)))
        typed = unicodedata.normalize("NFC", str(value))
        lines = typed.splitlines() if self.has_lines else [typed]
        text = "\n".join(re.sub(r"[^\S\u3000]+", " ", line).strip(" ") for line in lines).strip()
        if len(text) > self.longest:
            message = _.later("“{value}” is longer than {longest} characters.")
            raise InputError(message(value=shown(text), longest=self.longest))
        if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in set(text) - {"\n"}):
            raise InputError(_("{value} holds a control character. Retype it.", value=ascii(shown(text))))
        return text


@dataclass(frozen=True)
class DiceSum:
    def read(self, value: object) -> Dice:
        return Dice.parse(str(value))


@dataclass(frozen=True)
class Names:
    """A list of names, or one text with commas between them."""

    most: int = 30
    repeats: bool = False
    """Whether a name that is listed twice counts twice."""
    are_words: bool = False
    """Whether each is a word, so that any mark between two of them sets them apart."""

    def read(self, value: object) -> tuple[str, ...]:
        parts = value if isinstance(value, list | tuple) else re.split("[,，、]", Text(2000).read(value))
        if self.are_words:
            parts = [word for part in parts for word in re.split("[,，、;；/／・]", Text(2000).read(part))]
        if len(parts) > self.most:
            raise InputError(_("At most {most} can be listed.", most=self.most))
        names = [name for part in parts if (name := Text().read(part))]
        return tuple(names if self.repeats else dict.fromkeys(names))


@dataclass(frozen=True)
class Parsed:
    """Text with a grammar of its own. What is read gives that text back as its `str`."""

    read: Callable[[object], object]


@dataclass(frozen=True)
class Tables:
    """A list of records."""

    read_one: Callable[[object], object]
    most: int
    place: Phrase
    """What an error calls one of them, by its {number}."""

    def read(self, value: object) -> tuple[object, ...]:
        tables = value if isinstance(value, list | tuple) else [value]
        if len(tables) > self.most:
            raise InputError(_("At most {most} can be listed.", most=self.most))
        records = []
        for number, table in enumerate(tables, 1):
            with located(self.place(number=number)):
                records.append(self.read_one(table))
        return tuple(records)


Kind = Whole | Flag | OneOf | Text | DiceSum | Names | Parsed | Tables
