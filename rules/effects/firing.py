"""Effects answering a moment, and setting each other off."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.scenario import reveal
from threefronts.rules.core.table import NOBODY, Decision, Table, only_notes
from threefronts.rules.effects import lasting
from threefronts.rules.effects.arena import arena_of
from threefronts.rules.effects.asking import is_minor
from threefronts.rules.effects.choices import Chance, Hold, Invoke, offers, ways
from threefronts.rules.effects.effect import CHOSEN
from threefronts.rules.effects.modifiers import modified
from threefronts.rules.effects.occasion import Application, Occasion, applications, in_order
from threefronts.rules.effects.playbook import BY_THE_GM, Trigger
from threefronts.rules.effects.price import pay
from threefronts.rules.effects.state import EffectsState, Lasting
from threefronts.rules.effects.summoning import MOST_SUMMONED, summon
from threefronts.rules.effects.tactics import DECISION
from threefronts.rules.effects.words import ACTION, DIRECT, FALL, HALF_HP, HURT, TAKING_DAMAGE

DEEPEST_CHAIN = 4
"""An effect that so many others have led to sets off no more."""
LONGEST_CHAIN = 100
"""The most effects that one can lead to."""
MOST_EXTRA_GOES = 3
"""For one combatant in one turn."""


@remembered
def decision(rule: str) -> Decision[EffectsState, Chance, Invoke | Hold]:
    return Decision(DECISION, rule, offers, Hold(), is_minor, Chance.narrowed)


def fire(state: EffectsState, table: Table, occasion: Occasion) -> int:
    """What happens by itself goes first. Then each holder is asked once, about all that they could use.

    Returns the occasion's value, as the effects leave it.
    """
    optional: dict[int, list[Trigger]] = {}
    for trigger in in_order(state, occasion):
        if trigger in state.chain:
            continue
        if trigger.is_optional:
            optional.setdefault(trigger.holder, []).append(trigger)
        elif (moves := ways(state, occasion, trigger)) and _has_room(state, table, trigger):
            chance = Chance(state, occasion, [trigger], is_optional=False)
            if move := moves[0] if len(moves) == 1 else _ask(table, chance):
                set_off(state, table, occasion, trigger, move)
    for triggers in optional.values():
        _offer(state, table, occasion, triggers)
    return occasion.value


def _offer(state: EffectsState, table: Table, occasion: Occasion, triggers: list[Trigger]) -> None:
    """A skill answers an occasion once, or `at_once` times running if it has no amount to multiply."""
    chance, times = Chance(state, occasion, triggers), Counter[str]()
    while chance.moves() and _has_room(state, table, triggers[0]) and (move := _ask(table, chance)):
        trigger = chance.trigger_for(move)
        set_off(state, table, occasion, trigger, move)
        times[move.skill] += 1
        most = trigger.skill.at_once if trigger.skill and not any(e.amount for e in trigger.effects) else 1
        if times[move.skill] >= most:
            triggers.remove(trigger)


def chosen_for(state: EffectsState, table: Table, occasion: Occasion, trigger: Trigger) -> int | None:
    """The one chosen ally or foe of a trigger that is paid for already: the opponent, if that one will do."""
    wanted, other = next((e.to for e in trigger.effects if e.to in CHOSEN), None), occasion.other
    if not wanted or (other != NOBODY and state.are_allied(trigger.holder, other) == (wanted == "ally")):
        return other
    chance = Chance(state, occasion, [replace(trigger, skill=None)], is_optional=False)
    moves = chance.moves()
    move = _ask(table, chance) if len(moves) > 1 else next(iter(moves), None)
    return move.target if move else None


def _ask(table: Table, chance: Chance) -> Invoke | None:
    move = table.choose(decision(chance.state.vocabulary.rule), chance.triggers[0].holder, chance)
    return move if isinstance(move, Invoke) else None


def _has_room(state: EffectsState, table: Table, trigger: Trigger) -> bool:
    if not state.chain or (len(state.chain) < DEEPEST_CHAIN and state.chain_firings < LONGEST_CHAIN):
        return True
    table.note("effect-stopped", state.vocabulary.rule, who=trigger.holder, skill=trigger.source)
    return False


def set_off(state: EffectsState, table: Table, occasion: Occasion, trigger: Trigger, move: Invoke) -> None:
    skill, is_chosen = trigger.skill, trigger.is_optional or occasion.moment == ACTION
    if skill and (is_chosen or skill.cost or skill.uses):
        if state.hidden:
            reveal(state, table, trigger.holder)
        pay(state, table, trigger.holder, skill, move.times)
    carry_out(state, table, occasion, trigger, move.times, move.target)
    lasting.wear(state, table, trigger.borne)


def carry_out(
    state: EffectsState,
    table: Table,
    occasion: Occasion,
    trigger: Trigger,
    times: int = 1,
    chosen: int | None = None,
) -> None:
    """A trigger's effects in their order, paid for already. One roll serves all the targets of an effect."""
    outer = state.chain
    state.chain, state.chain_firings = (*outer, trigger), state.chain_firings + 1 if outer else 0
    for effect in trigger.effects:
        found, amount = applications(state, occasion, trigger, effect, chosen), effect.amount
        if trigger.holder in state.hidden and any(each.target != trigger.holder for each in found):
            reveal(state, table, trigger.holder)
        roller = found[0].target if found and trigger.source == BY_THE_GM else trigger.holder
        rolls = [table.roll(dice, "effect", roller) for dice in amount.dice] if found and amount else []
        for each in found:
            rolled = iter(rolls)
            atoms = amount.atoms if amount else ()
            values = [next(rolled) if isinstance(atom, Dice) else each.figure(atom) for atom in atoms]
            _apply(each, table, amount.result(values) * times if amount else 1, values, times)
    state.chain = outer


def _apply(application: Application, table: Table, amount: int, values: list[int], times: int) -> None:
    state, occasion, trigger, effect, target = application
    arena, does = arena_of(state), effect.does

    @only_notes
    def note(result: int | None = None, left: Lasting | None = None, healed: int | None = None) -> None:
        """`result` is what the effect leaves: the check's result, the damage, the HP or the counter."""
        table.note(
            "effect",
            state.vocabulary.rule,
            who=trigger.holder,
            skill=trigger.source,
            moment=occasion.moment,
            does=does,
            what=left.what if left else effect.what,
            target=target,
            amount=amount,
            formula=effect.amount and effect.amount.text,
            values=values,
            times=times,
            result=result,
            lasts=left and (left.left, left.until),
            healed=healed,
        )

    if does == "reroll" and occasion.reroll:
        note()
        keep = max if state.are_allied(trigger.holder, target) else min
        occasion.value = keep(occasion.value, occasion.reroll.again() + occasion.added)
        table.note("effect-kept", state.vocabulary.rule, who=target, result=occasion.value)
    elif application.is_direct:
        before, occasion.value = occasion.value, modified(does, occasion.value, amount)
        occasion.added += occasion.value - before
        note(occasion.value)
    elif does == "summon":
        note()
        all(summon(state, table, target, effect) for _ in range(min(amount, MOST_SUMMONED)))
    elif not state.is_in_play(target):
        return
    elif does == "status" or effect.has_duration or state.vocabulary.verbs[does].works != "deed":
        lasting.bear(state, left := lasting.left_by(application, amount), stacks=effect.stacks)
        note(left=left)
    elif does == "damage":
        note()
        # Damage over time has nobody to be thrown back at.
        dealer = NOBODY if trigger.borne and target == trigger.holder else trigger.holder
        _deal(state, table, Occasion(TAKING_DAMAGE, target, dealer, (DIRECT, *trigger.tags), max(amount, 0)))
    elif does == "heal":
        healed = max(0, min(amount, state.sheets[target].max_hp - state.hp[target]))
        note(state.hp[target] + healed, healed=healed)
        arena.heal(state, table, target, healed, trigger.holder)
    elif does == "gain":
        counter = state.vocabulary.canonical(effect.what)
        state.set_counter(target, counter, state.figure(target, counter, NOBODY) + amount)
        note(state.figure(target, counter, NOBODY))
    elif does == "cure":
        note()
        lasting.end(state, table, application.cured())
    elif does != "extra_go":
        note()
        arena.deeds[does](application, table, amount)
    elif state.extra_goes.count(target) < MOST_EXTRA_GOES:
        state.extra_goes.append(target)
        note()


def _deal(state: EffectsState, table: Table, blow: Occasion) -> None:
    damage, who = fire(state, table, blow) if blow.value else 0, blow.who
    if damage and state.is_in_play(who):
        table.note(
            "effect-hurt", state.vocabulary.rule, who=who, damage=damage, hp=max(state.hp[who] - damage, 0)
        )
        arena_of(state).hurt(state, table, who, damage, blow.other)
        state.is_unsettled |= not state.hp[who]
        after_loss(state, table, who, blow.other, damage, blow.tags, state.hp[who])


def after_loss(
    state: EffectsState, table: Table, who: int, dealer: int, damage: int, tags: Sequence[str], hp: int
) -> None:
    """`hp` is what that damage left, whatever effects have done since."""
    full = state.sheets[who].max_hp
    is_halved = 0 < 2 * hp <= full < 2 * (hp + damage)
    for moment in (HURT, *([HALF_HP] if is_halved else [] if hp else [FALL])):
        if moment in state.triggers[who]:
            fire(state, table, Occasion(moment, who, dealer, tags, damage))


def settle(state: EffectsState, table: Table) -> None:
    """Once all that happens together has happened."""
    if state.is_unsettled:
        state.is_unsettled = False
        arena_of(state).settle(state, table)
