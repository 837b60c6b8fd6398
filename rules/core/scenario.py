"""A fight as its GM has set it up: wounded starts, reinforcements, the hidden, and a goal.

A game calls `arrive` as a cycle begins, `reveal` when someone acts, `judge` after it has looked for a
winner, and `end_cycle`. Where `state.is_staged` is false, none of them has anything to do.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.state import State
from threefronts.rules.core.table import ARRIVED, REVEALED, Table

S = TypeVar("S", bound=State)

HELD_OUT, DEFEATED, KEPT_SAFE = "held-out", "defeated", "kept-safe"
NOT_PROTECTED, BEATEN, OUT_OF_TIME = "not-protected", "beaten", "out-of-time"
"""What a state's `goal_outcome` can be."""
WINS = HELD_OUT, DEFEATED, KEPT_SAFE

_QUARRY_WEIGHT = 4.0


class Roles(NamedTuple):
    player: int
    defeat: tuple[int, ...]
    protect: tuple[int, ...]


@remembered
def roles_in(encounter: AnyEncounter) -> Roles:
    defeat, protect = (
        tuple(map(encounter.who, each)) for each in (encounter.goal.defeat, encounter.goal.protect)
    )
    return Roles(encounter.first_player, defeat, protect)


def opening_state(state_type: type[S], encounter: AnyEncounter, seed: int | None = None) -> S:
    """As a fight begins. A state that is made directly has everyone there, seen and unhurt."""
    state = state_type(encounter, tie_seed=seed)
    if encounter.is_staged:
        everyone = encounter.combatants
        state.is_staged = True
        state.awaited = tuple(who for who, one in enumerate(everyone) if one.is_late and one.starting_hp)
        state.hidden = tuple(who for who, one in enumerate(everyone) if one.hidden and one.starting_hp)
        state.hp = [0 if one.is_late else one.starting_hp for one in everyone]
        state.take_up(encounter)
        for who in range(len(everyone)):
            state.take_spending(who)
    return state


def take_in(state: State, encounter: AnyEncounter) -> None:
    """Go on with one more combatant, who comes at once, and standing."""
    who, newcomer = len(state.hp), encounter.combatants[-1]
    state.hp.append(newcomer.starting_hp or newcomer.max_hp)
    if newcomer.hidden:
        state.hidden += (who,)
    state.take_up(encounter)
    state.take_spending(who)


def to_come(state: State) -> list[int]:
    """The reinforcements that keep their side in the fight."""
    return [who for who in state.awaited if state.can_still_arrive(who)]


def due(state: State) -> list[int]:
    """Those whose cycle has come, by name: the order of a file's rows means nothing."""
    everyone = state.encounter.combatants
    ready = [who for who in to_come(state) if everyone[who].arrives <= state.cycle]
    return sorted(ready, key=lambda who: (everyone[who].arrives, everyone[who].name))


def arrive(state: State, table: Table, who: int) -> None:
    """The game then finds them a place, and settles what follows."""
    announce(state, table, who)
    state.hp[who] = state.encounter.combatants[who].starting_hp


def announce(state: State, table: Table, who: int) -> None:
    stop_awaiting(state, who)
    table.note(ARRIVED, "", who=who)


def stop_awaiting(state: State, who: int) -> None:
    state.awaited = tuple([other for other in state.awaited if other != who])


def reveal(state: State, table: Table, who: int) -> None:
    """Before anything is noted of what `who` does."""
    if who in state.hidden:
        state.hidden = tuple([other for other in state.hidden if other != who])
        state.follow_reveal(who)
        table.note(REVEALED, "", who=who)


def end_cycle(state: State, is_last: bool = False) -> None:
    """`is_last` if a turn limit ends the fight here."""
    if state.is_staged and not state.over:
        state.cycles_done = state.cycle
        judge(state, is_last)


def judge(state: State, is_time_up: bool = False) -> bool:
    """Whether the goal has decided the fight. If so, it overrules `over` and `winner`, and is logged."""
    if not state.is_staged or not state.encounter.goal:
        return False
    team = state.team_of(roles_in(state.encounter).player)
    state.goal_outcome = outcome = _outcome(state, team, is_time_up)
    if outcome:
        state.over = True
        state.winner = team if outcome in WINS else _strongest_rival(state, team)
    return bool(outcome)


def _outcome(state: State, team: str, is_time_up: bool) -> str:
    hold_out, defeat = state.encounter.goal.hold_out, roles_in(state.encounter).defeat
    if _unprotected(state):
        return NOT_PROTECTED
    left = {state.team_of(who) for who in (*filter(state.is_in_play, range(len(state.hp))), *to_come(state))}
    if team not in left:
        return BEATEN if len(left) > 1 else ""
    if defeat and all(map(state.is_down, defeat)):
        return DEFEATED
    if len(left) == 1:
        return ""
    if hold_out and (state.cycles_done >= hold_out or is_time_up):
        return HELD_OUT
    if is_time_up:
        return OUT_OF_TIME if defeat else KEPT_SAFE
    return ""


def _unprotected(state: State) -> list[int]:
    return [w for w in roles_in(state.encounter).protect if state.is_down(w) and w not in state.removed]


def _strongest_rival(state: State, team: str) -> str | None:
    strength: dict[str, int] = {}
    for who in state.by_preference(range(len(state.hp))):
        if (rival := state.team_of(who)) != team:
            strength[rival] = strength.get(rival, 0) + state.hp[who] * state.is_in_play(who)
    return max(strength, key=strength.__getitem__, default=None)


def outcome_facts(state: State) -> Mapping[str, Any]:
    """For the event that says why the goal has ended the fight."""
    named = _unprotected(state) or roles_in(state.encounter).defeat
    return {"outcome": state.goal_outcome, "named": named, "cycles": state.cycles_done}


def target_weight(state: State, who: int, target: int) -> float:
    """For tactics: how many times as much a blow on `target` is worth, given what the goal asks."""
    roles = roles_in(state.encounter)
    is_quarry = target in roles.defeat and state.team_of(who) == state.team_of(roles.player)
    return _QUARRY_WEIGHT if is_quarry else 1.0


def hp_kept(state: State) -> list[int]:
    """Everyone's HP, where those who never arrived have lost none."""
    everyone = state.encounter.combatants
    return [everyone[who].starting_hp if who in state.awaited else hp for who, hp in enumerate(state.hp)]
