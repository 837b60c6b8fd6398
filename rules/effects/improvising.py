"""What the GM does on the spur of the moment, beyond correcting: an effect, or a skill used out of turn."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import suggestion
from threefronts.rules.core.kinds import Names as NameList
from threefronts.rules.core.kinds import OneOf, Text, Whole, shown
from threefronts.rules.core.record import Improvisation
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.scenario import stop_awaiting
from threefronts.rules.core.table import NOBODY, Event, Table
from threefronts.rules.core.tape import TapeTable
from threefronts.rules.effects import lasting, words
from threefronts.rules.effects.amount import LARGEST
from threefronts.rules.effects.choices import Chance, Invoke, ways
from threefronts.rules.effects.combatant import COUNT
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.firing import carry_out, set_off, settle
from threefronts.rules.effects.occasion import Occasion, is_direct
from threefronts.rules.effects.playbook import BY_THE_GM, Trigger
from threefronts.rules.effects.price import USED_UP, against_paying
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.state import EffectsState, Lasting
from threefronts.rules.effects.validation import Names, check_effect
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.effects.words import ACTION, ALWAYS, ANY_TIME, Verb
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

BY_HAND, USES_SET, REMOVED = "effect-by-hand", "effect-uses-set", "effect-removed"
"""Kinds of event."""
LEFT_TO_GM = "left-to-gm"
"""For a game that takes the price of a skill with only text itself, to note and to tell."""

Details = Mapping[str, Any]


def improvise(state: EffectsState, table: TapeTable, entry: Improvisation) -> None:
    """It is no link in any chain of effects that it interrupts, and no part of a skill's use."""
    who = Whole(0, len(state.hp) - 1).read(entry.who)
    if not state.is_in_play(who) and entry.deed not in ("set_uses", "remove"):
        raise InputError(_("{name} is out of the fight.", name=state.encounter.combatants[who].name))
    interrupted, state.chain = (state.chain, state.chain_firings), ()
    in_use, state.in_use = state.in_use, {}
    standing = [one for one, hp in enumerate(state.hp) if hp]
    _DEEDS[entry.deed](state, table, who, entry.details)
    settle(state, table)
    # The rules may put off what follows from a fall until their step is over, and the GM does not wait.
    for dropped in [one for one in standing if not state.hp[one]]:
        _rule_out(state, table, dropped)
    (state.chain, state.chain_firings), state.in_use = interrupted, in_use


def verbs_for_the_gm(vocabulary: Vocabulary) -> dict[str, Verb]:
    """Those that can be done to someone, and need nobody to do them."""
    return {
        name: verb
        for name, verb in vocabulary.verbs.items()
        if "to" in vocabulary.keys_for(name)
        and (verb.works in ("modifier", "standing") or name in words.VERBS)
    }


def can_be_used_up(vocabulary: Vocabulary, does: str) -> bool:
    """Whether it can last until it has applied."""
    verb = vocabulary.verbs[does]
    return verb.works == "modifier" or verb.until == "used"


def borne_by(state: EffectsState, who: int) -> list[Lasting]:
    return [each for each in state.lasting if each.who == who]


def skills_of(state: EffectsState, who: int) -> list[CommonSkill]:
    return [skill for skill in dict.fromkeys(state.skills_held(who)) if not skill.is_status]


def out_of_turn(state: EffectsState, who: int) -> Chance:
    """Each skill that can be used, with the effects that can be played now: all of them, or none."""
    usable = (skill for skill in skills_of(state, who) if not _is_passive(skill))
    triggers = [
        Trigger(who, s.name, _playable(state, s), s, s.tag_words, is_out_of_turn=True) for s in usable
    ]
    return Chance(state, Occasion(ACTION, who), triggers)


def left_to_the_gm(encounter: AnyEncounter, events: Iterable[Event]) -> list[tuple[int, str]]:
    """(who, skill) for each use whose result the rules have not played."""
    kinds = ("effect-used", LEFT_TO_GM, BY_HAND)
    uses = [(event.kind, event.facts["who"], event.facts["skill"]) for event in events if event.kind in kinds]
    left = (
        (who, name) for kind, who, name in uses if kind == BY_HAND or not encounter.skill(name).all_effects
    )
    return list(dict.fromkeys(left))


def _is_passive(skill: CommonSkill) -> bool:
    return bool(skill.all_effects) and all(effect.when == ALWAYS for effect in skill.all_effects)


def _playable(state: EffectsState, skill: CommonSkill) -> tuple[Effect, ...]:
    """Those of one moment: the one at which its holder would choose to use it, or else its only one."""
    moments = {effect.when for effect in skill.all_effects} - {ALWAYS}
    moment = next((one for one in (ANY_TIME, ACTION) if one in moments), None)
    if moment is None and len(moments) != 1:
        return ()
    effects = skill.effects_at(moment or moments.pop())
    return effects if all(_needs_no_occasion(state, effect) for effect in effects) else ()


def _needs_no_occasion(state: EffectsState, effect: Effect) -> bool:
    verb, moment = state.vocabulary.verbs[effect.does], state.vocabulary.moments[effect.when]
    if verb.works == "declared" or is_direct(state, effect) or effect.to == "other" or effect.whose != "own":
        return False
    names = [name for amount in effect.amounts for name in amount.names]
    looks_at_it = effect.only_if or any(name.role == "other" or name.word in moment.figures for name in names)
    return effect.when in (ACTION, ANY_TIME) or not (looks_at_it or verb.at)


def _affect(state: EffectsState, table: Table, who: int, details: Details) -> None:
    vocabulary, values = state.vocabulary, dict(details)
    tags = tuple(map(vocabulary.canonical, NameList().read(values.pop("tags", ()))))
    does = OneOf({name: verb.label for name, verb in verbs_for_the_gm(vocabulary).items()}).read(
        values["does"]
    )
    effect = vocabulary.read_effect(values | {"when": ANY_TIME, "whose": "own", "to": "subject"})
    names = Names(state.encounter, vocabulary)
    names.counters |= {word: word for word in state.counters_of(who)}
    check_effect(names, effect)
    if effect.until == "used" and does != "status" and not can_be_used_up(vocabulary, does):
        raise vocabulary.never_used_up(does)
    if does in ("damage", "heal") and effect.amount and not effect.amount.atoms:
        Whole(1, LARGEST).read(effect.amount.result([]))
    trigger = Trigger(NOBODY, BY_THE_GM, (effect,), tags=tags)
    carry_out(state, table, Occasion(ANY_TIME, who), trigger)


def _set_counter(state: EffectsState, table: Table, who: int, details: Details) -> None:
    name, value = Text().read(details["counter"]), COUNT.read(details["value"])
    word = state.vocabulary.canonical(name)
    is_new = word not in state.counters_of(who)
    _affect(
        state, table, who, {"does": "gain", "what": name, "amount": value - state.figure(who, word, NOBODY)}
    )
    if is_new and word not in state.vocabulary.counters:
        # Only a sheet keeps a counter's name as it was typed.
        counters = dict(state.encounter.combatants[who].counters.items) | {name: 0}
        state.take_up(state.encounter.with_combatant(who, counters=counters))


def _end_effect(state: EffectsState, table: Table, who: int, details: Details) -> None:
    if not (borne := borne_by(state, who)):
        raise InputError(_("{name} bears no effect.", name=state.encounter.combatants[who].name))
    lasting.end(state, table, [borne[Whole(0, len(borne) - 1).read(details["number"])]])


def _held(state: EffectsState, who: int, typed: object) -> CommonSkill:
    encounter, name = state.encounter, Text(200).read(typed)
    held = skills_of(state, who)
    for skill in held:
        if skill.name == name or skill == encounter.skill(name):
            return skill
    hint = suggestion(name, [skill.name for skill in held], encounter.skill_label) if held else ""
    holder = encounter.combatants[who].name
    raise InputError(_("{name} does not have “{skill}”. {hint}", name=holder, skill=shown(name), hint=hint))


def _use_skill(state: EffectsState, table: Table, who: int, details: Details) -> None:
    skill, chance = _held(state, who, details["skill"]), out_of_turn(state, who)
    times = Whole(1, skill.at_once).read(details["times"])
    told = {"name": state.encounter.combatants[who].name, "skill": state.encounter.skill_label(skill.name)}
    if _is_passive(skill):
        raise InputError(_("{skill} always applies, so there is nothing to use.", **told))
    if reason := against_paying(state, who, skill, times):
        if reason == USED_UP:
            raise InputError(_("{name} has too few uses of {skill} left.", **told))
        raise InputError(_("{name} cannot pay for {skill}.", **told))
    trigger = chance.trigger_for(Invoke(skill.name))
    moves = [move for move in ways(state, chance.occasion, trigger) if move.times == times]
    if not moves:
        raise InputError(_("{skill} would do nothing now.", **told))
    target = None if details["target"] is None else state.encounter.who(details["target"])
    if not (move := next((move for move in moves if move.target == target), None)):
        if moves[0].target is None:
            raise InputError(_("{skill} takes no target.", **told))
        names = [state.encounter.combatants[move.target or 0].name for move in moves]
        raise InputError(_("{skill} needs a target. {hint}", hint=suggestion("", names), **told))
    set_off(state, table, chance.occasion, trigger, move)
    if skill.all_effects and not trigger.effects:
        table.note(BY_HAND, state.vocabulary.rule, who=who, skill=skill.name)


def _set_uses(state: EffectsState, table: Table, who: int, details: Details) -> None:
    skill = _held(state, who, details["skill"])
    if (left := state.uses_left(who, skill)) is None:
        raise InputError(
            _("{skill} has no limit on its uses.", skill=state.encounter.skill_label(skill.name))
        )
    wanted = Whole(0, 99).read(details["left"])
    state.spend(who, skill, left - wanted)
    table.note(USES_SET, "", who=who, skill=skill.name, left=wanted)


def _remove(state: EffectsState, table: TapeTable, who: int, details: Details) -> None:
    """To the rules they have no HP, but no effect answers that, and the log tells of no fall."""
    if who in state.removed:
        raise InputError(_("{name} is out of the fight.", name=state.encounter.combatants[who].name))
    state.removed.append(who)
    stop_awaiting(state, who)
    table.note(REMOVED, "", who=who)
    _rule_out(state, table, who)


def _rule_out(state: EffectsState, table: TapeTable, who: int) -> None:
    """A correction to 0 HP, of which only the consequences for others are told."""
    told = len(table.events)
    game_of(state.encounter).correct(state, table, who, "hp", 0)
    table.events[told:] = [event for event in table.events[told:] if event.facts.get("who") != who]


_DEEDS: Mapping[str, Callable[[EffectsState, TapeTable, int, Details], None]] = {
    "affect": _affect,
    "set_counter": _set_counter,
    "end_effect": _end_effect,
    "use_skill": _use_skill,
    "set_uses": _set_uses,
    "remove": _remove,
}
