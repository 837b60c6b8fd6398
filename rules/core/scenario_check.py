"""Whether an encounter's wounded starts, reinforcements and goal make sense."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.goal import Goal
from threefronts.rules.core.keys import key_word, keys_of
from threefronts.rules.core.kinds import fold
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_MOST_COMMAS = 4
_GOAL = _.later("goal")


def with_goal(encounter: AnyEncounter, goal: Goal) -> AnyEncounter:
    """With each name as its combatant spells it. One that copies share, such as Rat, stands for them all."""
    found = {}
    for name in ("defeat", "protect"):
        with located(str(_GOAL)), located(key_word(name, keys_of(Goal)[name])):
            found[name] = tuple(dict.fromkeys(_named(encounter, getattr(goal, name))))
    return replace(encounter, goal=Goal(goal.hold_out, found["defeat"], found["protect"]))


def _named(encounter: AnyEncounter, typed: Sequence[str]) -> Iterator[str]:
    while typed:
        # A list in one text is split at commas, which a name may have too.
        sizes = range(min(len(typed), _MOST_COMMAS + 1), 1, -1)
        size = next((size for size in sizes if _called(encounter, ",".join(typed[:size]))), 1)
        yield from _called(encounter, ",".join(typed[:size])) or [encounter[typed[0]].name]
        typed = typed[size:]


def _called(encounter: AnyEncounter, typed: str) -> list[str]:
    def loosely(name: str) -> str:
        return fold(name).replace("、", ",")

    names = [combatant.name for combatant in encounter.combatants]
    words = {loosely(typed), loosely(str(encounter.catalog.later(typed)))}
    return (
        [name for name in names if name == typed]
        or [name for name in names if loosely(name) in words]
        or [name for name in names if loosely(re.sub(r" \d+$", "", name)) in words]
    )


def check_scenario(encounter: AnyEncounter) -> None:
    everyone = encounter.combatants
    for who, one in enumerate(everyone):
        if (one.current_hp or 0) > one.max_hp:
            message = _.later("{name} cannot start with {current} HP, which is more than the full {full}.")
            problem = message(name=one.name, current=one.current_hp, full=one.max_hp)
            raise InputError(problem, key="current_hp", who=who)
    if len({one.team for one in everyone if one.starting_hp}) < 2:
        who = next(who for who, one in enumerate(everyone) if not one.starting_hp)
        problem = _("{name} starts with 0 HP, and so does the rest of that side.", name=everyone[who].name)
        raise InputError(problem, key="current_hp", who=who)
    team = everyone[encounter.first_player].team
    with located(str(_GOAL)):
        for name in encounter.goal.defeat:
            if encounter[name].team == team:
                raise InputError(_("{name} is on the players' side, so cannot be their foe.", name=name))
        for name in encounter.goal.protect:
            if encounter[name].team != team:
                raise InputError(_("{name} is not on the players' side, so cannot be protected.", name=name))
