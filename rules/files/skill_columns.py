"""The columns of a table of skills: the keys of a skill, and beside them those of one of its effects."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import Key, key_word, keys_of, nearest
from threefronts.rules.core.kinds import Tables, fold
from threefronts.rules.files.grids import Line
from threefronts.rules.files.headings import heading_parts
from threefronts.rules.language import LANGUAGES, Catalog

_ = Catalog(__name__)

_OF_THE_EFFECT = _.later("{key} (effect)")
_QUALIFIERS = frozenset(["effect", "効果", "효과"])
# Beside one of these, a column of plain "names" says who has the skill.
_SURE_NAMES = re.compile(
    "skill(name)?|statusname|(スキル|技能|特技)名?|状態名|(스킬|기능|특기)(명|이름)?|상태(명|이름)"
)
LIKELY_NAMES = frozenset(["status", "状態", "状態異常", "상태", "상태이상"])
_SPELLINGS = {"name": "名称 명칭", "text": "notes note memo 備考 メモ 비고 메모", "uses": "回数 횟수"}
_LONGEST = 60
_NEAR = 0.8


class Column(NamedTuple):
    key: str
    is_effects: bool = False


NAME, TEXT = Column("name"), Column("text")
DURATION = ("lasts", "until")
"""Keys that a status has for itself, and an effect too."""
Readings = tuple[Column, ...]
"""What a heading may mean. Where it names a key of both, the skill's is first."""


@cache
def skill_columns(game: Game) -> Mapping[Column, Key]:
    keys = keys_of(game.skill_type) if game.skill_type else {}
    columns = {Column(name): key for name, key in keys.items() if not isinstance(key.kind, Tables)}
    vocabulary = getattr(game.skill_type, "vocabulary", None)
    return columns | {
        Column(name, True): key for name, key in (vocabulary.keys if vocabulary else {}).items()
    }


def column_word(game: Game, column: Column) -> str:
    return key_word(column.key, skill_columns(game)[column])


def column_heading(game: Game, column: Column, beside: list[Column]) -> str:
    """An effect's column says so, if it could be taken for the skill's."""
    word = column_word(game, column)
    is_shared = any(other != column and other in beside for other in readings(game, word))
    return _OF_THE_EFFECT(key=word) if column.is_effects and is_shared else word


@cache
def _known(game: Game) -> dict[str, dict[bool, Column]]:
    known: dict[str, dict[bool, Column]] = {}
    for words in (_spellings, _labels, lambda column, key: [column.key]):
        for column, key in skill_columns(game).items():
            for word in words(column, key):
                known.setdefault(fold(word), {})[column.is_effects] = column
    return known


def _spellings(column: Column, key: Key) -> Iterator[str]:
    yield from f"{key.spellings} {_SPELLINGS.get(column.key, '')}".split()
    yield from (heading_parts(label)[0] for label in _labels(column, key))


def _labels(column: Column, key: Key) -> Iterator[str]:
    return (key.label.in_language(code) for code in LANGUAGES)


def readings(game: Game, heading: str) -> Readings:
    if len(heading) > _LONGEST:
        return ()
    known = _known(game)
    if whole := known.get(fold(heading)):
        return tuple(whole[side] for side in sorted(whole))
    parts = heading_parts(heading)
    if parts and _SURE_NAMES.fullmatch(parts[0]):
        return (NAME,)
    if len(parts) > 1 and parts[-1] in _QUALIFIERS:
        return tuple(column for column in readings(game, " / ".join(parts[:-1])) if column.is_effects)
    meanings = [set(known[part].values()) for part in parts if part in known]
    agreed = set.intersection(*meanings) if meanings and parts[0] in known else ()
    return tuple(sorted(agreed, key=lambda column: column.is_effects))


def skill_header(game: Game, line: Line, of_statuses: bool) -> dict[int, Readings]:
    """By position; empty unless the line heads the names and something more."""
    texts = {at: cell.text for at, cell in line.own.items() if cell.origin != "literal"}
    found = {at: read for at, text in texts.items() if (read := readings(game, text))}
    names = [at for at in found if found[at] == (NAME,)]
    if of_statuses and not names:
        names = [at for at, text in texts.items() if fold(text) in LIKELY_NAMES]
    if not names:
        return {}
    name = max(names, key=lambda at: bool(_SURE_NAMES.fullmatch(heading_parts(texts[at])[0])))
    header = {at: read for at, read in found.items() if at not in names}
    # Of two columns under a word that both have, the first is the skill's.
    for at, read in header.items():
        others = [other for place, other in header.items() if place != at and set(other) & set(read)]
        if len(read) > 1 and others:
            header[at] = read[1:] if read[:1] in others else read[:1]
    return dict(sorted((header | {name: (NAME,)}).items())) if header else {}


def has_effects(game: Game, lines: Sequence[Line], header: Mapping[int, Readings]) -> bool:
    """A group's own list may use the labels of `when` and `does`, over words that are not the game's."""
    places = {column: at for at, read in header.items() for column in read}
    when, whose, does = (Column(key, True) for key in ("when", "whose", "does"))
    if when not in places or does not in places:
        return False
    texts = (line.cells[places[does]].text for line in lines if places[does] in line.cells)
    return whose in places or any(
        fold(text) == "does" or _suits(skill_columns(game)[does], text) for text in texts
    )


def _suits(key: Key, text: str) -> bool:
    with suppress(InputError):
        return bool(key.kind.read(text))
    return False


def slip_for(game: Game, heading: str) -> Readings:
    near = nearest(heading, _known(game), _NEAR)
    return readings(game, near) if near else ()
