"""A game's manifest: all that shared code knows of it."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.keys import read_record
from threefronts.rules.core.kinds import Kind
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.palette import Token
from threefronts.rules.core.state import State
from threefronts.rules.core.table import Move, Table, Tactics
from threefronts.rules.language import Catalog, Phrase

Correctable = Mapping[str, tuple[Kind, Phrase | str, object]]
"""By name, the kind, label and present value of each thing that the GM may set."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    id: str
    """Also the name of its `threefronts.games` entry point."""
    name: Phrase
    catalog: Catalog
    """Translates the names in its samples and built-in skills."""
    emblem: str
    pitch: Phrase
    colors: tuple[str, str]
    """Its accent on a light page and on a dark one."""
    order: int
    """Its place in a list of games, lowest first."""

    guide: str
    """Where its `Guide` is, as "module:NAME". Only widgets import it."""
    book: str
    """The package that holds its chapters and their data."""
    samples: Path

    combatant_type: type[Any]
    skill_type: type[Any]
    rulings_type: type[Any]
    group_key: str = "side"
    """The key that says whose a combatant is: the players run one such group."""

    check: Callable[[AnyEncounter], None]
    """Raises an InputError, citing the rule, if the encounter cannot be fought."""
    start: Callable[[AnyEncounter], State]
    """The state before anything is dealt or rolled."""
    step: Callable[[Any, Table], None]
    """(state, table): plays the next phase or the next fighter's go. Every cycle asks the table something."""
    tactics: Mapping[str, Tactics]
    """The first is the default."""
    on_the_clock: Callable[[AnyEncounter], bool] = lambda encounter: False
    """Whether a turn limit ends the fight, so that a win rate says little."""

    correctable: Callable[[Any, int], Correctable]
    """(state, who): what the GM may set by ruling, "hp" first."""
    correct: Callable[[Any, Table, int, str, Any], None]
    """(state, table, who, what, value): sets one of those between two steps, and settles what follows."""

    attack_types: Mapping[str, Phrase]
    attacks: Callable[[AnyEncounter], Iterable[Attack]]
    """Exact odds of each basic attack between each hostile ordered pair."""
    preview: Callable[[Any, int, Move], Distribution | None]
    """(state, who, move): the damage that a legal move would deal, from what `who` can know."""
    opening_targets: Callable[[AnyEncounter], Mapping[int, int | None]]
    """Whom each combatant would attack first, by rule where there is one, else by default tactics."""
    levers: Mapping[str, str]
    """For each attack type, the key of a stat that makes it hurt more often."""
    raised_with: Mapping[str, str] = field(default_factory=dict)
    """For a lever that bears on only some of its attacks, the stat that is raised along with it."""
    caveat: Phrase | None = None
    """What must stand beside every figure of hitting and damage, if anything."""

    strengthened: Callable[[Any, int], Any]
    """(combatant, by): the combatant with attacks `by` points better, or worse, for balancing."""
    places: Callable[[AnyEncounter, Any], Iterable[Mapping[str, object]]]
    """(encounter, combatant): the free places for one more like it, best first, as values of its keys."""

    token: Callable[[AnyEncounter, int], Token]
    """(encounter, who): a combatant as a piece for an online table."""

    @cached_property
    def skills(self) -> tuple[Any, ...]:
        """The built-in skills."""
        return tuple(read_record(self.skill_type, s) for s in sample_data(self, "skills")["skill"])


@cache
def sample_data(game: Game, name: str) -> dict[str, Any]:
    """A TOML file of a game's samples. The result is shared: do not change it."""
    return tomllib.loads((game.samples / f"{name}.toml").read_text("utf-8"))
