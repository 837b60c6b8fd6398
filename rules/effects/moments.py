"""What a game's procedures call as each moment comes. Where nothing answers one, it costs a lookup."""

from collections.abc import Callable, Iterable, Sequence

from threefronts.rules.core.table import NOBODY, Table
from threefronts.rules.effects import lasting
from threefronts.rules.effects.choices import Invoke, action_chance, declaring
from threefronts.rules.effects.firing import after_loss, carry_out, chosen_for, fire, set_off, settle
from threefronts.rules.effects.occasion import Occasion, Reroll
from threefronts.rules.effects.price import renew_uses
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.standing import in_force
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.words import (
    AFTER_CHECK,
    BEFORE_CHECK,
    DEALING_DAMAGE,
    FIGHT_START,
    GO_END,
    GO_START,
    HIT,
    TAKING_DAMAGE,
    TURN_END,
    TURN_START,
)


def before_check(state: EffectsState, table: Table, who: int, other: int, *tags: str) -> int:
    """The bonus. `tags` say what the check is of, such as "attack" and its type."""
    if BEFORE_CHECK not in state.triggers[who]:
        return 0
    return answer(state, table, Occasion(BEFORE_CHECK, who, other, with_skills(state, tags, who, other)))


def after_check(
    state: EffectsState,
    table: Table,
    who: int,
    other: int,
    result: int,
    against: int | None,
    reroll: Callable[[], Reroll] | None,
    *tags: str,
) -> int:
    """The result that stands. `against` is the opposing result, if that is known by now."""
    if AFTER_CHECK not in state.triggers[who]:
        return result
    tags = with_skills(state, tags, who, other)
    return answer(state, table, Occasion(AFTER_CHECK, who, other, tags, result, against, reroll and reroll()))


def before_damage(state: EffectsState, table: Table, dealer: int, taker: int, damage: int, *tags: str) -> int:
    """The damage of a hit, once the rules have worked it out: the dealer's effects, then the taker's."""
    return taken(state, table, dealer, taker, dealt(state, table, dealer, taker, damage, *tags), *tags)


def dealt(state: EffectsState, table: Table, dealer: int, taker: int, damage: int, *tags: str) -> int:
    """The first half of `before_damage`, for a game in which someone else may yet step in."""
    if DEALING_DAMAGE not in state.triggers[dealer]:
        return damage
    blow = Occasion(DEALING_DAMAGE, dealer, taker, with_skills(state, tags, dealer), damage)
    return answer(state, table, blow)


def taken(state: EffectsState, table: Table, dealer: int, taker: int, damage: int, *tags: str) -> int:
    if not damage or TAKING_DAMAGE not in state.triggers[taker]:
        return damage
    blow = Occasion(TAKING_DAMAGE, taker, dealer, with_skills(state, tags, dealer), damage)
    return answer(state, table, blow)


def after_damage(state: EffectsState, table: Table, dealer: int, taker: int, damage: int, *tags: str) -> None:
    """After a hit, even one of no damage, once the HP is lost and any fall is noted."""
    after_a_share(state, table, dealer, taker, damage, state.hp[taker], *tags)


def after_a_share(
    state: EffectsState, table: Table, dealer: int, taker: int, damage: int, hp: int, *tags: str
) -> None:
    """The same, for one of several who are hurt before any effect answers. `hp` is what it left them."""
    if HIT in state.triggers[dealer]:
        fire(state, table, Occasion(HIT, dealer, taker, with_skills(state, tags, dealer), damage))
    if damage and state.triggers[taker]:
        after_loss(state, table, taker, dealer, damage, with_skills(state, tags, dealer), hp)
    if state.is_unsettled:
        settle(state, table)


def begin_turn(state: EffectsState, table: Table, order: Sequence[int]) -> None:
    """Once `state.cycle` is the new turn's."""
    if not state.playbook.is_empty or state.lasting:
        for moment in (FIGHT_START, TURN_START) if state.cycle == 1 else (TURN_START,):
            _for_everyone(state, table, moment, order)


def end_turn(state: EffectsState, table: Table, order: Sequence[int]) -> None:
    wind_down(state, table, order)
    if state.used:
        renew_uses(state)


def wind_down(state: EffectsState, table: Table, order: Sequence[int]) -> None:
    """All of `end_turn` but `renew_uses`, for a game in which skills are still used after it."""
    if state.extra_goes:
        # Any that is given from here on is for the next turn.
        state.extra_goes, state.extra_goes_taken = [], 0
    if not state.playbook.is_empty or state.lasting:
        _for_everyone(state, table, TURN_END, order)
        lasting.at_turn_end(state, table)


def begin_go(state: EffectsState, table: Table, who: int) -> bool:
    """False if an effect takes the go away. `end_go` follows even so."""
    if state.lasting:
        lasting.at_go_start(state, table, who)
    if "lose_go" in state.triggers[who] and (lost := next(in_force(state, who, "lose_go"), None)):
        table.note("effect-go-lost", state.vocabulary.rule, who=who, skill=lost.trigger.source)
        lasting.wear(state, table, lost.trigger.borne)
        return False
    if GO_START in state.triggers[who]:
        answer(state, table, Occasion(GO_START, who))
    return True


def end_go(state: EffectsState, table: Table, who: int) -> None:
    if GO_END in state.triggers[who] and not state.over:
        answer(state, table, Occasion(GO_END, who))
    if state.lasting:
        lasting.at_go_end(state, table, who)


def next_extra_go(state: EffectsState) -> int | None:
    """Who takes one next, once everyone has had their usual go."""
    while state.extra_goes_taken < len(state.extra_goes):
        state.extra_goes_taken += 1
        if state.is_in_play(who := state.extra_goes[state.extra_goes_taken - 1]):
            return who
    return None


def take_action(state: EffectsState, table: Table, who: int, move: Invoke) -> None:
    """One of `action_offers`, if it still can be taken."""
    chance = action_chance(state, who)
    if move in chance.moves():
        set_off(state, table, chance.occasion, chance.trigger_for(move), move)
        settle(state, table)


def put_in_use(
    state: EffectsState, table: Table, who: int, skill: CommonSkill, moment: str, other: int = NOBODY
) -> None:
    """A skill that the game has declared and had paid for. It stays in `state.in_use` until the game is done.

    What it does at once happens now, with `other` as its opponent or its chosen target.
    If it is for someone of another side than `other`'s, its user picks whom.
    """
    state.in_use[who] = (*state.in_use.get(who, ()), skill)
    if (trigger := declaring(state, who, skill, moment)).effects:
        occasion = Occasion(moment, who, other)
        carry_out(state, table, occasion, trigger, chosen=chosen_for(state, table, occasion, trigger))
        settle(state, table)


def answer(state: EffectsState, table: Table, occasion: Occasion) -> int:
    """Any moment, the game's own included. Returns its value, as the effects leave it."""
    value = fire(state, table, occasion)
    settle(state, table)
    return value


def with_skills(state: EffectsState, tags: Iterable[str], *users: int) -> tuple[str, ...]:
    """An occasion's tags, with those of the skills that are being used in it."""
    return (*tags, *[tag for who in users for skill in state.in_use.get(who, ()) for tag in skill.tag_words])


def _for_everyone(state: EffectsState, table: Table, moment: str, order: Sequence[int]) -> None:
    """All of it happens together, so the last of two sides can fall at once."""
    for who in order:
        if moment in state.triggers[who] and not state.over:
            fire(state, table, Occasion(moment, who))
    settle(state, table)
