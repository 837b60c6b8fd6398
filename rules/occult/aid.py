"""Healing, curing and reviving."""

from collections.abc import Sequence

from threefronts.rules.core.table import Table
from threefronts.rules.effects import lasting
from threefronts.rules.effects.state import Lasting
from threefronts.rules.occult.formulas import healed_hp
from threefronts.rules.occult.health import revive, settle
from threefronts.rules.occult.reckoning import applied, is_met, main_dice
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState


def patients(state: OccultState, who: int, skill: Skill) -> list[int]:
    """The allies, `who` included, whom the skill would help. Rows do not matter."""
    allies, sheets, hp = state.roster.allies[who], state.roster.sheets, state.hp
    if skill.part.verb == "revive":
        return [
            ally
            for ally in allies
            if state.is_down(ally) and ally not in state.removed and is_met(state, who, skill, ally)
        ]
    if skill.part.verb == "cure":
        bearers = {each.who for each in state.lasting}
        return [
            ally for ally in allies if ally in bearers and hp[ally] and _ailments(state, who, skill, ally)
        ]
    return [ally for ally in allies if 0 < hp[ally] < sheets[ally].hp]


def _ailments(state: OccultState, who: int, skill: Skill, ally: int) -> list[Lasting]:
    return applied(state, who, skill, skill.part.mains[0], ally).cured()


def give_aid(state: OccultState, table: Table, who: int, skill: Skill, targets: Sequence[int]) -> None:
    """One roll serves all the targets."""
    dice, revives = main_dice(state, who, skill, targets[0]), skill.part.verb == "revive"
    faces = table.roll(dice, "healing", who) - dice.bonus if dice.sides else 0
    for target in targets:
        if bool(state.hp[target]) == revives:
            continue
        if skill.part.verb == "cure":
            table.note("cured", "occult.healing", who=target)
            lasting.lift(state, _ailments(state, who, skill, target))
            continue
        roll = max(faces + main_dice(state, who, skill, target).bonus, 1 if revives else 0)
        hp = healed_hp.worked(state.hp[target], roll, state.roster.sheets[target].hp)
        if revives:
            revive(state, target, hp.result)
        else:
            state.hp[target] = hp.result
        table.note("revived" if revives else "healed", "occult.healing", hp, who=target, hp=hp.result)
    if revives:
        settle(state, table)
