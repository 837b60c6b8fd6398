"""Healing, curing and reviving."""

from collections.abc import Iterable

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.table import Table
from threefronts.rules.occult.formulas import healed_hp
from threefronts.rules.occult.health import raise_up, settle
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import HEALTHY, OccultState


def patients(state: OccultState, who: int, skill: Skill) -> tuple[int, ...]:
    """The allies, `who` included, whom the skill would help. Rows do not matter."""
    roster, hp = state.roster, state.hp
    side = roster.side[who]
    if skill.effect == "revive":
        return tuple([ally for ally in roster.members[side] if not hp[ally]])
    if skill.effect == "cure":
        return tuple([ally for ally in state.standing[side] if state.statuses[ally]])
    return tuple([ally for ally in state.standing[side] if hp[ally] < roster.sheets[ally].hp])


def give_aid(state: OccultState, table: Table, who: int, skill: Skill, targets: Iterable[int]) -> None:
    dice = skill.dice or Dice(())
    roll = max(table.roll(dice, "healing", who) if dice.sides else dice.bonus, 0)
    for target in targets:
        if skill.effect == "cure":
            state.statuses[target] = HEALTHY
            table.note("cured", "occult.healing", who=target)
            continue
        full = state.roster.sheets[target].hp
        terms = state.hp[target], max(roll, 1) if skill.effect == "revive" else roll, full
        raise_up(state, target, healed_hp.compute(*terms))
        if table.live:
            kind = "revived" if skill.effect == "revive" else "healed"
            table.note(kind, "occult.healing", who=target, hp=state.hp[target], sum=healed_hp.worked(*terms))
    if skill.effect == "revive":
        settle(state, table)
