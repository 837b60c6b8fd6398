"""Each monster's hate for each character, and whom it therefore attacks."""

from dataclasses import dataclass
from itertools import repeat

from threefronts.rules.cards.formulas import kin_hate
from threefronts.rules.cards.layout import Layout
from threefronts.rules.cards.reach import depth, in_reach
from threefronts.rules.cards.state import CardsState, Wound
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import NOBODY, Table


@dataclass(slots=True)
class Grudge:
    """Hate that is added once the whole group has acted."""

    rule: str
    monster: int
    toward: int
    amount: int
    source: int = NOBODY
    """The kin who was hurt, or the character who was healed."""


@dataclass(slots=True)
class Prey:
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
    grudges, half = [Grudge("cards.hate-damage", victim, who, counted)], kin_hate(counted)
    for kin in state.roster[victim].kin:
        grudges.append(Grudge("cards.hate-kin", kin, who, half, victim))
    return grudges


def healing_grudges(healer: int, patient: int, mended: list[Wound]) -> list[Grudge]:
    dealers = dict.fromkeys(wound.dealer for wound in mended if wound.dealer != NOBODY)
    return [
        Grudge("cards.hate-healing", dealer, healer, sum(w.hp for w in mended if w.dealer == dealer), patient)
        for dealer in dealers
    ]


def add_hate(state: CardsState, table: Table, grudge: Grudge) -> None:
    who, toward, amount = grudge.monster, grudge.toward, grudge.amount
    if amount and state.roster[who].follows_hate and state.hp[who]:
        now = state.hate[who][toward] = max(state.hate[who].get(toward, 0) + amount, 0)
        table.note("hate", grudge.rule, who=who, toward=toward, amount=amount, source=grudge.source, now=now)


@remembered
def _candidates(layout: Layout, monster: int) -> list[int]:
    """Those in reach, in the order that settles ties: behind the front row, then nearest its lane."""
    row, lane, own = layout.row, layout.lane, layout.lane[monster]
    types = ("physical", "magic") if layout.roster[monster].casts else ("physical",)
    reachable = in_reach(layout, monster, max(layout.range_of(monster, name) for name in types))
    return sorted(
        reachable, key=lambda who: (depth(layout, who) == 1, abs(lane[who] - own), row[who], lane[who])
    )


def prey_of(state: CardsState, monster: int) -> Prey | None:
    """Whom a monster must attack; None if it does not follow hate, or has nobody in reach."""
    if not state.roster[monster].follows_hate or not (candidates := _candidates(state.layout, monster)):
        return None
    hates = list(map(state.hate[monster].get, candidates, repeat(0)))
    most = max(hates)
    target = candidates[hates.index(most)]
    if most and hates.count(most) == 1:
        return Prey(target, "hate", most)
    if depth(state.layout, target) > 1:
        return Prey(target, "deep", most)
    return Prey(target, "ahead" if state.lane[target] == state.lane[monster] else "nearest", most)
