"""What every fight keeps track of."""

from threefronts.rules.core.encounter import AnyEncounter


class State:
    """A fight as it stands. Each game adds its own fields; all must survive `copy.deepcopy`."""

    def __init__(self, encounter: AnyEncounter) -> None:
        self.encounter = encounter
        self.hp: list[int] = [combatant.max_hp for combatant in encounter.combatants]
        """Never below 0."""
        self.fallen: list[int] = []
        """Who has dropped, in order. The revived stay listed."""
        self.cycle = 0
        """The turn or round under way, from 1."""
        self.over = False
        self.winner: str | None = None
        """A team; None while the fight lasts, or if it ends with no winner."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and vars(self) == vars(other)
