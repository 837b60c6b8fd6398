"""The words and marks that sheets use in any game: for nothing, for "as above", for a total, for a side."""

import re
import unicodedata
from functools import cache

from threefronts.rules.core.kinds import Kind, OneOf, Whole, fold
from threefronts.rules.language import LANGUAGES, Phrase

_DASHES = re.compile(r"[-‐‑‒–—―−ー－ｰ─━_＿/／]+")
_NOTHING = re.compile("none|n/a|nil|null|[×✕無무]|(特に)?なし|無し|ナシ|(해당)?없음")
# In a column of names, such as alliances. A formula that looks up a blank cell gives 0.
_NOBODY = frozenset(["0", "?", "no", "false", "solo", "単独", "無所属", "未定", "단독", "무소속", "미정"])
_DITTO = frozenset(map(fold, ["〃", "″", '"', "”", "↑", "ditto", "同上", "상동", "위와같음"]))
_TOTALS = re.compile(r"(?i)\b((sub)?totals?|sum|average|avg|計|계)\b|[合小総]計|平均|[합총소]계|총합|평균")
_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5\d\d")
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(
    rf"(\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}})( [\d:]+)?|\d\d?-{_MONTH}|{_MONTH}-\d\d|\d\d?[月월] ?\d\d?[日일]"
)
_TIMES = re.compile(r"(.*?\S)(?:\s*[×✕]|\s+[xｘ]|(?<![ -~])[xｘ])\s*(\d{1,3})")
_DECORATION = re.compile(r"^[\W_]+|[\W_]+$")
_NOTE = re.compile(
    r"^(※|(?i:notes?|memo|todo|nb)\b|メモ|備考|注意?[:：]|메모|비고|참고|주의|[a-z]+ [a-z]+ )"
    r"|([.!?。！？]|[まで]す|こと|ください|니다|세요| 것)$|.{41}"
)
# What a title may add to the name of a side: "Enemy list", "敵一覧", "Enemies 2".
_FILLER = re.compile(
    r"^(the|our|my)|(\d|list|sheet|stats|side|team|members|roster|characters|names?"
    r"|一覧|リスト|データ|シート|陣営|側|名前|名|목록|명단|시트|진영|측|이름|명)+$"
)
_BETWEEN_PHRASES = re.compile(r"[^\w ]|[\d_]")
_WORDS = re.compile("[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|[一-鿿]+|[ァ-ー]+|[가-힣]+")


def name_form(name: str) -> str:
    """The form in which factions and alliances are compared: only case and width are set aside."""
    return unicodedata.normalize("NFKC", name).casefold()


def is_dash(text: str) -> bool:
    return bool(_DASHES.fullmatch(text))


def is_nothing(text: str) -> bool:
    return is_dash(text) or bool(_NOTHING.fullmatch(fold(text)))


def is_nobody(text: str) -> bool:
    return is_nothing(text) or fold(text) in _NOBODY


def is_ditto(text: str) -> bool:
    return fold(text) in _DITTO


def is_total(text: str) -> bool:
    return len(text) < 30 and bool(_TOTALS.search(text))


def is_only_total(text: str) -> bool:
    """Unlike a name such as "Total Defense"."""
    return bool(_TOTALS.fullmatch(text.rstrip(":：")))


def is_note(text: str) -> bool:
    """Whether a cell alone on its line reads as a remark, and not as a name."""
    return bool(_NOTE.search(text))


def is_error(text: str) -> bool:
    """Whether it is what a spreadsheet shows for a formula that failed."""
    return bool(_ERROR.fullmatch(text))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def times(text: str) -> tuple[str, int] | None:
    """The two parts of "Goblin ×3"."""
    match = _TIMES.fullmatch(text) if len(text) < 100 else None
    return (match[1], int(match[2])) if match else None


def is_special(text: str) -> bool:
    """Whether a sheet could mean something else by it than the text itself."""
    return is_nobody(text) or is_ditto(text) or is_error(text) or times(text) is not None


def undecorated(title: str) -> str:
    """A title without the marks around it: "■ Enemies", "【敵】"."""
    return _DECORATION.sub("", title[:200])


def proper_value(kind: Kind, text: str) -> str:
    """The code or number for another spelling of it; any other text as it is."""
    if isinstance(kind, OneOf | Whole):
        word = fold(text)
        return next((str(code) for code, words in kind.spellings.items() if word in _folded(words)), text)
    return text


def group_words(kind: Kind) -> dict[str, frozenset[str]]:
    """By code, the folded words for each side, in a game whose sides are fixed."""
    if not isinstance(kind, OneOf):
        return {}
    return {
        code: _folded(f"{code} {kind.spellings.get(code, '')}") | _translations(label)
        for code, label in kind.labels.items()
    }


def group_in(kind: Kind, title: str) -> str:
    """The code of the fixed side that a title names; blank if it names none."""
    word = fold(undecorated(title))
    readings = {word, _FILLER.sub("", word)}
    return next((code for code, words in group_words(kind).items() if readings & words), "")


def group_within(kind: Kind, title: str, players: str | None) -> str:
    """The one fixed side that a longer title speaks of, as "Enemies (cave)" does; or else blank."""
    phrases = _BETWEEN_PHRASES.split(unicodedata.normalize("NFKC", title[:200]))
    words = [word for phrase in phrases for word in enumerate(_WORDS.findall(phrase))]
    named = {group_in(kind, word) for _at, word in words} - {""}
    # A "raiding party" is not the players'.
    if not any(group_in(kind, word) == players for at, word in words if at == 0) and named == {players}:
        named.clear()
    return group_in(kind, title) or (named.pop() if len(named) == 1 else "")


@cache
def _folded(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split()))


@cache
def _translations(label: Phrase) -> frozenset[str]:
    return frozenset(fold(label.in_language(code)) for code in LANGUAGES)
