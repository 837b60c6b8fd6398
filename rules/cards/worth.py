"""What a skill is worth if it is declared now, in points of a total."""

from collections.abc import Iterator

from threefronts.rules.cards.class_skills import Play, flat_bonus, tags_of
from threefronts.rules.cards.reach import distance_between
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.targets import further_targets, in_area
from threefronts.rules.cards.vocabulary import VOCABULARY
from threefronts.rules.effects import tactics
from threefronts.rules.effects.occasion import Application, Occasion, applications
from threefronts.rules.effects.playbook import Trigger
from threefronts.rules.effects.words import ACTION

BADLY_HURT = 0.45
DAMAGE_A_POINT = 0.65
"""A point on either total is a point of damage whenever the attack gets through."""
_A_BLOW = 4
"""The damage that an attack is expected to deal."""
_CHANCE_TO_HURT = 0.6
_DECISIVE = 100
_ON_ITS_TARGET = ("bonus", "more_damage", "less_damage", "scale_damage", "range")


def skill_worth(state: CardsState, play: Play, skill: Skill, moment: str, card: int) -> float:
    """Less its price."""
    total = float(flat_bonus(state, play, skill, card) or 0) if moment != ACTION else 0.0
    for each in _supposed(state, play, skill, moment, card) if skill.fired_effects else ():
        total += _worth(state, play, each) * (1 if each.effect.when == moment else _CHANCE_TO_HURT)
    return total - (tactics.price_of(state, play.who, skill) if skill.has_price else 0)


def worth_to_its_target(state: CardsState, play: Play, skill: Skill) -> float:
    """Only what changes the damage of this one clash."""
    supposed = _supposed(state, play, skill, play.moment, play.card)
    worths = [_worth(state, play, e) for e in supposed if e.is_direct and e.effect.does in _ON_ITS_TARGET]
    return sum(worths) + (flat_bonus(state, play, skill, play.card) or 0)


def _supposed(state: CardsState, play: Play, skill: Skill, moment: str, card: int) -> Iterator[Application]:
    """What it would do at once, and then if a blow of the usual size got through."""
    trigger, tags = Trigger(play.who, skill.name, ()), tags_of(state, play, card)
    for effect in skill.fired_effects:
        follows = VOCABULARY.moments[effect.when].has_other
        if follows or effect.when == moment:
            occasion = Occasion(
                effect.when, play.who, play.foe, ("attack", *tags) if follows else tags, _A_BLOW
            )
            yield from applications(
                state, occasion, trigger, effect, play.who if effect.to == "ally" else play.foe
            )


def _worth(state: CardsState, play: Play, each: Application) -> float:
    does = each.effect.does
    if does == "hate" or (does == "more_hate" and each.is_direct):
        is_sturdy = state.hp[play.who] > state.roster[play.who].max_hp * BADLY_HURT
        return 1 if is_sturdy == (each.mean() > 0) else -1
    if does == "reroll":
        return 1
    if not each.is_direct:
        return tactics.worth(each)
    match does:
        case "bonus":
            return each.mean()
        case "more_damage" | "less_damage":
            return each.mean() * (1 if (does == "more_damage") == play.is_attack else -1)
        case "scale_damage":
            return (each.mean() / 100 - 1) * _A_BLOW * (1 if play.is_attack else -1)
    if not play.is_attack:
        return 0
    match does:
        case "area":
            covered = len(in_area(state, play, each.effect.what))
            return _A_BLOW * (min(covered, 1) if each.effect.what == "beside" else covered)
        case "targets":
            return _A_BLOW * min(each.mean(), len(further_targets(state, play)))
        case "hits":
            return _A_BLOW * each.mean()
        case "range":
            apart = distance_between(state.layout, play.who, play.other).result
            return _DECISIVE * (apart > state.layout.range_of(play.who, play.type))
    return does == "no_hate"
