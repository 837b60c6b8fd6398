"""What effects add to a fight's state, and what they need to be told by the game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.state import State
from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects.combatant import COUNT
from threefronts.rules.effects.playbook import BY_THE_GM, Borne, Playbook, Trigger, Triggers, playbook_of
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.vocabulary import Vocabulary


@dataclass(slots=True)
class Lasting:
    who: int
    source: str
    does: str
    what: str = ""
    """For a status, the name of its record."""
    amount: int = 0
    giver: int = NOBODY
    until: str = ""
    """Blank for the rest of the fight."""
    left: int = 0
    has_had_a_go: bool = False
    """A go that was under way when it was given does not count."""

    @property
    def borne(self) -> Borne:
        return Borne(self.who, self.source, self.does, self.what, self.amount)


@dataclass
class EffectsState(State):
    """A game's own state names its `vocabulary`, and overrides whatever it tells differently."""

    vocabulary: ClassVar[Vocabulary]

    lasting: list[Lasting] = field(default_factory=list)
    """Call `refresh` after a change. What the fallen bear does nothing, and comes back with them."""
    counters: dict[int, dict[str, int]] = field(default_factory=dict)
    """Those that have changed."""
    used: dict[int, dict[str, int]] = field(default_factory=dict)
    """How often each skill with limited uses has been used, in the period that they are for."""
    extra_goes: list[int] = field(default_factory=list)
    """An entry for each that has been given in this turn."""
    extra_goes_taken: int = 0
    summoned: list[int] = field(default_factory=list)
    summoners: dict[int, int] = field(default_factory=dict)
    """Of each of those."""

    # A step is always played from its start, so the rest need not be saved.
    playbook: Playbook = field(init=False, repr=False, compare=False)
    sheets: Sequence[Any] = field(init=False, repr=False, compare=False)
    """Each combatant, with the stats that it has now."""
    triggers: Sequence[Triggers] = field(init=False, repr=False, compare=False)
    """For each combatant, all that may answer its moments."""
    in_use: dict[int, tuple[CommonSkill, ...]] = field(
        init=False, repr=False, compare=False, default_factory=dict
    )
    """The skills that each has declared, for as long as the game is resolving them."""
    chain: tuple[Trigger, ...] = field(init=False, repr=False, compare=False, default=())
    """The effects that are under way, each set off by the one before."""
    chain_firings: int = field(init=False, repr=False, compare=False, default=0)
    is_unsettled: bool = field(init=False, repr=False, compare=False, default=False)
    """Whether an effect has dropped someone, and the game has yet to draw the consequences."""

    def take_up(self, encounter: AnyEncounter) -> None:
        super().take_up(encounter)
        self.playbook = playbook = playbook_of(encounter, self.vocabulary)
        self.sheets, self.triggers = playbook.sheets, playbook.triggers
        if self.borne():
            self.refresh(playbook.everyone)

    def borne(self) -> list[Borne]:
        """A game in which skills change hands adds those, as RECEIVED and GIVEN_AWAY."""
        borne = [each.borne for each in self.lasting]
        for who in self.hidden:
            borne.append(Borne(who, BY_THE_GM, "untargetable", "", 1))
        return borne

    def refresh(self, changed: Iterable[int]) -> None:
        """After what some combatants bear has changed."""
        playbook, sheets, triggers = self.playbook, list(self.sheets), list(self.triggers)
        borne = self.borne()
        for who in changed:
            bearing = [each for each in borne if each.who == who or playbook.watches_others(each)]
            sheets[who], triggers[who] = playbook.sheet_of(who, *bearing), playbook.triggers_of(who, *bearing)
        self.sheets, self.triggers = sheets, triggers

    def seat_of(self, who: int) -> int:
        return self.seat_of(self.summoners[who]) if who in self.summoners else who

    def skills_held(self, who: int) -> Iterable[CommonSkill]:
        return self.playbook.skills[who].values()

    def statuses_of(self, who: int) -> list[str]:
        return [each.what for each in self.lasting if each.who == who and each.does == "status"]

    def follow_reveal(self, who: int) -> None:
        self.refresh([who])

    def are_allied(self, who: int, other: int) -> bool:
        return self.team_of(who) == self.team_of(other)

    def is_within_reach(self, holder: int, skill: CommonSkill, target: int | None) -> bool:
        """Whether a skill that is its holder's to choose can be used from there, on any chosen target."""
        return True

    def has_trait(self, who: int, trait: str, holder: int) -> bool:
        """One of the vocabulary's `traits`, as the holder of an effect sees it."""
        raise NotImplementedError

    def figure(self, who: int, word: str, other: int) -> int:
        """A stat, a counter or one of the vocabulary's `figures`. `other` is the opponent, if any."""
        if word == "hp":
            return self.hp[who]
        if word == "turn":
            return self.cycle
        counters = self.counters_of(who)
        return counters[word] if word in counters else self.playbook.stat(self.sheets[who], word)

    def counters_of(self, who: int) -> dict[str, int]:
        return self.playbook.counters[who] | self.counters.get(who, {})

    def set_counter(self, who: int, word: str, value: int) -> None:
        self.counters.setdefault(who, {})[word] = max(COUNT.low, min(value, self.most_of(who, word)))

    def take_spending(self, who: int) -> None:
        sheet = self.encounter.combatants[who]
        if sheet.current_counters or sheet.used_up:
            counters = [(self.vocabulary.canonical(name), n) for name, n in sheet.current_counters.items]
            spent = (self.playbook.skill(name).name for name in sheet.used_up)
            self.start_with(who, counters, Counter(filter(self.playbook.skills[who].get, spent)).items())

    def start_with(
        self, who: int, counters: Iterable[tuple[str, int]], used: Iterable[tuple[str, int]]
    ) -> None:
        for word, left in counters:
            self.set_counter(who, word, left)
        for name, times in used:
            self.used.setdefault(who, {})[name] = times

    def skills_carried(self, who: int) -> tuple[str, ...]:
        """Its sheet's `skills` for the next fight. A game in which skills change hands overrides both."""
        names: tuple[str, ...] = self.encounter.combatants[who].skills
        return names

    def uses_gone(self, who: int) -> dict[str, int]:
        """Of the `skills_carried`, the uses that stay spent."""
        used, held = self.used.get(who, {}), self.playbook.skills[who]
        return {name: n for name, n in used.items() if n > 0 and name in held and held[name].lasting_uses}

    def most_of(self, who: int, word: str) -> int:
        """Of a counter."""
        return COUNT.high

    def price(self, who: int, skill: CommonSkill) -> int:
        return skill.cost

    def uses_left(self, who: int, skill: CommonSkill) -> int | None:
        """None if there is no limit."""
        if not skill.uses:
            return None
        spent = self.used.get(who, {}).get(skill.name, 0)
        return skill.uses * (self.playbook.copies[who][skill.name] or 1) - spent

    def spend(self, who: int, skill: CommonSkill, times: int = 1) -> None:
        if self.uses_left(who, skill) is not None:
            used = self.used.setdefault(who, {})
            used[skill.name] = used.get(skill.name, 0) + times
