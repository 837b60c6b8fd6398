"""How a combatant lists a skill: by its name, perhaps with a rank, and with a mark of the holder's choice.

A rank is the last word of a skill's name, as in "Instinct B". A skill that its holder can mark, as with a
suit, has `marks`: for each mark, the words for it, the usual mark first. Its `marked(mark)` is the skill as
it is then held, named with a space and the mark at its end.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from threefronts.rules.core.kinds import fold

_RANK = re.compile(r"(?<![A-Za-z])(?:EX|[A-E][+-]*)$")
_AROUND_A_MARK = re.compile(r"[()\[\]:\ufe0f]|\brank\b|ランク|랭크", re.IGNORECASE)


def find_skill(name: str, known: Sequence[tuple[Any, Sequence[str]]]) -> Any:
    """Of (skill, its names). With no rank given it is the first that is listed; None if there is none."""
    wanted = _bare(name)
    for spellings in (_whole, _marked, _unranked):
        for skill, names in known:
            for spelling, mark in spellings(skill, names):
                if _bare(spelling) == wanted:
                    return skill.marked(mark) if mark else skill
    return None


def without_rank(name: str) -> tuple[str, str]:
    return (name[: rank.start()].strip(), rank[0]) if (rank := _RANK.search(name, 1)) else (name, "")


def ways_to_mark(name: str, known: Sequence[tuple[Any, Sequence[str]]]) -> list[str]:
    """For a skill's name with an ending that is no mark of it: that skill with each of its marks."""
    for skill, names in known:
        if stem := next(
            (one for one in names if marks_of(skill) and _bare(name).startswith(_bare(one))), None
        ):
            return [f"{stem} {mark}" for mark in marks_of(skill)]
    return []


def without_mark(skill: Any) -> tuple[str, str]:
    stem, _space, mark = skill.name.rpartition(" ")
    return (stem, mark) if stem and mark in marks_of(skill) else (skill.name, "")


def marks_of(skill: Any) -> Mapping[str, Sequence[str]]:
    return getattr(skill, "marks", {})


def _bare(name: str) -> str:
    return fold(_AROUND_A_MARK.sub("", unicodedata.normalize("NFKC", name)))


def _whole(skill: Any, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    return ((name, "") for name in names)


def _marked(skill: Any, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    for mark, words in marks_of(skill).items():
        yield from ((name + word, mark) for name in names for word in (mark, *words))


def _unranked(skill: Any, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    return ((without_rank(name)[0], "") for name in names)
