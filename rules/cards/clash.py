"""One attack card against one defense card. All that one asks of the other is whether it is a face card."""

from dataclasses import dataclass

from threefronts.rules.cards import formulas
from threefronts.rules.cards.deck import JOKER, PAIR
from threefronts.rules.cards.roster import Fighter
from threefronts.rules.core.formula import Formula, Worked
from threefronts.rules.core.memory import remembered


@dataclass(slots=True, frozen=True)
class Total:
    result: int
    sums: tuple[Worked, ...] = ()
    """The working, without a step that has nothing to add."""


@remembered
def suit_formula(use: str, attack_type: str, card: int) -> Formula:
    """The attack or the defense that a card's suit picks."""
    return (formulas.ATTACKS if use == "attack" else formulas.DEFENSES)[attack_type][PAIR[card]]


def defense_formula(defender: Fighter, attack_type: str, card: int) -> Formula | None:
    """A joker counts for 0, and leaves either the weaker defense or none."""
    if card < JOKER:
        return suit_formula("defense", attack_type, card)
    if defender.rulings.defense_joker == "weaker":
        return min(formulas.DEFENSES[attack_type], key=lambda defense: defender.worked(defense, 0).result)
    return None


@remembered
def attack_total(attacker: Fighter, formula: Formula, number: int, skill: int = 0) -> Total:
    bare = attacker.worked(formula, number)
    aided = formulas.aided_attack.worked(bare.result, skill)
    return Total(aided.result, (bare, aided) if skill or aided.result != bare.result else (bare,))


@remembered
def defense_total(
    defender: Fighter,
    formula: Formula | None,
    number: int,
    skill: int = 0,
    barrier: int = 0,
    halved: bool = False,
) -> Total:
    if not formula:
        return Total(0)
    halving = [formulas.fleeing_card.worked(number)] if halved else []
    bare = defender.worked(formula, halving[0].result if halved else number)
    aided = formulas.aided_defense.worked(bare.result, skill, barrier)
    is_aided = skill or barrier or aided.result != bare.result
    return Total(aided.result, (*halving, bare, aided) if is_aided else (*halving, bare))


@remembered
def attack_with(attacker: Fighter, attack_type: str, card: int, against_face: bool, skill: int = 0) -> Total:
    """The card is not a joker: that misses before any defense is drawn."""
    formula = suit_formula("attack", attack_type, card)
    return attack_total(attacker, formula, attacker.numbers[against_face][card], skill)


@remembered
def defense_with(
    defender: Fighter,
    attack_type: str,
    card: int,
    against_face: bool,
    skill: int = 0,
    barrier: int = 0,
    halved: bool = False,
) -> Total:
    formula = defense_formula(defender, attack_type, card)
    return defense_total(defender, formula, defender.numbers[against_face][card], skill, barrier, halved)
