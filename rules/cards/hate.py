"""Each monster's hate for each character, and whom it therefore attacks."""

from functools import lru_cache
from typing import NamedTuple

from threefronts.rules.cards.formulas import kin_hate
from threefronts.rules.cards.layout import Layout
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


@lru_cache(maxsize=4096)
def _candidates(layout: Layout, monster: int) -> tuple[int, ...]:
    """Those in reach, in the order that settles ties: behind the front row, then nearest its lane."""
    row, lane, own = layout.row, layout.lane, layout.lane[monster]
    reachable = within(layout, monster, layout.fighters[monster].longest_range)
    return tuple(
        sorted(reachable, key=lambda who: (row[who] == 1, abs(lane[who] - own), row[who], lane[who]))
    )


def most_hated(state: CardsState, monster: int) -> int:
    """Whom a monster that follows hate attacks; NOBODY with nobody in reach."""
    hate, target = state.hate[monster], NOBODY
    for who in _candidates(state.layout, monster):
        if target == NOBODY or hate[who] > hate[target]:
            target = who
    return target


def prey_of(state: CardsState, monster: int) -> Prey | None:
    """The same with the reason, or None."""
    if (target := most_hated(state, monster)) == NOBODY:
        return None
    hate = state.hate[monster]
    most = hate[target]
    if most and [hate[who] for who in _candidates(state.layout, monster)].count(most) == 1:
        return Prey(target, "hate", most)
    if state.row[target] > 1:
        return Prey(target, "deep", most)
    return Prey(target, "ahead" if state.lane[target] == state.lane[monster] else "nearest", most)
