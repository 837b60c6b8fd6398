"""A fight's steps and marks as JSON. Each mark holds only what differs from the one before it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.expression import Expression
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.formula import Formula, Worked
from threefronts.rules.core.plain import to_json
from threefronts.rules.core.record import Answer, Correction, Entry, Improvisation, Mark, Recast, Step
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.snapshot import Snapshot, unreadable
from threefronts.rules.core.table import Event
from threefronts.rules.files.fight_format_1 import WaitingCorrection
from threefronts.rules.files.spelled_out import read_spelled_out, spelled_out
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

Item = TypeVar("Item")

MAX_MARKS = 50_000
MAX_CHANCES = 2_000_000
MAX_HELD = 5_000_000
"""Answers and events, over all the marks' half-finished steps."""

# Autosave writes the fight after every move, and a step or a mark never changes once it is made.
_TEXTS: WeakKeyDictionary[Step | Mark, str] = WeakKeyDictionary()


def write_record(fight: Fight) -> str:
    for step in fight.history:
        if step not in _TEXTS:
            _TEXTS[step] = to_json([_write_event(event) for event in step.events])
    for before, mark in pairwise([_blank(fight.opening), *fight.marks]):
        if mark not in _TEXTS:
            _TEXTS[mark] = to_json(_write_mark(mark, before))
    steps, marks = (",".join([_TEXTS[part] for part in parts]) for parts in (fight.history, fight.marks))
    return f'{{"steps":[{steps}],"marks":[{marks}]}}'


def read_record(record: Mapping[str, Any], opening: AnyEncounter) -> tuple[list[Step], list[Mark]]:
    history = [Step(tuple([_read_event(opening, *event) for event in events])) for events in record["steps"]]
    marks: list[Mark] = []
    held = 0
    for mark in _read_marks(opening, record["marks"], _blank(opening)):
        marks.append(mark)
        held += len(mark.tape) + len(mark.events)
        if len(marks) > MAX_MARKS or held > MAX_HELD:
            raise InputError(_("It has more than {most} moves to undo.", most=f"{len(marks) - 1:,}"))
        if not (0 <= mark.step <= len(history) and 0 <= mark.chances <= MAX_CHANCES):
            raise unreadable("record")
    return history, marks


def _blank(opening: AnyEncounter) -> Mark:
    nothing = Snapshot(opening, {})
    return Mark(-1, 0, nothing, (), (), nothing)


def _write_mark(mark: Mark, before: Mark) -> dict[str, Any]:
    if mark.step == before.step:
        opening, now, tape, events = {}, before.now, before.tape, before.events
    else:
        opening = {"step": mark.step, "chances": mark.chances, "start": _changes(mark.start, before.now)}
        now, tape, events = mark.start, (), ()
    return opening | {
        "tape": _continued(mark.tape, tape, _write_entry),
        "events": _continued(mark.events, events, _write_event),
        "now": _changes(mark.now, now),
    }


def _read_marks(opening: AnyEncounter, written: Sequence[Mapping[str, Any]], mark: Mark) -> Iterator[Mark]:
    for values in written:
        if "step" in values:
            start = _changed(mark.now, values["start"])
            mark = Mark(int(values["step"]), int(values["chances"]), start, (), (), start)
        (entries_kept, *entries), (events_kept, *events) = values["tape"], values["events"]
        tape = (*mark.tape[:entries_kept], *map(_read_entry, entries))
        told = (*mark.events[:events_kept], *(_read_event(opening, *event) for event in events))
        mark = Mark(mark.step, mark.chances, mark.start, tape, told, _changed(mark.now, values["now"]))
        yield mark


def _continued(
    items: Sequence[Item], before: Sequence[Item], write: Callable[[Item], object]
) -> list[object]:
    """How many of `before` it begins with, and then the rest."""
    kept = sum(takewhile(bool, (old == new for old, new in zip(before, items, strict=False))))
    return [kept, *map(write, items[kept:])]


def _changes(snapshot: Snapshot, before: Snapshot) -> dict[str, Any]:
    changes = {
        name: value for name, value in snapshot.values.items() if before.values.get(name, ...) != value
    }
    is_recast = snapshot.encounter != before.encounter
    return changes | {"encounter": spelled_out(snapshot.encounter)} if is_recast else changes


def _changed(before: Snapshot, changes: Mapping[str, Any]) -> Snapshot:
    values = {**before.values, **changes}
    recast = values.pop("encounter", None)
    return Snapshot(read_spelled_out(recast) if recast else before.encounter, values)


def _write_entry(entry: Entry) -> Sequence[object]:
    if isinstance(entry, Recast):
        return "recast", entry.who, spelled_out(entry.encounter)
    if isinstance(entry, Improvisation):
        return "improvise", *entry
    if isinstance(entry, WaitingCorrection):
        return "correct-later", *entry
    return ("correct", *entry) if isinstance(entry, Correction) else entry


def _read_entry(entry: list[Any]) -> Entry:
    match entry:
        case ["recast", who, encounter]:
            return Recast(who, read_spelled_out(encounter))
        case ["improvise", who, deed, details]:
            return Improvisation(who, deed, details)
        case ["correct", *correction]:
            return Correction(*correction)
        case ["correct-later", *correction]:
            return WaitingCorrection(*correction)
    kind, purpose, who, value = entry
    return Answer(kind, purpose, who, tuple(value) if isinstance(value, list) else value)


def _write_event(event: Event) -> list[object]:
    sums = [[w.formula.name, w.expression.text, w.values, w.result] for w in event.sums]
    written: list[object] = [event.kind, event.rule, event.facts, sums, event.seen_by]
    return written if event.seen_by is not None else written[: 4 if sums else 3]


def _read_event(
    opening: AnyEncounter, kind: str, rule: str, facts: Any, sums: Sequence[Any] = (), seen_by: Any = None
) -> Event:
    worked = tuple(
        Worked(
            *_arithmetic(opening, name, text, tuple(values)), tuple(map(int, values.values())), int(result)
        )
        for name, text, values, result in sums
    )
    return Event(kind, rule, dict(facts), worked, None if seen_by is None else tuple(seen_by))


@lru_cache(maxsize=256)
def _arithmetic(
    opening: AnyEncounter, name: str, text: str, terms: tuple[str, ...]
) -> tuple[Formula, Expression]:
    """Today's formula lends a sum its labels, if there still is one of that name."""
    expression = Expression.parse(text, terms)
    game = game_of(opening)
    known = game.formulas.get(name) or game.ruled_formulas(opening.rulings).get(name)
    return known or Formula(name, "", name, {t: t for t in terms}, expression), expression
