"""The names in a cell of skills, however they are set apart."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence

from threefronts.rules.core.kinds import Names
from threefronts.rules.files.spellings import is_nobody, times

_BETWEEN = re.compile(r"[,，、､\n\r]")
# A skill's own name may hold one of these.
_SURELY_BETWEEN = re.compile(r"[;；/／•|｜《》〈〉【】「」『』\[\]]")
_PERHAPS_BETWEEN = re.compile(r"[・･·+＋&＆]| and ")
_QUANTITY = re.compile(r"(?P<name>.+?)\s*(?:\([x×]?(\d\d?)\)|[X*](\d\d?)|(\d\d?)\s*[個本つ개병])")
_QUANTITY_FIRST = re.compile(r"(\d\d?)\s*(?:[x×]\s*|\s)(?P<name>.+)")
_LONGEST = 2000


def listing(names: Sequence[str]) -> str:
    """What `skills_in` reads back."""
    return ("\n" if any(map(_BETWEEN.search, names)) else ", ").join(names)


def skills_in(text: str, known: Container[str]) -> list[str]:
    """Each as often as it is listed or counted. A known name is never split."""
    lines = map(str.strip, text[:_LONGEST].splitlines())
    parts = (part.strip() for line in lines for part in ([line] if line in known else _BETWEEN.split(line)))
    found = (name for part in parts if part for name in ([part] if part in known else _pieces(part, known)))
    return [*found, *[text] * (len(text) > _LONGEST)]


def _pieces(part: str, known: Container[str]) -> Iterator[str]:
    for phrase in filter(None, map(str.strip, () if is_nobody(part) else _SURELY_BETWEEN.split(part))):
        pieces = filter(None, map(str.strip, [phrase] if phrase in known else _PERHAPS_BETWEEN.split(phrase)))
        names = [name for piece in pieces for name in _words(piece, known)]
        # With no known name among them, the marks may as well be part of one, as in "Hide and Seek".
        for name in names if any(name in known for name in names) else _counted(phrase, known):
            if (bare := name.strip("-*・•· ")) and not is_nobody(bare):
                yield bare


def _words(piece: str, known: Container[str]) -> list[str]:
    words = [name for word in piece.split() for name in _counted(word, known)]
    return words if piece not in known and all(word in known for word in words) else _counted(piece, known)


def _counted(piece: str, known: Container[str]) -> list[str]:
    """Such as "Tonic ×3", "Tonic (3)", "3 Tonic" or "薬湯3個". An unknown name is counted only by a ×."""
    narrow = unicodedata.normalize("NFKC", piece)
    matches = filter(None, (_QUANTITY.fullmatch(narrow), _QUANTITY_FIRST.fullmatch(narrow)))
    readings = [(m["name"], next(int(n) for n in m.groups() if n and n.isdecimal())) for m in matches]
    counted = times(narrow) or next((reading for reading in readings if reading[0] in known), None)
    return [counted[0]] * min(counted[1], Names().most + 1) if counted and piece not in known else [piece]
