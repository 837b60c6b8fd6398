"""A Master, Servant or trooper, as a file describes one."""

from dataclasses import dataclass

from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Names, OneOf, Parsed, Text, Whole
from threefronts.rules.effects.combatant import EffectKeys
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

ROLES = {"master": _.later("Master"), "servant": _.later("Servant"), "trooper": _.later("Trooper")}
ROWS = {"front": _.later("Front"), "rear": _.later("Rear")}
STATS = {
    "strength": _.later("Strength"),
    "agility": _.later("Agility"),
    "magic": _.later("Magic"),
    "luck": _.later("Luck"),
    "endurance": _.later("Endurance"),
}
STAT = Whole(0, 999)
_CRITICAL = Parsed(Whole(2, 20).read)
"""Not a `Whole`, which solving would take for a stat that is better when higher."""
ATTACK_STATS = {"physical": "strength", "magic": "magic"}

_ROW_WORDS = {
    "front": "front_row 前衛 前列 前 전위 전열 앞줄",
    "rear": "back rear_row back_row 後衛 後列 後 후위 후열 뒷줄",
}
_ROLE_WORDS = {
    "master": "マスター 마스터",
    "servant": "サーヴァント サーバント 서번트",
    "trooper": "騎兵 기병",
}

_PLACE = _.later("Place")
_STATS = _.later("Stats")


@dataclass(frozen=True, kw_only=True)
class Combatant(EffectKeys):
    name: str = key(Text(), _.later("Name"))
    faction: str = key(
        Text(),
        _.later("Faction"),
        group=_PLACE,
        spellings="side team 陣営 勢力 所属 チーム 진영 세력 소속 팀",
    )
    alliance: str = key(Text(), _.later("Alliance"), "", group=_PLACE, spellings="同盟 동맹")
    role: str = key(OneOf(ROLES, _ROLE_WORDS), _.later("Role"), group=_PLACE, spellings="役割 역할")
    row: str = key(
        OneOf(ROWS, _ROW_WORDS),
        _.later("Row"),
        group=_PLACE,
        spellings="position 列 隊列 配置 位置 열 대열 배치 위치",
    )
    hp: int = key(Whole(1, 9999), _.later("HP"), group=_STATS)
    strength: int = key(STAT, STATS["strength"], 0, group=_STATS, spellings="str 力 筋力 힘 근력")
    agility: int = key(
        STAT, STATS["agility"], 0, group=_STATS, spellings="agi 敏捷 敏捷力 민첩 민첩성 민첩력"
    )
    magic: int = key(STAT, STATS["magic"], 0, group=_STATS, spellings="mag mana 魔力 마력")
    luck: int = key(STAT, STATS["luck"], 0, group=_STATS, spellings="lck luk 幸運 행운")
    endurance: int = key(STAT, STATS["endurance"], 0, group=_STATS, spellings="end 耐久 耐久力 내구 내구력")
    critical: int | None = key(
        _CRITICAL, _.later("Critical number"), None, group=_STATS, spellings="crit クリティカル C値 크리티컬"
    )
    skills: tuple[str, ...] = key(Names(), _.later("Skills"), ())

    @property
    def max_hp(self) -> int:
        return self.hp

    @property
    def team(self) -> str:
        return self.alliance or self.faction

    def stat_for(self, attack_type: str) -> int:
        stat: int = getattr(self, ATTACK_STATS[attack_type])
        return stat
