"""What skills and items cost, and passing items on."""

from collections.abc import Iterable

from threefronts.rules.core.scenario import reveal
from threefronts.rules.core.table import Table
from threefronts.rules.effects import price
from threefronts.rules.occult.formulas import essence_paid
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState


def total_price(state: OccultState, who: int, skills: Iterable[Skill]) -> int:
    """In essence."""
    return sum([state.reduced(who, skill.essence_cost) for skill in skills])


def cost_in(currency: str, skills: Iterable[Skill]) -> int:
    """For HP or a counter, which nothing reduces."""
    return sum(skill.cost for skill in skills if skill.currency == currency)


def pay(state: OccultState, table: Table, who: int, skills: Iterable[Skill], times: int = 1) -> None:
    for skill in skills:
        if times > 1 or skill.cost != skill.essence_cost:
            price.pay(state, table, who, skill, times)
            continue
        if skill.cost:
            paid = state.reduced(who, skill.cost)
            left = state.essence[who] = state.essence[who] - paid
            cut = [essence_paid.worked(skill.cost, state.discount[who])] if paid != skill.cost else []
            rule = "occult.cost-reduction" if cut else "occult.cost"
            table.note("paid", rule, *cut, who=who, skill=skill.name, paid=paid, left=left)
        if skill.limit:
            state.spend(who, skill)
            table.note("spent", "occult.cost", who=who, skill=skill.name, left=state.uses_left(who, skill))


def recipients(state: OccultState, giver: int) -> list[int]:
    return [ally for ally in state.standing(state.roster.allies[giver]) if ally != giver]


def hand_over(state: OccultState, table: Table, giver: int, item: str, taker: int) -> None:
    """One use of it, or one piece of gear, with all its effects."""
    skill = state.roster.skills[item]
    left = state.uses_left(giver, skill)
    state.given[giver] += (item,)
    state.received[taker] += (item,)
    if skill.is_gear and left is not None and left < skill.limit:
        # What has been spent of its uses goes with it.
        state.spend(giver, skill, left - skill.limit)
        state.spend(taker, skill, skill.limit - left)
    state.refresh(state.playbook.everyone)
    reveal(state, table, giver)
    table.note("gave", "occult.hand-over", who=giver, skill=item, target=taker, free=state.phase == "end")
