"""A character's sheet."""

from dataclasses import dataclass

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import DiceSum, Names, OneOf, Text, Whole
from threefronts.rules.effects.combatant import EffectKeys
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

SIDES = {"party": _.later("Party"), "enemy": _.later("Enemies")}
ROWS = {"front": _.later("Front"), "rear": _.later("Rear")}
STAT = Whole(-99, 999)
AMOUNT = Whole(0, 999)

_SIDE_WORDS = {
    "party": """pc pcs player players ally allies hero heroes friend friends friendly
        味方 仲間 自軍 パーティ パーティー プレイヤー 아군 동료 우리편 파티 플레이어""",
    "enemy": """enemies foe foes monster monsters opponent opponents hostile boss bosses
        敵 敵軍 エネミー モンスター ボス 적 적군 에너미 몬스터 보스""",
}
_ROW_WORDS = {
    "front": "front_row 前衛 前列 前 전위 전열 앞줄",
    "rear": "back rear_row back_row 後衛 後列 後 후위 후열 뒷줄",
}

_PLACE = _.later("Place")
_ATTACK = _.later("Offense")
_DEFENSE = _.later("Defense")
_MAGIC = _.later("Skills and items")


@dataclass(frozen=True)
class Combatant(EffectKeys):
    name: str = key(Text(), _.later("Name"))
    side: str = key(
        OneOf(SIDES, _SIDE_WORDS),
        _.later("Side"),
        group=_PLACE,
        spellings="team 陣営 側 敵味方 所属 チーム 진영 편 소속 팀",
    )
    row: str = key(
        OneOf(ROWS, _ROW_WORDS),
        _.later("Row"),
        group=_PLACE,
        spellings="position 列 隊列 配置 位置 열 대열 배치 위치",
    )
    hp: int = key(Whole(1, 9999), _.later("HP"), group=_DEFENSE)
    action: int = key(
        STAT,
        _.later("Action value"),
        0,
        group=_PLACE,
        spellings="action_value initiative init 行動値 行動 イニシアチブ 행동치 행동력",
    )
    accuracy: int = key(
        STAT, _.later("Accuracy"), 0, group=_ATTACK, spellings="acc hit to_hit 命中 命中力 명중 명중력"
    )
    evasion: int = key(
        STAT, _.later("Evasion"), 0, group=_DEFENSE, spellings="eva evade dodge 回避 回避力 회피 회피력"
    )
    curse: int = key(STAT, _.later("Curse power"), 0, group=_ATTACK, spellings="curse_power 呪力 주력")
    ward: int = key(AMOUNT, _.later("Ward"), 0, group=_DEFENSE, spellings="加護 가호")
    reduction: int = key(
        AMOUNT, _.later("Reduction"), 0, group=_DEFENSE, spellings="damage_reduction 軽減 경감"
    )
    essence: int = key(AMOUNT, _.later("Essence"), 0, group=_MAGIC, spellings="精気 정기", runs_down=True)
    weapon_damage: Dice | None = key(
        DiceSum(),
        _.later("Weapon damage"),
        None,
        group=_ATTACK,
        spellings="""damage dmg weapon_dmg physical_damage ダメージ 武器ダメージ 物理ダメージ
            대미지 데미지 피해 무기대미지 무기데미지 무기피해 물리대미지 물리데미지""",
    )
    curse_damage: Dice | None = key(
        DiceSum(),
        _.later("Curse damage"),
        None,
        group=_ATTACK,
        spellings="curse_dmg 呪的ダメージ 呪術ダメージ 주술대미지 주술데미지 주술피해",
    )
    skills: tuple[str, ...] = key(Names(repeats=True), _.later("Skills"), (), group=_MAGIC)

    @property
    def max_hp(self) -> int:
        return self.hp

    @property
    def basic_damage(self) -> dict[str, Dice]:
        """By attack type, for the basic attacks that this character has."""
        dice = {"physical": self.weapon_damage, "curse": self.curse_damage}
        return {kind: damage for kind, damage in dice.items() if damage}

    @property
    def team(self) -> str:
        return self.side
