"""What must hold for an effect to happen, such as `attack, not other.undead, damage > 0`."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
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
_AND = re.compile(r",|\s(?:and|그리고)\s|かつ|&+", re.IGNORECASE)
_OR = re.compile(r"\s(?:or|또는)\s|または|\|+", re.IGNORECASE)
_NOT = re.compile(r"^(?:not(?=[\s(])|!)|(?:でない|以外|\s아님)$", re.IGNORECASE)


class Comparison(NamedTuple):
    left: Amount
    sign: str
    right: Amount

    @property
    def needs_opposing(self) -> bool:
        return any(name.word == "opposing" for name in (*self.left.names, *self.right.names))


class Test(NamedTuple):
    about: Name | Comparison
    """A name is a tag, a status, or something that the game can tell of a combatant."""
    is_negated: bool

    @property
    def opposite(self) -> Test:
        return Test(self.about, not self.is_negated)


Clause = tuple[Test, ...]


@dataclass(frozen=True)
class Conditions:
    """Every clause must hold, and a clause holds if any of its tests does."""

    text: str
    clauses: tuple[Clause, ...] = field(compare=False, repr=False)

    @classmethod
    def parse(cls, value: object, canonical: Canonical) -> Conditions:
        text = as_typed(", ".join(map(str, value)) if isinstance(value, list | tuple) else value, _LONGEST)
        return cls(text, tuple(_all_of(text, canonical)))

    @property
    def words(self) -> list[Name]:
        return [test.about for clause in self.clauses for test in clause if isinstance(test.about, Name)]

    @property
    def amounts(self) -> list[Amount]:
        abouts = (test.about for clause in self.clauses for test in clause)
        return [side for each in abouts if isinstance(each, Comparison) for side in (each.left, each.right)]

    def __str__(self) -> str:
        return self.text


def _depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    return list(accumulate((character == "(") - (character == ")") for character in text))


def _split(text: str, joiner: re.Pattern[str]) -> Iterator[str]:
    """Outside any brackets."""
    depths, start = _depths(text), 0
    for found in joiner.finditer(text):
        if not depths[found.start()]:
            yield text[start : found.start()].strip()
            start = found.end()
    yield text[start:].strip()


def _all_of(text: str, canonical: Canonical) -> list[Clause]:
    return [clause for part in _split(text, _AND) for clause in _any_of(part, canonical)]


def _any_of(text: str, canonical: Canonical) -> list[Clause]:
    branches = [_branch(part, canonical) for part in _split(text, _OR)]
    if len(branches) == 1:
        return branches[0]
    if any(len(clauses) > 1 for clauses in branches):
        raise _too_tangled(text)
    return [tuple(test for (clause,) in branches for test in clause)]


def _branch(typed: str, canonical: Canonical) -> list[Clause]:
    text, is_negated = _NOT.subn("", typed, 1)
    text = text.strip()
    is_bracketed = text[:1] == "(" and text[-1] == ")" and all(_depths(text)[:-1])
    clauses: list[Clause] = (
        _all_of(text[1:-1], canonical) if is_bracketed else [(Test(_about(text, canonical), False),)]
    )
    if not is_negated:
        return clauses
    if len(clauses) == 1:
        return [(test.opposite,) for test in clauses[0]]
    if any(len(clause) > 1 for clause in clauses):
        raise _too_tangled(typed)
    return [tuple(test.opposite for (test,) in clauses)]


def _too_tangled(text: str) -> InputError:
    message = _.later("“{text}” has “and” within “or”. Make an effect of each case.")
    return InputError(message(text=shown(text)))


def _about(typed: str, canonical: Canonical) -> Name | Comparison:
    for spelling, sign in _SPELLINGS.items():
        typed = typed.replace(spelling, sign)
    match re.split(f"([{''.join(COMPARISONS)}])", typed):
        case [word] if word:
            return Name.read(word, canonical)
        case [left, sign, right]:
            comparison = Comparison(Amount.parse(left, canonical), sign, Amount.parse(right, canonical))
            if not (comparison.left.dice or comparison.right.dice):
                return comparison
    raise no_condition(typed)


def no_condition(typed: str) -> InputError:
    message = _.later("“{text}” is not a condition. Write a word, or a comparison without dice: hp < 10.")
    return InputError(message(text=shown(typed)))
