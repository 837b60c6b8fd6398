"""Simulate: whole fights, played a slice at a time."""

from __future__ import annotations

from threefronts.rules.core.fight import Fight
from threefronts.rules.core.kinds import OneOf, Whole
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.language import Catalog, Phrase, comma
from threefronts.rules.prep.simulation import DEFAULT_FIGHTS, MAX_FIGHTS, Simulation
from threefronts.widgets.fight.handoff import first_seats, hand_over
from threefronts.widgets.kit.controls import button, controls, select, verdict
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep.bench import Bench
from threefronts.widgets.prep.findings import charts, headline
from threefronts.widgets.prep.pieces import empty, progress, section
from threefronts.widgets.rulebook import rulebook_for

_ = Catalog(__name__)

_SIZES = (1000, DEFAULT_FIGHTS, 100_000)


class Simulate(Bench):
    fights = DEFAULT_FIGHTS

    def __init__(self, game_id: str) -> None:
        self._ours = self._theirs = next(iter(game_by_id(game_id).tactics))
        super().__init__(game_id)

    def encounter_changed(self) -> None:
        super().encounter_changed()
        self.simulation: Simulation | None = None
        self.simulating = False
        self._armed: set[str] | None = None

    @property
    def tactics(self) -> dict[str, str]:
        """By team. The players' allies fight as the players do."""
        friends = self.players_team
        return {
            one.team: self._ours if one.team == friends else self._theirs for one in self.encounter.combatants
        }

    @property
    def _tactics_names(self) -> dict[str, Phrase]:
        return {code: rulebook_for(self.game_id).tactics[code].title for code in self.game.tactics}

    @action
    def simulate(self) -> None:
        self.require_players()
        self.simulation = Simulation(self.encounter, self.fights, tactics=self.tactics)
        self.simulating = True
        self.advance_simulation()

    def advance_simulation(self) -> None:
        if self.simulation and self.simulating:
            self.simulation.advance()
            self.simulating = not self.simulation.done

    @action
    def stop_simulation(self) -> None:
        self.simulating = False

    @action
    def set_fights(self, fights: int) -> None:
        self.fights = Whole(1, MAX_FIGHTS).read(fights)
        self.simulate()

    @action
    def set_tactics(self, for_players: bool, name: str) -> None:
        name = OneOf(self._tactics_names).read(name)
        if for_players:
            self._ours = name
        else:
            self._theirs = name
        self.assumptions_changed()

    @action
    def replay(self, worst: bool) -> None:
        if self.simulation:
            results = self.simulation.results
            outlook = results.outlook(self.players)
            self.play_fight(outlook.worst_seed if worst else outlook.typical_seed)

    @action
    def play(self) -> None:
        self.game.check_whole(self.encounter)
        self.play_fight(None)

    def play_fight(self, seed: int | None) -> None:
        """A new fight, or a simulated one played to its end."""
        fight = Fight(self.encounter, seed, self.tactics)
        fight.controlled = first_seats(self.encounter)
        if seed is not None:
            fight.play_out()
        hand_over(self, fight)

    def tactics_pickers(self) -> Child:
        notes = rulebook_for(self.game_id).tactics
        names = self._tactics_names
        ours, theirs = self._ours, self._theirs
        explained = [
            tag("p.tf-hint", _("{label}: {value}", label=names[code], value=notes[code].text))
            for code in dict.fromkeys([ours, theirs])
            if notes[code].text.english
        ]
        pickers = len(names) > 1 and [
            select(_("The players' tactics"), ours, names, act("set_tactics", True)),
            select(_("The opponents' tactics"), theirs, names, act("set_tactics", False)),
        ]
        whose = self.players_picker()
        return (whose or pickers or explained) and section(
            _("Tactics assumed"), controls(whose, pickers), explained
        )

    def unarmed_warning(self) -> Child:
        """A missing column can leave a party helpless, which would pass for a hard fight."""
        if not self.game.attacks:
            return None
        if self._armed is None:
            self._armed = {attack.attacker.name for attack in self.game.attacks(self.encounter)}
        names = [one.name for one in self.party]
        if not self._armed.isdisjoint(names):
            return None
        warning = _(
            "Nobody in the party has a basic attack: {names}. Check their stats under Build.",
            names=comma().join(names),
        )
        return verdict(warning, tone="warn")

    def render_simulate(self) -> Child:
        simulation = self.simulation
        if not simulation:
            start = button(_("Simulate"), act("simulate"), primary=True)
            return [
                empty(tag("p", _("Play this encounter many times, and see how it goes.")), start),
                self.tactics_pickers(),
            ]
        sizes = {size: f"{size:,}" for size in sorted({*_SIZES, self.fights})}
        played = _(
            "{played} of {fights} fights played",
            played=f"{simulation.played:,}",
            fights=f"{simulation.fights:,}",
        )
        runner = tag(
            ".tf-prep-runner",
            progress(played, simulation.played / simulation.fights),
            select(_("Fights"), self.fights, sizes, act("set_fights")),
            button(_("Stop"), act("stop_simulation"))
            if self.simulating
            else button(_("Run again"), act("simulate")),
        )
        replays = tag(
            ".tf-prep-buttons",
            button(_("Open a typical fight"), act("replay", False)),
            button(_("Open the worst fight"), act("replay", True)),
        )
        return [
            runner,
            self.unarmed_warning(),
            headline(simulation.results, self.players, settled=not self.simulating),
            self.caveat(),
            tag(
                ".tf-prep-charts",
                charts(simulation.results, self.players, self.name_chip),
                section(
                    _("See for yourself"),
                    replays,
                    hint=_("It opens at its end, on the fight table. Undo goes back to its start."),
                ),
            ),
            self.tactics_pickers(),
        ]
