"""The card game's terms."""

from threefronts.rules.language import Catalog
from threefronts.widgets.rulebook import Term

_ = Catalog(__name__)

TERMS = (
    Term(
        "cards.formation",
        _.later("Formation"),
        _.later("A side's three rows and three lanes."),
        ("フォーメーション", "フォーメンション", "隊列", "陣形", "マス目", "포메이션", "진형", "grid"),
    ),
    Term(
        "cards.formation",
        _.later("Lane"),
        _.later("A line of three cells that runs from front to back."),
        ("縦", "column", "file"),
    ),
    Term(
        "cards.front-row",
        _.later("Front row"),
        _.later("Row 1, the row nearest to the other side."),
        ("最前列", "前列", "１列目", "최전열", "전열", "frontline"),
    ),
    Term(
        "cards.reach",
        _.later("Range"),
        _.later("The greatest distance at which an attack can be made."),
        ("射程", "射的", "距離", "사정거리", "사거리", "reach", "distance"),
    ),
    Term(
        "cards.line-magic",
        _.later("Line spell"),
        _.later("A spell that also hits those behind its target."),
        ("縦の範囲系魔法", "範囲魔法", "범위마법", "area", "AoE"),
    ),
    Term(
        "cards.initiative",
        _.later("Initiative"),
        _.later("The order of a turn, set by the cards that everyone lays face down."),
        ("ＩＮ", "イニシアチブ", "行動順", "이니셔티브", "행동순서", "bid", "order"),
    ),
    Term(
        "cards.initiative",
        _.later("Turn"),
        _.later("One whole cycle, in which everyone bids and then acts once."),
        ("ターン", "턴", "round"),
    ),
    Term(
        "cards.simultaneous",
        _.later("Simultaneous action"),
        _.later("The actions of fighters whose numbers are equal."),
        ("同時行動", "동시행동", "tie", "initiative tie", "同値", "동점"),
    ),
    Term(
        "cards.card-values",
        _.later("Face card"),
        _.later("A jack, queen or king."),
        ("絵札", "그림카드", "jack", "queen", "king", "ace", "エース"),
    ),
    Term(
        "cards.deck",
        _.later("Deck"),
        _.later("The shared pile of face-down cards."),
        ("山札", "山引き", "トランプ", "덱", "shuffle"),
    ),
    Term(
        "cards.deck",
        _.later("Hand"),
        _.later("The cards that a character or the GM holds."),
        ("手札", "손패", "핸드"),
    ),
    Term(
        "cards.attack",
        _.later("Suit"),
        _.later("Hearts, clubs, spades or diamonds. It picks the formula, and the skills that may be used."),
        ("スート", "ハート", "クラブ", "スペード", "ダイア", "ダイヤ", "슈트", "수트", "무늬"),
    ),
    Term(
        "cards.formulas",
        _.later("Power attack"),
        _.later("A physical attack with a heart or a club."),
        ("パワーアタック", "武器Ｐ威力", "力ボーナス", "物理攻撃"),
    ),
    Term(
        "cards.formulas",
        _.later("Speed attack"),
        _.later("A physical attack with a spade or a diamond."),
        ("スピードアタック", "武器Ｓ威力", "敏捷力ボーナス"),
    ),
    Term(
        "cards.formulas",
        _.later("Mana attack"),
        _.later("A magic attack with a heart or a club."),
        ("魔力行使", "魔道技術", "魔法威力", "魔法攻撃"),
    ),
    Term(
        "cards.formulas",
        _.later("Spirit attack"),
        _.later("A magic attack with a spade or a diamond."),
        ("精神力行使", "精神力ボーナス"),
    ),
    Term(
        "cards.defense",
        _.later("Block"),
        _.later("A physical defense with a heart or a club."),
        ("受け", "鎧受け値", "盾受け値", "物理防御", "armor"),
    ),
    Term(
        "cards.defense",
        _.later("Dodge"),
        _.later("A physical defense with a spade or a diamond."),
        ("避け", "回避", "鎧回避値", "盾回避値", "회피", "evade"),
    ),
    Term(
        "cards.defense",
        _.later("Magic shield"),
        _.later("A magic defense with a heart or a club."),
        ("マジックシールド", "魔法防御"),
    ),
    Term(
        "cards.defense",
        _.later("Resist"),
        _.later("A magic defense with a spade or a diamond."),
        ("レジスト", "저항"),
    ),
    Term(
        "cards.bonus",
        _.later("Stat bonus"),
        _.later("A tenth of a stat, rounded down."),
        ("ボーナス", "能力値", "보너스", "modifier"),
    ),
    Term(
        "cards.fumble",
        _.later("Fumble"),
        _.later("What a joker means on attack or defense."),
        ("大失敗", "ジョーカー", "ファンブル", "経験点", "대실패", "조커", "joker", "XP"),
    ),
    Term(
        "cards.knockout",
        _.later("Knockout"),
        _.later("Being out of the fight, once damage reaches a fighter's HP."),
        ("戦闘不能", "ＨＰ", "전투불능", "KO", "down"),
    ),
    Term(
        "cards.class-skills",
        _.later("Class skill"),
        _.later("A skill that is tied to one suit."),
        ("職業技能", "職業スキル", "직업스킬", "job"),
    ),
    Term(
        "cards.known-skills",
        _.later("Focused strike"),
        _.later("A fighter's skill: the attack card comes from the hand."),
        ("集中打撃",),
    ),
    Term(
        "cards.known-skills",
        _.later("Iron wall"),
        _.later("A fighter's skill: the defense card comes from the hand."),
        ("鉄壁",),
    ),
    Term(
        "cards.known-skills",
        _.later("Taunt"),
        _.later("A fighter's skill that draws 10 extra hate."),
        ("挑発", "도발", "provoke"),
    ),
    Term(
        "cards.known-skills",
        _.later("Bodyguard"),
        _.later(
            "A fighter's skill: play a hand card to take a physical attack for an ally beside you or just "
            "behind you."
        ),
        ("身代わり", "かばう", "cover"),
    ),
    Term(
        "cards.known-skills",
        _.later("Charge"),
        _.later("A fighter's skill that also hits the enemy behind the target."),
        ("突撃", "돌격"),
    ),
    Term(
        "cards.known-skills",
        _.later("Skill link"),
        _.later("A skill that lets two others be used at once."),
        ("技繋ぎ", "combo"),
    ),
    Term(
        "cards.known-skills",
        _.later("Distraction"),
        _.later("An action made with a thief skill draws no hate."),
        ("気をそらす",),
    ),
    Term(
        "cards.flee",
        _.later("Getaway"),
        _.later("A thief's skill: nobody in the party halves a card while fleeing."),
        ("とんずら", "トンズラ"),
    ),
    Term(
        "cards.spells",
        _.later("Healing"),
        _.later("Restoring lost HP by magic."),
        ("回復", "回復魔法", "補助魔法", "支援", "회복", "치유", "heal", "cure", "support"),
    ),
    Term(
        "cards.exchange",
        _.later("Exchange"),
        _.later("Trading one or two hand cards for new ones instead of acting."),
        ("手札を回す", "交換", "교환", "swap", "mulligan"),
    ),
    Term(
        "cards.hate",
        _.later("Hate"),
        _.later("How much one monster wants to attack one character."),
        ("ヘイト", "敵対心", "헤이트", "어그로", "aggro", "threat"),
    ),
    Term(
        "cards.hate",
        _.later("Smart"),
        _.later("A monster that ignores hate and attacks whom the GM likes."),
        ("賢い", "intelligent", "clever"),
    ),
    Term(
        "cards.hate-kin",
        _.later("Kin"),
        _.later("Monsters of the same species."),
        ("同種族", "동족", "species"),
    ),
    Term(
        "cards.flee",
        _.later("Fleeing"),
        _.later("Spending a turn on getting away."),
        ("逃亡", "逃走", "逃げる", "도망", "도주", "flee", "escape", "run", "retreat"),
    ),
)
