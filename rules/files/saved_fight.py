"""A fight as versioned JSON: its encounter, seed and tape. Reading it replays and checks every entry."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeGuard

from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.tape import Entry
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

KIND = "threefronts-fight"
FORMAT = 1
MAX_BYTES = 8 * 2**20

_TYPED = ("roll", "draw", "entered")
_BLOCK = 256
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def write_fight(fight: Fight) -> str:
    document = {
        "kind": KIND,
        "format": FORMAT,
        # Every ruling is spelled out, so that a later change of default cannot change this fight.
        "encounter": write_document(fight.encounter.with_every_ruling_fixed()),
        "fixed_rulings": sorted(fight.encounter.fixed_rulings),
        "seed": fight.seed,
        "tactics": fight.tactics,
        "controlled": sorted(fight.controlled),
        "typed": sorted(fight.typed),
        "hp": fight.state.hp,
        "cursor": fight.cursor,
        "marks": fight.marks,
    }
    # Autosave writes the fight after every move, so the tape's text is kept in blocks and reused.
    blocks = (tuple(fight.tape[start : start + _BLOCK]) for start in range(0, len(fight.tape), _BLOCK))
    tape = ",".join(_full_block(block) if len(block) == _BLOCK else _entries(block) for block in blocks)
    return f'{_to_json(document)[:-1]},"tape":[{tape}]}}'


def _entries(block: tuple[Entry, ...]) -> str:
    return _to_json([entry if entry.kind == "correct" else entry[:4] for entry in block])[1:-1]


_full_block = lru_cache(maxsize=128)(_entries)


def read_fight(text: str | bytes) -> Fight:
    document = _parsed(text)
    with located(_("This saved fight is damaged")):
        _check_shape(document)
        with located("encounter"):
            encounter = read_document(document["encounter"])
        rulings = list(keys_of(game_of(encounter).rulings_type))
        _require("fixed_rulings", _each(document.get("fixed_rulings"), rulings.__contains__))
        encounter = replace(encounter, fixed_rulings=frozenset(document["fixed_rulings"]))
        _require("controlled", all(who < len(encounter.combatants) for who in document["controlled"]))
        fight = Fight(encounter, document["seed"], document.get("tactics"))
        fight.controlled, fight.typed = set(document["controlled"]), set(document["typed"])
        fight.restore([Entry(*entry) for entry in document["tape"]], document["marks"], document["cursor"])
        if fight.state.hp != document.get("hp"):
            raise InputError(_("Replaying it does not give the HP that it was saved with."))
    return fight


def _parsed(text: str | bytes) -> dict[str, Any]:
    if len(text) > MAX_BYTES:
        raise InputError(_("A saved fight can be at most {size} MB.", size=MAX_BYTES // 2**20))
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(_("This is not a saved fight, or it is damaged or cut short.")) from None
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise InputError(_("This is not a fight saved by Three Fronts."))
    if _is_count(version := document.get("format")) and version > FORMAT:
        raise InputError(_("Format {version} needs a newer Three Fronts.", version=version))
    return document


def _check_shape(document: dict[str, Any]) -> None:
    tape, marks, tactics = document.get("tape"), document.get("marks"), document.get("tactics")
    _require("format", document.get("format") == FORMAT)
    _require("encounter", isinstance(document.get("encounter"), dict))
    _require("seed", type(document.get("seed")) is int)
    names = list(tactics.values()) if isinstance(tactics, dict) else [tactics]
    _require("tactics", tactics is None or _each(names, lambda name: isinstance(name, str) and name))
    _require("controlled", _each(document.get("controlled"), _is_count))
    _require("typed", _each(document.get("typed"), _TYPED.__contains__))
    _require("tape", _each(tape, _is_entry))
    _require("marks", _each(marks, _is_count) and _spans(document["marks"], len(document["tape"])))
    _require("cursor", _is_count(document.get("cursor")) and document["cursor"] < len(document["marks"]))


def _require(key: str, holds: bool) -> None:
    if not holds:
        raise InputError(_("“{key}” is missing or unreadable.", key=key), key=key)


def _each(values: object, holds: Callable[[Any], object]) -> bool:
    return isinstance(values, list) and all(map(holds, values))


def _is_count(value: object) -> TypeGuard[int]:
    return type(value) is int and value >= 0


def _is_entry(entry: object) -> bool:
    match entry:
        case ["correct", str(), int(), _, int()]:
            return True
        case [str(kind), str(), int(), _]:
            return kind != "correct"
    return False


def _spans(marks: list[int], length: int) -> bool:
    return marks[:1] == [0] and marks[-1] == length and all(a < b for a, b in pairwise(marks))
