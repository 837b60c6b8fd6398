"""Reaction declarations, round and round until everyone passes."""

from typing import Any

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.scenario import reveal
from threefronts.rules.core.table import Table, only_notes
from threefronts.rules.occult.chain import Chain, chain_of
from threefronts.rules.occult.choices import REACTION
from threefronts.rules.occult.costs import pay
from threefronts.rules.occult.moves import Use
from threefronts.rules.occult.refusals import against_spending, answers
from threefronts.rules.occult.roster import Roster
from threefronts.rules.occult.skill import EFFECTS, Skill
from threefronts.rules.occult.state import Action, OccultState, Reaction

_reaction = remembered(Reaction)


def gather_reactions(state: OccultState, table: Table, action: Action) -> Chain:
    """Each reaction gives everyone another chance, starting with whoever is next."""
    chain, latest = chain_of(state, action), action.who
    in_place = answers(chain, state.kits)
    while in_place:
        for who in _speakers(state.roster, state.order, action.who, latest):
            if who in in_place and _can_react(state, who, in_place[who], chain):
                has_reacted = ask_to_react(state, table, action, who)
                chain = chain_of(state, action)
                in_place = answers(chain, state.kits)
                if has_reacted:
                    latest = who
                    break
        else:
            break
    return chain


@remembered
def _speakers(roster: Roster, order: tuple[int, ...], actor: int, latest: int) -> list[int]:
    """The others in turn order, then the active character; once round, from after the `latest` to speak."""
    circle = sorted(roster.holders(order, "reactions"), key=lambda who: who == actor)
    start = circle.index(latest) + 1 if latest in circle else 0
    return circle[start:] + circle[:start]


def _can_react(state: OccultState, who: int, skills: list[Skill], chain: Chain) -> bool:
    return state.can_act(who) and any(not against_spending(state, who, skill, chain) for skill in skills)


def ask_to_react(state: OccultState, table: Table, action: Action, who: int) -> bool:
    move = table.choose(REACTION, who, action)
    if not isinstance(move, Use):
        return False
    if not action.reactions:
        table.note("closed", "occult.action-closed", who=action.who)
    action.reactions += (_reaction(who, move.skill, move.aim),)
    reveal(state, table, who)
    table.note("reacted", "occult.reactions", reactor=who, skill=move.skill, number=len(action.reactions))
    pay(state, table, who, [state.roster.skills[move.skill]])
    return True


@only_notes
def resolve_reactions(table: Table, chain: Chain) -> None:
    for link in chain.in_force.values():
        effect = link.verb
        facts: dict[str, Any] = {"who": chain.actor, "reactor": link.who, "skill": link.skill.name}
        if effect == "counter" and link.aim:
            other = chain.links[link.aim]
            table.note("canceled", "occult.reactions", **facts, target=other.who, other=other.skill.name)
        elif link is chain.stopper:
            table.note("nullified", "occult.nullify", **facts)
        elif not chain.stopper:
            owners = [target for target, mover in chain.moved.items() if mover is link]
            if owners or effect == "guard":
                table.note(effect, EFFECTS[effect].rule, **facts, owners=owners)
