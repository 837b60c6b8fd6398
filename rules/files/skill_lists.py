"""The names in a cell of skills, however they are set apart."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.kinds import Names, fold
from threefronts.rules.files.spellings import is_nobody, times

_BETWEEN = re.compile(r"[,，、､\n\r]")
# A skill's own name may hold one of these.
_PERHAPS_BETWEEN = re.compile(r"[;；/／・･·•|｜+＋&＆《》〈〉【】「」『』\[\]]| and ")
_QUANTITY = re.compile(r"(?P<name>.+?)\s*(?:\([x×]?(\d\d?)\)|[X*](\d\d?)|(\d\d?)\s*[個本つ개병])")
_QUANTITY_FIRST = re.compile(r"(\d\d?)\s*(?:[x×]\s*|\s)(?P<name>.+)")
_LONGEST = 2000


@lru_cache(maxsize=8)
def known_skills(encounter: AnyEncounter) -> frozenset[str]:
    return frozenset(map(fold, encounter.skill_spellings()))


def skills_in(text: str, known: Collection[str]) -> list[str]:
    """Each as often as it is listed or counted."""
    parts = (part.strip() for part in _BETWEEN.split(text[:_LONGEST]))
    found = [name for part in parts for name in ([part] if fold(part) in known else _pieces(part, known))]
    return [name.strip("-* ") for name in found if name and not is_nobody(name)] + [text] * (
        len(text) > _LONGEST
    )


def _pieces(part: str, known: Collection[str]) -> list[str]:
    if is_nobody(part):
        return []
    names = []
    for piece in filter(None, map(str.strip, _PERHAPS_BETWEEN.split(part))):
        words = [name for word in piece.split() for name in _counted(word, known)]
        are_skills = fold(piece) not in known and all(fold(word) in known for word in words)
        names += words if are_skills else _counted(piece, known)
    return names


def _counted(piece: str, known: Collection[str]) -> list[str]:
    """Such as "Tonic ×3", "Tonic (3)", "3 Tonic" or "薬湯3個"."""
    narrow = unicodedata.normalize("NFKC", piece)
    matches = filter(None, (_QUANTITY.fullmatch(narrow), _QUANTITY_FIRST.fullmatch(narrow)))
    readings = [(m["name"], next(int(n) for n in m.groups() if n and n.isdecimal())) for m in matches]
    for name, number in filter(None, (times(narrow), *readings)):
        if fold(name) in known and fold(piece) not in known:
            return [name] * min(number, Names().most + 1)
    return [piece]
