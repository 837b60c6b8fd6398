"""Reaction declarations, round and round until everyone passes."""

from threefronts.rules.core.table import Table
from threefronts.rules.occult.chain import Outcome, outcome_of
from threefronts.rules.occult.choices import PASS, REACTION
from threefronts.rules.occult.costs import pay
from threefronts.rules.occult.legality import reactions_of
from threefronts.rules.occult.skill import EFFECTS
from threefronts.rules.occult.state import Link, OccultState


def gather_reactions(state: OccultState, table: Table) -> Outcome:
    """The others by action value, then the active character, and so on."""
    kits, side, actor = state.kits, state.roster.side, state.actor
    ring = _ring(state)
    outcome = outcome_of(state)
    passes = seat = 0
    while passes < len(ring):
        who = ring[seat % len(ring)]
        seat += 1
        passes += 1
        # Until the other side has spoken, the active side has nothing to answer.
        if not state.chain and side[who] == side[actor]:
            continue
        legal = [(move, skill) for move, skill, reason in reactions_of(state, who, outcome) if not reason]
        if legal and (move := table.choose(REACTION, who, legal)) != PASS:
            _add_link(state, table, Link(who, kits[who].by_move[move[:2]], *move[2:]))
            outcome = outcome_of(state)
            passes = 0
    if table.live:
        _tell(state, table, outcome)
    return outcome


def _ring(state: OccultState) -> list[int]:
    """Who is asked, in order. Leaving out those who plainly cannot react only saves time."""
    actor, side = state.actor, state.roster.side
    ring = [
        who
        for who in state.order
        if (kit := state.kits[who]).reactions
        and (kit.can_counter or side[who] != side[actor])
        and (state.essence[who] >= kit.cheapest_reaction or who in state.discount)
        and who not in state.benched
    ]
    if actor in ring:
        ring.remove(actor)
        ring.append(actor)
    return ring


def _add_link(state: OccultState, table: Table, link: Link) -> None:
    if not state.chain:
        table.note("closed", "occult.action-closed", who=state.actor)
    state.chain += (link,)
    table.note("reacted", "occult.reactions", link=link, number=len(state.chain))
    pay(state, table, link.who, link.skill)


def _tell(state: OccultState, table: Table, outcome: Outcome) -> None:
    for link in outcome.in_force.values():
        effect = link.skill.effect
        owners = tuple(target for target, mover in outcome.moved.items() if mover is link)
        if effect == "counter":
            table.note("canceled", "occult.reactions", link=link, canceled=state.chain[link.aim - 1])
        elif link is outcome.stopper:
            table.note("nullified", "occult.nullify", link=link, who=state.actor)
        elif not outcome.stopper and (owners or effect == "guard"):
            table.note(effect, EFFECTS[effect].rule, link=link, who=state.actor, owners=owners)
