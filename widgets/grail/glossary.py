"""The game's terms, with the spellings that people search for."""

from threefronts.rules.language import Catalog
from threefronts.widgets.rulebook import Term

_ = Catalog(__name__)

TERMS = [
    Term(
        "grail.start",
        _.later("Combat phase"),
        _.later("The scene in which factions fight."),
        ["전투 페이즈", "전투 페이스", "전투 단계", "戦闘フェイズ", "battle", "encounter", "조우"],
    ),
    Term(
        "grail.start",
        _.later("Faction"),
        _.later("One team in the war: usually a Master, a Servant and any troopers."),
        ["진영", "陣営", "camp", "side", "team"],
    ),
    Term("grail.start", _.later("Master"), _.later("The mage who leads a faction."), ["마스터", "マスター"]),
    Term(
        "grail.start",
        _.later("Servant"),
        _.later("The summoned hero who does most of a faction's fighting."),
        ["서번트", "サーヴァント", "サーバント"],
    ),
    Term(
        "grail.placement",
        _.later("Front"),
        _.later("The row that acts and can be targeted."),
        ["전위", "前衛", "front row", "vanguard"],
    ),
    Term(
        "grail.placement",
        _.later("Rear"),
        _.later("The row that is out of ordinary reach and cannot attack."),
        ["후위", "後衛", "back row", "rearguard"],
    ),
    Term(
        "grail.turn",
        _.later("Turn"),
        _.later("One whole cycle, in which every faction has a go."),
        ["턴", "ターン", "round", "미행동", "未行動"],
    ),
    Term(
        "grail.turn-limit",
        _.later("Turn limit"),
        _.later("The number of turns after which the scene ends."),
        [
            "턴 제한",
            "턴 경과",
            "장면 종료",
            "ターン制限",
            "ターン経過",
            "シーン終了",
            "clock",
            "time limit",
            "how long",
        ],
    ),
    Term(
        "grail.no-limit",
        _.later("Grail"),
        _.later("The prize of the war. Its last two seekers fight with no turn limit."),
        ["성배", "聖杯", "Holy Grail", "final battle"],
    ),
    Term(
        "grail.dice",
        _.later("Check"),
        _.later("A roll of dice plus a stat and any modifiers."),
        ["판정", "달성치", "보정치", "判定", "達成値", "補正値", "roll", "2d8", "2d10", "TYPE I", "TYPE II"],
    ),
    Term(
        "grail.initiative",
        _.later("Initiative check"),
        _.later("The roll that sets the order of factions for one turn."),
        [
            "선수판정",
            "선수 판정",
            "행동순서",
            "先手判定",
            "行動順",
            "イニシアチブ",
            "이니셔티브",
            "turn order",
        ],
    ),
    Term(
        "grail.faction-go",
        _.later("Go"),
        _.later("One faction's or one character's chance to act within a turn."),
        ["행동 턴", "행동턴", "行動手番", "手番", "activation", "timing"],
    ),
    Term(
        "grail.actions",
        _.later("Main action"),
        _.later("The larger of a character's two actions: an attack, Support, Flee or Move."),
        ["메인 행동", "메인행동", "주요 행동", "기본 행동", "メイン行動", "メインアクション"],
    ),
    Term(
        "grail.actions",
        _.later("Sub action"),
        _.later("The smaller of a character's two actions, usually a Move."),
        ["서브 행동", "서브행동", "하위 행동", "サブ行動", "サブアクション", "minor action"],
    ),
    Term(
        "grail.actions",
        _.later("Do Nothing"),
        _.later("Leaving an action unused."),
        ["아무것도 하지 않는다", "何もしない", "pass", "wait"],
    ),
    Term(
        "grail.move",
        _.later("Move"),
        _.later("A change from front to rear, or from rear to front."),
        ["이동", "移動", "movement", "switch rows"],
    ),
    Term(
        "grail.flee",
        _.later("Flee"),
        _.later("The main action that takes a faction out of the fight."),
        ["도주", "도주판정", "도망", "이탈", "逃走", "逃走判定", "離脱", "escape", "run away", "retreat"],
    ),
    Term(
        "grail.attack",
        _.later("Physical attack"),
        _.later("An attack settled by a physical check."),
        ["물리공격", "물리 공격", "물리판정", "物理攻撃", "物理判定", "melee"],
    ),
    Term(
        "grail.attack",
        _.later("Magic attack"),
        _.later("An attack settled by a magic check."),
        ["마술공격", "마법 공격", "마술판정", "魔術攻撃", "魔術判定", "魔法攻撃", "spell"],
    ),
    Term(
        "grail.attack-check",
        _.later("Stand-in"),
        _.later("This book's substitute for the game's attack and damage rules."),
        ["damage", "데미지", "대미지", "ダメージ", "to hit", "명중", "命中"],
    ),
    Term(
        "grail.attack-check",
        _.later("Margin"),
        _.later("How far the attacker's check exceeds the target's."),
        ["差分", "차이", "difference"],
    ),
    Term(
        "grail.support",
        _.later("Support"),
        _.later("A main action that strengthens an ally's attacks for the turn."),
        ["원호", "엄호", "援護", "assist", "aid", "help"],
    ),
    Term(
        "grail.support",
        _.later("Strength"),
        _.later("The stat behind physical attacks."),
        ["근력", "筋力", "STR"],
    ),
    Term(
        "grail.support", _.later("Magic"), _.later("The stat behind magic attacks."), ["마력", "魔力", "mana"]
    ),
    Term(
        "grail.initiative-check",
        _.later("Agility"),
        _.later("The stat behind initiative and fleeing."),
        ["민첩", "敏捷", "speed", "AGI"],
    ),
    Term("grail.ambush", _.later("Luck"), _.later("The stat behind an ambush."), ["행운", "幸運"]),
    Term(
        "grail.trooper-attack",
        _.later("Trooper"),
        _.later("A lesser fighter called up by a trooper-summoning skill."),
        [
            "트루퍼",
            "트루퍼 공격",
            "기병 소환",
            "잡병",
            "トルーパー",
            "トルーパー攻撃",
            "騎兵召喚",
            "雑兵",
            "minion",
            "summon",
        ],
    ),
    Term(
        "grail.skills",
        _.later("Noble Phantasm"),
        _.later("A Servant's signature weapon or feat."),
        ["보구", "宝具", "스킬", "スキル", "NP"],
    ),
    Term(
        "grail.hit-points",
        _.later("HP"),
        _.later("How much damage a character can take."),
        ["hit points", "체력", "내구", "耐久", "endurance"],
    ),
    Term(
        "grail.covering",
        _.later("Covering"),
        _.later("Taking an ally's damage at the price of your next go."),
        ["커버링", "カバーリング", "かばう", "cover", "guard", "protect"],
    ),
    Term(
        "grail.alliance",
        _.later("Alliance"),
        _.later("Factions that act as one."),
        ["동맹", "同盟", "allies", "pact"],
    ),
    Term(
        "grail.betrayal",
        _.later("Betrayal"),
        _.later("Turning on an allied faction in the middle of a fight."),
        ["배신", "裏切り", "betray", "backstab"],
    ),
    Term(
        "grail.ambush",
        _.later("Ambush phase"),
        _.later("A surprise attack that takes no time on the turn clock."),
        ["기습 공격", "기습공격", "기습", "奇襲攻撃", "奇襲", "surprise attack"],
    ),
]
