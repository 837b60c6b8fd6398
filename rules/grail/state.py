"""A Grail War fight as it stands. A side is a faction, or the factions of one alliance."""

from threefronts.rules.core.state import State
from threefronts.rules.grail.roster import GrailEncounter, roster_of
from threefronts.rules.grail.skill import Skill


class GrailState(State):
    encounter: GrailEncounter

    def __init__(self, encounter: GrailEncounter) -> None:
        super().__init__(encounter)
        roster = self.roster = roster_of(encounter)
        count = len(encounter.combatants)
        self.in_front = roster.in_front.copy()
        self.side_of = roster.side_of.copy()
        self.teams = roster.teams.copy()
        """The name that each side wins under. A betrayal adds a side."""
        self.present = [True] * count
        """Standing, in a faction that has neither fled nor been put out."""
        self.members: list[list[int]] = []
        """Who is present, by side."""
        self.fled: set[int] = set()
        self.beaten: set[int] = set()
        """Like `fled`, it holds factions."""
        self.lost_go = [False] * count
        self.uses: dict[tuple[int, str], int] = {}
        self.time_is_up = False

        self.order: list[int] = []
        """The sides, by this turn's initiative."""
        self.initiative: dict[int, int] = {}
        self.to_go: list[int] = []
        self.turn_is_open = False
        self.supporters: dict[int, list[int]] = {}
        self.mains: dict[int, str] = {}
        """The verb of each main action taken this turn."""
        self.subs: set[int] = set()
        self.done: set[int] = set()

        self.going: list[int] = []
        """Everyone in the faction's go that is under way."""
        self.queue: list[int] = []
        self.fighters: list[int] = []
        """Who has attacked or supported in this go."""
        self.runners: list[int] = []
        self.regroup()

    def regroup(self) -> None:
        self.members = [[] for _team in self.teams]
        for who, side in enumerate(self.side_of):
            if self.present[who]:
                self.members[side].append(who)

    def allies(self, who: int) -> list[int]:
        """Everyone present on the same side, `who` included."""
        return self.members[self.side_of[who]]

    def enemies(self, who: int) -> list[int]:
        own = self.side_of[who]
        return [other for side, members in enumerate(self.members) if side != own for other in members]

    def comrades(self, who: int) -> list[int]:
        """Everyone present in the same faction, `who` included."""
        return [other for other in self.roster.of_faction[self.roster.faction_of[who]] if self.present[other]]

    def leader(self, members: list[int]) -> int:
        """Who is asked when a group must choose."""
        return min(members, key=self.roster.is_trooper.__getitem__)

    def most_agile(self, side: int) -> list[int]:
        """A side's front characters, the most agile first."""
        front = [who for who in self.members[side] if self.in_front[who]]
        return sorted(front, key=self.roster.agility.__getitem__, reverse=True)

    def factions(self, members: list[int]) -> tuple[str, ...]:
        return tuple(dict.fromkeys([self.encounter.combatants[who].faction for who in members]))

    def support(self, who: int, attack_type: str) -> int:
        if who not in self.supporters:
            return 0
        return sum([self.encounter.combatants[other].stat_for(attack_type) for other in self.supporters[who]])

    def is_placed_for(self, who: int, skill: Skill) -> bool:
        return skill.from_rear or self.in_front[who]

    def has_uses(self, who: int, skill: Skill) -> bool:
        return not skill.uses or self.uses.get((who, skill.name), 0) < skill.uses

    def spend(self, who: int, skill: Skill) -> None:
        if skill.uses:
            self.uses[who, skill.name] = self.uses.get((who, skill.name), 0) + 1
