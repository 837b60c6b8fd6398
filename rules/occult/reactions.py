"""Reaction declarations, round and round until everyone passes."""

from functools import partial

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import Table
from threefronts.rules.occult.chain import Chain, chain_of
from threefronts.rules.occult.choices import REACTION
from threefronts.rules.occult.costs import pay
from threefronts.rules.occult.moves import Use
from threefronts.rules.occult.refusals import against_reacting, answers
from threefronts.rules.occult.roster import Roster
from threefronts.rules.occult.skill import EFFECTS
from threefronts.rules.occult.state import Action, OccultState, Reaction


def gather_reactions(state: OccultState, table: Table, action: Action) -> Chain:
    """Each reaction gives everyone another chance, starting with whoever is next."""
    chain, speakers = chain_of(state, action), _speakers(state.roster, state.order, action.who)
    asked = passes = 0
    while passes < len(speakers):
        who = speakers[asked % len(speakers)]
        asked, passes = asked + 1, passes + 1
        if state.can_act(who) and _can_react(state, who, chain):
            if ask_to_react(state, table, action, who):
                passes = 0
            chain = chain_of(state, action)
    return chain


@remembered
def _speakers(roster: Roster, order: tuple[int, ...], actor: int) -> list[int]:
    """The others in turn order, then the active character."""
    return sorted(roster.holders(order, "reactions"), key=lambda who: who == actor)


def _can_react(state: OccultState, who: int, chain: Chain) -> bool:
    for skill in answers(chain, who, state.kit(who)):
        if not against_reacting(state, who, skill, chain):
            return True
    return False


def ask_to_react(state: OccultState, table: Table, action: Action, who: int) -> bool:
    move = table.choose(REACTION, who, action)
    if not isinstance(move, Use):
        return False
    if not action.reactions:
        table.note("closed", "occult.action-closed", who=action.who)
    action.reactions += (Reaction(who, move.skill, move.aim),)
    table.note("reacted", "occult.reactions", reactor=who, skill=move.skill, number=len(action.reactions))
    pay(state, table, who, [state.roster.skills[move.skill]])
    return True


def resolve_reactions(table: Table, chain: Chain) -> None:
    for link in chain.in_force.values():
        effect = link.skill.effect
        note = partial(table.note, who=chain.actor, reactor=link.who, skill=link.skill.name)
        owners = [target for target, mover in chain.moved.items() if mover is link]
        if effect == "counter" and link.aim:
            other = chain.links[link.aim]
            note("canceled", "occult.reactions", target=other.who, other=other.skill.name)
        elif link is chain.stopper:
            note("nullified", "occult.nullify")
        elif not chain.stopper and (owners or effect == "guard"):
            note(effect, EFFECTS[effect].rule, owners=owners)
