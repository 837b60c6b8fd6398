"""The plainest fight, for a game to start from: named teams, of which the last one standing wins."""

from dataclasses import dataclass

from threefronts.rules.core.common_keys import CommonKeys
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Text, Whole
from threefronts.rules.core.scenario import arrive, due, judge, to_come
from threefronts.rules.core.state import State
from threefronts.rules.core.table import Table
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


@dataclass(frozen=True, kw_only=True)
class TeamMember(CommonKeys):
    """The keys that every combatant has. A game's own record adds its stats."""

    name: str = key(Text(), _.later("Name"))
    team: str = key(Text(), _.later("Team"), spellings="チーム 팀")
    hp: int = key(Whole(1, 9999), _.later("HP"))
    skills: tuple[str, ...] = ()

    @property
    def max_hp(self) -> int:
        return self.hp


def check_two_teams(encounter: AnyEncounter) -> None:
    if len({combatant.team for combatant in encounter.combatants}) < 2:
        raise InputError(_("A fight needs at least two teams."))


def foes(state: State, who: int) -> list[int]:
    """Those of other teams who still stand, and can be seen."""
    combatants = state.encounter.combatants
    seen = [one for one, hp in enumerate(state.hp) if hp and one not in state.hidden]
    return [foe for foe in seen if combatants[foe].team != combatants[who].team]


def bring_in(state: State, table: Table) -> None:
    """As a cycle begins: the reinforcements that are due."""
    if state.is_staged:
        for who in due(state):
            arrive(state, table, who)
        _decide(state)


def set_hp(state: State, who: int, hp: int) -> bool:
    """Whoever is left at 0 drops, and the last team standing wins. Returns whether `who` has just dropped."""
    stood, stands = state.hp[who] > 0, hp > 0
    state.hp[who] = max(hp, 0)
    if stood != stands:
        _decide(state)
    if drops := stood and not stands:
        state.fallen.append(who)
    return drops


def _decide(state: State) -> None:
    teams = {one.team for one, left in zip(state.encounter.combatants, state.hp, strict=True) if left}
    teams.update(map(state.team_of, to_come(state)))
    state.over = len(teams) < 2
    state.winner = teams.pop() if len(teams) == 1 else None
    judge(state)
