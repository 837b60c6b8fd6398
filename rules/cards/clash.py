"""One attack card against one defense card."""

from typing import NamedTuple

from threefronts.rules.cards import formulas
from threefronts.rules.cards.deck import IS_FACE, JOKER, PAIR
from threefronts.rules.cards.fighter import Fighter
from threefronts.rules.core.formula import Worked


def fumbled_pair(defender: Fighter, attack_type: str) -> int | None:
    """The defense that a joker leaves, to be used with card 0; None if it leaves none."""
    if defender.rulings.defense_joker == "zero":
        return None
    totals = [defense(0) for defense in defender.defenses[attack_type]]
    return totals.index(min(totals))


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
        number = self.full_defense_number
        return formulas.fleeing_card.compute(number) if self.halved else number

    @property
    def defense_pair(self) -> int | None:
        card = self.defense_card
        return PAIR[card] if card < JOKER else fumbled_pair(self.defender, self.type)

    @property
    def attack(self) -> int:
        bare = self.attacker.attacks[self.type][PAIR[self.attack_card]](self.attack_number)
        return formulas.aided_attack.compute(bare, self.attack_skill)

    @property
    def defense(self) -> int:
        if (pair := self.defense_pair) is None:
            return 0
        bare = self.defender.defenses[self.type][pair](self.defense_number)
        return formulas.aided_defense.compute(bare, self.defense_skill, self.barrier)

    @property
    def damage(self) -> int:
        return formulas.damage.compute(self.attack, self.defense)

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
