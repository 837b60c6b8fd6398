"""A fight as it stands."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, fields
from hashlib import shake_128
from struct import unpack
from typing import Any, ClassVar, Self

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.memory import remembered


def each(start: Callable[[Any], object]) -> Any:
    """A list with an entry for each combatant, at first `start(combatant)`. It grows when someone joins."""
    return field(default_factory=list, metadata={"each": start})


def at_start(start: Callable[[Any], object]) -> Any:
    """A field that is at first `start(encounter)`."""
    return field(default=None, metadata={"at_start": start})


def derived(work_out: Callable[[Any], object]) -> Any:
    """A field that is always `work_out(encounter)`, and so is not saved."""
    return field(init=False, repr=False, compare=False, metadata={"derived": work_out})


@dataclass
class State:
    """Each game adds its own fields. Saved fights keep them by name, so a new one needs a default.

    A field holds numbers, text, and lists, tuples, sets, dicts, dataclasses and moves of those.
    How it starts follows from the encounter alone, so a simulation copies one opening for all its fights.
    """

    who_facts: ClassVar[tuple[str, ...]] = ("who", "target", "targets")
    """The facts of its events that hold a combatant, or a list of them."""

    encounter: AnyEncounter = field(repr=False)
    hp: list[int] = field(default_factory=list, metadata={"each": lambda combatant: combatant.max_hp})
    """Never below 0."""
    fallen: list[int] = field(default_factory=list)
    """Who has dropped, in order. The revived stay listed."""
    removed: list[int] = field(default_factory=list)
    """Whom the GM has taken out of the fight. They have no HP, and only the GM can bring them back."""
    cycle: int = 0
    """The turn or round under way, from 1."""
    over: bool = False
    winner: str | None = None
    """A team; None while the fight lasts, or if it ends with no winner."""
    is_staged: bool = False
    """Whether `scenario` has a say in this fight. The next four are for it to keep."""
    awaited: tuple[int, ...] = ()
    """Who has yet to arrive. Until then they have no HP, and have not fallen."""
    hidden: tuple[int, ...] = ()
    """Who is unseen now by all but their own team. They cannot be picked as a target."""
    cycles_done: int = 0
    goal_outcome: str = ""
    """Why the goal has ended the fight, if it has."""
    tie_seed: int | None = None
    """Settles `preference`. A worked example has none, and goes by the order of its encounter."""
    preference: Sequence[int] = field(init=False, repr=False, compare=False)
    """A lot for each combatant. Where tactics see nothing to choose between two, the lower is picked.

    The lots hold for the whole fight and use up no roll, so undo cannot change them or the dice.
    """

    def __post_init__(self) -> None:
        for name, start in _declared(type(self), "at_start"):
            if getattr(self, name) is None:
                setattr(self, name, start(self.encounter))
        self.take_up(self.encounter)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """What is derived from the encounter is shared, as the encounter is."""
        return type(self)(**{f.name: deepcopy(getattr(self, f.name), memo) for f in fields(self) if f.init})

    def draw_lots(self, seed: int | None) -> None:
        self.tie_seed, self.preference = seed, _lots(seed, len(self.encounter.combatants))

    def team_of(self, who: int) -> str:
        """The name that a combatant would win under, as things stand."""
        return str(self.encounter.combatants[who].team)

    def is_in_play(self, who: int) -> bool:
        return self.hp[who] > 0

    def is_down(self, who: int) -> bool:
        return not self.hp[who] and who not in self.awaited

    def can_still_arrive(self, who: int) -> bool:
        """Of one who is awaited."""
        return True

    def take_spending(self, who: int) -> None:
        """As someone enters: whatever but HP their sheet says that they have already spent."""

    def follow_reveal(self, who: int) -> None:
        """For a state that has worked something out from `hidden`."""

    def knowing_of(self, who: int) -> list[int]:
        """Those whose players know of someone hidden or awaited."""
        everyone = self.encounter.combatants
        return [other for other, one in enumerate(everyone) if one.team == everyone[who].team]

    def is_known(self, who: int, sees: Collection[int]) -> bool:
        """Whether a reader who may know the secrets of `sees` knows of `who`."""
        is_secret = who in self.hidden or who in self.awaited
        return not is_secret or any(other in sees for other in self.knowing_of(who))

    def is_shown(self, who: int, sees: Collection[int]) -> bool:
        """Whether a board has a piece for `who`."""
        return who not in self.awaited and self.is_known(who, sees)

    def told_of(self, kind: str, facts: Mapping[str, Any]) -> set[int]:
        """The combatants whom an event speaks of, going by the names of its facts."""
        told = (facts[name] for name in self.who_facts if name in facts)
        return {
            who for fact in told for who in (fact if isinstance(fact, list) else [fact]) if type(who) is int
        }

    def seat_of(self, who: int) -> int:
        """The combatant whose player also plays `who`."""
        return who

    @property
    def draws_are_real(self) -> bool:
        """Whether the players have said that they hold the pile, so that only they can tell what is drawn."""
        return False

    def by_preference(self, among: Iterable[int]) -> list[int]:
        """`min` and `max` give the first of equals, so over this they break a tie fairly."""
        return sorted(among, key=self.preference.__getitem__)

    def volunteers(self, who: int, asked: Sequence[int], is_willing: Callable[[int], object]) -> bool:
        """Where several are asked in turn until one agrees: `who` leaves it to any preferred one to come."""
        lots, later = self.preference, asked[asked.index(who) + 1 :]
        return bool(is_willing(who)) and not any(lots[one] < lots[who] and is_willing(one) for one in later)

    def take_up(self, encounter: AnyEncounter) -> None:
        """Go on with an encounter in which combatants have changed, or been added at the end."""
        self.encounter = encounter
        self.draw_lots(self.tie_seed)
        for name, work_out in _declared(type(self), "derived"):
            setattr(self, name, work_out(encounter))
        for name, start in _declared(type(self), "each"):
            entries = getattr(self, name)
            entries += map(start, encounter.combatants[len(entries) :])


def _lots(seed: int | None, count: int) -> Sequence[int]:
    """A latecomer's lot follows the others' and leaves them as they were."""
    return range(count) if seed is None else unpack(f"<{count}Q", shake_128(b"%d" % seed).digest(8 * count))


def equal_best(worths: Mapping[int, float]) -> list[int]:
    """All those between whom only `preference` would choose."""
    most = max(worths.values(), default=0)
    return [who for who, worth in worths.items() if worth == most]


@remembered
def _declared(state_type: type[State], how: str) -> list[tuple[str, Callable[[Any], object]]]:
    return [(each.name, each.metadata[how]) for each in fields(state_type) if how in each.metadata]
