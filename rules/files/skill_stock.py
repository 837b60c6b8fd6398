"""The skills that a sheet may name: its file's, the open encounter's, the game's, and any other as text."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from threefronts.rules.core.common_keys import NOTES
from threefronts.rules.core.encounter import MAX_SKILLS, AnyEncounter
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import nearest_to_a_slip, read_record, write_record
from threefronts.rules.core.kinds import Text, fold, shown
from threefronts.rules.core.registry import game_of
from threefronts.rules.files.document import read_document, too_many_skills
from threefronts.rules.files.report import Remarks, quoted, with_guess
from threefronts.rules.files.skill_columns import TEXT, skill_columns
from threefronts.rules.language import LANGUAGES, Catalog

_ = Catalog(__name__)

UNDESCRIBED = _.later("The GM says what this does.")

_UNDEFINED = _.later(
    "Nothing defines these skills, so they are kept as text, and simulations do not play them: {items}."
)
_LENT = _.later("These skills are the open encounter's own: {items}.")
_SPARE = _.later("There are too many skills to keep, so these, which nobody has, are set aside: {items}.")


@lru_cache(maxsize=8)
def blank_encounter(game: Game) -> AnyEncounter:
    return read_document({"game": game.id}, draft=True)


def is_built_in(game: Game, name: str) -> bool:
    return name in blank_encounter(game).skill_names


class SkillStock:
    def __init__(self, game: Game, defined: Sequence[Any], lent: Iterable[Any], remarks: Remarks) -> None:
        """The skills that the file has `defined` hide those that are `lent`."""
        hidden = {fold(skill.name) for skill in defined}
        self._defined, self._remarks = defined, remarks
        self._lent = [skill for skill in lent if fold(skill.name) not in hidden]
        self._undefined: dict[str, Any] = {}
        self._named: dict[str, Any] = {}
        self.encounter = replace(blank_encounter(game), own_skills=(*defined, *self._lent))
        self.names = self.encounter.skill_names

    def take(self, name: str) -> str:
        """What a combatant lists, for a name in its cell."""
        game = game_of(self.encounter)
        if name in self.names or TEXT not in skill_columns(game):
            if name not in self._named:
                self._named[name] = self.encounter.skill(name)
            return name
        short = shown(name, Text().longest - 1) if len(name) > Text().longest else name
        if fold(short) not in self._undefined:
            if len(self._undefined) == MAX_SKILLS:
                raise too_many_skills()
            text = shown(name, NOTES.longest - 1) if short != name else str(UNDESCRIBED)
            self._undefined[fold(short)] = read_record(
                game.skill_type or object, {"name": short, "text": text}
            )
            self._remarks.add(_UNDEFINED, self._with_near_miss(short))
        return str(self._undefined[fold(short)].name)

    def label(self, name: str) -> str:
        return self.encounter.skill_label(name) if name in self.names else name

    def _with_near_miss(self, name: str) -> str:
        others = (other for other in self.encounter.skill_spellings() if fold(other) != fold(name))
        near = nearest_to_a_slip(name, others, 0.6)
        marked = blank_encounter(game_of(self.encounter)).skill_names.ways_to_mark(name)
        if not (meant := " / ".join(marked) or (near and self.label(near))):
            return quoted(name)
        return with_guess(quoted(name), meant)

    def settle(self, listings: Iterable[list[str]]) -> list[Any]:
        """The encounter's own skills. A listed name that one of them would now hide is spelled in full."""
        needed = _with_all_they_mention(self._named.values(), self.encounter.own_skills)
        lent = [skill for skill in self._lent if skill in needed]
        for skill in lent:
            # An earlier load of the same sheet may have left it there.
            if _is_undescribed(skill):
                self._remarks.add(_UNDEFINED, self._with_near_miss(skill.name))
            else:
                self._remarks.add(_LENT, skill.name)
        defined = list(self._defined)
        if len(defined) + len(lent) + len(self._undefined) > MAX_SKILLS and self._named:
            defined = [skill for skill in defined if skill in needed]
            for skill in (skill for skill in self._defined if skill not in needed):
                self._remarks.add(_SPARE, skill.name)
        own = [*defined, *lent, *self._undefined.values()]
        settled = replace(self.encounter, own_skills=tuple(own))
        in_full = {name: skill.name for name, skill in self._named.items() if settled.skill(name) != skill}
        for names in listings:
            names[:] = [in_full.get(name, name) for name in names]
        return own


def _is_undescribed(skill: Any) -> bool:
    return any(
        write_record(skill) == {"name": skill.name, "text": UNDESCRIBED.in_language(code)}
        for code in LANGUAGES
    )


def _with_all_they_mention(named: Collection[Any], skills: Sequence[Any]) -> list[Any]:
    """A skill may give a status, or summon someone who has another skill. A held one may bear a mark."""
    needed: list[Any] = []
    mentions = [(skill.name, write_record(skill)) for skill in named]
    for name, record in mentions:
        words = fold(record.get("effects", "")) + fold(record.get("status", ""))
        for skill in skills:
            is_meant = skill.name in (name, name.rpartition(" ")[0]) or fold(skill.name) in words
            if is_meant and skill not in needed:
                needed.append(skill)
                mentions.append((skill.name, write_record(skill)))
    return needed
