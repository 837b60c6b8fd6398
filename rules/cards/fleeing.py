"""A turn spent running away."""

from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.wounds import settle
from threefronts.rules.core.table import Table


def announce_flight(state: CardsState, table: Table, who: int) -> None:
    together = state.encounter.rulings.escape == "party"
    for runner in state.up(state.fighters[who].allies) if together else [who]:
        if runner not in state.fleeing:
            state.fleeing.append(runner)
            table.note("flee", "cards.flee", who=runner)


def is_halved(state: CardsState, who: int) -> bool:
    """Whether a defense card counts half: while fleeing, unless a standing ally knows how to get away."""
    if who not in state.fleeing:
        return False
    return not any("getaway" in state.fighters[a].by_effect for a in state.up(state.fighters[who].allies))


def escape(state: CardsState, table: Table) -> None:
    """At the end of the turn."""
    runners = state.up(state.fleeing)
    state.fleeing = []
    if not runners:
        return
    if state.encounter.rulings.escape == "party":
        runners = list(state.fighters[runners[0]].allies)
    for who in runners:
        state.standing[who] = False
        state.escaped.append(who)
        table.note("escape", "cards.escape", who=who, carried=not state.hp[who])
    settle(state, table)
