"""The choice to use a skill: the ways that are open, as moves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.move import Move
from threefronts.rules.core.table import Offer, Refusal
from threefronts.rules.effects.effect import CHOSEN
from threefronts.rules.effects.occasion import Application, Occasion, applications, can_answer, group_of
from threefronts.rules.effects.playbook import Playbook, Trigger, bears_on_its_use
from threefronts.rules.effects.price import against_paying
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.standing import is_targetable
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.summoning import has_room
from threefronts.rules.effects.words import ACTION

POINTLESS = "effect-pointless"


class Invoke(Move, verb="invoke"):
    skill: str
    times: int = 1
    target: int | None = None


class Hold(Move, verb="hold"):
    """Uses nothing now."""


class Chance(NamedTuple):
    """What one holder could do on an occasion."""

    state: EffectsState
    occasion: Occasion
    triggers: Sequence[Trigger]
    is_optional: bool = True

    def trigger_for(self, move: Invoke) -> Trigger:
        return next(trigger for trigger in self.triggers if trigger.source == move.skill)

    def applications(self, move: Invoke) -> list[Application]:
        return applications_of(self.state, self.occasion, self.trigger_for(move), move.target)

    def narrowed(self, keeps: Callable[[str], object]) -> Chance:
        return self._replace(triggers=[trigger for trigger in self.triggers if keeps(trigger.source)])

    def moves(self) -> list[Invoke]:
        return [move for trigger in self.triggers for move in ways(self.state, self.occasion, trigger)]


def applications_of(
    state: EffectsState, occasion: Occasion, trigger: Trigger, chosen: int | None
) -> list[Application]:
    return [
        each for effect in trigger.effects for each in applications(state, occasion, trigger, effect, chosen)
    ]


def ways(state: EffectsState, occasion: Occasion, trigger: Trigger) -> list[Invoke]:
    """Each way in which a trigger can be paid for and would do something. One with only text always would."""
    skill, holder = trigger.skill, trigger.holder
    if not can_answer(state, occasion, trigger) or (skill and against_paying(state, holder, skill)):
        return []
    targets = [
        target
        for target in _candidates(state, trigger)
        if not trigger.effects or any(_matters(e) for e in applications_of(state, occasion, trigger, target))
    ]
    if skill and not trigger.is_out_of_turn and (trigger.is_optional or occasion.moment == ACTION):
        targets = [target for target in targets if state.is_within_reach(holder, skill, target)]
    counts = [1]
    if skill and skill.at_once > 1 and trigger.is_optional and any(e.amount for e in trigger.effects):
        counts = [n for n in range(1, skill.at_once + 1) if not against_paying(state, holder, skill, n)]
    return [Invoke(trigger.source, times, target) for target in targets for times in counts]


def offers(state: EffectsState, who: int, chance: Chance) -> list[Offer[Invoke | Hold]]:
    moves: list[Invoke | Hold] = [*chance.moves(), *([Hold()] if chance.is_optional else [])]
    return [Offer(move) for move in moves]


def declaring(state: EffectsState, who: int, skill: CommonSkill, moment: str = ACTION) -> Trigger:
    """What declaring a skill does at once, besides all that the game carries out itself."""
    return _declaring(state.playbook, who, skill.name, moment)


@remembered
def _declaring(playbook: Playbook, who: int, name: str, moment: str) -> Trigger:
    skill, vocabulary = playbook.skills[who].get(name) or playbook.skill(name), playbook.vocabulary
    effects = [effect for effect in skill.fired_effects if effect.when == moment]
    at_once = tuple(effect for effect in effects if not bears_on_its_use(vocabulary, effect))
    return Trigger(who, name, at_once, skill, skill.tag_words)


@remembered
def _actions(playbook: Playbook, who: int) -> list[Trigger]:
    def is_one(skill: CommonSkill) -> bool:
        works = {playbook.vocabulary.verbs[effect.does].works for effect in skill.effects_at(ACTION)}
        return "declared" not in works if works else not skill.all_effects and not skill.is_status

    return [_declaring(playbook, who, name, ACTION) for name, s in playbook.skills[who].items() if is_one(s)]


def action_chance(state: EffectsState, who: int) -> Chance:
    """The actions that need no procedure of the game's, those with only text among them."""
    return Chance(state, Occasion(ACTION, who), _actions(state.playbook, who))


def declared_chance(state: EffectsState, who: int, names: Iterable[str]) -> Chance:
    """Skills that a game offers among its own moves, as an action or at another moment of its own."""

    def trigger(skill: CommonSkill) -> Trigger:
        own = [e.when for e in skill.fired_effects if state.vocabulary.moments[e.when].is_declaring]
        return declaring(state, who, skill, ACTION if ACTION in own or not own else own[0])

    return Chance(state, Occasion(ACTION, who), [trigger(state.playbook.skill(name)) for name in names])


def action_offers(state: EffectsState, who: int) -> Iterator[Offer[Invoke]]:
    """For the game to list among its own actions."""
    chance = action_chance(state, who)
    for trigger in chance.triggers:
        if moves := ways(state, chance.occasion, trigger):
            yield from map(Offer, moves)
        else:
            reason = (trigger.skill and against_paying(state, who, trigger.skill)) or POINTLESS
            facts = {"who": who, "skill": trigger.source}
            yield Offer(Invoke(trigger.source), Refusal(reason, state.vocabulary.rule, facts))


def _candidates(state: EffectsState, trigger: Trigger) -> Sequence[int | None]:
    match next((effect.to for effect in trigger.effects if effect.to in CHOSEN), None):
        case "ally":
            return group_of(state, trigger.holder, allied=True)
        case "foe":
            return [foe for foe in group_of(state, trigger.holder, allied=False) if is_targetable(state, foe)]
    return [None]


def _matters(application: Application) -> bool:
    """Nobody is offered more of what is full, a cure for the healthy, or a summons with no room."""
    state, _occasion, _trigger, effect, target = application
    if effect.does == "heal" and not effect.has_duration:
        return state.hp[target] < int(state.sheets[target].max_hp)
    if effect.does == "gain" and application.mean() > 0:
        counter = state.vocabulary.canonical(effect.what)
        return state.figure(target, counter, target) < state.most_of(target, counter)
    if effect.does == "summon":
        return has_room(state, target)
    return bool(application.cured()) if effect.does == "cure" else True
