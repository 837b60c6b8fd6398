"""Which class skills go with a card, and which cards a skill may play from the hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from threefronts.rules.cards.deck import UNSEEN
from threefronts.rules.cards.hands import playable
from threefronts.rules.cards.moves import FromHand
from threefronts.rules.cards.reach import protectors
from threefronts.rules.cards.roster import Fighter
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.memory import remembered


@dataclass(slots=True)
class Play:
    """What a card is wanted for."""

    use: str
    """attack, defense or cover"""
    type: str
    other: int
    """The target, the attacker, or the ally to cover."""
    card: int = UNSEEN
    """The card, once it is on the table."""
    skill: str | None = None
    """The skill that let it come from the hand."""


class SkillOptions(NamedTuple):
    unused: Sequence[Skill] = ()
    usable: Sequence[Skill] = ()
    """Those of `unused` that the card allows."""
    room: int = 0
    """How many may be added at once."""


def hand_skills(state: CardsState, who: int, play: Play) -> Sequence[Skill]:
    if who in state.fleeing:
        return ()
    if play.use == "cover":
        return state.roster[who].by_effect["cover"] if who in protectors(state.layout, play.other) else ()
    return state.roster[who].hand_aids[play.use, play.type]


def hand_plays(state: CardsState, who: int, play: Play) -> list[FromHand]:
    plays = []
    for skill in hand_skills(state, who, play):
        plays += [FromHand(card, skill.name) for card in playable(state, who, skill.fits)]
    return plays


def skill_options(state: CardsState, who: int, play: Play) -> SkillOptions:
    """For a card that is on the table."""
    if who in state.fleeing:
        return SkillOptions()
    return _skill_options(state.roster[who], play.use, play.type, play.card, play.skill)


@remembered
def _skill_options(fighter: Fighter, use: str, type: str, card: int, played: str | None) -> SkillOptions:
    room = 1 + any(skill.fits(card) for skill in fighter.by_effect["combine"]) - (played is not None)
    # Once the card is down, a skill that only plays from the hand has nothing left to give.
    aids = [s for s in fighter.aids[use, type] if not s.from_hand or s.bonus or s.hate or s.behind]
    unused = [skill for skill in aids if room and skill.name != played]
    return SkillOptions(unused, [skill for skill in unused if skill.fits(card)], room)
