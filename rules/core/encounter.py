"""An encounter: who fights, with which skills, under which rulings."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Generic, Protocol, Self, TypeVar

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import changed, keys_of, suggestion
from threefronts.rules.core.kinds import fold, shown
from threefronts.rules.language import LANGUAGES, Catalog

_ = Catalog(__name__)

MAX_COMBATANTS = 200


class Combatant(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def skills(self) -> tuple[str, ...]:
        """A key of this name, or else `skills = ()`."""

    @property
    def max_hp(self) -> int: ...
    @property
    def team(self) -> str:
        """Those who win together: its group, or several that are allied."""


class Skill(Protocol):
    @property
    def name(self) -> str: ...


C = TypeVar("C", bound=Combatant)
S = TypeVar("S", bound=Skill)
R = TypeVar("R")


@dataclass(frozen=True)
class Encounter(Generic[C, S, R]):
    """Everywhere else a combatant is `who`: its index in `combatants`."""

    game_id: str
    title: str
    combatants: tuple[C, ...]
    rulings: R
    own_skills: tuple[S, ...] = ()
    fixed_rulings: frozenset[str] = field(default=frozenset(), compare=False)
    """The rulings that its file sets, even to their defaults; a reader's own do not override them."""
    built_in_skills: tuple[S, ...] = field(default=(), repr=False)
    catalog: Catalog = field(default=_, compare=False, repr=False)
    """Its game's, which translates the names of samples and built-in skills."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(getattr(self, f.name) for f in fields(self) if f.compare))

    def __getstate__(self) -> dict[str, Any]:
        """Without what is cached: text hashes differently in another process."""
        return {f.name: getattr(self, f.name) for f in fields(self)}

    @cached_property
    def skills(self) -> tuple[tuple[S, ...], ...]:
        """Each combatant's skills. An encounter's own skill hides a built-in one of its name."""
        return tuple(tuple(map(self.skill, combatant.skills)) for combatant in self.combatants)

    def skill(self, name: str) -> S:
        """A skill by name; a built-in one goes by its name in any language."""
        known: tuple[S, ...] = (*self.own_skills, *self.built_in_skills)
        for skill in known:
            if fold(skill.name) == fold(name):
                return skill
        for skill in self.built_in_skills:
            if fold(name) in (fold(self.catalog.later(skill.name).in_language(c)) for c in LANGUAGES):
                return skill
        hint = suggestion(name, (skill.name for skill in known))
        raise InputError(_("Unknown skill “{name}”. {hint}", name=shown(name), hint=hint), key="skills")

    def skill_label(self, name: str) -> str:
        """A skill's name for the reader: built-in ones are translated, the GM's own are not."""
        skill = self.skill(name)
        return skill.name if skill in self.own_skills else str(self.catalog.later(skill.name))

    def who(self, name: str) -> int:
        """The index of a combatant. Those of a translated sample answer to their English names too."""
        names = [combatant.name for combatant in self.combatants]
        for spelling in (name, str(self.catalog.later(name))):
            if spelling in names:
                return names.index(spelling)
        hint = suggestion(name, names)
        raise InputError(_("Nobody here is called “{name}”. {hint}", name=shown(name), hint=hint))

    def __getitem__(self, name: str) -> C:
        return self.combatants[self.who(name)]

    def with_combatant(self, who: int | str, /, **values: object) -> Self:
        """A copy in which one combatant has other values."""
        index = self.who(who) if isinstance(who, str) else who
        combatants = list(self.combatants)
        combatants[index] = changed(combatants[index], **values)
        return replace(self, combatants=tuple(combatants))

    def with_rulings(self, **values: object) -> Self:
        rulings = changed(self.rulings, **values)
        return replace(self, rulings=rulings, fixed_rulings=self.fixed_rulings.union(values))

    def under(self, rulings: R) -> Self:
        """A copy under a reader's rulings, except for those that the encounter fixes."""
        fixed = {name: getattr(self.rulings, name) for name in self.fixed_rulings}
        merged = changed(rulings, **fixed) if fixed else rulings
        return self if merged == self.rulings else replace(self, rulings=merged)

    def with_every_ruling_fixed(self) -> Self:
        return replace(self, fixed_rulings=frozenset(keys_of(self.rulings.__class__)))

    def __deepcopy__(self, memo: object) -> Self:
        return self


AnyEncounter = Encounter[Any, Any, Any]
