"""Which chances to use a skill are worth stopping the reader for."""

from threefronts.rules.effects.choices import Chance, Invoke, ways
from threefronts.rules.effects.occasion import Application, in_order
from threefronts.rules.effects.playbook import Trigger
from threefronts.rules.effects.tactics import gain, price
from threefronts.rules.effects.words import ANY_TIME, HURT

_WORTH_ASKING = 0.4
"""The share of its price that a use must be worth, if the chance will not come again."""


def is_minor(chance: Chance) -> bool:
    return chance.is_optional and not any(_is_worth_asking(chance, move) for move in chance.moves())


def _is_worth_asking(chance: Chance, move: Invoke) -> bool:
    trigger = chance.trigger_for(move)
    can_wait = all(effect.when == ANY_TIME for effect in trigger.effects)
    if can_wait and chance.occasion.moment == HURT and not _is_first_aid(chance, trigger):
        return False
    if any(map(_is_beyond_tactics, chance.applications(move))):
        return True
    return gain(chance, move) > price(chance, move) * (1 if can_wait else _WORTH_ASKING)


def _is_first_aid(chance: Chance, trigger: Trigger) -> bool:
    """Someone is at half HP or less, and nobody has been asked for the same skill yet."""
    state, occasion = chance.state, chance.occasion
    if 2 * state.hp[occasion.who] > state.sheets[occasion.who].max_hp:
        return False
    alike = (other for other in in_order(state, occasion) if other.source == trigger.source)
    return next((one.holder for one in alike if ways(state, occasion, one)), None) == trigger.holder


def _is_beyond_tactics(application: Application) -> bool:
    """Only the table knows what a new status with no effects is worth."""
    state, effect = application.state, application.effect
    if effect.does != "status":
        return False
    status = state.playbook.status(effect.what)
    return not status.all_effects and status.name not in state.statuses_of(application.target)
