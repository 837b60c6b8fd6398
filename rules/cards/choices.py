"""Every point at which someone chooses, and what is offered there."""

from collections.abc import Iterator
from itertools import combinations

from threefronts.rules.cards import moves, refusals
from threefronts.rules.cards.class_skills import Play, hand_plays, hand_skills, skill_options
from threefronts.rules.cards.deck import UNSEEN, not_joker
from threefronts.rules.cards.formation import STEPS
from threefronts.rules.cards.hands import playable
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.layout import Layout
from threefronts.rules.cards.moves import FromDeck, FromHand, NoSkill, Pass, Swap, UseSkills
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import Decision, Offer, Refusal

MOST_EXCHANGED = 2

Hands = moves.DealHands | moves.HoldRealCards
Bidding = moves.Bid | FromDeck | moves.Flee | Pass
Source = FromDeck | FromHand


def _hands(state: CardsState, who: int, about: None) -> list[Offer[Hands]]:
    return [Offer(moves.DealHands()), Offer(moves.HoldRealCards())]


def _bids(state: CardsState, who: int, about: None) -> Iterator[Offer[Bidding]]:
    if not state.can_act(who):
        return
    for card in dict.fromkeys(state.hand(who)):
        yield Offer(moves.Bid(card), refusals.bid_refusal(card))
    if all(map(refusals.bid_refusal, state.hand(who))):
        yield Offer(FromDeck())
    if not state.roster[who].is_enemy:
        yield Offer(moves.Flee(), refusals.flight_refusal(state, who))


def _attacks(layout: Layout, who: int) -> list[moves.AnyAttack]:
    """Each attack that a fighter has, on each foe. One that follows hate tries no magic without a spell."""
    fighter, foes = layout.roster[who], layout.foes(who)
    types = ["physical", "magic"] if fighter.casts or not fighter.follows_hate else ["physical"]
    lines = [moves.LineSpell(foe) for foe in foes if fighter.by_effect["line"]]
    return [*(moves.Attack(attack_type, foe) for attack_type in types for foe in foes), *lines]


@remembered
def legal_attacks(layout: Layout, who: int, prey: int | None) -> list[moves.AnyAttack]:
    """Those in reach, and on the prey if there is one."""
    aimed = [attack for attack in _attacks(layout, who) if prey in (None, attack.target)]
    return [attack for attack in aimed if not refusals.reach_refusal(layout, who, attack)]


def _actions(state: CardsState, who: int, about: None) -> Iterator[Offer[moves.Action]]:
    if not state.can_act(who):
        return
    layout, spells, prey = state.layout, state.roster[who].by_effect, prey_of(state, who)
    legal = legal_attacks(layout, who, prey.target if prey else None)
    for attack in _attacks(layout, who):
        refusal = refusals.reach_refusal(layout, who, attack) or refusals.hate_refusal(who, prey)
        yield Offer(attack, None if attack in legal else refusal)
    if spells["heal"]:
        yield from (Offer(moves.Heal(a), refusals.healing_refusal(state, a)) for a in layout.allies(who))
    if spells["barrier"]:
        yield from (Offer(moves.Barrier(ally)) for ally in layout.allies(who))
    for direction in STEPS:
        yield Offer(moves.Step(direction), refusals.step_refusal(state, who, direction))
    yield Offer(moves.Exchange(), None if state.hand(who) else Refusal("empty-hand", "cards.exchange"))
    yield Offer(moves.Check())
    yield Offer(moves.Wait())


def _from_hand(state: CardsState, who: int, play: Play) -> Iterator[Offer[FromHand]]:
    yield from map(Offer, hand_plays(state, play))
    for skill in hand_skills(state, play):
        for card in state.hand(who):
            if card != UNSEEN and (refusal := refusals.suit_refusal(skill, card)):
                yield Offer(FromHand(card, skill.name), refusal)


def _sources(state: CardsState, who: int, play: Play) -> list[Offer[Source]]:
    return [Offer(FromDeck()), *_from_hand(state, who, play)]


def _covers(state: CardsState, who: int, play: Play) -> list[Offer[Pass | FromHand]]:
    return [Offer(Pass()), *_from_hand(state, who, play)]


def _other_sources(state: CardsState, who: int, action: moves.Action) -> list[Offer[Source]]:
    return [Offer(FromDeck()), *(Offer(FromHand(card)) for card in playable(state, who, not_joker))]


def _skills(state: CardsState, who: int, play: Play) -> Iterator[Offer[UseSkills | NoSkill]]:
    options = skill_options(state, play)
    for skill in options.unused:
        refusal = refusals.range_refusal(state.layout, who, play.other, skill)
        yield Offer(UseSkills((skill.name,)), refusal or refusals.suit_refusal(skill, play.card))
    for pair in combinations([skill.name for skill in options.usable], 2):
        yield Offer(UseSkills(pair), Refusal("one-skill", "cards.class-skills") if options.room < 2 else None)
    yield Offer(NoSkill())


def _swaps(state: CardsState, who: int, about: None) -> Iterator[Offer[Swap]]:
    for count in range(1, MOST_EXCHANGED + 1):
        yield from (Offer(Swap(some)) for some in dict.fromkeys(combinations(sorted(state.hand(who)), count)))


HANDS: Decision[CardsState, None, Hands] = Decision("hands", "cards.deck", _hands)
BID: Decision[CardsState, None, Bidding] = Decision("bid", "cards.initiative", _bids, Pass())
ACTION: Decision[CardsState, None, moves.Action] = Decision("action", "cards.attack", _actions, moves.Wait())
SOURCE: Decision[CardsState, Play, Source] = Decision("source", "cards.hand-skills", _sources, FromDeck())
COVER: Decision[CardsState, Play, Pass | FromHand] = Decision("cover", "cards.known-skills", _covers, Pass())
SKILL: Decision[CardsState, Play, UseSkills | NoSkill] = Decision(
    "skill", "cards.class-skills", _skills, NoSkill()
)
OTHER_SOURCE: Decision[CardsState, moves.Action, Source] = Decision(
    "card", "cards.other-actions", _other_sources, FromDeck()
)
SWAP: Decision[CardsState, None, Swap] = Decision("swap", "cards.exchange", _swaps, Swap(()))
