"""The Occult game's glossary."""

from threefronts.rules.language import Catalog
from threefronts.widgets.rulebook import Term

_ = Catalog(__name__)

TERMS = (
    Term(
        "occult.round",
        _.later("Round"),
        _.later("One pass through the initiative, battle and end phases."),
        ("ラウンド", "라운드"),
    ),
    Term(
        "occult.initiative",
        _.later("Initiative phase"),
        _.later("The start of a round, when rows and turn order are set."),
        ("イニシアティブフェイズ", "イニシアチブ", "이니셔티브"),
    ),
    Term(
        "occult.order",
        _.later("Battle phase"),
        _.later("The part of a round in which everyone takes a turn."),
        ("バトルフェイズ", "배틀 페이즈"),
    ),
    Term(
        "occult.end-phase",
        _.later("End phase"),
        _.later("The close of a round, for items, healing, curing and reviving."),
        ("エンドフェイズ", "엔드 페이즈", "cleanup"),
    ),
    Term(
        "occult.order",
        _.later("Turn"),
        _.later("One character's go in the battle phase."),
        ("ターン", "手番", "턴"),
    ),
    Term(
        "occult.order",
        _.later("Action value"),
        _.later("The stat that sets turn order, highest first."),
        ("行動値", "行動順", "행동치", "speed", "initiative order"),
    ),
    Term(
        "occult.reach",
        _.later("Front"),
        _.later("The row that reaches only the enemy front, and shields its own rear."),
        ("前衛", "전위", "vanguard", "front line", "range"),
    ),
    Term(
        "occult.rear",
        _.later("Rear"),
        _.later("The row that reaches both enemy rows."),
        ("後衛", "후위", "back row", "rearguard", "promotion"),
    ),
    Term(
        "occult.cost-reduction",
        _.later("Cost reduction"),
        _.later("A skill that makes other skills cheaper."),
        ("コスト軽減", "코스트 경감", "discount"),
    ),
    Term(
        "occult.action",
        _.later("Action declaration"),
        _.later("What the active character says they will do."),
        ("アクション宣言", "A宣言", "Ａ宣言", "액션 선언"),
    ),
    Term(
        "occult.reactions",
        _.later("Reaction declaration"),
        _.later("A skill declared in answer to an action or another reaction."),
        ("リアクション宣言", "R宣言", "Ｒ宣言", "리액션 선언", "chain", "counter", "interrupt"),
    ),
    Term(
        "occult.check",
        _.later("Physical attack"),
        _.later("An attack that sets accuracy against evasion."),
        ("物理攻撃", "武器攻撃", "물리 공격", "weapon attack"),
    ),
    Term(
        "occult.check",
        _.later("Curse attack"),
        _.later("An attack that sets curse power against curse power."),
        ("呪的攻撃", "주적 공격", "magic attack", "spell"),
    ),
    Term(
        "occult.one-attack",
        _.later("Bind Rune"),
        _.later("A skill of rune magic that lets attack skills be combined."),
        ("バインドルーン", "ルーン魔術", "바인드 룬", "combine", "combo"),
    ),
    Term(
        "occult.one-attack",
        _.later("Magical Paradigm Shift"),
        _.later("A skill of chaos magic that lets attack skills be combined."),
        ("魔術的パラダイムシフト", "ケイオスマジック", "패러다임 시프트"),
    ),
    Term(
        "occult.one-attack",
        _.later("Feast"),
        _.later("A Voodoo attack skill, which cannot simply be added to a weapon attack."),
        ("食事", "ブードゥー教", "식사", "meal", "voodoo"),
    ),
    Term(
        "occult.modifier",
        _.later("Modifier"),
        _.later("A skill declared with an attack to improve it."),
        ("補正スキル", "補正", "보정", "bonus", "buff"),
    ),
    Term(
        "occult.cost",
        _.later("Essence"),
        _.later("What characters spend on skills."),
        ("精気", "정기", "MP", "mana"),
    ),
    Term(
        "occult.nullify",
        _.later("Nullify"),
        _.later("To stop an attack before its check."),
        ("攻撃無効化", "無効化", "攻撃中止", "무효화", "negate", "cancel"),
    ),
    Term(
        "occult.reflect",
        _.later("Reflect"),
        _.later("To turn an attack back on the attacker."),
        ("反射", "반사"),
    ),
    Term(
        "occult.check",
        _.later("Opposed check"),
        _.later("Both sides add 2d6 to a stat, and the higher total wins."),
        ("対抗判定", "대항 판정", "opposed roll", "tie", "to hit"),
    ),
    Term(
        "occult.check",
        _.later("Accuracy"),
        _.later("The attacker's stat in a physical attack."),
        ("命中力", "命中", "명중력"),
    ),
    Term(
        "occult.check",
        _.later("Evasion"),
        _.later("The defender's stat against a physical attack."),
        ("回避力", "回避", "회피력", "dodge"),
    ),
    Term(
        "occult.check",
        _.later("Curse power"),
        _.later("The stat that both sides use in a curse attack."),
        ("呪力", "주력"),
    ),
    Term(
        "occult.damage",
        _.later("Damage roll"),
        _.later("The dice rolled after a hit, before anything is subtracted."),
        ("ダメージ判定", "대미지 판정", "데미지"),
    ),
    Term(
        "occult.damage",
        _.later("Ward"),
        _.later("The stat that comes off every damage roll against you."),
        ("加護", "가호", "armor", "protection", "blessing"),
    ),
    Term(
        "occult.damage",
        _.later("Reduction"),
        _.later("Any further effect that comes off a damage roll, along with ward."),
        ("ダメージ軽減", "대미지 경감", "damage reduction"),
    ),
    Term(
        "occult.damage",
        _.later("Actual damage"),
        _.later("What really comes off HP."),
        ("実ダメージ", "실제 대미지", "real damage"),
    ),
    Term(
        "occult.damage",
        _.later("HP"),
        _.later("How much actual damage a character can take."),
        ("体力", "체력", "hit points", "health"),
    ),
    Term(
        "occult.statuses",
        _.later("Status"),
        _.later("A lasting harm, such as poison."),
        ("状態異常", "상태 이상", "condition", "ailment", "poison"),
    ),
    Term(
        "occult.healing",
        _.later("Revive"),
        _.later("To bring back a character who is down."),
        ("蘇生", "回復", "状態異常解除", "소생", "resurrect", "heal", "cure"),
    ),
    Term(
        "occult.hand-over",
        _.later("Item"),
        _.later("Something carried, which can be used up or handed over."),
        ("アイテム", "譲渡", "아이템", "양도", "give", "trade"),
    ),
    Term(
        "occult.cover",
        _.later("Attack on everyone"),
        _.later("An attack that targets a whole side."),
        ("全体攻撃", "전체 공격", "area attack", "AoE"),
    ),
    Term(
        "occult.cover",
        _.later("Covering"),
        _.later("Taking an ally's share of an attack."),
        ("カバーリング", "かばう", "커버링", "cover", "tank", "protect"),
    ),
    Term(
        "occult.redirect",
        _.later("Redirecting"),
        _.later("Drawing a whole attack onto one character."),
        ("攻撃対象変更", "対象変更", "대상 변경", "taunt", "change target"),
    ),
)
