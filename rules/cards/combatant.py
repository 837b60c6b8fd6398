"""A character or a monster, as an encounter file gives it."""

from dataclasses import dataclass
from typing import Any

from threefronts.rules.cards.formulas import TERMS, student_hp
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Flag, Names, OneOf, Text, Whole
from threefronts.rules.effects.combatant import EffectKeys
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

SIDES = {"party": _.later("Party"), "enemy": _.later("Enemy")}
KINDS = {
    "male": _.later("Male"),
    "female": _.later("Female"),
    "other": _.later("Other"),
    "monster": _.later("Monster"),
}
STAT = Whole(-99, 999)

_SIDE_WORDS = {
    "party": """pc pcs player players ally allies hero heroes friend friends friendly
        味方 仲間 自軍 パーティ パーティー プレイヤー 아군 동료 우리편 파티 플레이어""",
    "enemy": """enemies foe foes monster monsters opponent opponents hostile boss bosses
        敵 敵軍 エネミー モンスター ボス 적 적군 에너미 몬스터 보스""",
}
_KIND_WORDS = {
    "male": "m 男 男性 남 남자 남성",
    "female": "f 女 女性 여 여자 여성",
    "other": "その他 기타",
    "monster": "モンスター 몬스터",
}
_ROW_WORDS = {
    1: "front front_row 前衛 前列 前 전위 전열 앞줄",
    2: "middle mid middle_row 中衛 中列 中 중위 중열",
    3: "back rear back_row rear_row 後衛 後列 後 후위 후열 뒷줄",
}
_YEAR_WORDS = {
    year: f"{year}年 {year}年生 {kanji}年 {kanji}年生 高{year} 고{year}"
    for year, kanji in enumerate("一二三", 1)
}

_PLACE = _.later("Place")
_BODY = _.later("Basics")
_BONUSES = _.later("Stat bonuses")
_OFFENSE = _.later("Weapons and spells")
_PROTECTION = _.later("Protection")


def _stat(name: str, group: Phrase, spellings: str = "") -> Any:
    if group is _BONUSES:
        words = [name, *spellings.split()]
        spellings += "".join(
            f" {word}_{bonus}" for word in words for bonus in ("bonus", "ボーナス", "보너스")
        )
    return key(STAT, TERMS[name], 0, group=group, spellings=spellings)


@dataclass(frozen=True, kw_only=True)
class Combatant(EffectKeys):
    name: str = key(Text(), _.later("Name"))
    side: str = key(
        OneOf(SIDES, _SIDE_WORDS),
        _.later("Side"),
        group=_PLACE,
        spellings="team 陣営 側 敵味方 所属 チーム 진영 편 소속 팀",
    )
    row: int = key(
        Whole(1, 3, _ROW_WORDS),
        _.later("Row"),
        group=_PLACE,
        spellings="position 列 隊列 配置 位置 열 대열 배치 위치",
    )
    lane: int = key(Whole(1, 3), _.later("Lane"), group=_PLACE, spellings="レーン 레인")
    year: int | None = key(
        Whole(1, 3, _YEAR_WORDS), TERMS["year"], None, group=_BODY, spellings="grade 学年 학년"
    )
    hp: int | None = key(Whole(1, 9999), _.later("HP"), None, group=_BODY)
    kind: str | None = key(
        OneOf(KINDS, _KIND_WORDS),
        _.later("Kind"),
        None,
        group=_BODY,
        spellings="gender sex 種別 性別 종류 성별",
    )
    species: str = key(Text(), _.later("Species"), "", group=_BODY, spellings="種族 종족")
    smart: bool = key(Flag(), _.later("Smart"), False, group=_BODY, spellings="賢い 영리함")
    strength: int = _stat("strength", _BONUSES, spellings="str 力 筋力 腕力 힘 근력")
    agility: int = _stat("agility", _BONUSES, spellings="agi 敏捷 敏捷力 민첩 민첩성 민첩력")
    magecraft: int = _stat("magecraft", _BONUSES, spellings="魔道技術 마도기술")
    spirit: int = _stat("spirit", _BONUSES, spellings="精神力 정신력")
    range: int = key(Whole(1, 99), _.later("Range"), 1, group=_OFFENSE, spellings="射程 사거리 사정거리")
    weapon_power: int = _stat("weapon_power", _OFFENSE)
    weapon_speed: int = _stat("weapon_speed", _OFFENSE)
    spell_mana: int = _stat("spell_mana", _OFFENSE)
    spell_spirit: int = _stat("spell_spirit", _OFFENSE)
    armor_block: int = _stat("armor_block", _PROTECTION)
    shield_block: int = _stat("shield_block", _PROTECTION)
    armor_dodge: int = _stat("armor_dodge", _PROTECTION)
    shield_dodge: int = _stat("shield_dodge", _PROTECTION)
    magic_shield: int = _stat("magic_shield", _PROTECTION)
    resist: int = _stat("resist", _PROTECTION)
    skills: tuple[str, ...] = key(Names(repeats=True), _.later("Skills"), ())

    def __post_init__(self) -> None:
        if self.hp is None and self.year is None:
            raise InputError(_("Give either “hp” or “year”."), rule="cards.knockout", key="hp")

    @property
    def max_hp(self) -> int:
        return self.hp or student_hp(self.year or 1)

    @property
    def team(self) -> str:
        return self.side

    @property
    def counts_as(self) -> str:
        """The kind that decides which face card is worth 13."""
        return self.kind or ("monster" if self.side == "enemy" else "other")

    @property
    def has_spell(self) -> bool:
        return bool(self.spell_mana or self.spell_spirit)
