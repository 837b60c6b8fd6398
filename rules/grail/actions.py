"""One character's go: a sub action and a main action, in either order."""

from threefronts.rules.core.table import Move, Table
from threefronts.rules.grail.attack import attack
from threefronts.rules.grail.betrayal import betray
from threefronts.rules.grail.choices import ACTION, TARGET, Aim
from threefronts.rules.grail.fleeing import flee
from threefronts.rules.grail.healing import heal, heal_at
from threefronts.rules.grail.reach import targets
from threefronts.rules.grail.refusals import move_refusal
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.state import GrailState

_RULES = {"attack": "grail.attack", "troopers": "grail.trooper-attack", "skill": "grail.skills"}


def take_go(state: GrailState, table: Table, who: int) -> None:
    if state.lost_go[who]:
        state.lost_go[who] = False
        table.note("go-lost", "grail.covering", who=who)
    else:
        if state.roster.has_timed:
            heal_at(state, table, "own_go", [who])
        while _has_a_choice(state, who) and (move := table.choose(ACTION, who))[0] != "end":
            perform(state, table, who, move)
        if table.live and who not in state.mains and who not in state.subs and not state.over:
            table.note("nothing", "grail.actions", who=who)
    state.done.add(who)


def perform(state: GrailState, table: Table, who: int, move: Move) -> None:
    verb = move[0]
    if verb == "betray":
        betray(state, table, who)
        return
    if move == ("move", "sub"):
        state.subs.add(who)
    else:
        state.mains[who] = verb
    if verb == "move":
        state.in_front[who] = not state.in_front[who]
        table.note("move", "grail.move", who=who, forward=state.in_front[who], sub=move[1] == "sub")
    elif verb == "support":
        state.fighters.append(who)
        state.supporters.setdefault(move[1], []).append(who)
        table.note("support", "grail.support", who=who, target=move[1])
    elif verb == "flee":
        flee(state, table, who)
    else:
        _use(state, table, state.roster.techniques[who][move[:2]], move[2:])


def _has_a_choice(state: GrailState, who: int) -> bool:
    if state.over or not state.present[who]:
        return False
    return who not in state.mains or (who not in state.subs and not move_refusal(state, who))


def _use(state: GrailState, table: Table, technique: Technique, chosen: tuple[int, ...]) -> None:
    who, verb, skill = technique.who, technique.verb, technique.skill
    while len(chosen) < skill.targets and len(chosen) < len(targets(state, technique)):
        move = table.choose(TARGET, who, Aim(verb, skill.name, chosen))
        if move[0] == "done":
            break
        chosen += move[2:]
    state.spend(who, skill)
    if table.live:
        table.note(verb, _RULES[verb], who=who, name=skill.name, targets=chosen)
    if skill.effect == "heal":
        for target in chosen:
            heal(state, table, skill, target)
    else:
        state.fighters.append(who)
        attack(state, table, technique, chosen)
