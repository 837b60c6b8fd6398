"""What holds for someone at present, for the rules to look up: range, targets, being untargetable."""

from collections.abc import Iterable, Iterator, Sequence

from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects.occasion import Application, Occasion, applications
from threefronts.rules.effects.playbook import Borne
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.words import ALWAYS


def in_force(
    state: EffectsState,
    who: int,
    does: str,
    other: int = NOBODY,
    tags: Sequence[str] = (),
    using: Sequence[CommonSkill] | None = None,
) -> Iterator[Application]:
    """The effects of a standing verb. `using` are declared skills to suppose, in place of those in use."""
    declared = {skill.name for skill in (state.in_use.get(who, ()) if using is None else using)}
    for trigger in state.triggers[who].get(does, ()):
        for effect in trigger.effects if not trigger.needs_use or trigger.source in declared else ():
            if effect.does == does:
                yield from applications(state, Occasion(ALWAYS, who, other, tags), trigger, effect)


def standing(
    state: EffectsState,
    who: int,
    does: str,
    other: int = NOBODY,
    tags: Sequence[str] = (),
    using: Sequence[CommonSkill] | None = None,
) -> int:
    """Their amounts added up, each counting 1 if it has none."""
    if does not in state.triggers[who]:
        return 0
    return sum([int(each.mean()) for each in in_force(state, who, does, other, tags, using)])


def borne_for(
    state: EffectsState, who: int, verbs: Iterable[str], other: int, tags: Sequence[str]
) -> list[Borne | None]:
    """What has been left on an attacker and counts for an attack, for `lasting.wear` once that is over."""
    found = (each for does in sorted(verbs) for each in in_force(state, who, does, other, tags))
    return list(dict.fromkeys(each.trigger.borne for each in found))


def is_targetable(state: EffectsState, who: int) -> bool:
    return not standing(state, who, "untargetable")
