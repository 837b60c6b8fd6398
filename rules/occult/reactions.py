"""Reaction declarations, round and round until everyone passes."""

from functools import lru_cache
from itertools import cycle

from threefronts.rules.core.table import Move, Table
from threefronts.rules.occult.chain import Outcome, outcome_of
from threefronts.rules.occult.choices import PASS, REACTION
from threefronts.rules.occult.costs import pay, unaffordable
from threefronts.rules.occult.legality import out_of_place, reaction_moves
from threefronts.rules.occult.skill import EFFECTS, Skill
from threefronts.rules.occult.state import Link, OccultState

_SITUATIONS_KEPT = 512


def gather_reactions(state: OccultState, table: Table) -> Outcome:
    """The others by action value, then the active character, and so on."""
    kits, side, actor = state.kits, state.roster.side, state.actor
    ring = _ring(state.order, actor, state.roster.reactors[side[actor]])
    outcome = outcome_of(state)
    passes = 0
    for who in cycle(ring):
        if passes == len(ring):
            break
        passes += 1
        # Until the other side has spoken, the active side has nothing to answer.
        if (not state.chain and side[who] == side[actor]) or who in state.benched:
            continue
        if state.essence[who] < kits[who].cheapest_reaction and who not in state.discount:
            continue
        legal = _legal_reactions(state, who, outcome)
        if legal and (move := table.choose(REACTION, who, legal)) != PASS:
            _add_link(state, table, Link(who, kits[who].by_move[move[:2]], *move[2:]))
            outcome = outcome_of(state)
            passes = 0
    if table.live:
        _tell(state, table, outcome)
    return outcome


@lru_cache(maxsize=1024)
def _ring(order: tuple[int, ...], actor: int, reactors: frozenset[int]) -> list[int]:
    """Who is asked, in order. Leaving out those who can never react only saves time."""
    return sorted((who for who in order if who in reactors), key=lambda who: who == actor)


def _legal_reactions(state: OccultState, who: int, outcome: Outcome) -> list[tuple[Move, Skill]]:
    kit = state.kits[who]
    situation = outcome, state.declaration and state.declaration.kind, state.discount.get(who)
    in_place = kit.answers.get(situation)
    if in_place is None:
        if len(kit.answers) >= _SITUATIONS_KEPT:
            kit.answers.clear()
        in_place = kit.answers[situation] = _in_place(state, who, outcome)
    legal = []
    for reaction in in_place:
        if not unaffordable(state, who, reaction[1]):
            legal.append(reaction)
    return legal


def _in_place(state: OccultState, who: int, outcome: Outcome) -> list[tuple[Move, Skill]]:
    return [
        (move, skill)
        for skill in state.kits[who].reactions
        if not out_of_place(state, who, skill, outcome)
        for move in reaction_moves(state, who, skill, outcome)
    ]


def _add_link(state: OccultState, table: Table, link: Link) -> None:
    if table.live and not state.chain:
        table.note("closed", "occult.action-closed", who=state.actor)
    state.chain += (link,)
    if table.live:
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
