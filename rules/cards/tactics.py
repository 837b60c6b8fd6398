"""How fighters choose when nobody chooses for them. Monsters follow hate under all of them."""

from functools import lru_cache

from threefronts.rules.cards.choices import MOST_EXCHANGED, Play, hand_plays, room_for_skills, usable_skills
from threefronts.rules.cards.deck import JOKER, UNSEEN
from threefronts.rules.cards.fighter import MAGIC_RANGE, Fighter
from threefronts.rules.cards.formation import move_refusal
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.initiative import bid_number
from threefronts.rules.cards.odds import damage_odds
from threefronts.rules.cards.reach import behind, just_behind, within
from threefronts.rules.cards.skill import ATTACK_TYPES, Skill
from threefronts.rules.cards.state import CardsState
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
    fighter = state.fighters[who]
    cards = [card for card in state.hand(who) if card < JOKER and card != keep]
    if not cards:
        return ("deck",) if keep is None else ("bid", keep)
    return ("bid", max(cards, key=lambda card: bid_number(fighter, card)))


def _bid_keeping_a_card(state: CardsState, who: int, about: None) -> Move:
    """Keep the best card that a spell or a skill could use this turn."""
    fighter = state.fighters[who]
    if not fighter.skills or state.real_cards:
        return _bid_highest(state, who, None)
    useful = [card for card in state.hand(who) if fighter.numbers[False][card] >= _GOOD_CARD]
    if "heal" not in fighter.by_effect or _patient(state, who) is None:
        uses = [skill for skill in fighter.skills.values() if skill.from_hand or skill.effect == "cover"]
        useful = [card for card in useful for skill in uses if skill.fits(card)]
    return _bid_highest(state, who, None, max(useful, key=fighter.numbers[False].__getitem__, default=None))


def _patient(state: CardsState, who: int) -> int | None:
    """The worst hurt ally, if badly hurt, whom nobody is healing already."""
    allies = state.up(state.fighters[who].allies)
    # The last one standing cannot win by healing.
    if len(allies) == 1:
        return None
    share, patient = _BADLY_HURT, None
    for ally in allies:
        left = state.hp[ally] / state.fighters[ally].max_hp
        if left <= share and ("heal", ally) not in state.plans.values():
            share, patient = left, ally
    return patient


def _targets(state: CardsState, who: int) -> dict[str, list[int]]:
    """Whom the fighter may attack, by attack type."""
    fighter = state.fighters[who]
    targets = {"physical": within(state, who, fighter.ranges["physical"])}
    if fighter.casts or not fighter.follows_hate:
        targets["magic"] = within(state, who, MAGIC_RANGE)
    if fighter.follows_hate and (prey := prey_of(state, who)):
        return {name: [prey.target] for name, reached in targets.items() if prey.target in reached}
    return targets


def best_attack(state: CardsState, who: int) -> tuple[Move | None, float]:
    """The attack that takes the greatest share of its victims' HP, and its mean damage."""
    fighters, hp = state.fighters, state.hp
    fighter = fighters[who]
    best: Move | None = None
    best_share, best_mean = -1.0, 0.0
    for name, targets in _targets(state, who).items():
        line = name == "magic" and "line" in fighter.by_effect
        for target in targets:
            mean = _mean_damage(fighter, fighters[target])[name]
            share = mean / hp[target]
            others = behind(state, target) if line else ()
            for other in others:
                share += _mean_damage(fighter, fighters[other])[name] / hp[other]
            if share > best_share:
                best = ("line", target) if others else ("attack", name, target)
                best_share, best_mean = share, mean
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
    fighter, targets = state.fighters[who], _targets(state, who)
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
    skills = state.fighters[who].skills
    return max((_number(state, who, m[1]) + skills[m[2]].bonus, m) for m in hand_plays(state, who, play))


def _play_a_good_card(state: CardsState, who: int, play: Play) -> Move:
    worth, move = _best_hand_play(state, who, play)
    return move if worth >= _GOOD_CARD else ("deck",)


def _cover_the_weaker(state: CardsState, who: int, play: Play) -> Move:
    worth, move = _best_hand_play(state, who, play)
    ally_is_failing = state.hp[play.other] <= state.fighters[play.other].max_hp * _BADLY_HURT
    steps_in = worth >= _GOOD_CARD or (ally_is_failing and state.hp[who] > state.hp[play.other])
    return move if steps_in and not state.real_cards else ("pass",)


def _use_best_skills(state: CardsState, who: int, play: Play) -> Move:
    def worth(skill: Skill) -> int:
        is_sturdy = state.hp[who] > state.fighters[who].max_hp * _BADLY_HURT
        taunt = (1 if is_sturdy else -1) if skill.hate else 0
        return skill.bonus + taunt + (4 if skill.behind and just_behind(state, play.other) else 0)

    ranked = sorted(usable_skills(state, who, play), key=worth, reverse=True)
    chosen = [skill for skill in ranked[: room_for_skills(state, who, play)] if worth(skill) > 0]
    names = [skill.name for skill in state.fighters[who].aids[play.use, play.type] if skill in chosen]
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
