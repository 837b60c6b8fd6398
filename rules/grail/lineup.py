"""Who is still in the fight, and with whom."""

from threefronts.rules.core.memory import remembered
from threefronts.rules.grail.roster import Roster

Group = tuple[int, ...]


class Lineup:
    """Nearly every rule asks this and it seldom changes, so fights that stand alike share one."""

    def __init__(self, roster: Roster, sides: tuple[Group, ...], present: frozenset[int]) -> None:
        def here(group: Group) -> Group:
            return tuple(who for who in group if who in present)

        self.roster, self.present = roster, present
        self.side_of = {who: side for side, group in enumerate(sides) for who in group}
        self.members = [here(group) for group in sides]
        """Like `factions` and `enemies`, it is by side, and holds only those who are present."""
        self.factions = [roster.factions_of(group) for group in self.members]
        everyone = sum(self.members, ())
        self.enemies = [tuple(who for who in everyone if who not in group) for group in self.members]
        self.survivors = {faction: here(group) for faction, group in roster.factions.items()}


lineup_of = remembered(Lineup, most=512)
