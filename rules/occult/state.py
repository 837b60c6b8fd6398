"""A fight as it stands."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil
from typing import Literal

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.state import at_start, derived, each
from threefronts.rules.effects.playbook import GIVEN_AWAY, RECEIVED, Borne
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.state import EffectsState, Lasting
from threefronts.rules.occult.formulas import essence_paid
from threefronts.rules.occult.lineup import Lineup, lineup_of
from threefronts.rules.occult.moves import Attack, Use
from threefronts.rules.occult.roster import Kit, Roster, roster_of
from threefronts.rules.occult.vocabulary import ESSENCE, VOCABULARY

Row = Literal["front", "rear"]


@dataclass(frozen=True, slots=True)
class Reaction:
    who: int
    skill: str
    aim: int | None = None
    """The ally covered, or the number of the reaction canceled, counted from 1."""


@dataclass(slots=True)
class Action:
    """What the active character is doing. Once declared, one with no skills is a proposal to the GM."""

    who: int
    skills: tuple[Attack | Use, ...] = ()
    targets: tuple[int, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    stage: Literal["declaring", "reacting", "resolving"] = "declaring"
    times: int = 1
    """For a skill that can be used several times at once."""


@dataclass(slots=True)
class Knockout:
    """What going down has cost someone, for the GM to give back if it was a slip."""

    is_first_fall: bool
    lasting: tuple[Lasting, ...] = ()
    promoted: tuple[int, ...] = ()
    """Who moved up from the rear to fill the front."""
    lost_turns: int = 0


@dataclass(slots=True)
class OccultState(EffectsState):
    vocabulary = VOCABULARY
    who_facts = ("who", "target", "targets", "order", "movers", "reactor", "owners", "foe", "ally")

    roster: Roster = derived(roster_of)

    phase: Literal["initiative", "battle", "end"] = "initiative"
    order: tuple[int, ...] = at_start(lambda encounter: roster_of(encounter).order)
    """This round's turn order."""
    to_act: list[int] = field(default_factory=list)
    """Whose turns are still to come in this round, the active character first."""
    action: Action | None = None
    begun: tuple[int, ...] = ()
    """Those whose turn has set off its opening effects, which a declaration made afresh does not repeat."""

    rows: list[Row] = each(lambda sheet: sheet.row)
    essence: list[int] = each(lambda sheet: sheet.essence)
    given: list[tuple[str, ...]] = each(lambda sheet: ())
    """A name for each item handed to an ally."""
    received: list[tuple[str, ...]] = each(lambda sheet: ())
    """A name for each item that an ally has handed over."""
    knockouts: dict[int, Knockout] = field(default_factory=dict)
    """Each is kept until someone else has taken a turn in the fallen one's place."""
    just_fallen: tuple[int, ...] = field(init=False, repr=False, compare=False, default=())
    """Until the consequences are drawn."""

    lineup: Lineup = field(init=False, repr=False, compare=False)
    present: frozenset[str] = field(init=False, repr=False, compare=False)
    """The moments and standing verbs that anyone has an effect for."""

    revived: set[int] = field(default_factory=set)
    discount: dict[int, int] = field(default_factory=dict)
    haste: dict[int, int] = field(default_factory=dict)
    party_ward: dict[str, int] = field(default_factory=dict)
    """By side. Like the three above, it lasts for the round."""

    def take_up(self, encounter: AnyEncounter) -> None:
        EffectsState.take_up(self, encounter)
        self.present = frozenset().union(*self.triggers)
        self.regroup()

    def regroup(self) -> None:
        """After anyone goes down, gets up or changes rows."""
        self.lineup = lineup_of(self.roster, tuple(self.rows), tuple(map(bool, self.hp)))

    def place(self, who: int, row: Row) -> None:
        self.rows[who] = row
        self.regroup()

    def refresh(self, changed: Iterable[int]) -> None:
        EffectsState.refresh(self, changed)
        self.present = frozenset().union(*self.triggers)

    def kit(self, who: int) -> Kit:
        if self.received[who] or self.given[who]:
            return self.roster.kit_with(who, self.received[who], self.given[who])
        return self.roster.kits[who]

    @property
    def kits(self) -> tuple[Kit, ...]:
        return tuple(map(self.kit, self.playbook.everyone)) if any(self.given) else self.roster.kits

    def skills_held(self, who: int) -> Iterable[CommonSkill]:
        return self.kit(who).skills

    def borne(self) -> list[Borne]:
        borne = EffectsState.borne(self)
        for who, own in enumerate(self.playbook.skills) if any(self.given) else ():
            for name in dict.fromkeys(self.received[who] + self.given[who]):
                is_held = self.roster.skills[name] in self.kit(who).skills
                if is_held != (name in own) and self.roster.skills[name].fired_effects:
                    borne.append(Borne(who, name, RECEIVED if is_held else GIVEN_AWAY, "", 0))
        return borne

    def skills_carried(self, who: int) -> tuple[str, ...]:
        if not (self.received[who] or self.given[who]):
            return EffectsState.skills_carried(self, who)
        copies = Counter(self.playbook.copies[who])
        for name in dict.fromkeys(self.received[who] + self.given[who]):
            if (item := self.roster.skills[name]).is_gear:
                copies[name] += self.received[who].count(name) - self.given[who].count(name)
            else:
                copies[name] = max(copies[name], ceil((self.uses_left(who, item) or 0) / item.limit))
        return tuple(copies.elements())

    def uses_gone(self, who: int) -> dict[str, int]:
        if not (self.received[who] or self.given[who]):
            return EffectsState.uses_gone(self, who)
        held = Counter(map(self.encounter.skill, self.skills_carried(who)))
        gone = {s.name: s.lasting_uses * n - (self.uses_left(who, s) or 0) for s, n in held.items()}
        return {name: n for name, n in gone.items() if n > 0}

    def has_trait(self, who: int, trait: str, holder: int) -> bool:
        return self.rows[who] == trait

    def figure(self, who: int, word: str, other: int) -> int:
        return self.essence[who] if word == ESSENCE else EffectsState.figure(self, who, word, other)

    def counters_of(self, who: int) -> dict[str, int]:
        return {word: n for word, n in EffectsState.counters_of(self, who).items() if word != ESSENCE}

    def set_counter(self, who: int, word: str, value: int) -> None:
        if word == ESSENCE:
            self.essence[who] = max(0, min(value, self.most_of(who, word)))
        else:
            EffectsState.set_counter(self, who, word, value)

    def most_of(self, who: int, word: str) -> int:
        """Essence is restored no further than the sheet's."""
        if word == ESSENCE:
            return max(self.essence[who], self.roster.sheets[who].essence)
        return EffectsState.most_of(self, who, word)

    def price(self, who: int, skill: CommonSkill) -> int:
        return self.reduced(who, skill.cost) if skill.currency == ESSENCE else skill.cost

    def reduced(self, who: int, essence: int) -> int:
        return essence_paid(essence, self.discount[who]) if who in self.discount and essence else essence

    def uses_left(self, who: int, skill: CommonSkill) -> int | None:
        limit = self.kit(who).limits.get(skill.name)
        if limit is None:
            return EffectsState.uses_left(self, who, skill)
        return limit - self.used[who].get(skill.name, 0) if who in self.used else limit

    def standing(self, group: Iterable[int]) -> list[int]:
        return [who for who in group if self.hp[who]]

    def can_act(self, who: int) -> bool:
        """The revived act and react from the next round."""
        return self.hp[who] > 0 and who not in self.revived

    def is_active(self, who: int) -> bool:
        return self.to_act[:1] == [who] and self.can_act(who)
