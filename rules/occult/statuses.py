"""Statuses are skill records. The source says when one lands, but names none."""

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import NOBODY, Table
from threefronts.rules.effects import lasting
from threefronts.rules.effects.playbook import BY_THE_GM, status_named
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.state import Lasting
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.reckoning import applied
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.state import OccultState

USUAL_STATUSES = ("poisoned", "dazed", "bound")


@remembered
def statuses_in(encounter: OccultEncounter) -> dict[str, CommonSkill]:
    """By name: the usual three, the encounter's own, and any other that someone's skill gives."""
    effects = (effect for skills in encounter.skills for skill in skills for effect in skill.all_effects)
    given = [effect.what for effect in effects if effect.does == "status"]
    own = [skill.name for skill in encounter.own_skills if skill.is_status]
    names: dict[CommonSkill, str] = {}
    for name in (*USUAL_STATUSES, *own, *given):
        names.setdefault(status_named(encounter, name), name)
    return {name: status for status, name in names.items()}


def label_of(encounter: OccultEncounter, status: CommonSkill) -> str:
    return status.name if status in encounter.own_skills else str(encounter.catalog.later(status.name))


def set_status(state: OccultState, who: int, name: str, *, is_borne: bool) -> None:
    """By the GM's ruling, for as long as the status itself says."""
    status = state.playbook.status(name)
    until, left = lasting.span(status.lasts, status.until)
    new = Lasting(who, BY_THE_GM, "status", status.name, until=until, left=left)
    if is_borne:
        lasting.bear(state, new)
    elif old := lasting.same_as(state, new):
        lasting.lift(state, [old])


def afflict(
    state: OccultState, table: Table, who: int, declared: Declaration, target: int, rule: str
) -> None:
    """The statuses that are attached to an attack land."""
    for skill, effect in declared.statuses.values():
        status = lasting.left_by(applied(state, who, skill, effect, target), 0)
        if who == target:
            # What is reflected is no friend's gift, and so can be cured.
            status.giver = NOBODY
        lasting.bear(state, status)
        table.note("afflicted", rule, who=target, status=status.what)
