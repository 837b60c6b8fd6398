"""A GM's arithmetic, such as `2d6+curse` or `min(12, agility-2)`. It is parsed, and never run as code."""

from __future__ import annotations

import ast
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import NamedTuple

from threefronts.rules.core.dice import MAX_DICE, Dice
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.expression import Expression
from threefronts.rules.core.formula import Formula
from threefronts.rules.core.kinds import Text, fold, shown
from threefronts.rules.core.memory import remembered
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

LONGEST = 120
LARGEST = 9999
_MOST_OUTCOMES = 10_000
"""Of dice that are not simply added up, whose exact odds take a sum for each."""

_NO_AMOUNT = _.later("“{text}” is not an amount. Write it like 3, 2d6+hp or min(12, hp/2).")

ROLES = {
    "self": "own my holder 自分 自身 자신",
    "subject": "本人 본인",
    "other": "opponent attacker 相手 상대",
    "target": "対象 대상",
}
"""Whose stat is meant, as in `target.hp`, with other words for each."""
_ROLE_BY_WORD = {word: role for role, words in ROLES.items() for word in (role, *words.split())}
_PRINTED = str.maketrans("-*/", "−×÷")
_SIGNS = str.maketrans("−–‐×÷、", "---*/,")
# A Japanese keyboard gives the long-vowel mark for the minus key, but after kana it is part of a word.
_LONG_VOWEL_AS_MINUS = re.compile(r"(?<![ぁ-ヿ])ー")
_WORD = r"[^\W\d]\w*"
_ATOM = re.compile(
    rf"(?P<function>(?:min|max|floor|ceil)(?=\s*\())|(?P<dice>(?:[0-9]*d[0-9]+|[0-9]+d)(?!\w))"
    rf"|(?P<name>(?<!\w){_WORD}(?:(?:\.| ){_WORD})*)",
    re.IGNORECASE,
)

Canonical = Callable[[str], str]
"""A word as it was typed, in any language, to the one form in which it is compared."""


class Name(NamedTuple):
    role: str
    """Blank if none was written."""
    word: str
    typed: str

    @classmethod
    def read(cls, text: str, canonical: Canonical) -> Name:
        prefix, dot, word = text.partition(".")
        if not dot or fold(prefix) not in _ROLE_BY_WORD:
            return cls("", canonical(text), text)
        return cls(_ROLE_BY_WORD[fold(prefix)], canonical(word), word)


def as_typed(value: object, longest: int = LONGEST) -> str:
    text = unicodedata.normalize("NFKC", Text(longest).read(value)).translate(_SIGNS)
    return _LONG_VOWEL_AS_MINUS.sub("-", text)


@dataclass(frozen=True)
class Amount:
    """Each division rounds down, unless `ceil` is around it. The result stays within ±LARGEST."""

    text: str
    atoms: tuple[Dice | Name, ...] = field(compare=False, repr=False)
    """The dice and figures that it uses: one for each term of `formula`."""
    formula: Formula = field(compare=False, repr=False)

    @classmethod
    def parse(cls, value: object, canonical: Canonical = fold, unreadable: Phrase = _NO_AMOUNT) -> Amount:
        text, atoms = as_typed(value), list[Dice | Name]()

        def term(found: re.Match[str]) -> str:
            if found["function"]:
                return found[0].lower()
            atoms.append(Dice.parse(found[0]) if found["dice"] else Name.read(found[0], canonical))
            return f" t{len(atoms)} "

        skeleton = _ATOM.sub(term, text).strip().removeprefix("+").strip()
        terms = {f"t{number}": "" for number in range(1, len(atoms) + 1)}
        try:
            tree = Expression.parse(skeleton, tuple(terms)).tree
        except InputError:
            raise InputError(unreadable(text=shown(text))) from None
        expression = Expression(tuple(terms), ast.unparse(_Rounding().visit(tree)))
        dice = {term: atom for term, atom in zip(terms, atoms, strict=True) if isinstance(atom, Dice)}
        is_sum = dice.keys() <= expression.signs.keys()
        is_too_many = sum(len(each.sides) for each in dice.values()) > MAX_DICE
        if is_too_many or (not is_sum and prod(len(each.faces) for each in dice.values()) > _MOST_OUTCOMES):
            raise InputError(_("“{text}” has too many dice to work out exactly.", text=shown(text)))
        return cls(text, tuple(atoms), Formula("amount", "", "", terms, expression))

    @cached_property
    def names(self) -> list[Name]:
        return [atom for atom in self.atoms if isinstance(atom, Name)]

    @cached_property
    def dice(self) -> list[Dice]:
        return [atom for atom in self.atoms if isinstance(atom, Dice)]

    def result(self, values: Sequence[int]) -> int:
        """`values` has a number for each atom."""
        return bounded(self.formula.worked(*values).result)

    @remembered
    def chances(self, *figures: int) -> Distribution:
        """`figures` has a number for each of `names`."""
        given = iter(figures)
        terms = [atom.distribution if isinstance(atom, Dice) else next(given) for atom in self.atoms]
        return self.formula.over(*terms).map(bounded)

    @remembered
    def mean(self, *figures: int) -> float:
        return float(self.chances(*figures).mean)

    def spelled(self, labels: Sequence[str]) -> str:
        """As it was typed, with a label for each atom and with the signs of print."""
        given = iter(labels)
        text = self.text.removeprefix("+").translate(_PRINTED)
        return _ATOM.sub(lambda found: found[0] if found["function"] else next(given), text)

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, (self.text, self.atoms, self.formula.expression)


def _rebuilt(text: str, atoms: tuple[Dice | Name, ...], expression: Expression) -> Amount:
    return Amount(text, atoms, Formula("amount", "", "", dict.fromkeys(expression.terms, ""), expression))


def bounded(number: int) -> int:
    return max(-LARGEST, min(number, LARGEST))


class _Rounding(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        division = self._checked(node)
        return ast.Call(ast.Name("floor"), [division], []) if isinstance(node.op, ast.Div) else division

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if len(node.args) == 1 and isinstance(node.args[0], ast.BinOp):
            self._checked(node.args[0])
        else:
            self.generic_visit(node)
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if not isinstance(node.value, int) or node.value > LARGEST:
            raise InputError(_("A number in an amount can be {most} at most.", most=LARGEST))
        return node

    def _checked(self, node: ast.BinOp) -> ast.BinOp:
        if isinstance(node.op, ast.Div) and not (isinstance(node.right, ast.Constant) and node.right.value):
            raise InputError(_("An amount can be divided only by a plain number above 0."))
        self.generic_visit(node)
        return node
