"""Which class skills go with a card, and which cards a skill may play from the hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from threefronts.rules.cards.deck import UNSEEN
from threefronts.rules.cards.hands import playable
from threefronts.rules.cards.moves import FromHand
from threefronts.rules.cards.reach import out_of_range, protectors
from threefronts.rules.cards.roster import Fighter
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.memory import remembered


@dataclass(slots=True)
class Play:
    """Someone's card in an attack: what it is wanted for, and then what it is and which skills go with it."""

    who: int
    use: str
    """attack, defense or cover"""
    type: str
    other: int
    """The target, the attacker, or the ally to cover."""
    card: int = UNSEEN
    skills: tuple[Skill, ...] = ()
    """The first may be the one that let it come from the hand."""
    bonus: int = 0

    def add(self, skill: Skill) -> None:
        self.skills += (skill,)
        self.bonus += skill.bonus


@dataclass(slots=True, frozen=True)
class SkillOptions:
    unused: Sequence[Skill] = ()
    usable: Sequence[Skill] = ()
    """Those of `unused` that the card and the distance allow."""
    room: int = 0
    """How many may be added at once."""


_NO_OPTIONS = SkillOptions()


def hand_skills(state: CardsState, play: Play) -> Sequence[Skill]:
    fighter = state.roster[play.who]
    if play.who in state.fleeing:
        return ()
    if play.use == "cover":
        return fighter.by_effect["cover"] if play.who in protectors(state.layout, play.other) else ()
    aids = fighter.hand_aids[play.use, play.type]
    return aids and [skill for skill in aids if skill.name not in too_far(state, play)]


def too_far(state: CardsState, play: Play) -> tuple[str, ...]:
    is_limited = play.use == "attack" and state.roster[play.who].ranged_skills
    return out_of_range(state.layout, play.who, play.other) if is_limited else ()


def hand_plays(state: CardsState, play: Play) -> list[FromHand]:
    plays = []
    for skill in hand_skills(state, play):
        for card in playable(state, play.who, skill.fits):
            plays.append(FromHand(card, skill.name))
    return plays


def skill_options(state: CardsState, play: Play) -> SkillOptions:
    """For a card that is on the table."""
    fighter = state.roster[play.who]
    if play.who in state.fleeing or not fighter.skills:
        return _NO_OPTIONS
    played = play.skills[0].name if play.skills else None
    return _skill_options(fighter, play.use, play.type, play.card, played, too_far(state, play))


@remembered
def _skill_options(
    fighter: Fighter, use: str, type: str, card: int, played: str | None, short: tuple[str, ...]
) -> SkillOptions:
    room = 1 + any(skill.fits(card) for skill in fighter.by_effect["combine"]) - (played is not None)
    # Once the card is down, a skill that only plays from the hand has nothing left to give.
    aids = [s for s in fighter.aids[use, type] if not s.from_hand or s.bonus or s.hate or s.behind]
    unused = [skill for skill in aids if room and skill.name != played]
    return SkillOptions(
        unused, [skill for skill in unused if skill.fits(card) and skill.name not in short], room
    )
