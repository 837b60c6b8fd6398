"""A fight as it stands."""

from threefronts.rules.cards.deck import full_deck
from threefronts.rules.cards.fighter import CardsEncounter, fighters_of
from threefronts.rules.cards.layout import layout_of
from threefronts.rules.core.state import State
from threefronts.rules.core.table import Move

NOBODY = -1


class CardsState(State):
    # Slots keep what follows from the other fields out of comparisons between states.
    __slots__ = ("fighters", "layout")
    encounter: CardsEncounter

    def __init__(self, encounter: CardsEncounter) -> None:
        super().__init__(encounter)
        everyone = encounter.combatants
        self.fighters = fighters_of(encounter)
        self.phase = "deal"
        """deal, bid or act"""

        self.row = [combatant.row for combatant in everyone]
        self.lane = [combatant.lane for combatant in everyone]
        self.standing = [True] * len(everyone)
        """On the grid: neither knocked out nor escaped."""
        self.measure()

        self.deck = full_deck(encounter.rulings.jokers)
        """With real cards it also holds the `unseen` ones that are in hands."""
        self.real_cards = False
        self.unseen = 0
        self.discards: list[int] = []
        self.hands: list[list[int]] = [[] for _ in everyone]
        """By holder."""
        self.bids: dict[int, int] = {}
        """By holder; face down until the phase is "act"."""
        self.showing: list[tuple[int, int]] = []
        """The (who, card) of the latest action."""

        self.order: list[tuple[int, list[int]]] = []
        """The (number, members) of each group yet to act, first to last."""
        self.acting: list[int] = []
        self.plans: dict[int, Move] = {}
        """What those who are acting have declared."""
        self.barrier = [0] * len(everyone)
        self.fleeing: list[int] = []
        self.escaped: list[int] = []
        self.hate = [[0] * len(everyone) for _ in everyone]
        """`hate[monster][character]`"""
        self.wounds: list[list[tuple[int, int]]] = [[] for _ in everyone]
        """The (dealer, HP) that a fighter has lost, oldest first."""

    def measure(self) -> None:
        """Bring `layout` and `depth` up to date after anyone has moved, dropped or left."""
        self.layout = layout_of(self.fighters, tuple(self.row), tuple(self.lane), tuple(self.standing))
        self.depth = self.layout.depth

    def up(self, some: tuple[int, ...] | list[int]) -> list[int]:
        """Those of `some` who are standing."""
        standing = self.standing
        return [who for who in some if standing[who]]

    def hand(self, who: int) -> list[int]:
        return self.hands[self.fighters[who].holder]
