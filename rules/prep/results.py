"""What a simulation found, and what it means for the players."""

from __future__ import annotations

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from threefronts.rules.core.arguments import one_of
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.players import assumption, players_group
from threefronts.rules.core.quick_table import TacticsChoice
from threefronts.rules.core.registry import game_of
from threefronts.rules.effects.in_play import unplayed
from threefronts.rules.language import Catalog, comma
from threefronts.rules.prep.shares import Estimate, mean_share, percent, wilson
from threefronts.rules.prep.tally import Fate, Tally
from threefronts.rules.samples import DIFFICULTIES

_ = Catalog(__name__)

# Where easy, fair and hard each end.
_BY_FAILURE = (0.05, 0.25, 0.60)
_BY_HP_LOST = (0.20, 0.40, 0.60)
_BY_DROPS = (0.10, 0.35, 0.70)
_STALEMATE = _.later("Stalemate")


@dataclass(frozen=True)
class Outlook:
    """The fights as one group sees them."""

    group: str
    on_the_clock: bool
    """Whether difficulty goes by HP lost and drops, since a turn limit ends most fights."""
    win_rate: Estimate
    hp_lost: Estimate
    """The mean share of the group's starting HP that is gone when the fight ends."""
    anyone_drops: Estimate
    undecided: Estimate
    full_hp: int
    hp_lost_counts: dict[int, int]
    """Fights by the HP that the group lost."""
    typical_seed: int
    worst_seed: int
    assumption: str = ""
    """A sentence, if nothing said that this group is the players'."""

    @property
    def difficulty(self) -> str:
        """easy, fair, hard, deadly or stalemate"""
        if self.on_the_clock:
            grade = max(bisect(_BY_HP_LOST, self.hp_lost.value), bisect(_BY_DROPS, self.anyone_drops.value))
        elif self.undecided.value > 0.5:
            return "stalemate"
        else:
            grade = bisect_left(_BY_FAILURE, round(1 - self.win_rate.value, 9))
            # A sure win is not easy if it often costs the players a character.
            grade = max(grade, int(self.anyone_drops.value >= _BY_DROPS[0]))
        return list(DIFFICULTIES)[grade]

    @property
    def label(self) -> str:
        return str(DIFFICULTIES.get(self.difficulty, _STALEMATE))

    @property
    def verdict(self) -> str:
        """The reason for the label, in a sentence, after any assumption."""
        return f"{self.assumption} {self._reason}".lstrip()

    @property
    def _reason(self) -> str:
        lost, drops = percent(self.hp_lost.value), percent(self.anyone_drops.value)
        if self.on_the_clock:
            message = _.later(
                "The players lose {lost} of their HP, and one of them drops in {drops} of fights."
            )
            return message(lost=lost, drops=drops)
        if self.difficulty == "stalemate":
            return _("Nobody wins {share} of the fights.", share=percent(self.undecided.value))
        message = _.later("The players win {wins} of fights, and one of them drops in {drops}.")
        return message(wins=percent(self.win_rate.value), drops=drops)


def omission(unplayed: list[str]) -> str:
    """A sentence that names those skills; blank if there are none."""
    message = _.later("These have only text, so the simulation did not play them: {names}.")
    return message(names=comma().join(unplayed)) if unplayed else ""


@dataclass(frozen=True, repr=False)
class Results:
    """`Fight(encounter, seed, tactics).play_out()` replays any seed of an `Outlook`."""

    encounter: AnyEncounter
    seed: int
    tactics: TacticsChoice
    tally: Tally

    @property
    def fights(self) -> int:
        return self.tally.winners.total()

    @property
    def tactics_by_team(self) -> dict[str, str]:
        default = next(iter(game_of(self.encounter).tactics))
        if isinstance(self.tactics, Mapping):
            return {team: self.tactics.get(team, default) for team in self.wins}
        return dict.fromkeys(self.wins, self.tactics or default)

    @property
    def wins(self) -> dict[str, int]:
        """By team."""
        return {c.team: self.tally.winners[c.team] for c in self.encounter.combatants}

    @property
    def undecided(self) -> int:
        return self.tally.winners[None]

    def win_rate(self, team: str) -> Estimate:
        return wilson(self.wins[one_of(team, self.wins)], self.fights)

    @property
    def lengths(self) -> dict[int, int]:
        """Fights by their number of turns or rounds."""
        return dict(sorted(self.tally.lengths.items()))

    @property
    def mean_length(self) -> float:
        return sum(length * count for length, count in self.lengths.items()) / max(self.fights, 1)

    @property
    def drops(self) -> dict[str, int]:
        """By name, the fights in which each dropped at least once."""
        return {c.name: self.tally.drops[who] for who, c in enumerate(self.encounter.combatants)}

    @property
    def first_drops(self) -> dict[str, int]:
        return {c.name: self.tally.first_drops[who] for who, c in enumerate(self.encounter.combatants)}

    @property
    def unplayed(self) -> list[str]:
        """The skills that have only text, and so did nothing in these fights."""
        return [self.encounter.skill_label(name) for name in unplayed(self.encounter)]

    @property
    def omission(self) -> str:
        return omission(self.unplayed)

    @property
    def groups(self) -> list[str]:
        return list(self.encounter.members)

    def outlook(self, players: str | None = None) -> Outlook:
        group = players_group(self.encounter, players)
        members = [self.encounter.combatants[who] for who in self.encounter.members[group]]
        fates = dict(sorted((fate, n) for (whose, fate), n in self.tally.fates.items() if whose == group))
        hp_lost: Counter[int] = Counter()
        for fate, count in fates.items():
            hp_lost[fate.hp_lost] += count
        full_hp = sum(member.starting_hp for member in members) or 1
        ranked = list(fates) or [Fate(0, 0, 0)]
        median = ranked[bisect_left(list(accumulate(fates.values())), self.fights / 2)]
        return Outlook(
            group=group,
            on_the_clock=game_of(self.encounter).on_the_clock(self.encounter),
            win_rate=self.win_rate(members[0].team),
            hp_lost=mean_share(hp_lost, full_hp),
            anyone_drops=wilson(sum(count for fate, count in fates.items() if fate.dropped), self.fights),
            undecided=wilson(self.undecided, self.fights),
            full_hp=full_hp,
            hp_lost_counts=dict(sorted(hp_lost.items())),
            typical_seed=self.tally.examples.get((group, median), 0),
            worst_seed=self.tally.examples.get((group, ranked[-1]), 0),
            assumption=assumption(self.encounter, players),
        )

    def to_json(self, players: str | None = None) -> dict[str, Any]:
        outlook = self.outlook(players)
        return {
            "game": self.encounter.game_id,
            "fights": self.fights,
            "seed": self.seed,
            "tactics": self.tactics_by_team,
            "wins": self.wins,
            "undecided": self.undecided,
            "win_rates": {team: self.win_rate(team)._asdict() for team in self.wins},
            "lengths": {str(length): count for length, count in self.lengths.items()},
            "drops": self.drops,
            "first_drops": self.first_drops,
            "hp_lost": {group: self.outlook(group).hp_lost._asdict() for group in self.groups},
            "players": outlook.group,
            "players_assumed": bool(outlook.assumption),
            "difficulty": outlook.difficulty,
            "typical_seed": outlook.typical_seed,
            "worst_seed": outlook.worst_seed,
            "unplayed": self.unplayed,
        }

    def __repr__(self) -> str:
        left = f", unplayed={self.unplayed}" if self.unplayed else ""
        return f"Results(fights={self.fights}, wins={self.wins}, undecided={self.undecided}{left})"
