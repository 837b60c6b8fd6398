"""A backup holds the browser's entries as they are. Each tool migrates its own when it opens them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from zlib import crc32

from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog
from threefronts.widgets.fight.shelf import Copy
from threefronts.widgets.kit.stored import table_in

_ = Catalog(__name__)

KIND, FORMAT = "threefronts-backup", 1
MAX_BYTES = 11_000_000
"""Twice what a browser lets a site keep."""

Entries = Mapping[str, str]


def kind_of(key: str) -> tuple[str, str]:
    """What an entry is, and for which game: its key's first two parts."""
    kind, game, *_rest = *key.split("."), ""
    return kind, game


def work_in(stored: Entries) -> dict[str, str]:
    """Without settings, notes of what is open, and samples that are kept only for being open."""
    return {
        key: text
        for key, text in sorted(stored.items())
        if "." in key and not key.startswith(("open.", "tab:")) and not Copy.read(key, text).is_sample
    }


def fingerprint(key: str, text: str) -> int:
    return crc32(f"{key}\n{text}".encode(errors="surrogatepass"))


def write_backup(work: Entries) -> bytes:
    document = {"kind": KIND, "format": FORMAT, "entries": work}
    return json.dumps(document, ensure_ascii=False, indent=1).encode(errors="surrogatepass")


def read_backup(data: bytes) -> dict[str, str]:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError(_("This is not a backup, or it is damaged or cut short.")) from None
    match document:
        case {"kind": "threefronts-fight"}:
            raise InputError(_("This is one saved fight, not a backup. Load it on its game's fight page."))
        case {"kind": kind, "format": int(version)} if kind == KIND and version > FORMAT:
            raise InputError(_("Format {version} needs a newer Three Fronts.", version=version))
        case {"kind": kind, "entries": dict(entries)} if kind == KIND:
            if all(isinstance(text, str) for text in entries.values()):
                return work_in(entries)
    raise InputError(_("This is not a backup, or it is damaged or cut short."))


@dataclass
class Merger:
    """What restoring a backup does to a browser. It only ever adds."""

    writes: dict[str, str] = field(default_factory=dict)
    added: dict[str, str] = field(default_factory=dict)
    """For each of those, the part that is new."""
    already_here: int = 0
    differing: list[tuple[str, str]] = field(default_factory=list)
    """The key and name of each setting that the browser has otherwise, and keeps."""


def merge(backup: Entries, here: Entries) -> Merger:
    merger, shelved = Merger(), {_content(key, text) for key, text in work_in(here).items()}
    for key, text in backup.items():
        if _content(key, text) in shelved:
            merger.already_here += 1
        elif key not in here:
            merger.writes[key] = merger.added[key] = text
        else:
            ours, theirs = table_in(here[key]), table_in(text)
            merger.differing += [
                (key, name) for name, value in theirs.items() if ours.get(name, value) != value
            ]
            if ours and (new := {name: value for name, value in theirs.items() if name not in ours}):
                merger.writes[key], merger.added[key] = json.dumps(ours | new), json.dumps(new)
    return merger


def _content(key: str, text: str) -> tuple[object, str]:
    """One fight or encounter has another key each time that it is saved."""
    copy = Copy.read(key, text)
    return kind_of(key) if copy.time else key, copy.body
