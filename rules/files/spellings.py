"""The words that a sheet may use for a game's keys and their values."""

from functools import cache

from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import OneOf, fold
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.language import LANGUAGES

# Words in common use, beside each key's own name and its label in the three languages.
_HEADERS = {
    "name": "character character_name 名前 名 名称 キャラクター キャラクター名 キャラ名 이름 캐릭터 캐릭터명",
    "side": "team 陣営 側 敵味方 진영 편",
    "faction": "陣営 勢力 진영 세력",
    "alliance": "同盟 동맹",
    "role": "役割 역할",
    "row": "position 列 隊列 配置 열 대열 배치",
    "lane": "レーン 레인",
    "hp": "hit_points health max_hp 体力 ヒットポイント 最大HP 체력 최대HP",
    "year": "grade 学年 학년",
    "kind": "gender sex 種別 性別 종류 성별",
    "species": "種族 종족",
    "smart": "賢い 영리함",
    "range": "射程 사거리 사정거리",
    "skills": "skill スキル 技能 特技 스킬 기능 특기",
    "strength": "str 力 筋力 힘 근력",
    "agility": "agi 敏捷 敏捷力 민첩 민첩성 민첩력",
    "magecraft": "魔道技術 마도기술",
    "spirit": "精神力 정신력",
    "magic": "魔力 마력",
    "luck": "幸運 행운",
    "action": "action_value 行動値 행동치",
    "accuracy": "命中 命中力 명중 명중력",
    "evasion": "回避 回避力 회피 회피력",
    "curse": "curse_power 呪力 주력",
    "ward": "加護 가호",
    "reduction": "軽減 경감",
    "essence": "精気 정기",
    "weapon_damage": "武器ダメージ 物理ダメージ 무기대미지 무기데미지 무기피해",
    "curse_damage": "呪的ダメージ 주술대미지 주술데미지 주술피해",
}
_VALUES = {
    "party": "pc pcs player players ally allies 味方 パーティ パーティー プレイヤー 아군 파티 플레이어",
    "enemy": "enemies foe monster monsters opponent 敵 エネミー モンスター 적 적군 에너미 몬스터",
    "front": "front_row 前衛 前列 前 전위 전열",
    "rear": "back rear_row back_row 後衛 後列 後 후위 후열",
    "male": "m 男 男性 남 남자 남성",
    "female": "f 女 女性 여 여자 여성",
    "other": "その他 기타",
    "monster": "モンスター 몬스터",
    "master": "マスター 마스터",
    "servant": "サーヴァント サーバント 서번트",
    "trooper": "騎兵 기병",
}

_REMARKS = """# no no. id note notes memo remarks comment comments player pl
    備考 メモ 番号 プレイヤー 비고 메모 번호 플레이어"""


def is_remark(header: str) -> bool:
    """Whether a column is the GM's own, such as notes or row numbers, with no bearing on a fight."""
    return fold(header) in _REMARKS.split()


@cache
def keys_by_header(game_id: str) -> dict[str, str]:
    """A game's combatant keys by each folded header that names one."""
    keys = keys_of(game_by_id(game_id).combatant_type)
    common = {fold(word): name for name in keys for word in _HEADERS.get(name, "").split()}
    labels = {fold(key.label.in_language(code)): name for name, key in keys.items() for code in LANGUAGES}
    return common | labels | {fold(name): name for name in keys}


def proper_value(kind: object, text: str) -> str:
    """The code for a common word, such as "rear" for "back"; any other text as it is."""
    codes = kind.labels if isinstance(kind, OneOf) else ()
    return next((code for code in codes if fold(text) in map(fold, _VALUES.get(code, "").split())), text)
