"""Every point at which someone chooses, with what is allowed and why the rest is not."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from threefronts.rules.cards.deck import JOKER, UNSEEN
from threefronts.rules.cards.fighter import Fighter
from threefronts.rules.cards.formation import STEPS, move_refusal
from threefronts.rules.cards.hands import holders, not_joker, playable
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.reach import reach_refusal
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.table import Decision, Move, Offer, Refusal

MOST_EXCHANGED = 2


class Play(NamedTuple):
    """What a card is wanted for."""

    use: str
    """attack, defense or cover"""
    type: str
    other: int
    """The target, the attacker, or the ally to cover."""
    card: int = UNSEEN
    """The card, once it is on the table."""
    skill: Skill | None = None
    """The skill that let it come from the hand."""


def _hands(state: CardsState, who: int, about: None) -> list[Offer]:
    return [Offer(("deal",)), Offer(("real",))]


def _bids(state: CardsState, who: int, about: None) -> Iterator[Offer]:
    hand = state.hand(who)
    for card in dict.fromkeys(hand):
        yield Offer(("bid", card), Refusal("joker-bid", "cards.initiative") if card >= JOKER else None)
    if not any(map(not_joker, hand)):
        yield Offer(("deck",))
    if not state.fighters[who].is_enemy:
        may_flee = state.encounter.rulings.escape == "individual" or who == holders(state)[0]
        yield Offer(("flee",), None if may_flee else Refusal("party-stays", "cards.escape"))


def _attacks(state: CardsState, who: int) -> Iterator[Offer]:
    fighter = state.fighters[who]
    prey = prey_of(state, who) if fighter.follows_hate else None
    ways: list[tuple[Move, str]] = [(("attack", "physical"), "physical")]
    if fighter.casts or not fighter.follows_hate:
        ways.append((("attack", "magic"), "magic"))
    if "line" in fighter.by_effect:
        ways.append((("line",), "magic"))
    for verb, attack_type in ways:
        for target in state.up(fighter.foes):
            refusal = reach_refusal(state, who, target, attack_type)
            if not refusal and prey and target != prey.target:
                refusal = Refusal("hate", prey.rule, {"who": who, "prey": prey})
            yield Offer((*verb, target), refusal)


def _actions(state: CardsState, who: int, about: None) -> Iterator[Offer]:
    fighter = state.fighters[who]
    yield from _attacks(state, who)
    if "heal" in fighter.by_effect:
        for ally in state.up(fighter.allies):
            unhurt = Refusal("unhurt", "cards.spells", {"who": ally})
            yield Offer(("heal", ally), None if state.wounds[ally] else unhurt)
    if "barrier" in fighter.by_effect:
        yield from (Offer(("barrier", ally)) for ally in state.up(fighter.allies))
    for direction in STEPS:
        yield Offer(("move", direction), move_refusal(state, who, direction))
    yield Offer(("exchange",), None if state.hand(who) else Refusal("empty-hand", "cards.exchange"))
    yield Offer(("check",))
    yield Offer(("wait",))


def hand_skills(state: CardsState, who: int, play: Play) -> list[Skill]:
    fighter = state.fighters[who]
    return fighter.by_effect["cover"] if play.use == "cover" else fighter.hand_aids[play.use, play.type]


def hand_plays(state: CardsState, who: int, play: Play) -> list[Move]:
    plays: list[Move] = []
    for skill in hand_skills(state, who, play):
        for card in playable(state, who, skill.fits):
            plays.append(("hand", card, skill.name))
    return plays


def _sources(state: CardsState, who: int, play: Play) -> Iterator[Offer]:
    yield Offer(("pass",) if play.use == "cover" else ("deck",))
    yield from map(Offer, hand_plays(state, who, play))
    for skill in hand_skills(state, who, play):
        for card in state.hand(who):
            if card != UNSEEN and not skill.fits(card):
                yield Offer(("hand", card, skill.name), _wrong_suit(skill))


def _wrong_suit(skill: Skill) -> Refusal:
    return Refusal("wrong-suit", "cards.class-skills", {"skill": skill.name})


def _other_sources(state: CardsState, who: int, action: Move) -> list[Offer]:
    return [Offer(("deck",)), *(Offer(("hand", card)) for card in playable(state, who, not_joker))]


def _skills_to_add(aids: list[Skill], played: str | None) -> list[Skill]:
    """Once the card is down, a skill that only plays from the hand has nothing left to give."""
    return [s for s in aids if s.name != played and (not s.from_hand or s.bonus or s.hate or s.behind)]


@lru_cache(maxsize=4096)
def skill_options(
    fighter: Fighter, use: str, attack_type: str, card: int, played: str | None
) -> tuple[tuple[Skill, ...], int]:
    """The skills that may be added to the card, and how many of them at once."""
    room = 1 + any(skill.fits(card) for skill in fighter.by_effect.get("combine", ())) - (played is not None)
    skills = _skills_to_add(fighter.aids[use, attack_type], played) if room else []
    return tuple(skill for skill in skills if skill.fits(card)), room


def options_for(state: CardsState, who: int, play: Play) -> tuple[tuple[Skill, ...], int]:
    use, attack_type, _, card, skill = play
    return skill_options(state.fighters[who], use, attack_type, card, skill.name if skill else None)


def usable_skills(state: CardsState, who: int, play: Play) -> tuple[Skill, ...]:
    return options_for(state, who, play)[0]


def room_for_skills(state: CardsState, who: int, play: Play) -> int:
    return options_for(state, who, play)[1]


def _skill_uses(state: CardsState, who: int, play: Play) -> Iterator[Offer]:
    aids = state.fighters[who].aids[play.use, play.type]
    for skill in _skills_to_add(aids, play.skill.name if play.skill else None):
        yield Offer(("use", skill.name), None if skill.fits(play.card) else _wrong_suit(skill))
    too_many = Refusal("one-skill", "cards.class-skills") if room_for_skills(state, who, play) < 2 else None
    for first, second in combinations(usable_skills(state, who, play), 2):
        yield Offer(("use", first.name, second.name), too_many)
    yield Offer(("none",))


def _swaps(state: CardsState, who: int, about: None) -> Iterator[Offer]:
    for count in range(1, MOST_EXCHANGED + 1):
        for cards in dict.fromkeys(combinations(sorted(state.hand(who)), count)):
            yield Offer(("swap", *cards))


HANDS = Decision("hands", "cards.deck", _hands)
BID = Decision("bid", "cards.initiative", _bids)
ACTION = Decision("action", "cards.attack", _actions)
SOURCE = Decision("source", "cards.hand-skills", _sources)
COVER = Decision("cover", "cards.known-skills", _sources)
SKILL = Decision("skill", "cards.class-skills", _skill_uses)
OTHER_SOURCE = Decision("card", "cards.other-actions", _other_sources)
SWAP = Decision("swap", "cards.exchange", _swaps)
