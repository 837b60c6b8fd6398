"""Who is standing, and in which row. Fights come to the same few lineups again and again."""

from threefronts.rules.core.memory import remembered
from threefronts.rules.occult.roster import Roster


class Lineup:
    """It never changes. `OccultState.lineup` is the one that holds now."""

    def __init__(self, roster: Roster, rows: tuple[str, ...], has_hp: tuple[bool, ...]) -> None:
        self.roster, self.rows = roster, rows
        self.standing = {side: [who for who in own if has_hp[who]] for side, own in roster.members.items()}
        self.front = {side: [w for w in up if rows[w] == "front"] for side, up in self.standing.items()}
        self.foes = [self.standing["enemy" if side == "party" else "party"] for side in roster.sides]
        """By combatant, those who are standing."""


lineup_of = remembered(Lineup)
