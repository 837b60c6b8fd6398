"""What effects make of an attack once its card is down: more victims, more hits, and more hate or none."""

from dataclasses import dataclass

from threefronts.rules.cards.choices import ALSO, Spread
from threefronts.rules.cards.class_skills import Play, suited
from threefronts.rules.cards.moves import AlsoHit
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.survey import OF_A_SHAPE
from threefronts.rules.cards.targets import blow_tags, further_targets, in_area
from threefronts.rules.core.table import Table
from threefronts.rules.effects import lasting
from threefronts.rules.effects.standing import borne_for, in_force, standing

MOST_HITS = 10
"""On one victim, with one attack."""
_USED_BY_AN_ATTACK = ("range", "link", *OF_A_SHAPE)


@dataclass(slots=True, frozen=True)
class Shape:
    blows: range = range(1)
    """On each victim."""
    extra_hate: int = 0
    is_unnoticed: bool = False


USUAL = Shape()


def is_shaped(state: CardsState, who: int) -> bool:
    """A quick look, which spares most attacks the asking."""
    return who in state.survey.shapers or (who in state.in_use and _declares_a_shape(state, who))


def _declares_a_shape(state: CardsState, who: int) -> bool:
    effects = [effect for skill in state.in_use[who] for effect in skill.fired_effects]
    return "no_hate" in state.triggers[who] or any(effect.does in OF_A_SHAPE for effect in effects)


def shape_of(state: CardsState, table: Table, blow: Play) -> Shape:
    who = blow.who
    tags = blow_tags(state, blow)
    if distraction := next(suited(state, blow, "no_hate", tags), None):
        table.note("unnoticed", "cards.known-skills", who=who, skill=distraction.trigger.source)
    more = max(0, min(standing(state, who, "hits", blow.other, tags), MOST_HITS - 1))
    return Shape(range(1 + more), standing(state, who, "more_hate", blow.other, tags), bool(distraction))


def widened(state: CardsState, table: Table, blow: Play, victims: list[int]) -> list[int]:
    """With those in its areas, and then any further targets."""
    if "area" not in state.triggers[blow.who] and "targets" not in state.triggers[blow.who]:
        return victims
    tags = blow_tags(state, blow)
    for each in list(in_force(state, blow.who, "area", blow.other, tags)):
        covered = [one for one in in_area(state, blow, each.effect.what) if one not in victims]
        victims = victims + (_one_of(table, blow, covered) if each.effect.what == "beside" else covered)
    for _further in range(min(standing(state, blow.who, "targets", blow.other, tags), len(state.hp))):
        victims = victims + _one_of(
            table, blow, [one for one in further_targets(state, blow) if one not in victims]
        )
    return victims


def _one_of(table: Table, blow: Play, among: list[int]) -> list[int]:
    move = table.choose(ALSO, blow.who, Spread(blow, among)) if len(among) > 1 else None
    return [move.target] if isinstance(move, AlsoHit) else among[:1]


def wear_off(state: CardsState, table: Table, blow: Play) -> None:
    """What lasts until it is used, and has had a part in an attack."""
    for borne in borne_for(state, blow.who, _USED_BY_AN_ATTACK, blow.other, blow_tags(state, blow)):
        lasting.wear(state, table, borne)
