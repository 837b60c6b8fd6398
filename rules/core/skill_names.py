"""How a combatant lists a skill: by its name, perhaps with a rank, and with a mark of the holder's choice.

A rank is the last word of a skill's name, as in "Instinct B". A skill that its holder can mark, as with a
suit, has `marks`: for each mark, the words for it, the usual mark first. Its `marked(mark)` is the skill as
it is then held, named with a space and the mark at its end.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from threefronts.rules.core.kinds import fold

_RANK = re.compile(r"(?<![A-Za-z])(?:EX|[A-E][+-]*)$")
_AROUND_A_MARK = re.compile(r"[()\[\]:\ufe0f]|\brank\b|ランク|랭크", re.IGNORECASE)


class SkillNames:
    def __init__(self, known: Sequence[tuple[Any, Sequence[str]]]) -> None:
        """Of (skill, its names)."""
        self._known = known
        self._meanings: dict[str, tuple[Any, str]] = {}
        for spellings in (_whole, _marked, _unranked):
            for skill, names in known:
                for spelling, mark in spellings(skill, names):
                    self._meanings.setdefault(_bare(spelling), (skill, mark))

    def __contains__(self, name: object) -> bool:
        return _bare(str(name)) in self._meanings

    def find(self, name: str) -> Any:
        """With no rank given it is the first that is listed; None if there is none."""
        skill, mark = self._meanings.get(_bare(name), (None, ""))
        return skill.marked(mark) if mark else skill

    def ways_to_mark(self, name: str) -> list[str]:
        """For a skill's name with an ending that is no mark of it: that skill with each of its marks."""
        for skill, names in self._known:
            stem = next((one for one in names if _bare(name).startswith(_bare(one))), None)
            if stem and marks_of(skill):
                return [f"{stem} {mark}" for mark in marks_of(skill)]
        return []


def without_rank(name: str) -> tuple[str, str]:
    return (name[: rank.start()].strip(), rank[0]) if (rank := _RANK.search(name, 1)) else (name, "")


def without_mark(skill: Any) -> tuple[str, str]:
    stem, _space, mark = skill.name.rpartition(" ")
    return (stem, mark) if stem and mark in marks_of(skill) else (skill.name, "")


def marks_of(skill: Any) -> Mapping[str, Sequence[str]]:
    return getattr(skill, "marks", {})


@lru_cache(maxsize=16_384)
def _bare(name: str) -> str:
    return fold(_AROUND_A_MARK.sub("", unicodedata.normalize("NFKC", name)))


def _whole(skill: Any, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    return ((name, "") for name in names)


def _marked(skill: Any, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    for mark, words in marks_of(skill).items():
        yield from ((name + word, mark) for name in names for word in (mark, *words))


def _unranked(skill: Any, names: Sequence[str]) -> Iterator[tuple[str, str]]:
    return ((without_rank(name)[0], "") for name in names)
