"""Each monster's hate for each character, and whom it therefore attacks."""

from typing import NamedTuple

from threefronts.rules.cards.formulas import kin_hate
from threefronts.rules.cards.reach import within
from threefronts.rules.cards.state import NOBODY, CardsState
from threefronts.rules.core.table import Table


class Grudge(NamedTuple):
    """Hate that is added once the whole group has acted."""

    rule: str
    monster: int
    toward: int
    amount: int
    source: int = NOBODY
    """The kin who was hurt, or the character who was healed."""


class Prey(NamedTuple):
    target: int
    why: str
    """hate, deep, ahead or nearest"""
    hate: int

    @property
    def rule(self) -> str:
        return "cards.hate" if self.why == "hate" else "cards.first-target"


def damage_grudges(state: CardsState, who: int, victim: int, damage: int, lost: int) -> list[Grudge]:
    """`lost` is as much of the damage as the victim had HP for."""
    counted = damage if state.encounter.rulings.overkill_hate else lost
    grudges = [Grudge("cards.hate-damage", victim, who, counted)]
    for kin in state.fighters[victim].kin:
        grudges.append(Grudge("cards.hate-kin", kin, who, kin_hate.compute(counted), victim))
    return grudges


def healing_grudges(healer: int, patient: int, mended: dict[int, int]) -> list[Grudge]:
    """`mended` is the HP restored, by who had dealt it."""
    return [
        Grudge("cards.hate-healing", dealer, healer, hp, patient)
        for dealer, hp in mended.items()
        if dealer != NOBODY
    ]


def add_hate(state: CardsState, table: Table, grudges: list[Grudge]) -> None:
    for rule, monster, toward, amount, source in grudges:
        if amount and state.standing[monster] and state.fighters[monster].follows_hate:
            state.hate[monster][toward] += amount
            if table.live:
                now = state.hate[monster][toward]
                table.note("hate", rule, who=monster, toward=toward, amount=amount, source=source, now=now)


def prey_of(state: CardsState, monster: int) -> Prey | None:
    """Whom a monster that follows hate attacks; None with nobody in reach."""
    reachable = within(state, monster, state.fighters[monster].longest_range)
    if not reachable:
        return None
    hate, row, lane, own = state.hate[monster], state.row, state.lane, state.lane[monster]
    most = max([hate[who] for who in reachable])
    tied = [who for who in reachable if hate[who] == most]
    if most and len(tied) == 1:
        return Prey(tied[0], "hate", most)
    if deep := [who for who in tied if row[who] > 1]:
        return Prey(min(deep, key=lambda who: (abs(lane[who] - own), row[who], lane[who])), "deep", most)
    target = min(tied, key=lambda who: (abs(lane[who] - own), lane[who]))
    return Prey(target, "ahead" if lane[target] == own else "nearest", most)
