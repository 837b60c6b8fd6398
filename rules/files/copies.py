"""Several of one combatant: each gets a number and, where the game needs it, a place of its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import changed
from threefronts.rules.core.kinds import Text
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def with_copies(encounter: AnyEncounter, counts: Sequence[int]) -> AnyEncounter:
    """Each combatant so many times. All who would share a name are numbered: Rat 1, Rat 2."""
    models = encounter.combatants
    names = _names([model.name for model, copies in zip(models, counts, strict=True) for _n in range(copies)])
    placed = list(models)
    everyone = []
    for who, (model, copies) in enumerate(zip(models, counts, strict=True)):
        everyone.append(changed(model, name=next(names)))
        for _n in range(copies - 1):
            placed.append(changed(_placed(encounter, placed, who), name=next(names)))
            everyone.append(placed[-1])
    return replace(encounter, combatants=tuple(everyone))


def _names(wanted: Sequence[str]) -> Iterator[str]:
    sharing = Counter(wanted)
    taken = {name for name in wanted if sharing[name] == 1}
    for name in wanted:
        if sharing[name] > 1:
            stem = name[: Text().longest - len(" 200")].rstrip()
            name = next(free for number in count(1) if (free := f"{stem} {number}") not in taken)
            taken.add(name)
        yield name


def _placed(encounter: AnyEncounter, placed: list[Any], who: int) -> Any:
    """A copy stands where its model does, unless the model's being there is what rules that out."""
    model, places = placed[who], game_of(encounter).places
    if not places:
        return model

    def options(others: list[Any]) -> list[Any]:
        free = places(replace(encounter, combatants=tuple(others)), model)
        return [replace(model, **place) for place in free]

    if model in (free := options(placed)) or model not in options(placed[:who] + placed[who + 1 :]):
        return model
    if not free:
        raise InputError(
            _("There is no free place for another {name}.", name=model.name), key="count", who=who
        )
    return free[0]
