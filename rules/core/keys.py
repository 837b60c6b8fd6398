"""Records whose fields are the keys of a file.

Combatants, skills and rulings are frozen dataclasses with a `key(...)` a field. Files, sheets and
the editors are all driven by that one declaration.
"""

from __future__ import annotations

import dataclasses
import difflib
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import MISSING, dataclass
from functools import cache
from typing import Any, TypeVar

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Kind, fold, shown
from threefronts.rules.language import Catalog, Phrase, comma, language

_ = Catalog(__name__)

Record = TypeVar("Record")


@dataclass(frozen=True)
class Key:
    kind: Kind
    label: Phrase
    default: object
    group: Phrase | None
    """The heading under which an editor lists it."""
    spellings: str = ""
    """Other headers that a sheet may give it, with spaces between them."""
    leads: bool = False
    """Whether a one-line summary of its record gives its value alone, even the default."""
    trails: bool = False
    """Whether it is listed after the other keys, wherever it is declared."""
    runs_down: bool = False
    """Whether a fight uses it up, so that a sheet may give what is left beside the full amount."""

    @property
    def required(self) -> bool:
        return self.default is MISSING


def key(
    kind: Kind,
    label: Phrase,
    default: object = MISSING,
    *,
    group: Phrase | None = None,
    spellings: str = "",
    leads: bool = False,
    trails: bool = False,
    runs_down: bool = False,
) -> Any:
    """A dataclass field that files may set. Without a default it is required."""
    declared = Key(kind, label, default, group, spellings, leads, trails, runs_down)
    return dataclasses.field(default=default, metadata={"key": declared})


def _keys_of(record_type: type) -> Mapping[str, Key]:
    keys = [(f.name, f.metadata["key"]) for f in dataclasses.fields(record_type) if "key" in f.metadata]
    return dict(sorted(keys, key=lambda named: named[1].trails))


keys_of: Callable[[type], Mapping[str, Key]] = cache(_keys_of)


def key_word(name: str, declared: Key) -> str:
    """What messages and sheets in the reader's language call a key."""
    return name if language() == "en" else str(declared.label)


def key_as_typed(name: str, declared: object) -> str:
    """For where only the key itself can be typed, as in TOML: with its label, if that says more."""
    if not isinstance(declared, Key) or fold(word := key_word(name, declared)) == fold(name):
        return name
    return _("{name} ({detail})", name=word, detail=name)


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """Blank if none is that much like it."""
    by_fold = {fold(name): name for name in known}
    near = difflib.get_close_matches(fold(shown(word)), by_fold, 1, likeness)
    return by_fold[near[0]] if near else ""


def nearest_to_a_slip(word: str, known: Iterable[str], likeness: float = 0.75) -> str:
    """One slip is half of a word of two characters."""
    return nearest(word, known, 0.5 if len(word) == 2 else likeness)


def suggestion(word: str, known: Iterable[str], told_as: Callable[[str], str] = str) -> str:
    """A sentence with the nearest known word, or all of them when none is near."""
    by_fold = {fold(name): name for name in known}
    if near := nearest(word, by_fold.values()):
        return _("Did you mean “{word}”?", word=told_as(near))
    return _("Choose from: {choices}.", choices=comma().join(dict.fromkeys(map(told_as, by_fold.values()))))


def known_keys(values: object, known: Iterable[str]) -> dict[str, object]:
    """A table's values under their proper keys, whatever the letter case; blank ones are dropped."""
    if not isinstance(values, Mapping):
        raise InputError(_("“{value}” should be a table of keys and values.", value=shown(values)))
    by_fold = {fold(name): name for name in known}

    def told_as(name: str) -> str:
        return key_as_typed(name, known[name]) if isinstance(known, Mapping) else name

    found: dict[str, object] = {}
    for typed, value in values.items():
        name = by_fold.get(fold(typed))
        if name is None:
            hint = suggestion(str(typed), by_fold.values(), told_as)
            raise InputError(_("Unknown key “{key}”. {hint}", key=shown(typed), hint=hint), key=str(typed))
        if name in found:
            raise InputError(_("The key “{key}” is given twice.", key=told_as(name)), key=name)
        if value is not None and not (isinstance(value, str) and not value.strip()):
            found[name] = value
    return found


def read_table(
    values: object,
    readers: Mapping[str, Callable[[Any], object]],
    optional: Container[str],
    keys: Mapping[str, Key] | None = None,
) -> dict[str, Any]:
    """A table's values, each through the reader of its key. With `keys`, errors use their labels."""
    given = known_keys(values, keys or readers)

    def word(name: str) -> str:
        return key_word(name, keys[name]) if keys else name

    for name, read in readers.items():
        if name in given:
            try:
                given[name] = read(given[name])
            except InputError as error:
                error.key = name
                error.places.insert(0, word(name))
                raise
        elif name not in optional:
            raise InputError(_("The key “{key}” is missing.", key=word(name)), key=name)
    return given


def read_record(record_type: type[Record], values: object) -> Record:
    keys = keys_of(record_type)
    readers = {name: declared.kind.read for name, declared in keys.items()}
    optional = {name for name in keys if not keys[name].required}
    return record_type(**read_table(values, readers, optional, keys))


def write_record(record: object) -> dict[str, Any]:
    """Plain values for the keys that differ from their defaults; `read_record` reverses it."""
    values: dict[str, Any] = {}
    for name, declared in keys_of(record.__class__).items():
        value = getattr(record, name)
        if value != declared.default:
            values[name] = _plain(value)
    return values


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [item if isinstance(item, str) else write_record(item) for item in value]
    return value if value is None or isinstance(value, str | int) else str(value)


def changed(record: Record, /, **values: object) -> Record:
    """A copy with some keys set, checked as a file's would be."""
    return read_record(record.__class__, write_record(record) | values)
