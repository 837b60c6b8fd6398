"""A game's manifest: all that shared code knows of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from inspect import get_annotations
from pathlib import Path
from typing import Any, NoReturn

from threefronts.rules.core.common_keys import CommonKeys
from threefronts.rules.core.corrections import Correctable, correct_hp, correctable_hp
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.formula import Formula
from threefronts.rules.core.keys import keys_of, read_record
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.palette import Token
from threefronts.rules.core.scenario_check import check_scenario
from threefronts.rules.core.state import State
from threefronts.rules.core.table import Policy, Table, Tactics
from threefronts.rules.core.teams import check_two_teams
from threefronts.rules.core.toml_file import read_toml
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

TURNS, ROUNDS = _.later("turns"), _.later("rounds")


@dataclass(frozen=True)
class NoRulings:
    pass


class _Policies(dict[str, Policy[Any, Any, Any]]):
    def __init__(self, name: str, policies: Tactics) -> None:
        super().__init__(policies)
        self.name = name

    def __missing__(self, decision: str) -> NoReturn:
        message = _.later("The tactics “{name}” have no policy for the decision “{decision}”.")
        raise InputError(message(name=self.name, decision=decision))


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """Whatever has a default is optional, and each tool leaves out what a game lacks."""

    id: str
    """Also the name of its `threefronts.games` entry point."""
    name: Phrase
    guide: str
    """Where its `Guide` is, as "module:NAME". Only widgets import it."""
    book: str
    """The package that holds its chapters and their data."""
    samples: Path
    """A folder with `encounters/*.toml`, and perhaps `library.toml` and the built-in `skills.toml`."""
    combatant_type: type[Any]
    """A `Combatant` that derives from `CommonKeys`, with keys for "name", "hp" and the `group_key`."""
    state_type: type[State]
    """Called with an encounter alone, it is the state before anything is dealt or rolled."""
    step: Callable[[Any, Table], None]
    """(state, table): plays the next phase or the next fighter's go. Every cycle asks the table something."""
    tactics: Mapping[str, Tactics]
    """The first is the default."""

    own_title: Phrase | None = None
    """What its players call it, where `name` is the book's word for it."""
    emblem: str = "⚔"
    pitch: Phrase | None = None
    colors: tuple[str, str] = ("#15608a", "#83c6ee")
    """Its accent on a light page and on a dark one."""
    order: int = 100
    """Its place in a list of games, lowest first."""

    check: Callable[[AnyEncounter], None] = check_two_teams
    """Raises an InputError, citing the rule, if the encounter cannot be fought."""
    skill_type: type[Any] | None = None
    arena: Any = None
    """Where its skills are made of the shared effects, what those need it to do: an `effects.arena.Arena`."""
    rulings_type: type[Any] = NoRulings

    group_key: str = "team"
    """The key that says whose a combatant is: the players run one such group."""
    allied_by: tuple[str, ...] = ()
    """Other keys that can put combatants on one team."""
    players_group: str | None = None
    """The group that is the players' where an encounter names none. Without one, the GM is asked."""
    players_label: Phrase = field(default=_.later("The players' team"))
    """What the GM picks it under."""

    cycles: Phrase = TURNS
    """What it calls the cycles of a fight."""
    clock_lifted_by: str | None = None
    """Where a turn limit ends most fights, the key of the ruling that lifts it when true."""

    correctable: Callable[[Any, int], Correctable] = correctable_hp
    """(state, who): what the GM may set by ruling, "hp" first."""
    correct: Callable[[Any, Table, int, str, Any], None] = correct_hp
    """(state, table, who, what, value): sets one of those, even in mid-step, and settles what follows."""
    admit: Callable[[Any, Table, int], None] = lambda state, table, who: None
    """(state, table, who): finds a latecomer a place and a turn, or raises an InputError."""
    opening_keys: tuple[str, ...] = ()
    """A combatant's keys that are read only as it enters a fight, and so cannot be changed in one."""
    formulas: Mapping[str, Formula] = field(default_factory=dict)
    """All its arithmetic, by name."""
    ruled_formulas: Callable[[Any], Mapping[str, Formula]] = lambda rulings: {}
    """For each key of its rulings that holds a formula, the one in force: the GM's or the book's."""

    attacks: Callable[[AnyEncounter], Iterable[Attack]] | None = None
    """Exact odds of each basic attack between each hostile ordered pair."""
    attack_types: Mapping[str, Phrase] = field(default_factory=dict)
    """The label of each type of those attacks."""
    skills_in_attacks: Callable[[AnyEncounter, int], Iterable[Any]] = lambda encounter, who: ()
    """Those that serve as a combatant's basic attacks, if their odds count all that they do."""
    preview: Callable[[Any, int, Any], Distribution | None] = lambda state, who, move: None
    """(state, who, move): the damage that a legal move would deal, from what `who` can know."""
    opening_targets: Callable[[AnyEncounter], Mapping[int, Sequence[int]]] = lambda encounter: {}
    """Whom each combatant would attack first, by rule where there is one, else by default tactics.

    It lists all who tie for that, and none if there is no attack to make.
    """
    levers: Mapping[str, str] = field(default_factory=dict)
    """For each attack type, the key of a stat that makes it hurt more often."""
    ruled_levers: Callable[[Any], Mapping[str, str]] = lambda rulings: {}
    """Those that a GM's own formulas put in their place."""
    raised_with: Mapping[str, str] = field(default_factory=dict)
    """For a lever that bears on only some of its attacks, the stat that is raised along with it."""
    caveat: Phrase | None = None
    """What its figures of hitting and damage rest on. Whatever shows such figures says it, once."""
    is_caveat_lifted: Callable[[Any], bool] = lambda rulings: False
    """Whether a group's rulings have replaced that. Ask `caveat_under`."""
    own_caveat: Callable[[AnyEncounter], str] = lambda encounter: ""
    """What one encounter's figures rest on besides. `caveat_for` gives both."""

    strengthened: Callable[[Any, int, Any], Any] | None = None
    """(combatant, by, rulings): the combatant with attacks `by` points better, or worse, for balancing."""
    places: Callable[[AnyEncounter, Any], Iterable[Mapping[str, object]]] | None = None
    """(encounter, combatant): the free places for one more like it, best first, as values of its keys."""

    token: Callable[[AnyEncounter, int], Token] | None = None
    """(encounter, who): a combatant as a piece for an online table."""

    def __post_init__(self) -> None:
        if missing := {"name", "hp", self.group_key, *self.allied_by} - keys_of(self.combatant_type).keys():
            raise TypeError(f"{self.combatant_type.__name__} lacks these keys: {', '.join(sorted(missing))}")
        if not issubclass(self.combatant_type, CommonKeys):
            raise TypeError(f"{self.combatant_type.__name__} must derive from CommonKeys")
        if self.attacks and not self.attack_types:
            raise TypeError("A game with `attacks` needs `attack_types`")
        if not self.tactics:
            raise TypeError("A game needs at least one entry in `tactics`")
        if get_annotations(self.state_type) and "__dataclass_fields__" not in vars(self.state_type):
            raise TypeError(f"{self.state_type.__name__} needs @dataclass")

    @property
    def subtitle(self) -> str:
        return _("Unofficial guide to {title}", title=self.own_title) if self.own_title else ""

    def caveat_under(self, rulings: Any) -> Phrase | None:
        return None if self.is_caveat_lifted(rulings) else self.caveat

    def caveat_for(self, encounter: AnyEncounter) -> str:
        return f"{self.caveat_under(encounter.rulings) or ''} {self.own_caveat(encounter)}".strip()

    def levers_under(self, rulings: Any) -> Mapping[str, str]:
        return {**self.levers, **self.ruled_levers(rulings)}

    def policies(self, tactics: str) -> dict[str, Policy[Any, Any, Any]]:
        return _Policies(tactics, self.tactics[tactics])

    @cached_property
    def catalog(self) -> Catalog:
        """The one that translates its name, and so the names in its samples and built-in skills."""
        return Catalog(self.name.module)

    @cached_property
    def skills(self) -> tuple[Any, ...]:
        """The built-in skills."""
        return self.read_skills(sample_data(self, "skills").get("skill", ()))

    def read_skills(self, tables: Iterable[object]) -> tuple[Any, ...]:
        return tuple(read_record(self.skill_type, table) for table in tables) if self.skill_type else ()

    def check_whole(self, encounter: AnyEncounter) -> None:
        """Its own `check`, and then what holds in every game."""
        self.check(encounter)
        if encounter.is_staged or any(one.current_hp for one in encounter.combatants):
            check_scenario(encounter)

    def on_the_clock(self, encounter: AnyEncounter) -> bool:
        """Whether a turn limit ends the fight with no goal to decide it, so that a win rate says little."""
        has_a_limit = self.clock_lifted_by is not None and not getattr(
            encounter.rulings, self.clock_lifted_by
        )
        return has_a_limit and not encounter.goal


@cache
def sample_data(game: Game, name: str) -> dict[str, Any]:
    """A TOML file of a game's samples; empty if there is none. The result is shared: do not change it."""
    return read_toml(game.samples / f"{name}.toml")
