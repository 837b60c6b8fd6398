"""A fight as it stands."""

from dataclasses import dataclass, field
from typing import Literal

from threefronts.rules.cards.deck import full_deck
from threefronts.rules.cards.layout import Layout, layout_of
from threefronts.rules.cards.moves import Action
from threefronts.rules.cards.roster import CardsEncounter, Roster, roster_of
from threefronts.rules.core.state import State, at_start, derived, each


@dataclass(slots=True)
class Wound:
    dealer: int
    """NOBODY for the GM's ruling."""
    hp: int


@dataclass(slots=True)
class CardsState(State):
    encounter: CardsEncounter = field(repr=False)
    roster: Roster = derived(roster_of)
    phase: Literal["deal", "bid", "act"] = "deal"

    row: list[int] = each(lambda combatant: combatant.row)
    lane: list[int] = each(lambda combatant: combatant.lane)
    rows_before_collapse: dict[str, list[int]] = field(default_factory=dict)
    """`row` as it was, for a side that has closed ranks since anyone last acted."""
    barrier: list[int] = each(lambda combatant: 0)
    wounds: list[list[Wound]] = each(lambda combatant: [])
    """Oldest first."""
    hate: list[dict[int, int]] = each(lambda combatant: {})
    """`hate[monster][character]`, where there is any."""
    fleeing: list[int] = field(default_factory=list)
    escaped: list[int] = field(default_factory=list)

    deck: list[int] = at_start(lambda encounter: full_deck(encounter.rulings.jokers))
    real_cards: bool = False
    unseen: int = 0
    """How many of `deck` have been taken as real cards, and not yet turned up."""
    discards: list[int] = field(default_factory=list)
    hands: list[list[int]] = each(lambda combatant: [])
    """By holder."""
    showing: dict[int, int] = field(default_factory=dict)
    """The card of each who had a part in the latest action."""

    bids: dict[int, int] = field(default_factory=dict)
    """The card that each has laid; face down until the phase is "act"."""
    initiative: dict[int, int] = field(default_factory=dict)
    """The number that each fighter acts on this turn."""
    waiting: list[int] = field(default_factory=list)
    """Who has yet to act, first to last."""
    acting: list[int] = field(default_factory=list)
    plans: dict[int, Action] = field(default_factory=dict)
    """What those who are acting have declared."""
    passed_over: list[int] = field(default_factory=list)
    """Who has lost a go since anyone last acted."""

    _last_layout: tuple[object, Layout] | None = derived(lambda encounter: None)

    @property
    def layout(self) -> Layout:
        """Wanted for every card, so it is looked up again only when something that it rests on differs."""
        last, down = self._last_layout, self.hp.count(0)
        if not last or last[0] != (self.row, self.lane, self.escaped, self.fallen, down):
            has_hp = tuple(map(bool, self.hp))
            layout = layout_of(self.roster, tuple(self.row), tuple(self.lane), has_hp, *self.escaped)
            facts = self.row[:], self.lane[:], self.escaped[:], self.fallen[:], down
            last = self._last_layout = facts, layout
        return last[1]

    def is_standing(self, who: int) -> bool:
        """On the grid: neither knocked out nor escaped."""
        return self.hp[who] > 0 and who not in self.escaped

    def can_act(self, who: int) -> bool:
        return self.hp[who] > 0 and who not in self.escaped and who not in self.fleeing

    @property
    def draws_are_real(self) -> bool:
        return self.real_cards

    def hand(self, who: int) -> list[int]:
        return self.hands[self.roster[who].holder]
