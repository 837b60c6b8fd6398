"""Every point at which someone chooses, and what is offered there."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from threefronts.rules.cards import moves, refusals
from threefronts.rules.cards.class_skills import (
    ONE_SKILL,
    Play,
    attack_tags,
    card_test,
    hand_plays,
    hand_skills,
    link_refusal,
    price_refusal,
    usable_skills,
)
from threefronts.rules.cards.deck import UNSEEN, not_joker
from threefronts.rules.cards.formation import STEPS
from threefronts.rules.cards.hands import Fits, playable
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.layout import Layout
from threefronts.rules.cards.moves import AlsoHit, FromDeck, FromHand, NoSkill, Pass, Swap, UseSkills
from threefronts.rules.cards.spells import spell_for
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.vocabulary import RULE
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import Decision, Offer, Refusal
from threefronts.rules.effects.choices import Invoke, action_offers
from threefronts.rules.effects.standing import standing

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
    lines = [moves.LineSpell(foe) for foe in foes if fighter.by_verb["line_spell"]]
    skilled = [
        moves.SkillAttack(skill.name, effect.what, foe)
        for skill in fighter.by_verb["attack"]
        for effect in skill.all_effects
        for foe in foes
        if effect.does == "attack"
    ]
    return [*(moves.Attack(attack_type, foe) for attack_type in types for foe in foes), *lines, *skilled]


@remembered
def attacks_in_reach(layout: Layout, who: int, prey: int | None) -> list[moves.AnyAttack]:
    """Those that need no skill to reach, and are on the prey if there is one."""
    aimed = [attack for attack in _attacks(layout, who) if prey in (None, attack.target)]
    return [attack for attack in aimed if not refusals.reach_refusal(layout, who, attack)]


def attack_offers(state: CardsState, who: int) -> Iterator[Offer[moves.AnyAttack]]:
    layout, prey = state.layout, prey_of(state, who)
    for attack in _attacks(layout, who):
        refusal = refusals.reach_refusal(layout, who, attack, _farther(state, who, attack))
        if not refusal and prey and prey.target != attack.target:
            refusal = refusals.hate_refusal(who, prey)
        if not refusal and not isinstance(attack, moves.Attack):
            refusal = refusals.spell_refusal(state, who, attack)
        yield Offer(attack, refusal)


def _farther(state: CardsState, who: int, attack: moves.AnyAttack) -> int:
    """The most that its own skill, and one that a card might allow, would add to an attack's range."""
    fighter = state.roster[who]
    if not fighter.by_verb["range"]:
        return 0
    spell = None if isinstance(attack, moves.Attack) else spell_for(state, who, attack)
    own, tags = [spell] if spell else [], attack_tags(state, who, attack.type)
    aids = [[skill] for skill in fighter.far_aids if not price_refusal(state, who, skill)]
    most = max(standing(state, who, "range", attack.target, tags, own + aid) for aid in ([], *aids))
    return fighter.ranges[attack.type] + most - state.layout.range_of(who, attack.type)


def first_strikes(state: CardsState, who: int, card: FromHand) -> list[moves.Attack]:
    """The attacks that a hand card and its skill could make before anyone acts."""
    skill, attacks = state.roster[who].skills[card.skill or ""], []
    for attack, refusal in attack_offers(state, who):
        play = Play(who, "first", attack.type, attack.target)
        if isinstance(attack, moves.Attack) and not refusal:
            attacks += [attack] * (card.card in playable(state, who, card_test(state, play, skill)))
    return attacks


def first_cards(state: CardsState, who: int) -> list[FromHand]:
    skills = state.roster[who].hand_aids["first"] if state.can_act(who) else ()
    cards = (FromHand(card, skill.name) for skill in skills for card in playable(state, who, skill.fits))
    return [card for card in cards if first_strikes(state, who, card)]


def _firsts(state: CardsState, who: int, about: None) -> list[Offer[Pass | FromHand]]:
    return [Offer(Pass()), *map(Offer, first_cards(state, who))]


def _actions(state: CardsState, who: int, about: None) -> Iterator[Offer[moves.Action]]:
    if not state.can_act(who):
        return
    if state.first_strike:
        yield from map(Offer, first_strikes(state, who, state.first_strike))
        return
    yield from attack_offers(state, who)
    spells, allies = state.roster[who].by_verb, state.layout.allies(who)
    for heal in map(moves.Heal, allies if spells["healing_spell"] else ()):
        yield Offer(
            heal, refusals.healing_refusal(state, heal.ally) or refusals.spell_refusal(state, who, heal)
        )
    for barrier in map(moves.Barrier, allies if spells["barrier_spell"] else ()):
        yield Offer(barrier, refusals.spell_refusal(state, who, barrier))
    yield from action_offers(state, who)
    for direction in STEPS:
        yield Offer(moves.Step(direction), refusals.step_refusal(state, who, direction))
    yield Offer(moves.Exchange(), None if state.hand(who) else Refusal("empty-hand", "cards.exchange"))
    yield Offer(moves.Check())
    yield Offer(moves.Wait())


def _from_hand(state: CardsState, who: int, play: Play) -> Iterator[Offer[FromHand]]:
    plays = hand_plays(state, play)
    yield from map(Offer, plays)
    for skill in hand_skills(state, play):
        for card in state.hand(who) if any(move.skill == skill.name for move in plays) else ():
            if card != UNSEEN and (refusal := refusals.skill_refusal(state, play, skill, card)):
                yield Offer(FromHand(card, skill.name), refusal)


def _sources(state: CardsState, who: int, play: Play) -> list[Offer[Source]]:
    return [Offer(FromDeck()), *_from_hand(state, who, play)]


def _covers(state: CardsState, who: int, play: Play) -> list[Offer[Pass | FromHand]]:
    return [Offer(Pass()), *_from_hand(state, who, play)]


def fits_action(state: CardsState, who: int, action: moves.Action) -> Fits:
    """Any card but a joker will do, unless the action is a skill with a suit."""
    return state.roster[who].skills[action.skill].fits if isinstance(action, Invoke) else not_joker


def _other_sources(state: CardsState, who: int, action: moves.Action) -> list[Offer[Source]]:
    cards = playable(state, who, fits_action(state, who, action))
    return [Offer(FromDeck()), *(Offer(FromHand(card)) for card in cards)]


def _skills(state: CardsState, who: int, play: Play) -> Iterator[Offer[UseSkills | NoSkill]]:
    for skill in state.roster[who].aids[play.moment]:
        if skill not in play.skills and skill.takes_type(play.moment, play.type):
            refusal = refusals.skill_refusal(state, play, skill, play.card)
            unlinked = link_refusal(state, play, play.skills[0], skill) if play.skills else None
            yield Offer(UseSkills((skill.name,)), refusal or unlinked)
    for first, second in combinations(usable_skills(state, play), 2):
        refusal = ONE_SKILL if play.skills else link_refusal(state, play, first, second)
        yield Offer(UseSkills((first.name, second.name)), refusal)
    yield Offer(NoSkill())


class Spread(NamedTuple):
    blow: Play
    among: list[int]
    """Those of whom it hits one more."""


def _others(state: CardsState, who: int, spread: Spread) -> list[Offer[AlsoHit | Pass]]:
    return [Offer(AlsoHit(foe)) for foe in spread.among]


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
FIRST: Decision[CardsState, None, Pass | FromHand] = Decision("first", "cards.known-skills", _firsts, Pass())
ALSO: Decision[CardsState, Spread, AlsoHit | Pass] = Decision("also", RULE, _others, Pass())
SWAP: Decision[CardsState, None, Swap] = Decision("swap", "cards.exchange", _swaps, Swap(()))
