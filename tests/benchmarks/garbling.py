"""How many sheets come out garbled, by the encoding that saved them and the language of their reader."""

from random import Random

from tests.benchmarks.report import Row
from threefronts.rules import InputError
from threefronts.rules.files.load import read_encounter
from threefronts.rules.language import LANGUAGES, speaking

SHEETS = 200
JAPANESE = [
    "蓮",
    "鬼",
    "千恵",
    "剣士",
    "髙橋",
    "さくら",
    "ゴブリン",
    "天狗",
    "美緒",
    "オーク",
    "狼",
    "骸骨兵",
    "ひなた",
    "スライム",
    "小林",
    "魔女",
]
KOREAN = [
    "민아",
    "도깨비",
    "준",
    "서연",
    "구미호",
    "오크",
    "늑대",
    "해골",
    "도윤",
    "슬라임",
    "기사",
    "마녀",
    "하늘",
    "지호",
    "고블린",
    "렌",
]
WESTERN = [
    "Hélène",
    "Zoé",
    "Björn",
    "Søren",
    "François",
    "Müller",
    "Niño",
    "Élodie",
    "João",
    "Chloë",
    "Åsa",
    "Inés",
    "Günther",
    "Noël",
    "Loïc",
    "André",
]
SAVED_AS = [
    ("UTF-8", "utf-8", JAPANESE + KOREAN + WESTERN, []),
    ("UTF-16", "utf-16", JAPANESE + KOREAN + WESTERN, []),
    ("Japanese Excel", "cp932", JAPANESE, []),
    ("Korean Excel", "cp949", KOREAN, []),
    ("Korean Excel, with a rare syllable", "cp949", KOREAN, ["똠", "햏", "뷁", "쌰", "샾"]),
    ("Western Excel, with accents", "cp1252", WESTERN, []),
]


def is_garbled(names, encoding, language):
    sheet = "name,side,row,hp\r\n" + "".join(f"{name},party,front,9\r\n" for name in names)
    try:
        with speaking(language):
            encounter = read_encounter(
                "a.csv", sheet.encode(encoding), draft=True, report=lambda report: None
            )
    except InputError:
        return True
    return [combatant.name for combatant in encounter.combatants] != names


def measure():
    for label, encoding, common, rare in SAVED_AS:
        random = Random(label)
        sheets = [
            random.sample(rare, bool(rare)) + random.sample(common, random.randint(not rare, 8 - bool(rare)))
            for _sheet in range(SHEETS)
        ]
        for code, reader in LANGUAGES.items():
            garbled = sum(is_garbled(names, encoding, code) for names in sheets)
            yield Row(f"{label}, read in {reader}", garbled, unit=f"of {SHEETS}")
