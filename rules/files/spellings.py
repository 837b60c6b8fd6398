"""The words that a sheet may use for a game's keys and their values."""

from functools import cache

from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import OneOf, fold
from threefronts.rules.language import LANGUAGES

# For the keys that mean the same in every game. A game declares the spellings of its own.
_HEADERS = {
    "name": "character character_name 名前 名 名称 キャラクター キャラクター名 キャラ名 이름 캐릭터 캐릭터명",
    "hp": "hit_points health max_hp 体力 ヒットポイント 最大HP 체력 최대HP",
    "skills": "skill スキル 技能 特技 스킬 기능 특기",
}

_REMARKS = """# no no. id note notes memo remarks comment comments player pl
    備考 メモ 番号 プレイヤー 비고 메모 번호 플레이어"""


def is_remark(header: str) -> bool:
    """Whether a column is the GM's own, such as notes or row numbers, with no bearing on a fight."""
    return fold(header) in _REMARKS.split()


@cache
def keys_by_header(game: Game) -> dict[str, str]:
    """A game's combatant keys by each folded header that names one."""
    keys = keys_of(game.combatant_type)
    spellings = {name: f"{_HEADERS.get(name, '')} {key.spellings}" for name, key in keys.items()}
    common = {fold(word): name for name, words in spellings.items() for word in words.split()}
    labels = {fold(key.label.in_language(code)): name for name, key in keys.items() for code in LANGUAGES}
    return common | labels | {fold(name): name for name in keys}


def proper_value(kind: object, text: str) -> str:
    """The code for another spelling of it; any other text as it is."""
    spellings = kind.spellings if isinstance(kind, OneOf) else {}
    return next((code for code, words in spellings.items() if fold(text) in map(fold, words.split())), text)
