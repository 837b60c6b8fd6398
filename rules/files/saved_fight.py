"""A fight as versioned JSON. It opens from what it holds, whatever the rules have become since."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.kinds import shown
from threefronts.rules.core.plain import to_json
from threefronts.rules.core.snapshot import structured, unreadable
from threefronts.rules.files.fight_format_1 import MigratedPlayback, replayed
from threefronts.rules.files.fight_record import read_record, write_record
from threefronts.rules.files.spelled_out import read_spelled_out, spelled_out
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

KIND = "threefronts-fight"
FORMAT = 2
MAX_BYTES = 8 * 2**20
MAX_UNPACKED_BYTES = 32 * 2**20
_LONGEST_PLAIN_RECORD = 500_000


@dataclass
class _Seats:
    """What every format holds beside the fight itself."""

    format: Literal[1, 2]
    seed: int
    tactics: str | dict[str, str] | None
    controlled: list[int]
    typed: list[Literal["roll", "draw", "entered"]]
    cursor: int
    usual_seats: list[int] | None = None
    asks_always: bool = False
    unasked_skills: dict[str, bool] = field(default_factory=dict)


def write_fight(fight: Fight) -> str:
    if not isinstance(fight, Fight):
        raise InputError(_("{value} is not a fight.", value=shown(repr(fight))))
    seats = {each.name: getattr(fight, each.name) for each in fields(_Seats) if each.name != "format"}
    if fight.playback_type is MigratedPlayback:
        seats["first_format"] = 1
    opening, record = spelled_out(fight.opening), write_record(fight).encode()
    head = to_json(
        {"kind": KIND, "format": FORMAT, **seats, **opening, "checksum": _checksum(opening, record)}
    )
    if len(record) > _LONGEST_PLAIN_RECORD:
        record = b'"%b"' % base64.b64encode(zlib.compress(record, 1))
    return f'{head[:-1]},"record":{record.decode()}}}'


def read_fight(text: str | bytes) -> Fight:
    document = _parsed(text)
    with located(_("This saved fight is damaged")):
        seats = structured(_Seats, document)
        if seats.format == 1:
            with _reading("encounter"):
                fight = replayed(document, seats.seed, seats.cursor)
        else:
            fight = _recorded(document, seats.seed)
        if seats.cursor not in range(len(fight.marks)):
            raise unreadable("cursor")
        with _reading("record"):
            fight.seek(seats.cursor)
        # A seat may be that of a latecomer whose joining was undone.
        everyone = set(range(len(fight.marks[-1].now.encounter.combatants)))
        fight.tactics, fight.typed = seats.tactics, set(seats.typed)
        fight.asks_always, fight.unasked_skills = seats.asks_always, seats.unasked_skills
        fight.controlled = everyone.intersection(seats.controlled)
        fight.usual_seats = None if seats.usual_seats is None else everyone.intersection(seats.usual_seats)
    return fight


def _parsed(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes | bytearray):
        raise InputError(_("{value} should be the text of a saved fight.", value=shown(repr(text))))
    if len(text) > MAX_BYTES:
        raise InputError(_("A saved fight can be at most {size} MB.", size=MAX_BYTES // 2**20))
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(_("This is not a saved fight, or it is damaged or cut short.")) from None
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise InputError(_("This is not a fight saved by Three Fronts."))
    if type(version := document.get("format")) is int and version > FORMAT:
        raise InputError(_("Format {version} needs a newer Three Fronts.", version=version))
    return document


def _recorded(document: dict[str, Any], seed: int) -> Fight:
    opening = {key: document.get(key) for key in ("encounter", "fixed_rulings", "skills", "max_hp")}
    encounter = read_spelled_out(opening)
    with _reading("record"):
        record = _unpacked(document["record"])
        if document.get("checksum") != _checksum(opening, record):
            raise InputError(_("It has been changed since it was saved."))
        fight = Fight(encounter, seed, is_resumed=True)
        fight.history, fight.marks = read_record(json.loads(record), fight.opening)
    if document.get("first_format") == 1:
        fight.playback_type = MigratedPlayback
    return fight


@contextmanager
def _reading(key: str) -> Iterator[None]:
    """Data of the wrong shape, or at odds with itself, fails in any of these ways."""
    try:
        yield
    except InputError:
        raise
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError, zlib.error):
        raise unreadable(key) from None


def _unpacked(record: object) -> bytes:
    if isinstance(record, str):
        return zlib.decompressobj().decompress(base64.b64decode(record), MAX_UNPACKED_BYTES)
    return to_json(record).encode()


def _checksum(opening: dict[str, Any], record: bytes) -> int:
    """States and events are taken as they stand, with no replay to show that they belong together."""
    return zlib.crc32(record, zlib.crc32(to_json(opening).encode()))
