"""Healing, curing and reviving."""

from collections.abc import Iterable

from threefronts.rules.core.table import Table
from threefronts.rules.occult.formulas import healed_hp
from threefronts.rules.occult.health import revive, settle
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import HEALTHY, OccultState


def patients(state: OccultState, who: int, skill: Skill) -> list[int]:
    """The allies, `who` included, whom the skill would help. Rows do not matter."""
    allies, sheets, hp = state.roster.allies[who], state.roster.sheets, state.hp
    if skill.effect == "revive":
        return [ally for ally in allies if not hp[ally]]
    if skill.effect == "cure":
        return [ally for ally in allies if hp[ally] and state.statuses[ally]]
    return [ally for ally in allies if 0 < hp[ally] < sheets[ally].hp]


def give_aid(state: OccultState, table: Table, who: int, skill: Skill, targets: Iterable[int]) -> None:
    dice, revives = skill.dice, skill.effect == "revive"
    roll = 0 if dice is None else table.roll(dice, "healing", who) if dice.sides else dice.bonus
    for target in targets:
        if bool(state.hp[target]) == revives:
            continue
        if skill.effect == "cure":
            state.statuses[target] = HEALTHY
            table.note("cured", "occult.healing", who=target)
            continue
        hp = healed_hp.worked(
            state.hp[target], max(roll, 1 if revives else 0), state.roster.sheets[target].hp
        )
        if revives:
            revive(state, target, hp.result)
        else:
            state.hp[target] = hp.result
        table.note("revived" if revives else "healed", "occult.healing", hp, who=target, hp=hp.result)
    if revives:
        settle(state, table)
