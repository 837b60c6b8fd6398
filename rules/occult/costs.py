"""What skills and items cost, and passing items on."""

from collections.abc import Iterable

from threefronts.rules.core.table import Table
from threefronts.rules.occult.formulas import essence_paid
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState


def price(state: OccultState, who: int, skill: Skill) -> int:
    return (
        essence_paid(skill.cost, state.discount[who]) if who in state.discount and skill.cost else skill.cost
    )


def total_price(state: OccultState, who: int, skills: Iterable[Skill]) -> int:
    return sum([price(state, who, skill) for skill in skills])


def uses_left(state: OccultState, who: int, name: str) -> int:
    own = state.roster.kits[who].limits.get(name, 0)
    return own + state.received[who].count(name) - state.spent[who].count(name)


def pay(state: OccultState, table: Table, who: int, skills: Iterable[Skill]) -> None:
    for skill in skills:
        if skill.cost:
            paid = price(state, who, skill)
            left = state.essence[who] = state.essence[who] - paid
            cut = [essence_paid.worked(skill.cost, state.discount[who])] if paid != skill.cost else []
            rule = "occult.cost-reduction" if cut else "occult.cost"
            table.note("paid", rule, *cut, who=who, skill=skill.name, paid=paid, left=left)
        if skill.limit:
            state.spent[who] += (skill.name,)
            table.note(
                "spent", "occult.cost", who=who, skill=skill.name, left=uses_left(state, who, skill.name)
            )


def recipients(state: OccultState, giver: int) -> list[int]:
    return [ally for ally in state.standing(state.roster.allies[giver]) if ally != giver]


def hand_over(state: OccultState, table: Table, giver: int, item: str, taker: int) -> None:
    state.spent[giver] += (item,)
    state.received[taker] += (item,)
    table.note("gave", "occult.hand-over", who=giver, skill=item, target=taker, free=state.phase == "end")
