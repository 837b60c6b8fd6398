"""What each game gives to the machinery that plays, simulates and tabulates it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from threefronts.rules.core.keys import read_record
from threefronts.rules.games import sample_data

if TYPE_CHECKING:
    from threefronts.rules.core.distribution import Distribution
    from threefronts.rules.core.encounter import AnyEncounter
    from threefronts.rules.core.kinds import Kind
    from threefronts.rules.core.odds import Attack
    from threefronts.rules.core.palette import Token
    from threefronts.rules.core.table import Move, Table, Tactics
    from threefronts.rules.language import Phrase


class State:
    """A fight as it stands. Each game adds its own fields; all must survive `copy.deepcopy`."""

    def __init__(self, encounter: AnyEncounter) -> None:
        self.encounter = encounter
        self.hp: list[int] = [combatant.max_hp for combatant in encounter.combatants]
        """Never below 0."""
        self.fallen: list[int] = []
        """Who has dropped, in order. The revived stay listed."""
        self.cycle = 0
        """The turn or round under way, from 1."""
        self.over = False
        self.winner: str | None = None
        """A team; None while the fight lasts, or if it ends with no winner."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and vars(self) == vars(other)


class Game(ABC):
    id: str
    combatant_type: type[Any]
    skill_type: type[Any]
    rulings_type: type[Any]
    attack_types: Mapping[str, Phrase]
    levers: Mapping[str, str]
    """For each attack type, the key of a stat that makes it hurt more often."""
    raised_with: Mapping[str, str] = MappingProxyType({})
    """For a lever that bears on only some of its attacks, the stat that is raised along with it."""
    tactics: Mapping[str, Tactics]
    """At least two; the first is the default."""
    group_key = "side"
    """The key that says whose a combatant is: the players run one such group."""
    caveat: Phrase | None = None
    """What must stand beside every figure of hitting and damage, if anything."""

    def on_the_clock(self, encounter: AnyEncounter) -> bool:
        """Whether a turn limit ends the fight, so that a win rate says little."""
        return False

    @cached_property
    def skills(self) -> tuple[Any, ...]:
        """The built-in skills."""
        return tuple(read_record(self.skill_type, s) for s in sample_data(self.id, "skills")["skill"])

    @abstractmethod
    def check(self, encounter: AnyEncounter) -> None:
        """Raise an InputError, citing the rule, if the encounter cannot be fought."""

    @abstractmethod
    def start(self, encounter: AnyEncounter) -> State:
        """The state before anything is dealt or rolled."""

    @abstractmethod
    def step(self, state: Any, table: Table) -> None:
        """Play the next phase or the next fighter's go. Every cycle asks the table something."""

    @abstractmethod
    def correctable(self, state: Any, who: int) -> Mapping[str, tuple[Kind, Phrase | str, object]]:
        """What the GM may set by ruling, "hp" first: its kind, label and present value."""

    @abstractmethod
    def correct(self, state: Any, table: Table, who: int, what: str, value: Any) -> None:
        """Set one of those between two steps, note it, and settle what follows from it."""

    @abstractmethod
    def attacks(self, encounter: AnyEncounter) -> Iterable[Attack]:
        """Exact odds of each basic attack between each hostile ordered pair."""

    @abstractmethod
    def preview(self, state: Any, who: int, move: Move) -> Distribution | None:
        """The damage that a legal move would deal, from what `who` can know; None if no attack."""

    @abstractmethod
    def opening_targets(self, encounter: AnyEncounter) -> Mapping[int, int | None]:
        """Whom each combatant would attack first, by rule where there is one, else by default tactics."""

    @abstractmethod
    def strengthened(self, combatant: Any, by: int) -> Any:
        """The combatant with attacks `by` points better, or worse, for balancing."""

    @abstractmethod
    def places(self, encounter: AnyEncounter, combatant: Any) -> Iterable[Mapping[str, object]]:
        """The free places for one more like `combatant`, best first, as values of its keys."""

    @abstractmethod
    def token(self, encounter: AnyEncounter, who: int) -> Token:
        """A combatant as a piece for an online table."""
