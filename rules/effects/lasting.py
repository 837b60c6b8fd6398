"""What is left on someone for a while, and its wearing off."""

from collections.abc import Sequence

from threefronts.rules.core.table import NOBODY, Table
from threefronts.rules.effects.amount import bounded
from threefronts.rules.effects.occasion import Application
from threefronts.rules.effects.playbook import BY_THE_GM, Borne
from threefronts.rules.effects.state import EffectsState, Lasting


def left_by(application: Application, amount: int) -> Lasting:
    """For as long as the effect says, or else its status or its verb."""
    state, _occasion, trigger, effect, target = application
    if effect.does == "status":
        status = state.playbook.status(effect.what)
        until, left = span(effect.lasts or status.lasts, effect.until or status.until)
        return Lasting(target, trigger.source, "status", status.name, 0, trigger.holder, until, left)
    until, left = span(effect.lasts, effect.until or state.vocabulary.verbs[effect.does].until)
    return Lasting(target, trigger.source, effect.does, effect.what, amount, trigger.holder, until, left)


def span(lasts: int, until: str) -> tuple[str, int]:
    """What is counted, and how many times."""
    return (until or "turn_end", lasts or 1) if lasts or until else ("", 0)


def same_as(state: EffectsState, new: Lasting) -> Lasting | None:
    """A status is the same whoever gave it, and anything else if one skill did. The GM's add up."""
    if new.source == BY_THE_GM and new.does != "status":
        return None
    unmarked = state.playbook.unmarked
    for old in state.lasting:
        is_alike = old.who == new.who and old.does == new.does and old.what == new.what
        if is_alike and (new.does == "status" or unmarked(old.source) == unmarked(new.source)):
            return old
    return None


def bear(state: EffectsState, new: Lasting, *, stacks: bool = False) -> None:
    """What is given again starts its count afresh."""
    if old := same_as(state, new):
        state.lasting.remove(old)
        new.amount += old.amount * stacks
    new.amount = bounded(new.amount)
    state.lasting.append(new)
    _refresh(state, [new])


def end(state: EffectsState, table: Table, ended: Sequence[Lasting]) -> None:
    lift(state, ended)
    for each in ended:
        if state.is_in_play(each.who):
            rule = state.vocabulary.rule
            table.note("effect-ended", rule, who=each.who, skill=each.source, does=each.does, what=each.what)


def lift(state: EffectsState, ended: Sequence[Lasting]) -> None:
    """Without a word."""
    for each in ended:
        state.lasting.remove(each)
    _refresh(state, ended)


def count_down(state: EffectsState, table: Table, due: Sequence[Lasting]) -> None:
    for each in due:
        each.left -= 1
    if ended := [each for each in due if each.left <= 0]:
        end(state, table, ended)


def wear(state: EffectsState, table: Table, borne: Borne | None) -> None:
    """After something that is borne has applied."""
    if borne:
        count_down(
            state, table, [each for each in state.lasting if each.until == "used" and each.borne == borne]
        )


def at_go_start(state: EffectsState, table: Table, who: int) -> None:
    for each in state.lasting:
        each.has_had_a_go |= each.who == who
    count_down(state, table, [each for each in state.lasting if _awaits_go_of(each, who)])


def _awaits_go_of(each: Lasting, who: int) -> bool:
    return (each.until == "go_start" and each.who == who) or (each.until == "giver_go" and each.giver == who)


def at_go_end(state: EffectsState, table: Table, who: int) -> None:
    due = [each for each in state.lasting if each.until == "go_end" and each.who == who and each.has_had_a_go]
    count_down(state, table, due)


def at_turn_end(state: EffectsState, table: Table) -> None:
    count_down(state, table, [each for each in state.lasting if _counts_turns(state, each)])


def _counts_turns(state: EffectsState, each: Lasting) -> bool:
    """What waits for the go of a giver who has fallen does so too."""
    is_orphaned = each.until == "giver_go" and (each.giver == NOBODY or not state.is_in_play(each.giver))
    return each.until == "turn_end" or is_orphaned


def _refresh(state: EffectsState, changed: Sequence[Lasting]) -> None:
    if changed:
        is_watched = any(state.playbook.watches_others(each.borne) for each in changed)
        state.refresh(state.playbook.everyone if is_watched else {each.who for each in changed})
