"""An encounter: who fights, with which skills, under which rulings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from numbers import Integral
from typing import Any, Generic, Protocol, Self, TypeVar

from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.goal import NO_GOAL, Goal
from threefronts.rules.core.keys import changed, keys_of, known_keys, suggestion
from threefronts.rules.core.kinds import Kind, Text, fold, shown
from threefronts.rules.core.skill_names import SkillNames, without_mark
from threefronts.rules.language import LANGUAGES, Catalog

_ = Catalog(__name__)

MAX_COMBATANTS = 200
MAX_SKILLS = 200
"""Of an encounter's own, with its statuses."""


class Combatant(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def skills(self) -> tuple[str, ...]:
        """A key of this name, or else `skills = ()`."""

    @property
    def max_hp(self) -> int: ...
    @property
    def starting_hp(self) -> int: ...
    @property
    def is_worn(self) -> bool: ...
    @property
    def is_late(self) -> bool: ...
    @property
    def hidden(self) -> bool: ...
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
    players: str = ""
    """The group that the players run; blank if that is not known."""
    group_key: str = field(default="team", compare=False, repr=False)
    """Its game's."""
    _offshoots: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """Groups made of former players alone: the players' own, part of the way through a renaming."""
    goal: Goal = NO_GOAL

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

    @cached_property
    def members(self) -> Mapping[str, tuple[int, ...]]:
        """Who is in each of its sides or factions, which are in the order of their first members."""
        groups = [getattr(combatant, self.group_key) for combatant in self.combatants]
        return {
            group: tuple(who for who, own in enumerate(groups) if own == group)
            for group in dict.fromkeys(groups)
        }

    @cached_property
    def is_staged(self) -> bool:
        """Whether it is more than a fight to the finish, with everyone there, seen and unhurt."""
        return bool(self.goal) or any(one.is_late or one.hidden or one.is_worn for one in self.combatants)

    @property
    def first_player(self) -> int:
        """One of those whose goal it is. Where the players are not known, they are the first group."""
        return self.members.get(self.players, (0,))[0]

    @property
    def groups(self) -> tuple[str, ...]:
        return tuple(self.members)

    @cached_property
    def skill_names(self) -> SkillNames:
        return SkillNames([(one, self.names_of(one)) for one in (*self.own_skills, *self.built_in_skills)])

    def skill(self, name: str) -> S:
        """A skill by name, as `SkillNames` reads that. A built-in one goes by its name in any language."""
        known: tuple[S, ...] = (*self.own_skills, *self.built_in_skills)
        word = fold(name)
        for skill in known:
            if fold(skill.name) == word:
                return skill
        found: S | None = self.skill_names.find(str(name))
        if found:
            return found
        marked = self.skill_names.ways_to_mark(str(name))
        hint = (
            suggestion("", marked) if marked else suggestion(name, self.skill_spellings(), self.skill_label)
        )
        raise InputError(_("Unknown skill “{name}”. {hint}", name=shown(name), hint=hint), key="skills")

    def skill_spellings(self) -> list[str]:
        """Every name that `skill` answers to."""
        return [name for skill in (*self.own_skills, *self.built_in_skills) for name in self.names_of(skill)]

    def names_of(self, skill: S) -> list[str]:
        if any(own.name == skill.name and own == skill for own in self.own_skills):
            return [skill.name]
        return [self.catalog.later(skill.name).in_language(code) for code in LANGUAGES]

    def skill_label(self, name: str) -> str:
        """A skill's name for the reader: built-in ones are translated, the GM's own are not."""
        skill = self.skill(name)
        stem, mark = without_mark(skill)
        if skill in self.own_skills or any(own.name == stem for own in self.own_skills):
            return skill.name
        label = f"{self.catalog.later(stem)} {mark}".strip()
        return name if any(fold(own.name) == fold(label) for own in self.own_skills) else label

    def skill_labels(self, combatant: C) -> list[str]:
        """Each of a combatant's skills once, as in "Tonic ×3" if it has several."""
        listed = Counter(map(self.skill_label, combatant.skills))
        return [f"{label} ×{times}" if times > 1 else label for label, times in listed.items()]

    def who(self, name: int | str) -> int:
        """The index of a combatant. Those of a translated sample answer to their English names too."""
        if isinstance(name, Integral) and -len(self.combatants) <= int(name) < len(self.combatants):
            return int(name) % len(self.combatants)
        names = [combatant.name for combatant in self.combatants]
        if not isinstance(name, str):
            message = _.later("{value} should be a combatant's name, or an index from 0 to {last}.")
            raise InputError(message(value=shown(repr(name)), last=len(names) - 1))
        for spelling in (name, str(self.catalog.later(name))):
            if spelling in names:
                return names.index(spelling)
        hint = suggestion(name, names)
        raise InputError(_("Nobody here is called “{name}”. {hint}", name=shown(name), hint=hint))

    def __getitem__(self, name: int | str) -> C:
        return self.combatants[self.who(name)]

    def with_combatant(self, who: int | str, /, **values: object) -> Self:
        """A copy in which one combatant has other values."""
        index = self.who(who)
        combatants = list(self.combatants)
        with located(combatants[index].name):
            edited = changed(combatants.pop(index), **values)
            self.check_fits(edited, combatants)
        combatants.insert(index, edited)
        goal = self.goal.renamed(lambda name: edited.name if name == self.combatants[index].name else name)
        return self._with_players_following(replace(self, combatants=tuple(combatants), goal=goal), index)

    def with_cast(self, combatants: Iterable[C]) -> Self:
        """A copy with other combatants. Whoever has gone leaves the goal too."""
        cast = {combatant.name: combatant for combatant in combatants}
        goal = self.goal.renamed(lambda name: name if name in cast else "")
        return replace(self, combatants=tuple(cast.values()), goal=goal)

    def check_fits(self, combatant: C, others: Iterable[C]) -> None:
        """Its name must be its own, and its skills known."""
        if any(other.name == combatant.name for other in others):
            raise InputError(_("The name “{name}” is used twice.", name=combatant.name), key="name")
        for name in combatant.skills:
            self.skill(name)

    def _with_players_following(self, after: Self, who: int) -> Self:
        """The players' group is renamed by moving each of its members to the new name."""
        old, new = (getattr(encounter.combatants[who], self.group_key) for encounter in (self, after))
        if old == new or not isinstance(self._group_kind, Text):
            return after
        has_no_others = new in self._offshoots or new not in self.groups
        is_ours = has_no_others and old in {self.players, *self._offshoots}
        offshoots = self._offshoots | {new} if is_ours else self._offshoots - {new}
        if old != self.players or old in after.groups:
            return replace(after, _offshoots=offshoots)
        return replace(after, players=new if is_ours else "", _offshoots=offshoots)

    @property
    def _group_kind(self) -> Kind:
        keys = keys_of(self.combatants[0].__class__) if self.combatants else {}
        return keys[self.group_key].kind if self.group_key in keys else Text()

    def with_players(self, group: str) -> Self:
        """A copy in which the players run another side or faction."""
        name = str(self._group_kind.read(group))
        if not (found := [known for known in self.groups if fold(known) == fold(name)]):
            hint = suggestion(name, self.groups)
            message = _("“{word}” is not a choice here. {hint}", word=shown(group), hint=hint)
            raise InputError(message, key="players")
        return replace(self, players=name if name in found else found[0], _offshoots=frozenset())

    def with_rulings(self, /, **values: object) -> Self:
        names = known_keys(dict.fromkeys(values, True), keys_of(self.rulings.__class__))
        rulings = changed(self.rulings, **dict(zip(names, values.values(), strict=True)))
        return replace(self, rulings=rulings, fixed_rulings=self.fixed_rulings.union(names))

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
