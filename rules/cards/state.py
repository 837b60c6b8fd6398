"""A fight as it stands."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from threefronts.rules.cards.deck import full_deck
from threefronts.rules.cards.layout import Bent, Layout, layout_of
from threefronts.rules.cards.moves import Action, FromHand
from threefronts.rules.cards.reach import distance_between
from threefronts.rules.cards.roster import CardsEncounter, Roster, fighter_with, roster_of
from threefronts.rules.cards.survey import Survey, survey_of, usual_survey
from threefronts.rules.cards.vocabulary import VOCABULARY
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.state import at_start, derived, each
from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects.playbook import PERCENT_TAKEN, Trigger, Triggers
from threefronts.rules.effects.standing import standing
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.vocabulary import Vocabulary


@dataclass(slots=True)
class Wound:
    dealer: int
    """NOBODY for the GM's ruling."""
    hp: int


@dataclass(slots=True)
class CardsState(EffectsState):
    vocabulary: ClassVar[Vocabulary] = VOCABULARY
    who_facts = ("who", "target", "ally", "group", "toward", "source")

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
    """Set by `flee`."""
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
    early: list[int] = field(default_factory=list)
    """Those whom an effect puts before all the others in this turn."""
    may_strike_first: list[int] = field(default_factory=list)
    """Who has yet to be asked whether they attack before anyone acts."""
    first_strike: FromHand | None = None
    """The card for such an attack, while it is made."""
    acting: list[int] = field(default_factory=list)
    plans: dict[int, Action] = field(default_factory=dict)
    """What those who are acting have declared."""
    passed_over: list[int] = field(default_factory=list)
    """Who has lost a go since anyone last acted."""

    _layout: Layout | None = derived(lambda encounter: None)

    survey: Survey = derived(lambda encounter: Survey())

    @property
    def layout(self) -> Layout:
        return self._layout or self._find_layout()

    def regroup(self) -> None:
        """After anyone drops, gets up, leaves or moves."""
        self._layout = None

    def place(self, who: int, row: int, lane: int | None = None) -> None:
        self.row[who], self.lane[who] = row, lane or self.lane[who]
        self.regroup()

    def _find_layout(self) -> Layout:
        """What bends reach may rest on anything, so with that the layout is not kept."""
        row, lane, bends = tuple(self.row), tuple(self.lane), tuple(map(self._bent, self.survey.benders))
        layout = layout_of(self.roster, row, lane, tuple(map(bool, self.hp)), bends, *self.escaped)
        self._layout = None if bends else layout
        return layout

    def _bent(self, who: int) -> Bent:
        tags = self.roster[who].tags.values()
        physical, magic = (standing(self, who, "range", NOBODY, ("attack", *kind), ()) for kind in tags)
        return Bent(who, physical, magic, bool(standing(self, who, "untargetable", using=())))

    def take_up(self, encounter: AnyEncounter) -> None:
        EffectsState.take_up(self, encounter)
        if self.lasting or self.fleeing or self.hidden:
            self.refresh(self.playbook.everyone)
        else:
            self.survey = usual_survey(self.playbook)

    def refresh(self, changed: Iterable[int]) -> None:
        EffectsState.refresh(self, changed)
        if self.fleeing:
            self.triggers = [self._while_fleeing(triggers) for triggers in self.triggers]
        self.survey = survey_of(self.triggers, bool(self.lasting))
        roster = tuple(
            usual if sheet is usual.combatant else fighter_with(self.encounter, usual.who, sheet)
            for usual, sheet in zip(roster_of(self.encounter), self.sheets, strict=True)
        )
        if self.survey.benders or roster != self.roster:
            self.roster, self._layout = roster, None

    def flee(self, runners: list[int]) -> None:
        """These, and no others, are fleeing."""
        self.fleeing = runners
        self.refresh(self.playbook.everyone)

    def _while_fleeing(self, triggers: Triggers) -> Triggers:
        """No skill of someone who flees works, but one that helps with that (cards.flee)."""

        def works(trigger: Trigger) -> bool:
            is_a_skill = not trigger.borne and trigger.source not in PERCENT_TAKEN
            helps = any(effect.does == "getaway" for effect in trigger.effects)
            return helps or not (is_a_skill and trigger.holder in self.fleeing)

        return {moment: tuple(filter(works, some)) for moment, some in triggers.items()}

    def place_in_order(self, who: int) -> tuple[bool, int]:
        """The higher acts first."""
        return who in self.early, self.initiative.get(who, 0)

    def is_in_play(self, who: int) -> bool:
        return self.hp[who] > 0 and who not in self.escaped

    def has_trait(self, who: int, trait: str, holder: int) -> bool:
        if trait == "fleeing":
            return who in self.fleeing
        apart = abs(self.row[who] - self.row[holder]) + abs(self.lane[who] - self.lane[holder])
        return apart == 1 and self.are_allied(who, holder)

    def figure(self, who: int, word: str, other: int) -> int:
        match word:
            case "distance":
                is_a_foe = other != NOBODY and not self.are_allied(who, other)
                return distance_between(self.layout, who, other).result if is_a_foe else 0
            case "row":
                return self.row[who]
            case "year":
                return self.roster[who].combatant.year or 0
        return EffectsState.figure(self, who, word, other)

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


opening = remembered(CardsState, most=32)
"""A state to read, and never to change."""
