"""What follows from the encounter alone, worked out once for each fighter."""

from collections import defaultdict

from threefronts.rules.cards.combatant import Combatant
from threefronts.rules.cards.deck import JOKER, card_numbers
from threefronts.rules.cards.rulings import Rulings
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.vocabulary import ATTACK_CARD, DEFENSE_CARD, VOCABULARY, WITH_A_CARD
from threefronts.rules.core.encounter import Encounter
from threefronts.rules.core.formula import Formula, Worked
from threefronts.rules.core.kinds import fold
from threefronts.rules.core.memory import remembered
from threefronts.rules.effects.playbook import playbook_of
from threefronts.rules.effects.words import ACTION

CardsEncounter = Encounter[Combatant, Skill, Rulings]

MAGIC_RANGE = 3
_FROM_HAND = {"from_hand", "hand_only"}


class Fighter:
    def __init__(self, encounter: CardsEncounter, who: int, sheet: Combatant | None = None) -> None:
        """`sheet` has its stats as effects leave them for now."""
        everyone, rulings = encounter.combatants, encounter.rulings
        self.encounter, self.who, self.rulings = encounter, who, rulings
        me: Combatant = sheet or playbook_of(encounter, VOCABULARY).sheets[who]
        self.combatant = me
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
        self.by_verb = defaultdict[str, list[Skill]](list)
        for skill in self.skills.values():
            for verb in skill.verbs:
                self.by_verb[verb].append(skill)
        self.classes = list({VOCABULARY.canonical(skill.job) for skill in self.skills.values() if skill.job})
        self.aids = {
            at: [s for s in self.skills.values() if _goes_with_any_card(s, at)] for at in WITH_A_CARD
        }
        """By moment, the class skills that may be declared once a card is on the table."""
        self.aids_by_suit = {
            moment: [[skill for skill in aids if skill.fits(ace)] for ace in range(0, JOKER + 1, 13)]
            for moment, aids in self.aids.items()
        }
        self.hand_aids = {
            use: [skill for skill in self.skills.values() if use in _uses_from_hand(skill)]
            for use in ("attack", "first", "defense", "cover")
        }
        self.far_aids = [skill for skill in self.by_verb["range"] if "range" in skill.verbs_at(ATTACK_CARD)]
        """Those that let it name a target beyond its range, if the card then allows them."""
        actions = [skill for skill in self.skills.values() if skill.effects_at(ACTION)]
        self.has_own_actions = any(skill.is_own_action for skill in actions)
        self.attacks_vary = bool(self.by_verb["attack"] or self.far_aids) or any(
            skill.has_price or skill.effects for skill in self.by_verb["line_spell"]
        )
        """Whether more than the layout decides which attacks it can make, and what they are worth."""
        self.casts = me.has_spell or bool(self.by_verb["line_spell"])
        self.ranges = {"physical": me.range, "magic": MAGIC_RANGE}
        self.tags = {"physical": ("physical", *_weapon_tags(me)), "magic": ("magic",)}
        """Of its attacks, by their type."""

    def worked(self, formula: Formula, card: int) -> Worked:
        """An attack or a defense, from the fighter's stats and a card's number, which is the last term."""
        *stats, _card = formula.terms
        return formula.worked(*[getattr(self.combatant, stat) for stat in stats], card)


def _uses_from_hand(skill: Skill) -> set[str]:
    """What it can play a hand card for."""
    attacks, defenses = skill.verbs_at(ATTACK_CARD), skill.verbs_at(DEFENSE_CARD)
    uses = {
        "first": "strike_first" in attacks,
        "attack": attacks & _FROM_HAND and "strike_first" not in attacks,
        "cover": "cover" in defenses,
        "defense": defenses & _FROM_HAND and "cover" not in defenses,
    }
    return {use for use, can in uses.items() if can}


def _goes_with_any_card(skill: Skill, moment: str) -> bool:
    # Once the card is down, a skill that only plays from the hand has nothing left to give.
    is_spent = "from_hand" in skill.verbs and skill.verbs <= {"from_hand", "declare"}
    needs_the_hand = skill.verbs_at(moment) & {"hand_only", "cover", "strike_first"}
    return moment in skill.card_moments and not (is_spent or needs_the_hand)


def _weapon_tags(one: Combatant) -> tuple[str, ...]:
    """A weapon with a range of 2 or more is shot, unless its bearer's tags say otherwise."""
    tags = list(map(VOCABULARY.canonical, one.tags))
    usual = "shot" if one.range > 1 else "melee"
    kind = next((tag for tag in ("shot", "thrown", "melee") if tag in tags), usual)
    return (kind,) if kind == "melee" else (kind, "ranged")


Roster = tuple[Fighter, ...]


def _roster(encounter: CardsEncounter) -> Roster:
    return tuple(Fighter(encounter, who) for who in range(len(encounter.combatants)))


roster_of = remembered(_roster, most=32)
fighter_with = remembered(Fighter, most=512)
