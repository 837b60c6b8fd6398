"""What never changes about a combatant in an encounter, worked out once."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Self

from threefronts.rules.cards.combatant import Combatant
from threefronts.rules.cards.deck import card_numbers
from threefronts.rules.cards.formulas import ATTACKS, DEFENSES
from threefronts.rules.cards.rulings import Rulings
from threefronts.rules.cards.skill import ATTACK_TYPES, Skill
from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.formula import Formula
from threefronts.rules.core.kinds import fold

CardsEncounter = Encounter[Combatant, Skill, Rulings]

MAGIC_RANGE = 3


class Fighter:
    def __init__(self, encounter: CardsEncounter, who: int) -> None:
        everyone, rulings, skills = encounter.combatants, encounter.rulings, encounter.skills[who]
        self.who = who
        self.combatant = me = everyone[who]
        self.rulings = rulings
        self.max_hp = me.max_hp
        self.is_enemy = me.side == "enemy"
        self.allies = tuple(i for i, other in enumerate(everyone) if other.side == me.side)
        """With the fighter itself."""
        self.foes = tuple(i for i, other in enumerate(everyone) if other.side != me.side)
        species = fold(me.species)
        self.kin = tuple(
            i for i in self.allies if i != who and species and fold(everyone[i].species) == species
        )
        self.holder = self.allies[0] if self.is_enemy else who
        """Whose hand it plays from: the GM's is kept under the first enemy."""
        self.follows_hate = self.is_enemy and rulings.hate and not me.smart

        self.numbers = card_numbers(me.counts_as, rulings.card_values)
        self.bid_numbers = card_numbers("monster" if self.is_enemy else me.counts_as, rulings.card_values)[
            False
        ]
        """The GM's card counts as a monster's, and no card opposes a bid."""
        self.attacks = {name: [self._of_card(f) for f in pair] for name, pair in ATTACKS.items()}
        """`attacks[attack_type][suit_pair](card_number)`"""
        self.defenses = {name: [self._of_card(f) for f in pair] for name, pair in DEFENSES.items()}

        self.skills = {skill.name: skill for skill in skills}
        self.by_effect: dict[str, list[Skill]] = {}
        for skill in self.skills.values():
            self.by_effect.setdefault(skill.effect, []).append(skill)
        self.aids = {
            (use, name): [s for s in self.by_effect.get(use, ()) if s.type in ("either", name)]
            for use in ("attack", "defense")
            for name in ATTACK_TYPES
        }
        """The class skills for attacking with, or defending against, each attack type."""
        self.hand_aids = {key: [s for s in aids if s.from_hand] for key, aids in self.aids.items()}
        self.casts = me.has_spell or "line" in self.by_effect
        self.ranges = {"physical": me.range, "magic": MAGIC_RANGE}
        self.longest_range = max(me.range, MAGIC_RANGE) if self.casts else me.range

    def stats(self, formula: Formula) -> list[int]:
        """Its values for all of a formula's terms but the last, which is the card."""
        return [getattr(self.combatant, term) for term in list(formula.terms)[:-1]]

    def _of_card(self, formula: Formula) -> Callable[[int], int]:
        return partial(formula.compute, *self.stats(formula))

    def __deepcopy__(self, memo: object) -> Self:
        return self


@lru_cache(maxsize=64)
def fighters_of(encounter: CardsEncounter) -> tuple[Fighter, ...]:
    return tuple(Fighter(encounter, who) for who in range(len(encounter.combatants)))
