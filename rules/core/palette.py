"""A combatant as a piece for an online table, before it takes any one table's format."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from threefronts.rules.core.formula import Formula


class Command(NamedTuple):
    roll: str
    """A BCDice command in ASCII. `{key}` stands for one of the token's `stats`."""
    comment: str
    """Plain text, which may hold users' names; each export makes it safe."""


@dataclass(frozen=True)
class Token:
    name: str
    initiative: int
    resources: Mapping[str, int]
    """Full values by label, HP first."""
    stats: Mapping[str, object]
    """Values by the combatant's key."""
    commands: Sequence[Command]
    memo: str = ""


def written(formula: Formula, **figures: object) -> str:
    """As BCDice reads it, with the token's stats for the other terms, and no zero added."""
    values = {term: f"{{{term}}}" for term in formula.terms} | figures
    text = re.sub(r"\w+", lambda word: str(values.get(word[0], word[0])), formula.expression.text)
    return re.sub(r"^0\+|\+0(?![*/])", "", text.replace(" ", "")).replace("+-", "-")
