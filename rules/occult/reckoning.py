"""What a declared skill's amounts and conditions come to, with all that its user has in force."""

from collections.abc import Sequence

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.occasion import Application, Occasion
from threefronts.rules.effects.playbook import Trigger
from threefronts.rules.effects.standing import in_force, standing
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.part import as_dice
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState

MOST_HITS = 10
_NO_DICE = Dice(())


def applied(
    state: OccultState, who: int, skill: Skill, effect: Effect, target: int, tags: Sequence[str] = ()
) -> Application:
    trigger = Trigger(who, skill.name, (effect,), skill, skill.tag_words)
    return Application(state, Occasion(effect.when, who, target, tags), trigger, effect, target)


def is_met(state: OccultState, who: int, skill: Skill, other: int = NOBODY, tags: Sequence[str] = ()) -> bool:
    """Whether a skill's conditions let it be declared against, or for, `other`."""
    return all(applied(state, who, skill, effect, other, tags).holds() for effect in skill.part.conditions)


def dice_of(application: Application) -> Dice:
    amount = application.effect.amount
    return as_dice(amount, *application.figures(amount)) if amount else _NO_DICE


def main_dice(state: OccultState, who: int, skill: Skill, target: int = NOBODY) -> Dice:
    """Of an aid or an initiative skill."""
    return skill.part.dice or dice_of(applied(state, who, skill, skill.part.mains[0], target))


def granted(state: OccultState, who: int, declared: Declaration, does: str, target: int = NOBODY) -> int:
    """How much of a standing verb, such as "hits", a declaration has."""
    return standing(state, who, does, target, declared.tags, declared.skills) if does in state.present else 0


def hits_of(state: OccultState, who: int, declared: Declaration, target: int) -> int:
    more = granted(state, who, declared, "hits", target)
    return max(1, min(1 + more, MOST_HITS)) if more else 1


def damage_dice(state: OccultState, who: int, declared: Declaration, target: int) -> Dice | None:
    dice = declared.dice
    if dice is None:
        return None
    for skill, effect in declared.reckoned:
        dice += dice_of(applied(state, who, skill, effect, target))
    if "damage_roll" in state.present:
        for each in in_force(state, who, "damage_roll", target, declared.tags, declared.skills):
            dice += dice_of(each)
    return dice
