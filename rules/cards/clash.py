"""One attack card against one defense card."""

from functools import lru_cache
from typing import NamedTuple

from threefronts.rules.cards import formulas
from threefronts.rules.cards.deck import IS_FACE, JOKER, PAIR
from threefronts.rules.cards.fighter import Fighter
from threefronts.rules.core.formula import Worked

Terms = tuple[Fighter, Fighter, str, int, int, int, int, int, bool]
"""The fields of a Clash, which simulation has no time to build."""


def fumbled_pair(defender: Fighter, attack_type: str) -> int | None:
    """The defense that a joker leaves, to be used with card 0; None if it leaves none."""
    if defender.rulings.defense_joker == "zero":
        return None
    totals = [defense(0) for defense in defender.defenses[attack_type]]
    return totals.index(min(totals))


def _pair(defender: Fighter, attack_type: str, card: int) -> int | None:
    return PAIR[card] if card < JOKER else fumbled_pair(defender, attack_type)


def _defense_number(defender: Fighter, card: int, against_face: bool, halved: bool) -> int:
    number = defender.numbers[against_face][card]
    return formulas.fleeing_card.compute(number) if halved else number


@lru_cache(maxsize=8192)
def _attack(attacker: Fighter, attack_type: str, card: int, against_face: bool, skill: int) -> int:
    bare = attacker.attacks[attack_type][PAIR[card]](attacker.numbers[against_face][card])
    return formulas.aided_attack.compute(bare, skill)


@lru_cache(maxsize=8192)
def _defense(
    defender: Fighter, attack_type: str, card: int, against_face: bool, skill: int, barrier: int, halved: bool
) -> int:
    if (pair := _pair(defender, attack_type, card)) is None:
        return 0
    bare = defender.defenses[attack_type][pair](_defense_number(defender, card, against_face, halved))
    return formulas.aided_defense.compute(bare, skill, barrier)


def totals(terms: Terms) -> tuple[int, int]:
    """The attack and the defense."""
    attacker, defender, attack_type, first, second, attack_skill, defense_skill, barrier, halved = terms
    return (
        _attack(attacker, attack_type, first, IS_FACE[second], attack_skill),
        _defense(defender, attack_type, second, IS_FACE[first], defense_skill, barrier, halved),
    )


class Clash(NamedTuple):
    """The attack card is not a joker: that misses before any defense is drawn."""

    attacker: Fighter
    defender: Fighter
    type: str
    attack_card: int
    defense_card: int
    attack_skill: int = 0
    defense_skill: int = 0
    barrier: int = 0
    halved: bool = False

    @property
    def attack_number(self) -> int:
        return self.attacker.numbers[IS_FACE[self.defense_card]][self.attack_card]

    @property
    def full_defense_number(self) -> int:
        return self.defender.numbers[IS_FACE[self.attack_card]][self.defense_card]

    @property
    def defense_number(self) -> int:
        return _defense_number(self.defender, self.defense_card, IS_FACE[self.attack_card], self.halved)

    @property
    def defense_pair(self) -> int | None:
        return _pair(self.defender, self.type, self.defense_card)

    @property
    def attack(self) -> int:
        return totals(self)[0]

    @property
    def defense(self) -> int:
        return totals(self)[1]

    @property
    def damage(self) -> int:
        return formulas.damage.compute(*totals(self))

    def attack_working(self) -> list[Worked]:
        formula = formulas.ATTACKS[self.type][PAIR[self.attack_card]]
        bare = formula.worked(*self.attacker.stats(formula), self.attack_number)
        return [bare, formulas.aided_attack.worked(bare.result, self.attack_skill)][
            : 1 + bool(self.attack_skill)
        ]

    def defense_working(self) -> list[Worked]:
        if (pair := self.defense_pair) is None:
            return []
        formula = formulas.DEFENSES[self.type][pair]
        sums = [formulas.fleeing_card.worked(self.full_defense_number)] if self.halved else []
        sums.append(formula.worked(*self.defender.stats(formula), self.defense_number))
        if self.defense_skill or self.barrier:
            sums.append(formulas.aided_defense.worked(sums[-1].result, self.defense_skill, self.barrier))
        return sums

    def damage_working(self) -> Worked:
        return formulas.damage.worked(self.attack, self.defense)
