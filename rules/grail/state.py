"""A Grail War fight as it stands. A side is a faction, or the factions of one alliance."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from threefronts.rules.core.state import State, at_start, derived, each
from threefronts.rules.grail.roster import GrailEncounter, Roster, last_turn, roster_of
from threefronts.rules.grail.skill import Skill

MainAction = Literal["attack", "heal", "support", "move", "flee"]


def _opening_sides(encounter: GrailEncounter) -> dict[str, int]:
    teams: dict[str, int] = {}
    return {one.faction: teams.setdefault(one.team, len(teams)) for one in encounter.combatants}


@dataclass
class GrailState(State):
    encounter: GrailEncounter = field(repr=False)
    roster: Roster = derived(roster_of)
    last_turn: int | None = at_start(last_turn)
    """Counted once, so no latecomer moves it. None where the limit is lifted."""
    sides: dict[str, int] = at_start(_opening_sides)
    """Each faction's side. They are numbered as they arise: a betrayal adds one, and so may a latecomer."""
    fled: set[str] = field(default_factory=set)
    beaten: set[str] = field(default_factory=set)
    """Like `fled`, it holds factions."""
    in_front: list[bool] = each(lambda combatant: combatant.row == "front")
    lost_go: list[bool] = each(lambda combatant: False)
    fell_with_go_lost: set[int] = field(default_factory=set)
    skill_uses: list[dict[str, int]] = each(lambda combatant: {})

    turn_is_open: bool = False
    initiative: dict[int, int] = field(default_factory=dict)
    """Each side's latest result."""
    order: list[int] = field(default_factory=list)
    """The sides, by that initiative."""
    sides_to_go: list[int] = field(default_factory=list)
    main_actions: dict[int, MainAction] = field(default_factory=dict)
    """Like the next three, it is for this turn."""
    sub_actions: set[int] = field(default_factory=set)
    supporters: dict[int, list[int]] = field(default_factory=dict)
    done: set[int] = field(default_factory=set)

    going: list[int] = field(default_factory=list)
    """Everyone in the faction's go that is under way."""
    queue: list[int] = field(default_factory=list)
    """Those of them whose own go is still to come."""
    acting: int | None = None
    is_mid_step: bool = False

    @property
    def time_is_up(self) -> bool:
        return self.cycle == self.last_turn and not self.turn_is_open

    def is_present(self, who: int) -> bool:
        """Standing, in a faction that has neither fled nor been put out."""
        faction = self.roster.faction_of[who]
        return self.hp[who] > 0 and faction not in self.fled and faction not in self.beaten

    def side_of(self, who: int) -> int:
        return self.sides[self.roster.faction_of[who]]

    def every_side(self) -> list[int]:
        return sorted(set(self.sides.values()))

    def members(self, side: int) -> list[int]:
        """Everyone present on a side."""
        everyone = enumerate(self.roster.faction_of)
        return [who for who, faction in everyone if self.sides[faction] == side and self.is_present(who)]

    def allies(self, who: int) -> list[int]:
        """Everyone present on the same side, `who` included."""
        return self.members(self.side_of(who))

    def enemies(self, who: int) -> list[int]:
        own = self.side_of(who)
        return [other for side in self.every_side() if side != own for other in self.members(side)]

    def survivors(self, faction: str) -> list[int]:
        return [who for who in self.roster.factions[faction] if self.is_present(who)]

    def front(self, among: Iterable[int]) -> list[int]:
        return [who for who in among if self.in_front[who]]

    def most_agile(self, side: int) -> list[int]:
        """A side's front characters, the most agile first."""
        return sorted(self.front(self.members(side)), key=lambda who: -self.roster.combatants[who].agility)

    def leader(self, members: list[int]) -> int:
        """Who is asked when a group must choose."""
        return min(members, key=self.roster.is_trooper.__getitem__)

    def factions(self, members: Iterable[int]) -> list[str]:
        return list({self.roster.faction_of[who]: None for who in members})

    def side_name(self, side: int) -> str:
        """What it wins under: its alliance, unless a betrayal has left one faction on its own."""
        teams = {one.faction: one.team for one in self.roster.combatants}
        first, *others = (faction for faction in teams if self.sides[faction] == side)
        is_left_alone = not others and list(teams.values()).count(teams[first]) > 1
        return first if is_left_alone else teams[first]

    def missing_hp(self, who: int) -> int:
        return self.roster.combatants[who].max_hp - self.hp[who]

    def support(self, who: int, attack_type: str, more: Iterable[int] = ()) -> int:
        """What its supporters add to an attack, or would add along with `more`."""
        allies = (*self.supporters.get(who, ()), *more)
        return sum([self.roster.combatants[ally].stat_for(attack_type) for ally in allies]) if allies else 0

    def has_uses(self, who: int, skill: Skill) -> bool:
        return not skill.uses or self.skill_uses[who].get(skill.name, 0) < skill.uses

    def spend(self, who: int, skill: Skill) -> None:
        if skill.uses:
            self.skill_uses[who][skill.name] = self.skill_uses[who].get(skill.name, 0) + 1
