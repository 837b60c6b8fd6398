"""How fighters choose when nobody chooses for them. Monsters follow hate under all of them."""

from functools import lru_cache

from threefronts.rules.cards.choices import MOST_EXCHANGED, Play, hand_plays, options_for
from threefronts.rules.cards.deck import JOKER, UNSEEN
from threefronts.rules.cards.fighter import MAGIC_RANGE, CardsEncounter, Fighter
from threefronts.rules.cards.formation import move_refusal
from threefronts.rules.cards.hate import most_hated
from threefronts.rules.cards.layout import Layout
from threefronts.rules.cards.odds import damage_odds
from threefronts.rules.cards.reach import behind, just_behind, within
from threefronts.rules.cards.skill import ATTACK_TYPES
from threefronts.rules.cards.state import NOBODY, CardsState
from threefronts.rules.core.table import Move, Policy, Tactics

_GOOD_CARD = 8
"""The least number that beats an average draw."""
_BADLY_HURT = 0.45
_FEEBLE = 1.5
"""Mean damage below which an attack is worth less than a barrier."""


@lru_cache(maxsize=2048)
def _mean_damage(attacker: Fighter, target: Fighter) -> dict[str, float]:
    return {name: float(damage_odds(attacker, target, name).mean) for name in ATTACK_TYPES}


def _number(state: CardsState, who: int, card: int) -> int:
    return 0 if card == UNSEEN else state.fighters[who].numbers[False][card]


def _bid_highest(state: CardsState, who: int, about: None, keep: int | None = None) -> Move:
    numbers, best = state.fighters[who].bid_numbers, None
    for card in state.hand(who):
        if card < JOKER and card != keep and (best is None or numbers[card] > numbers[best]):
            best = card
    if best is None:
        return ("deck",) if keep is None else ("bid", keep)
    return ("bid", best)


@lru_cache(maxsize=256)
def _cards_to_keep(fighter: Fighter, will_heal: bool) -> frozenset[int]:
    """The good cards that a spell or a skill could use."""
    uses = [skill for skill in fighter.skills.values() if skill.from_hand or skill.effect == "cover"]
    good = (card for card, number in enumerate(fighter.numbers[False]) if number >= _GOOD_CARD)
    return frozenset(card for card in good if will_heal or any(skill.fits(card) for skill in uses))


def _bid_keeping_a_card(state: CardsState, who: int, about: None) -> Move:
    """Keep the best card that a spell or a skill could use this turn."""
    fighter, keep = state.fighters[who], None
    if fighter.skills and not state.real_cards:
        useful = _cards_to_keep(fighter, "heal" in fighter.by_effect and _patient(state, who) is not None)
        numbers = fighter.numbers[False]
        for card in state.hand(who):
            if card in useful and (keep is None or numbers[card] > numbers[keep]):
                keep = card
    return _bid_highest(state, who, None, keep)


def _patient(state: CardsState, who: int) -> int | None:
    """The worst hurt ally, if badly hurt, whom nobody is healing already."""
    allies = state.layout.enemies if state.fighters[who].is_enemy else state.layout.party
    # The last one standing cannot win by healing.
    if len(allies) == 1:
        return None
    share, patient = _BADLY_HURT, None
    for ally in allies:
        left = state.hp[ally] / state.fighters[ally].max_hp
        if left <= share and ("heal", ally) not in state.plans.values():
            share, patient = left, ally
    return patient


def _prey(state: CardsState, who: int) -> int:
    return most_hated(state, who) if state.fighters[who].follows_hate else NOBODY


def _targets(layout: Layout, who: int, prey: int) -> dict[str, list[int]]:
    """Whom the fighter may attack, by attack type."""
    fighter = layout.fighters[who]
    targets = {"physical": within(layout, who, fighter.ranges["physical"])}
    if fighter.casts or not fighter.follows_hate:
        targets["magic"] = within(layout, who, MAGIC_RANGE)
    if prey != NOBODY:
        return {name: [prey] for name, reached in targets.items() if prey in reached}
    return targets


@lru_cache(maxsize=4096)
def _attacks(layout: Layout, who: int, prey: int) -> list[tuple[Move, list[tuple[int, float]]]]:
    """Each attack that the fighter may make, with its victims and the mean damage to each."""
    fighters, fighter = layout.fighters, layout.fighters[who]
    attacks = []
    for name, targets in _targets(layout, who, prey).items():
        line = name == "magic" and "line" in fighter.by_effect
        for target in targets:
            others = behind(layout, target) if line else []
            move: Move = ("line", target) if others else ("attack", name, target)
            attacks.append((move, [(v, _mean_damage(fighter, fighters[v])[name]) for v in (target, *others)]))
    return attacks


def best_attack(state: CardsState, who: int) -> tuple[Move | None, float]:
    """The attack that takes the greatest share of its victims' HP, and its mean damage."""
    hp = state.hp
    best: Move | None = None
    best_share, best_mean = -1.0, 0.0
    for move, victims in _attacks(state.layout, who, _prey(state, who)):
        share = 0.0
        for victim, mean in victims:
            share += mean / hp[victim]
        if share > best_share:
            best, best_share, best_mean = move, share, victims[0][1]
    return best, best_mean


def _close_in(state: CardsState, who: int) -> Move:
    return ("wait",) if move_refusal(state, who, "forward") else ("move", "forward")


def _act_sensibly(state: CardsState, who: int, about: None) -> Move:
    fighter = state.fighters[who]
    if "heal" in fighter.by_effect and (patient := _patient(state, who)) is not None:
        return ("heal", patient)
    attack, mean = best_attack(state, who)
    if "barrier" in fighter.by_effect and mean < _FEEBLE and len(allies := state.up(fighter.allies)) > 1:
        return ("barrier", min(allies, key=lambda ally: (state.row[ally], state.hp[ally])))
    if attack and attack[1] == "magic" and not fighter.casts and _close_in(state, who)[0] == "move":
        # Someone with no spell does better to bring a weapon into reach.
        return attack if within(state, who, fighter.ranges["physical"]) else ("move", "forward")
    return attack or _close_in(state, who)


def _act_plainly(state: CardsState, who: int, about: None) -> Move:
    fighter, targets = state.fighters[who], _targets(state.layout, who, _prey(state, who))
    for name in ("magic", "physical") if fighter.casts else ("physical",):
        if reached := targets.get(name):
            lane = state.lane[who]
            return (
                "attack",
                name,
                min(reached, key=lambda foe: (state.row[foe], abs(state.lane[foe] - lane))),
            )
    return _close_in(state, who)


def _best_hand_play(state: CardsState, who: int, play: Play) -> tuple[int, Move]:
    skills, plays = state.fighters[who].skills, []
    for move in hand_plays(state, who, play):
        plays.append((_number(state, who, move[1]) + skills[move[2]].bonus, move))
    return max(plays)


def _play_a_good_card(state: CardsState, who: int, play: Play) -> Move:
    worth, move = _best_hand_play(state, who, play)
    return move if worth >= _GOOD_CARD else ("deck",)


def _cover_the_weaker(state: CardsState, who: int, play: Play) -> Move:
    worth, move = _best_hand_play(state, who, play)
    ally_is_failing = state.hp[play.other] <= state.fighters[play.other].max_hp * _BADLY_HURT
    steps_in = worth >= _GOOD_CARD or (ally_is_failing and state.hp[who] > state.hp[play.other])
    return move if steps_in and not state.real_cards else ("pass",)


def _use_best_skills(state: CardsState, who: int, play: Play) -> Move:
    usable, room = options_for(state, who, play)
    is_sturdy = state.hp[who] > state.fighters[who].max_hp * _BADLY_HURT
    worths = {}
    for skill in usable:
        taunt = (1 if is_sturdy else -1) if skill.hate else 0
        worth = skill.bonus + taunt + (4 if skill.behind and just_behind(state.layout, play.other) else 0)
        if worth > 0:
            worths[skill.name] = worth
    names = list(worths)
    if len(names) > room:
        best = sorted(names, key=worths.__getitem__, reverse=True)[:room]
        names = [name for name in names if name in best]
    return ("use", *names) if names else ("none",)


def _spend_a_good_card(state: CardsState, who: int, action: Move) -> Move:
    card = max(state.hand(who), key=lambda card: _number(state, who, card))
    return ("hand", card) if _number(state, who, card) >= _GOOD_CARD else ("deck",)


def _swap_the_lowest(state: CardsState, who: int, about: None) -> Move:
    lowest = sorted(state.hand(who), key=lambda card: _number(state, who, card))[:MOST_EXCHANGED]
    return ("swap", *sorted(lowest))


def _always(*move: str) -> Policy:
    return lambda state, who, about: move


SENSIBLE: Tactics = {
    "hands": _always("deal"),
    "bid": _bid_keeping_a_card,
    "action": _act_sensibly,
    "source": _play_a_good_card,
    "cover": _cover_the_weaker,
    "skill": _use_best_skills,
    "card": _spend_a_good_card,
    "swap": _swap_the_lowest,
}
PLAIN: Tactics = {
    **SENSIBLE,
    "bid": _bid_highest,
    "action": _act_plainly,
    "source": _always("deck"),
    "cover": _always("pass"),
    "skill": _always("none"),
}
TACTICS = {"sensible": SENSIBLE, "plain": PLAIN}


def opening_targets(encounter: CardsEncounter) -> dict[int, int | None]:
    state = CardsState(encounter)
    attacks = (best_attack(state, fighter.who)[0] for fighter in state.fighters)
    return {who: attack[-1] if attack else None for who, attack in enumerate(attacks)}
