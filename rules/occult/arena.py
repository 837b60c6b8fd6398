"""What effects need this game to do for them."""

from threefronts.rules.core.table import Table
from threefronts.rules.effects.arena import Arena
from threefronts.rules.effects.occasion import Application
from threefronts.rules.occult.health import drop, lose_hp, settle_falls
from threefronts.rules.occult.state import OccultState


def _hurt(state: OccultState, table: Table, who: int, damage: int, dealer: int) -> None:
    if not lose_hp(state, who, damage):
        drop(state, table, who)


def _heal(state: OccultState, table: Table, who: int, amount: int, healer: int) -> None:
    state.hp[who] += amount


def _worth_of_gaining(application: Application) -> float:
    """What would go over the full amount, or below none, is worth nothing."""
    state, who, amount = application.state, application.target, application.mean()
    counter = state.vocabulary.canonical(application.effect.what)
    left = state.figure(who, counter, who)
    return max(-left, min(amount, state.most_of(who, counter) - left))


ARENA = Arena(
    hurt=_hurt,
    heal=_heal,
    settle=settle_falls,
    worths={"gain": _worth_of_gaining},
    summoned=lambda summoner: {"row": "front"},
)
