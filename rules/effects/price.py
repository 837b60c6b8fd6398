"""What a skill costs: HP, a counter, or one of its uses."""

from threefronts.rules.core.table import NOBODY, Table
from threefronts.rules.effects.arena import arena_of
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.state import EffectsState

USED_UP, TOO_COSTLY = "effect-used-up", "effect-too-costly"


def against_paying(state: EffectsState, who: int, skill: CommonSkill, times: int = 1) -> str:
    """The reason, or an empty string."""
    if (left := state.uses_left(who, skill)) is not None and left < skill.uses_taken(times):
        return USED_UP
    if (
        skill.cost
        and skill.currency
        and state.price(who, skill) * times > means_of(state, who, skill.currency)
    ):
        return TOO_COSTLY
    return ""


def means_of(state: EffectsState, who: int, currency: str) -> int:
    """Nobody may pay their last HP."""
    return state.figure(who, currency, NOBODY) - (currency == "hp")


def pay(state: EffectsState, table: Table, who: int, skill: CommonSkill, times: int = 1) -> None:
    """It notes the skill's use, with what that cost and what is left."""
    paid, currency = state.price(who, skill) * times, skill.currency
    if paid and currency == "hp":
        arena_of(state).hurt(state, table, who, paid, NOBODY)
    elif paid and currency:
        state.set_counter(who, currency, state.figure(who, currency, NOBODY) - paid)
    state.spend(who, skill, skill.uses_taken(times))
    table.note(
        "effect-used",
        state.vocabulary.rule,
        who=who,
        skill=skill.name,
        times=times,
        paid=paid,
        paid_in=currency,
        left=state.figure(who, currency, NOBODY) if paid and currency else None,
        uses_left=state.uses_left(who, skill),
    )


def renew_uses(state: EffectsState) -> None:
    """At the end of a turn."""
    for used in state.used.values():
        for name in [name for name in used if state.playbook.skill(name).per == "turn"]:
            del used[name]
