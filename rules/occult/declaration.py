"""An action declaration: the skills declared together, and what they add up to."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import add
from typing import Self

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.table import Move
from threefronts.rules.occult.formulas import OPPOSED_STATS
from threefronts.rules.occult.skill import Skill


@dataclass(frozen=True, slots=True)
class Declaration:
    """With no skills, it is a proposal to the GM."""

    skills: tuple[Skill, ...] = ()
    kind: str = ""
    """physical or curse; empty if it is no attack."""
    attack_stat: str = ""
    defense_stat: str = ""
    check: int = 0
    dice: Dice | None = None
    statuses: tuple[str, ...] = ()
    everyone: bool = False
    direct: bool = False
    sure: bool = False
    has_price: bool = False
    moves: tuple[Move, ...] = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self


PROPOSAL = Declaration()


@lru_cache(maxsize=1024)
def declare(*skills: Skill) -> Declaration:
    """A combined attack makes one check, of its first attack's kind, and adds up everything else."""
    everyone = any(skill.everyone for skill in skills)
    has_price = any(skill.cost or skill.limit for skill in skills)
    moves = tuple(skill.move for skill in skills)
    attacks = [skill for skill in skills if skill.role == "attack"]
    if not attacks:
        return Declaration(skills, everyone=everyone, has_price=has_price, moves=moves)
    attack_stat, defense_stat = OPPOSED_STATS[attacks[0].effect]
    rolls = [skill.dice for skill in skills if skill.dice]
    return Declaration(
        skills,
        attacks[0].effect,
        attack_stat,
        attacks[0].defense or defense_stat,
        check=sum(skill.check for skill in skills),
        dice=reduce(add, rolls) if any(attack.dice for attack in attacks) else None,
        statuses=tuple(dict.fromkeys(skill.status for skill in skills if skill.status)),
        everyone=everyone,
        direct=any(attack.direct for attack in attacks),
        sure=attacks[0].sure,
        has_price=has_price,
        moves=moves,
    )
