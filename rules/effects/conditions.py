"""What must hold for an effect to happen, such as `attack, not other.undead, damage > 0`."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import shown
from threefronts.rules.effects.amount import Amount, Canonical, Name, as_typed
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "≤": operator.le,
    "≥": operator.ge,
    "≠": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_SPELLINGS = {"<=": "≤", "≦": "≤", ">=": "≥", "≧": "≥", "!=": "≠", "==": "="}
_LONGEST = 200
_AND = re.compile(r"\s(?:and|그리고)\s|かつ|&+", re.IGNORECASE)
_OR = re.compile(r"\s(?:or|또는)\s|または|\|+", re.IGNORECASE)
_NOT = re.compile(r"^(?:not\s|!)|(?:でない|以外|\s아님)$", re.IGNORECASE)


class Comparison(NamedTuple):
    left: Amount
    sign: str
    right: Amount


class Test(NamedTuple):
    about: Name | Comparison
    """A name is a tag, a status, or something that the game can tell of a combatant."""
    is_negated: bool


@dataclass(frozen=True)
class Conditions:
    """Every clause must hold, and a clause holds if any of its tests does."""

    text: str
    clauses: tuple[tuple[Test, ...], ...] = field(compare=False, repr=False)

    @classmethod
    def parse(cls, value: object, canonical: Canonical) -> Conditions:
        text = as_typed(", ".join(map(str, value)) if isinstance(value, list | tuple) else value, _LONGEST)
        clauses = [clause for part in _between_commas(text) for clause in _AND.split(part)]
        tests = (tuple(_test(each.strip(), canonical) for each in _OR.split(clause)) for clause in clauses)
        return cls(text, tuple(tests))

    @property
    def words(self) -> list[Name]:
        return [test.about for clause in self.clauses for test in clause if isinstance(test.about, Name)]

    @property
    def amounts(self) -> list[Amount]:
        abouts = (test.about for clause in self.clauses for test in clause)
        return [side for each in abouts if isinstance(each, Comparison) for side in (each.left, each.right)]

    def __str__(self) -> str:
        return self.text


def _between_commas(text: str) -> Iterator[str]:
    """A comma in brackets belongs to `min` or `max`."""
    depth = start = 0
    for place, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if character == "," and not depth:
            yield text[start:place]
            start = place + 1
    yield text[start:]


def _test(typed: str, canonical: Canonical) -> Test:
    for spelling, sign in _SPELLINGS.items():
        typed = typed.replace(spelling, sign)
    text, negations = _NOT.subn("", typed, 1)
    match re.split(f"([{''.join(COMPARISONS)}])", text.strip()):
        case [word] if word:
            return Test(Name.read(word, canonical), bool(negations))
        case [left, sign, right]:
            comparison = Comparison(Amount.parse(left, canonical), sign, Amount.parse(right, canonical))
            if not (comparison.left.dice or comparison.right.dice):
                return Test(comparison, bool(negations))
    message = _.later("“{text}” is not a condition. Write a word, or a comparison without dice: hp < 10.")
    raise InputError(message(text=shown(typed)))
