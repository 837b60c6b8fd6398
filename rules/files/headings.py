"""Which key a column's heading stands for."""

import difflib
import re
import unicodedata
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import Key
from threefronts.rules.core.kinds import DiceSum, Flag, Kind, Whole, fold
from threefronts.rules.files.document import combatant_keys
from threefronts.rules.files.spellings import group_in, group_words
from threefronts.rules.language import LANGUAGES, Catalog

_ = Catalog(__name__)

PLAYERS = Key(
    Flag(), _.later("Players' side"), False, None, spellings="PC側 PL側 PC陣営 PC측 PL측 플레이어진영"
)
"""A mark on the rows of the players' group, in a game where a group's name does not tell."""

# For the keys that every game declares for itself, but that mean the same in all.
_SHARED = {
    "name": """character character_name pc pc_name combatant 名前 名 名称 氏名 キャラクター
        キャラクター名 キャラ キャラ名 PC名 이름 캐릭터 캐릭터명 캐릭터이름 PC명""",
    "hp": "hit_points health 体力 ヒットポイント 체력",
    "skills": "skill スキル 技能 特技 스킬 기능 특기",
}
_NUMBERING = frozenset(map(fold, ["#", "no", "no.", "№", "番号", "번호"]))
_CORNERS = frozenset(
    map(fold, ["stat", "stats", "key", "field", "attribute", "項目", "能力", "能力値", "항목", "능력치"])
)
_GAUGES = {
    "full": re.compile("^(maximum|max\\.?|最大|최대)|(maximum|max\\.?|最大値?|上限|최대치?)$"),
    "left": re.compile(
        "^(current|cur\\.?|remaining|現在|残り|현재|남은)|(current|now|left|現在値?|현재치?)$"
    ),
}
_SUFFIX = re.compile("(value|数?値|값|수?치)$")
# A stat's bonus or score is another number than the stat, unless the game spells its key so.
_QUALIFIER = re.compile("(bonus|score|modifier|mod|ボーナス|修正値?|보너스|수정치?)$")
_PARTS = re.compile(
    r"[()\[\]【】〔〕<>/|:*※\n]| - |(?<=[^ -~]) *(?=[A-Za-z]{2})|(?<=[A-Za-z]{2}) *(?=[^ -~])"
)
_LONGEST = 60
_SHORT_WORD = 3


class Match(IntEnum):
    """How surely a heading names its key. Of two columns for one key, the surer is read."""

    GUESS = 0
    SPELLING = 1
    EXACT = 2
    QUALIFIED = 3
    """Such as "Strength bonus", in a game whose `strength` is a bonus."""


class Heading(NamedTuple):
    key: str
    match: Match
    gauge: str = ""
    """"full" or "left", if it says which amount of something that runs down."""


@cache
def sheet_keys(game: Game) -> Mapping[str, Key]:
    keys = combatant_keys(game.combatant_type)
    return keys if game.players_group else {**keys, "players": PLAYERS}


def group_kind(game: Game) -> Kind:
    return sheet_keys(game)[game.group_key].kind


def runs_down(game: Game, name: str) -> bool:
    return name == "hp" or sheet_keys(game)[name].runs_down


@cache
def known_headings(game: Game) -> dict[str, Heading]:
    """By their folded text."""
    keys = sheet_keys(game).items()
    spelled = (
        (word, name) for name, key in keys for word in f"{_SHARED.get(name, '')} {key.spellings}".split()
    )
    labeled = ((key.label.in_language(code), name) for name, key in keys for code in LANGUAGES)
    exact = (*labeled, *((name, name) for name, _key in keys))
    return {
        fold(word): Heading(name, Match.QUALIFIED if _QUALIFIER.search(fold(word)) else match)
        for match, words in ((Match.SPELLING, spelled), (Match.EXACT, exact))
        for word, name in words
    }


@cache
def _any_word(game: Game) -> re.Pattern[str]:
    """Rules out most of a big sheet's cells at one go."""
    sides = (word for words in group_words(group_kind(game)).values() for word in words)
    return re.compile("|".join(map(re.escape, [*known_headings(game), *sides])))


@lru_cache(maxsize=4096)
def heading_of(game: Game, text: str) -> Heading | None:
    if len(text) > _LONGEST or not _any_word(game).search(word := fold(text)):
        return None
    if text == "current_hp":
        return known_headings(game)[word]
    if whole := _plain_heading(game, word):
        return whole
    if (parts := heading_parts(text)) != [word]:
        return _heading_in_parts(game, parts)
    # A list of enemies may head its names "Enemy".
    return Heading("name", Match.GUESS) if group_in(group_kind(game), text) else None


def heading_parts(text: str) -> list[str]:
    """Folded, and split at brackets and between scripts."""
    return [part for part in map(fold, _PARTS.split(unicodedata.normalize("NFKC", text))) if part]


def _plain_heading(game: Game, word: str) -> Heading | None:
    known = known_headings(game)
    # A sheet with "Current HP" may have no other HP, so only the key to the letter is not a gauge.
    if word in known and word != "currenthp":
        return known[word]
    for gauge, pattern in _GAUGES.items():
        if (found := known.get(pattern.sub("", word))) and runs_down(game, found.key):
            return found._replace(gauge=gauge)
    if (found := known.get(word.rstrip("0123456789"))) and found.key in ("skills", "notes"):
        return found
    if (found := known.get(_SUFFIX.sub("", word))) and not _is_bonus(game, found.key):
        is_number = isinstance(sheet_keys(game)[found.key].kind, Whole | DiceSum)
        return found._replace(match=Match.SPELLING) if is_number else None
    return None


def _is_bonus(game: Game, name: str) -> bool:
    """Whether the key holds a stat's bonus, so that the stat's "value" or "base" is another number."""
    return Heading(name, Match.QUALIFIED) in known_headings(game).values()


def _heading_in_parts(game: Game, parts: list[str]) -> Heading | None:
    """Such as "名前 (name)", "HP (max)" or "Damage (dice)"."""
    for joined in ("".join(parts), "".join(reversed(parts))):
        if found := _plain_heading(game, joined):
            return found
    if any(map(_QUALIFIER.search, parts)) and not any(
        part in known_headings(game) for part in parts if _QUALIFIER.search(part)
    ):
        return None
    readings = [_plain_heading(game, part) for part in parts]
    known = [found for found in readings if found]
    if len({found.key for found in known}) != 1:
        return None
    best = max(known, key=lambda found: (found.gauge, found.match))
    if all(readings):
        return best
    is_other_number = best.match < Match.QUALIFIED and _is_bonus(game, best.key)
    return None if is_other_number else best._replace(match=Match.GUESS)


def near_keys(game: Game, text: str) -> Iterator[str]:
    """The keys that a heading may be a slip for, likeliest first."""
    word, known = fold(text[:_LONGEST]), known_headings(game)
    if _SUFFIX.sub("", _QUALIFIER.sub("", word.partition("(")[0])) in known:
        return
    for near in difflib.get_close_matches(word, known, 5, 0.75):
        # Many a word is one letter away from a short one such as "hit".
        if known[near].match == Match.SPELLING and near.isascii() and len(near) <= _SHORT_WORD:
            continue
        if near[0] == word[0] or difflib.SequenceMatcher(None, word, near).ratio() > 0.9:
            yield known[near].key


def is_numbering(text: str) -> bool:
    return fold(text) in _NUMBERING


def is_corner(text: str) -> bool:
    """Whether it heads the other headings, where "name" would stand."""
    return fold(text) in _CORNERS
