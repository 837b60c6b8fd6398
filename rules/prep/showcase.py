"""A skill at work: the passages of a real fight in which it first comes up."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.quick_table import TacticsChoice
from threefronts.rules.core.table import Event

FIGHTS_SEARCHED = 24
_MOST_SLICES = 15
_STEPS = 2
_BEFORE, _AFTER = 3, 9
_COMPARED = 3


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
    found: list[tuple[int, Showcase]] = []
    for each in range(seed, seed + FIGHTS_SEARCHED):
        fight = Fight(with_it, each, tactics)
        yield from islice(fight.playing_on(), _MOST_SLICES)
        steps = [events for _number, events in fight.steps(0, fight.step)]
        marked = [[n for n, event in enumerate(events) if _names(event.facts, names)] for events in steps]
        if not any(marked):
            plain = Fight(without, each, tactics)
            yield from islice(plain.playing_on(), _MOST_SLICES)
            marked = _first_difference(steps, [events for _number, events in plain.steps(0, plain.step)])
        told = [_passages(*step) for step in zip(steps, marked, strict=True) if step[1]][:_STEPS]
        if told:
            found.append((sum(map(len, told[0])), Showcase(each, fight.encounter, list(chain(*told)))))
        if len(found) == _COMPARED:
            break
        yield None
    if found:
        # More happens after a hit than after a miss.
        yield max(found, key=itemgetter(0))[1]


def _passages(events: list[Event], places: list[int]) -> list[list[Event]]:
    """An effect is told with what led to it, and a declaration with what came of it."""
    first, last = places[0], max(place for place in places if place <= places[0] + _AFTER)
    start, end = first - _BEFORE, first + _AFTER
    if _is_effect(events[last]):
        end = max(
            last + 1, *(last + n for n, event in enumerate(events[last : last + 3]) if _is_effect(event))
        )
    # A step opens with who does what.
    return [events[:1], events[start : end + 1]] if start > 1 else [events[: end + 1]]


def _is_effect(event: Event) -> bool:
    return event.kind.startswith("effect")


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
