"""What many runs of an adventure found: the chance of getting through, the wear, and where it breaks."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from threefronts.rules.adventure.adventure import Adventure
from threefronts.rules.adventure.tally import RunTally, tactics_in
from threefronts.rules.adventure.wear import Wear
from threefronts.rules.core.players import known_players
from threefronts.rules.core.quick_table import TacticsChoice
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.validation import Names
from threefronts.rules.files.report import detailed
from threefronts.rules.language import Catalog
from threefronts.rules.prep.results import Results, omission
from threefronts.rules.prep.shares import Estimate, mean_share, percent, wilson

_ = Catalog(__name__)


@dataclass(frozen=True)
class Condition:
    """The party's means, over the runs that came to a fight. What the fallen hold is counted."""

    hp: dict[str, float]
    """By name."""
    hp_share: float
    """Of the party's full HP."""
    standing: float
    counters: dict[str, float]
    """By the word that files use, for the whole party."""
    uses: float
    """Those of items, and of skills that have so many an adventure."""


@dataclass(frozen=True)
class Leg:
    """One encounter, as the runs found it."""

    label: str
    results: Results
    """Of the runs that came this far. Its HP lost includes the wounds that they came with."""
    reached: int
    passed: int
    through: Estimate
    """The share of all runs that got through it."""
    before: Condition | None
    after: Condition | None
    """Before any rest. Both are None if no run came this far."""


@dataclass(frozen=True, repr=False)
class AdventureResults:
    """`replay(adventure, seed, tactics)` plays any of its `examples` again."""

    adventure: Adventure
    seed: int
    tactics: TacticsChoice
    tally: RunTally

    @property
    def fights(self) -> int:
        """Whole runs."""
        return self.tally.hp_lost.total()

    @property
    def breaks(self) -> list[int]:
        """For each encounter, the runs that ended in it, short of getting through."""
        return [stage.stopped_by.total() for stage in self.tally.stages]

    @property
    def breaking_point(self) -> int | None:
        """The index of the encounter that ends most runs; None if none does."""
        return self.breaks.index(most) if (most := max(self.breaks)) else None

    @property
    def through(self) -> Estimate:
        return wilson(self.fights - sum(self.breaks), self.fights)

    @property
    def hp_lost(self) -> Estimate:
        """The mean share of the party's HP that is gone when a run ends, wherever that is."""
        return mean_share(self.tally.hp_lost, sum(full.hp for full in self.adventure.fulls))

    @property
    def anyone_drops(self) -> Estimate:
        return wilson(self.tally.anyone_drops, self.fights)

    @property
    def wins(self) -> dict[str, int]:
        """By team: for the party the runs that it got through, and for any other those that it ended."""
        own = self.adventure.team
        wins = Counter({own: self.fights - sum(self.breaks)})
        for index, (encounter, stage) in enumerate(
            zip(self.adventure.encounters, self.tally.stages, strict=True)
        ):
            teams = (*(one.team for one in encounter.combatants), *sorted(filter(None, stage.stopped_by)))
            for team in dict.fromkeys(teams):
                if team != teams[0] or stage.stopped_by[team]:
                    wins[detailed(team, index + 1) if team == own else team] += stage.stopped_by[team]
        return dict(wins)

    @property
    def tactics_by_team(self) -> dict[str, str]:
        """Where two teams go by one name, it is the earlier one's."""
        named = [pair for leg in self.legs for pair in leg.results.tactics_by_team.items()]
        return dict(named) | dict(reversed(named))

    @property
    def undecided(self) -> int:
        """The runs that ended with nobody having beaten the party, as by flight or a stalemate."""
        return sum(stage.stopped_by[None] for stage in self.tally.stages)

    @property
    def examples(self) -> dict[int, int]:
        """By the number of encounters that a run got through, the seed of one such."""
        return dict(sorted(self.tally.examples.items()))

    @property
    def legs(self) -> list[Leg]:
        legs = []
        for index, stage in enumerate(self.tally.stages):
            tactics = tactics_in(self.adventure, index, self.tactics)
            results = Results(self.adventure.encounters[index], self.seed, tactics, stage.fights)
            passed = results.fights - stage.stopped_by.total()
            before, after = (
                self._mean(w, results.fights) if w else None for w in (stage.before, stage.after)
            )
            label, through = self.adventure.label(index), wilson(passed, self.fights)
            legs.append(Leg(label, results, results.fights, passed, through, before, after))
        return legs

    @property
    def fresh(self) -> Condition:
        """What each `Condition` is out of."""
        return self._mean(Counter(enumerate(Wear(full.hp) for full in self.adventure.fulls)), 1)

    @property
    def counter_labels(self) -> dict[str, str]:
        """Of the counters that any of the party held at some point, for the reader."""
        state_type = self.adventure.game.state_type
        if not issubclass(state_type, EffectsState):
            return {}
        vocabulary, typed = state_type.vocabulary, dict[str, str]()
        for encounter in self.adventure.encounters:
            typed |= Names(encounter, vocabulary).counters
        held = {word for full in self.adventure.fulls for word, most in full.counters.items() if most}
        wears = (wear for stage in self.tally.stages for _who, wear in (*stage.before, *stage.after))
        held |= {word for wear in wears for word, _left in wear.counters}
        return {word: str(vocabulary.labels.get(word, name)) for word, name in typed.items() if word in held}

    def _mean(self, wears: Counter[tuple[int, Wear]], runs: int) -> Condition:
        party, fulls = self.adventure.party, self.adventure.fulls
        hp, counters, standing, uses = Counter[int](), Counter[str](), 0, 0
        for (who, wear), count in wears.items():
            hp[who] += wear.hp * count
            standing += bool(wear.hp) * count
            uses += (sum(fulls[who].uses.values()) - sum(times for _name, times in wear.used)) * count
            for word, left in {**fulls[who].counters, **dict(wear.counters)}.items():
                counters[word] += left * count
        return Condition(
            hp={one.name: hp[who] / runs for who, one in enumerate(party)},
            hp_share=hp.total() / runs / sum(full.hp for full in fulls),
            standing=standing / runs,
            counters={word: counters[word] / runs for word in self.counter_labels},
            uses=uses / runs,
        )

    @property
    def verdict(self) -> str:
        message = _.later("The party gets through {share} of the runs, and one of them drops in {drops}.")
        sentence = message(share=percent(self.through.value), drops=percent(self.anyone_drops.value))
        if (index := self.breaking_point) is None:
            return sentence
        message = _.later("It most often breaks at “{encounter}”, which ends {share} of them.")
        share = percent(self.breaks[index] / self.fights)
        return f"{sentence} {message(encounter=self.adventure.label(index), share=share)}"

    @property
    def unplayed(self) -> list[str]:
        return list(dict.fromkeys(name for leg in self.legs for name in leg.results.unplayed))

    @property
    def omission(self) -> str:
        return omission(self.unplayed)

    def to_json(self) -> dict[str, Any]:
        legs, players = self.legs, known_players(self.adventure.encounters[0])
        return {
            "game": self.adventure.game_id,
            "title": self.adventure.title,
            "fights": self.fights,
            "seed": self.seed,
            "tactics": self.tactics_by_team,
            "players": players,
            "wins": self.wins,
            "undecided": self.undecided,
            "win_rates": {team: wilson(count, self.fights)._asdict() for team, count in self.wins.items()},
            "hp_lost": {players: self.hp_lost._asdict()},
            "anyone_drops": self.anyone_drops._asdict(),
            "breaks": self.breaks,
            "breaking_point": self.breaking_point,
            "examples": {str(passed): seed for passed, seed in self.examples.items()},
            "fresh": asdict(self.fresh),
            "unplayed": self.unplayed,
            "encounters": list(map(_leg_json, legs)),
        }

    def __repr__(self) -> str:
        return f"AdventureResults(fights={self.fights}, through={self.through}, breaks={self.breaks})"


def _leg_json(leg: Leg) -> dict[str, Any]:
    own = {"title": leg.results.encounter.title, "passed": leg.passed, "through": leg.through._asdict()}
    own |= {"before": leg.before and asdict(leg.before), "after": leg.after and asdict(leg.after)}
    unfought = {} if leg.reached else dict.fromkeys(("difficulty", "typical_seed", "worst_seed"))
    return leg.results.to_json() | own | unfought
