"""What skills and items cost, and passing items on."""

from threefronts.rules.core.table import Table
from threefronts.rules.occult.formulas import essence_paid
from threefronts.rules.occult.roster import Kit
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState


def price(state: OccultState, who: int, skill: Skill) -> int:
    return essence_paid.compute(skill.cost, state.discount[who]) if who in state.discount else skill.cost


def unaffordable(state: OccultState, who: int, *skills: Skill) -> str:
    """The reason why the skills cannot be paid for together, or nothing."""
    essence = state.essence[who]
    for skill in skills:
        if skill.limit and not state.uses[who, skill.name]:
            return "used-up"
        if skill.cost:
            essence -= price(state, who, skill) if state.discount else skill.cost
    return "too-costly" if essence < 0 else ""


def pay(state: OccultState, table: Table, who: int, *skills: Skill) -> None:
    for skill in skills:
        if skill.cost:
            paid = price(state, who, skill)
            state.essence[who] -= paid
            if table.live:
                cut = essence_paid.worked(skill.cost, state.discount[who]) if paid < skill.cost else None
                rule = "occult.cost-reduction" if cut else "occult.cost"
                table.note("paid", rule, who=who, skill=skill, paid=paid, left=state.essence[who], sum=cut)
        if skill.limit:
            state.uses[who, skill.name] -= 1
            if table.live:
                table.note("spent", "occult.cost", who=who, skill=skill, left=state.uses[who, skill.name])


def hand_over(state: OccultState, table: Table, giver: int, item: Skill, taker: int) -> None:
    state.uses[giver, item.name] -= 1
    state.uses[taker, item.name] = state.uses.get((taker, item.name), 0) + 1
    state.kits[taker] = Kit([*state.kits[taker].skills, item])
    table.note("gave", "occult.hand-over", who=giver, skill=item, target=taker, free=state.phase == "end")
