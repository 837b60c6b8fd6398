"""The table for simulation: seeded chance, tactics for every choice, and no events kept."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from math import floor
from random import Random
from typing import Any, TypeVar

from threefronts.rules.core.arguments import one_of
from threefronts.rules.core.dice import Dice
from threefronts.rules.core.encounter import AnyEncounter, Combatant
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import suggestion
from threefronts.rules.core.kinds import shown
from threefronts.rules.core.move import Move
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.scenario import opening_state
from threefronts.rules.core.state import State
from threefronts.rules.core.table import Decision
from threefronts.rules.core.twin.opening import copier
from threefronts.rules.core.twin.twins import Twins
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

MAX_CYCLES = 100
"""A fight that tactics have not ended after this many turns or rounds is undecided."""

TacticsChoice = str | Mapping[str, str] | None
"""The name of everyone's tactics, or a name by team; those left out use the game's default."""

M = TypeVar("M", bound=Move)

_TWINS: dict[Game, Twins] = {}


def tactics_names(game: Game, combatants: Iterable[Combatant], choice: TacticsChoice) -> list[str]:
    default = next(iter(game.tactics))
    names = [
        choice.get(combatant.team, default) if isinstance(choice, Mapping) else choice or default
        for combatant in combatants
    ]
    for name in (*names, *(choice.values() if isinstance(choice, Mapping) else ())):
        if not isinstance(name, str) or name not in game.tactics:
            hint = suggestion(name, game.tactics)
            raise InputError(_("Unknown tactics “{name}”. {hint}", name=shown(name), hint=hint))
    return names


def check_teams(encounter: AnyEncounter, choice: TacticsChoice) -> None:
    """Tactics for a team that is not there would go unused without a word."""
    for team in choice if isinstance(choice, Mapping) else ():
        one_of(team, dict.fromkeys(combatant.team for combatant in encounter.combatants))


def twins_of(game: Game) -> Twins:
    """They last until a name that they took for constant is given another value."""
    if game not in _TWINS or not _TWINS[game].names.are_current:
        _TWINS[game] = Twins(game.step, QuickTable)
    return _TWINS[game]


class QuickTable:
    """Plays a seed exactly as `Fight(encounter, seed).play_out()` does, only faster."""

    state: State
    first_fallen: list[int]
    """Who dropped first in the last fight, if anyone did. Of several in one step, it is one by lot."""

    def __init__(self, encounter: AnyEncounter, tactics: TacticsChoice = None) -> None:
        self._game = game = game_of(encounter)
        self._tactics_names = tactics_names(game, encounter.combatants, tactics)
        self._opening = copier(opening_state(game.state_type, encounter))
        self._take_up(twins_of(game))
        self._generator = Random(0)
        self._random = self._generator.random

    def _take_up(self, twins: Twins) -> None:
        game = self._game
        self._step = twins.of(game.step, game.state_type, type(self))
        tactics = {name: game.policies(name) for name in set(self._tactics_names)}
        for policies in tactics.values():
            policies |= {key: twins.of(each, game.state_type, None, None) for key, each in policies.items()}
        self._tactics = [tactics[name] for name in self._tactics_names]

    def play(self, seed: int, prepare: Callable[[State], None] | None = None) -> State:
        """`prepare` may change the opening state."""
        try:
            return self._play(seed, prepare)
        except Exception as error:
            in_a_twin = error
        # The rules as written fail in the same way, and their traceback shows their own lines.
        self._take_up(Twins())
        self._play(seed, prepare)
        raise in_a_twin

    def _play(self, seed: int, prepare: Callable[[State], None] | None) -> State:
        self._generator.seed(seed)
        state = self.state = self._opening()
        state.draw_lots(seed)
        if prepare:
            prepare(state)
        step = self._step
        while not state.fallen and not state.over and state.cycle <= MAX_CYCLES:
            step(state, self)
        first = state.fallen
        self.first_fallen = (state.by_preference(first) if len(first) > 1 else first)[:1]
        while not state.over and state.cycle <= MAX_CYCLES:
            step(state, self)
        return state

    def roll(self, dice: Dice, purpose: str, who: int) -> int:
        return dice.shown(self._random()) + dice.bonus

    def draw(self, pile: list[int], purpose: str, who: int) -> int:
        return pile.pop(floor(self._random() * len(pile)))

    def choose(self, decision: Decision[Any, Any, M], who: int, about: object) -> M:
        tactics = self._tactics[who if who < len(self._tactics) else self._teammate(who)]
        move: M = tactics[decision.name](self.state, who, about)
        return move

    def _teammate(self, summoned: int) -> int:
        teams = [combatant.team for combatant in self.state.encounter.combatants]
        return teams.index(teams[summoned])

    def entered(self, purpose: str, who: int) -> int | None:
        return None

    def note(self, kind: str, rule: str, /, *sums: object, **facts: object) -> None:
        pass
