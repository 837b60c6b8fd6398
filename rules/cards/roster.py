"""What follows from the encounter alone, worked out once for each fighter."""

from threefronts.rules.cards.combatant import Combatant
from threefronts.rules.cards.deck import card_numbers
from threefronts.rules.cards.rulings import Rulings
from threefronts.rules.cards.skill import ATTACK_TYPES, EFFECTS, Skill
from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.formula import Formula, Worked
from threefronts.rules.core.kinds import fold
from threefronts.rules.core.memory import remembered

CardsEncounter = Encounter[Combatant, Skill, Rulings]

MAGIC_RANGE = 3


class Fighter:
    def __init__(self, encounter: CardsEncounter, who: int) -> None:
        everyone, rulings = encounter.combatants, encounter.rulings
        self.who, self.rulings = who, rulings
        self.combatant = me = everyone[who]
        self.max_hp, self.side, self.is_enemy = me.max_hp, me.side, me.side == "enemy"
        self.allies = tuple(i for i, other in enumerate(everyone) if other.side == me.side)
        """With the fighter itself."""
        self.foes = tuple(i for i, other in enumerate(everyone) if other.side != me.side)
        species = fold(me.species)
        self.kin = [i for i in self.allies if i != who and species and fold(everyone[i].species) == species]
        self.shares_hand = self.allies if self.is_enemy else (who,)
        """All the enemies play from the GM's hand."""
        self.holder = self.shares_hand[0]
        """Under whom that hand is kept."""
        self.follows_hate = self.is_enemy and rulings.hate and not me.smart

        self.numbers = card_numbers(me.counts_as, rulings.card_values)
        """`numbers[opposed_by_a_face_card][card]`"""
        bids_as = "monster" if self.is_enemy else me.counts_as
        self.bid_numbers = card_numbers(bids_as, rulings.card_values)[False]

        self.skills = {skill.name: skill for skill in encounter.skills[who]}
        self.ranged_skills = [skill for skill in self.skills.values() if skill.range]
        self.by_effect = {name: [s for s in self.skills.values() if s.effect == name] for name in EFFECTS}
        self.aids = {
            (use, name): [skill for skill in self.by_effect[use] if skill.type in ("either", name)]
            for use in ("attack", "defense")
            for name in ATTACK_TYPES
        }
        """The class skills for attacking with, or defending against, each attack type."""
        self.hand_aids = {key: [s for s in aids if s.from_hand] for key, aids in self.aids.items()}
        self.casts = me.has_spell or bool(self.by_effect["line"])
        self.ranges = {"physical": me.range, "magic": MAGIC_RANGE}
        self.longest_range = max(me.range, MAGIC_RANGE) if self.casts else me.range

    def worked(self, formula: Formula, card: int) -> Worked:
        """An attack or a defense, from the fighter's stats and a card's number, which is the last term."""
        *stats, _card = formula.terms
        return formula.worked(*[getattr(self.combatant, stat) for stat in stats], card)


Roster = tuple[Fighter, ...]


def _roster(encounter: CardsEncounter) -> Roster:
    return tuple(Fighter(encounter, who) for who in range(len(encounter.combatants)))


roster_of = remembered(_roster, most=32)
