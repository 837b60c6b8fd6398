"""A skill at work: the passages of a real fight in which it first comes up."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.quick_table import TacticsChoice
from threefronts.rules.core.table import Event

FIGHTS_SEARCHED = 12
_MOST_SLICES = 15
_PASSAGES = 2
_BEFORE, _AFTER = 3, 3


class Showcase(NamedTuple):
    seed: int
    encounter: AnyEncounter
    """With whoever was summoned."""
    passages: list[list[Event]]


def search(
    without: AnyEncounter,
    with_it: AnyEncounter,
    names: Collection[str],
    tactics: TacticsChoice,
    seed: int = 0,
) -> Iterator[Showcase | None]:
    """It yields None between slices of work, and ends with a showcase if it finds one.

    A skill that no event names, such as one that raises a stat, shows where a fight first goes otherwise.
    """
    for each in range(seed, seed + FIGHTS_SEARCHED):
        fight = Fight(with_it, each, tactics)
        yield from islice(fight.playing_on(), _MOST_SLICES)
        steps = [events for _number, events in fight.steps(0, fight.step)]
        marked = [[n for n, event in enumerate(events) if _names(event.facts, names)] for events in steps]
        if not any(marked):
            plain = Fight(without, each, tactics)
            yield from islice(plain.playing_on(), _MOST_SLICES)
            marked = _first_difference(steps, [events for _number, events in plain.steps(0, plain.step)])
        passages = [
            events[max(places[0] - _BEFORE, 0) : places[0] + _AFTER + 1]
            for events, places in zip(steps, marked, strict=True)
            if places
        ]
        if passages:
            yield Showcase(each, fight.encounter, passages[:_PASSAGES])
            return
        yield None


def _names(facts: object, names: Collection[str]) -> bool:
    if isinstance(facts, Mapping):
        return any(_names(fact, names) for fact in facts.values())
    if isinstance(facts, list | tuple):
        return any(_names(fact, names) for fact in facts)
    return isinstance(facts, str) and facts in names


def _first_difference(steps: list[list[Event]], others: list[list[Event]]) -> list[list[int]]:
    marked: list[list[int]] = [[] for _events in steps]
    for places, events, other in zip(marked, steps, others, strict=False):
        if events != other:
            places += [n for n, event in enumerate(events) if [event] != other[n : n + 1]][:1]
            break
    return marked
