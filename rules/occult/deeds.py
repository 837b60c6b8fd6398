"""Actions that are neither attack nor aid: those made of shared effects, and those with only text."""

from threefronts.rules.core.table import Table
from threefronts.rules.effects.choices import Chance, Invoke, declaring
from threefronts.rules.effects.firing import carry_out, settle
from threefronts.rules.effects.improvising import LEFT_TO_GM
from threefronts.rules.effects.occasion import Occasion
from threefronts.rules.occult.declaration import declare
from threefronts.rules.occult.reach import in_reach
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.vocabulary import RULE


def chance_of(state: OccultState, who: int, skill: Skill) -> Chance:
    moment = skill.part.moment
    return Chance(state, Occasion(moment, who), [declaring(state, who, skill, moment)], is_optional=False)


def ways_to_do(state: OccultState, who: int, skill: Skill) -> list[Invoke]:
    """A chosen foe must be in reach."""
    allowed = {None, *state.roster.allies[who], *in_reach(state, who, declare(skill))}
    return [move for move in chance_of(state, who, skill).moves() if move.target in allowed]


def do_deed(state: OccultState, table: Table, who: int, skill: Skill, move: Invoke) -> None:
    """It has been paid for, and needs no check."""
    if not skill.all_effects:
        table.note(LEFT_TO_GM, RULE, who=who, skill=skill.name)
        return
    chance = chance_of(state, who, skill)
    carry_out(state, table, chance.occasion, chance.triggers[0], move.times, move.target)
    settle(state, table)
