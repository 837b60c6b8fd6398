"""One character's go: a sub action and a main action, in either order."""

from threefronts.rules.core.table import Table
from threefronts.rules.grail.attack import attack
from threefronts.rules.grail.betrayal import betray
from threefronts.rules.grail.choices import ACTION, TARGET, Aim, open_targets
from threefronts.rules.grail.fleeing import flee
from threefronts.rules.grail.health import heal, heal_at
from threefronts.rules.grail.moves import Action, Aimed, Betray, ChangeRow, Done, EndGo, Flee, Support
from threefronts.rules.grail.refusals import absence, sub_move_refusal, technique_refusal
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.state import GrailState

_RULES = {"attack": "grail.attack", "troopers": "grail.trooper-attack", "skill": "grail.skills"}


def take_go(state: GrailState, table: Table, who: int) -> None:
    state.acting = who
    if state.lost_go[who]:
        state.lost_go[who] = False
        table.note("go-lost", "grail.covering", who=who)
    else:
        heal_at(state, table, "own_go", [who])
        while _has_a_choice(state, who) and not isinstance(move := table.choose(ACTION, who, None), EndGo):
            perform(state, table, who, move)
        has_acted = who in state.main_actions or who in state.sub_actions
        if not has_acted and not state.over and state.is_present(who):
            table.note("nothing", "grail.actions", who=who)
    state.acting = None
    if state.is_present(who):
        state.done.add(who)


def _has_a_choice(state: GrailState, who: int) -> bool:
    if state.over or not state.is_present(who):
        return False
    return who not in state.main_actions or not sub_move_refusal(state, who)


def perform(state: GrailState, table: Table, who: int, move: Action) -> None:
    match move:
        case Aimed():
            _use(state, table, who, state.roster.technique(who, move), move.target)
        case ChangeRow(action):
            if action == "sub":
                state.sub_actions.add(who)
            else:
                state.main_actions[who] = "move"
            state.in_front[who] = not state.in_front[who]
            table.note("move", "grail.move", who=who, forward=state.in_front[who], sub=action == "sub")
        case Support(int(ally)):
            state.main_actions[who] = "support"
            state.supporters.setdefault(ally, []).append(who)
            table.note("support", "grail.support", who=who, target=ally)
        case Flee():
            state.main_actions[who] = "flee"
            flee(state, table, who)
        case Betray():
            betray(state, table, who)


def _use(state: GrailState, table: Table, who: int, technique: Technique, first: int | None) -> None:
    skill, verb = technique.skill, technique.move.verb
    chosen = [] if first is None else [first]
    if len(chosen) < skill.targets and not (chosen := _aim(state, table, who, Aim(technique, chosen))):
        return
    state.main_actions[who] = "heal" if skill.effect == "heal" else "attack"
    state.spend(who, skill)
    table.note(
        verb, _RULES[verb], who=who, name=skill.name, targets=chosen, noble_phantasm=skill.noble_phantasm
    )
    if skill.effect == "heal":
        for target in chosen:
            heal(state, table, skill, target)
    else:
        attack(state, table, who, technique, chosen)


def _aim(state: GrailState, table: Table, who: int, aim: Aim) -> list[int]:
    """The targets, of which the GM's corrections may leave none."""
    while len(aim.chosen) < aim.technique.skill.targets and open_targets(state, who, aim):
        move = table.choose(TARGET, who, aim)
        if isinstance(move, Done) or move.target is None:
            break
        aim.chosen.append(move.target)
    if absence(state, who) or technique_refusal(state, who, aim.technique):
        return []
    return list(filter(state.is_present, aim.chosen))
