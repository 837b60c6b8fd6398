"""Whether a skill is worth using now. Gains and prices are all reckoned in HP."""

from collections.abc import Iterable

from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects import lasting
from threefronts.rules.effects.arena import arena_of
from threefronts.rules.effects.choices import Chance, Hold, Invoke, action_chance
from threefronts.rules.effects.modifiers import modified
from threefronts.rules.effects.occasion import Application, Occasion
from threefronts.rules.effects.playbook import Trigger
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.state import EffectsState, Lasting
from threefronts.rules.effects.summoning import MOST_SUMMONED
from threefronts.rules.effects.words import BEFORE_CHECK, DEALING_DAMAGE

DECISION = "effect"

_A_GO = 5.0
_A_USE = 2.0
"""Of a skill that has few for the whole fight, which might be better spent later."""
_TOO_RARE = 0.001
"""A result of a reroll that is less likely than this is not weighed."""
_IN_DANGER = 0.35
_TURNS_AHEAD = 3
_A_POINT = {"bonus": 0.5, "stat": 0.4, "more_damage": 0.6, "less_damage": 0.6, "range": 0.5, "damage": -1.0}
_A_POINT |= {"heal": 0.7, "targets": _A_GO / 2, "hits": _A_GO * 0.8, "untargetable": _A_GO / 2}
_A_POINT |= {"strike_first": 1.0, "lose_go": -_A_GO, "extra_go": _A_GO, "reroll": 1.0}
"""For each turn that someone bears it."""


def sensible(state: EffectsState, who: int, chance: Chance) -> Invoke | Hold:
    move, profit = best(chance)
    return move if move and (profit > 0 or not chance.is_optional) else Hold()


def plain(state: EffectsState, who: int, chance: Chance) -> Invoke | Hold:
    return Hold() if chance.is_optional else _by_preference(state, chance.moves())[0]


def best_action(state: EffectsState, who: int) -> tuple[Invoke | None, float]:
    """For the game's tactics to weigh against an attack. What has only text is the GM's to use."""
    chance = action_chance(state, who)
    return (
        best(chance._replace(triggers=[t for t in chance.triggers if t.effects]))
        if chance.triggers
        else (None, 0)
    )


def best(chance: Chance) -> tuple[Invoke | None, float]:
    """The use that gains most over its price, and by how much."""
    profits = {move: gain(chance, move) - price(chance, move) for move in chance.moves()}
    move = max(_by_preference(chance.state, profits), key=profits.__getitem__, default=None)
    return move, profits[move] if move else 0


def gain(chance: Chance, move: Invoke) -> float:
    return sum([worth(each, move.times) for each in chance.applications(move)])


def worth(application: Application, times: int = 1) -> float:
    """To its holder's side."""
    state, _occasion, trigger, _effect, target = application
    own = arena_of(state).worths.get(application.effect.does)
    to_target = own(application) * times if own else _to_its_target(application, application.mean() * times)
    return to_target if state.are_allied(trigger.holder, target) else -to_target


def price_of(state: EffectsState, who: int, skill: CommonSkill, times: int = 1) -> float:
    paid, counter = state.price(who, skill) * times, state.vocabulary.counters.get(skill.currency)
    if skill.currency == "hp":
        cost = -_change_in_hp(state, who, -paid) * (2 if _health(state, who, -paid) < _IN_DANGER else 0.8)
    else:
        cost = paid * (counter.worth if counter else bool(skill.currency))
    return cost + (_A_USE * times if skill.uses and skill.per != "turn" else 0)


def price(chance: Chance, move: Invoke) -> float:
    trigger = chance.trigger_for(move)
    return price_of(chance.state, trigger.holder, trigger.skill, move.times) if trigger.skill else 0


def _by_preference(state: EffectsState, moves: Iterable[Invoke]) -> list[Invoke]:
    return sorted(moves, key=lambda move: 0 if move.target is None else state.preference[move.target])


def _to_its_target(application: Application, amount: float) -> float:
    state, occasion, _trigger, effect, target = application
    check_gain = arena_of(state).check_gain
    if effect.does == "reroll" and occasion.reroll:
        keep = max if state.are_allied(application.trigger.holder, target) else min
        results, rolled = occasion.reroll.results, occasion.value - occasion.added
        changes = {
            new - rolled: n / results.total for new, n in results.weights.items() if keep(new - rolled, 0)
        }
        return sum([p * check_gain(state, occasion, by) for by, p in changes.items() if p > _TOO_RARE])
    if application.is_direct:
        return (
            check_gain(state, occasion, amount) if effect.does == "bonus" else _of_damage(application, amount)
        )
    if effect.does == "status" or effect.has_duration or state.vocabulary.verbs[effect.does].works != "deed":
        new = lasting.left_by(application, round(amount))
        old = None if effect.stacks else lasting.same_as(state, new)
        return worth_of_bearing(state, new) - (worth_of_bearing(state, old) if old else 0)
    match effect.does:
        case "damage":
            return _change_in_hp(state, target, -amount)
        case "heal":
            urgency = 1.5 if _health(state, target) < _IN_DANGER else 1 - _health(state, target)
            return _change_in_hp(state, target, amount) * urgency
        case "gain":
            counter = state.vocabulary.counters.get(state.vocabulary.canonical(effect.what))
            return amount * (counter.worth if counter else 1)
        case "cure":
            return -sum([worth_of_bearing(state, each) for each in application.cured()])
        case "summon":
            return min(amount, MOST_SUMMONED - len(state.summoned)) * _A_GO * (_TURNS_AHEAD - 1)
    return _A_POINT.get(effect.does, 0)


def _of_damage(application: Application, amount: float) -> float:
    """To the one whose moment it is, who deals the damage or takes it."""
    state, occasion = application.state, application.occasion
    taker = occasion.other if occasion.moment == DEALING_DAMAGE else occasion.who
    after = modified(application.effect.does, float(occasion.value), amount)
    saved = _change_in_hp(state, taker, -after) - _change_in_hp(state, taker, -occasion.value)
    return saved if taker == occasion.who else -saved


def worth_of_bearing(state: EffectsState, borne: Lasting) -> float:
    """To its bearer, over the time that it has left."""
    turns = min(borne.left, _TURNS_AHEAD) if borne.until else _TURNS_AHEAD
    if borne.does == "bonus" and borne.until == "used":
        check = Occasion(BEFORE_CHECK, borne.who)
        return arena_of(state).check_gain(state, check, borne.amount) * turns
    if borne.does != "status":
        return _for_a_turn(borne.does, borne.amount) * turns
    status = state.playbook.status(borne.what)
    trigger, idle = Trigger(borne.who, status.name, status.all_effects), Occasion("", borne.who, NOBODY)
    each_turn = 0.0
    for effect in status.all_effects:
        amount = Application(state, idle, trigger, effect, borne.who).mean()
        each_turn += _for_a_turn(effect.does, amount) * (-1 if effect.to in ("other", "foe", "foes") else 1)
    return each_turn * turns


def _for_a_turn(does: str, amount: float) -> float:
    return (100 - amount) / 100 * _A_GO if does == "scale_damage" else _A_POINT.get(does, 0) * amount


def _health(state: EffectsState, who: int, change: float = 0) -> float:
    return (state.hp[who] + change) / int(state.sheets[who].max_hp)


def _change_in_hp(state: EffectsState, who: int, change: float) -> float:
    hp, full = state.hp[who], int(state.sheets[who].max_hp)
    return min(change, full - hp) if hp + change > 0 else -hp - arena_of(state).fall_worth(state, who)
