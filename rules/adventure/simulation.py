"""An adventure played many times, and any one of those runs played again."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from threefronts.rules.adventure.adventure import Adventure, gets_through
from threefronts.rules.adventure.results import AdventureResults
from threefronts.rules.adventure.tally import Runner, RunTally, fight_seed, tactics_in
from threefronts.rules.core.arguments import one_of, whole
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.quick_table import TacticsChoice
from threefronts.rules.language import Catalog
from threefronts.rules.prep.simulation import DEFAULT_FIGHTS, Slices, batches

if TYPE_CHECKING:
    from threefronts.rules.core.encounter import AnyEncounter
    from threefronts.rules.core.fight import Fight

_ = Catalog(__name__)


class AdventureSimulation(Slices[AdventureResults]):
    """Its `fights` and `played` count whole runs."""

    def __init__(
        self,
        adventure: Adventure,
        fights: int = DEFAULT_FIGHTS,
        seed: int | None = None,
        tactics: TacticsChoice = None,
        *,
        skip: int = 0,
    ) -> None:
        super().__init__(fights, seed, skip)
        check_playable(adventure, tactics)
        self.results = AdventureResults(adventure, self.seed, tactics, RunTally.blank(adventure))
        self._runner = Runner(adventure, tactics)

    @property
    def played(self) -> int:
        return self.results.fights

    def _play(self, seeds: Iterator[int]) -> None:
        self._runner.play(self.results.tally, seeds)

    def _share_out(self, seeds: range, cores: int) -> None:
        from threefronts.rules.prep.workers import shared_out

        results = self.results
        tactics = dict(results.tactics) if isinstance(results.tactics, Mapping) else results.tactics
        for tally in shared_out(partial(_tally, results.adventure, tactics), seeds, cores):
            results.tally.add(tally)


def _tally(adventure: Adventure, tactics: TacticsChoice, seeds: range) -> RunTally:
    tally, runner = RunTally.blank(adventure), Runner(adventure, tactics)
    for batch in batches(seeds):
        runner.play(tally, batch)
    return tally


def check_playable(adventure: Adventure, tactics: TacticsChoice = None) -> None:
    if not isinstance(adventure, Adventure):
        raise InputError(_("This is no adventure. Make one with Adventure.of or load_adventure."))
    adventure.check()
    teams = dict.fromkeys(one.team for encounter in adventure.encounters for one in encounter.combatants)
    for team in tactics if isinstance(tactics, Mapping) else ():
        one_of(team, teams)


def simulate_adventure(
    adventure: Adventure,
    fights: int = DEFAULT_FIGHTS,
    seed: int | None = None,
    tactics: TacticsChoice = None,
    *,
    cores: int | None = None,
) -> AdventureResults:
    """Play that many whole runs. One seed gives one result, on any number of cores."""
    return AdventureSimulation(adventure, fights, seed, tactics).finish(cores)


def replay(adventure: Adventure, run: int, tactics: TacticsChoice = None) -> list[Fight]:
    """The fights of the run with that seed, each played out, as far as the party got."""
    from threefronts.rules.core.fight import Fight

    check_playable(adventure, tactics)
    fights: list[Fight] = []
    encounter: AnyEncounter | None = adventure.encounters[0]
    while encounter:
        index = len(fights)
        fight = Fight(encounter, fight_seed(whole("run", run), index), tactics_in(adventure, index, tactics))
        fight.play_out()
        fights.append(fight)
        is_through = gets_through(fight.state, range(len(adventure.party)))
        encounter = adventure.after(index, fight.state) if is_through else None
    return fights
