"""A turn spent running away."""

from threefronts.rules.cards.health import settle
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.table import Table
from threefronts.rules.effects.standing import standing


def announce_flight(state: CardsState, table: Table, who: int) -> None:
    together = state.encounter.rulings.escape == "party"
    for runner in state.layout.allies(who) if together else [who]:
        if runner not in state.fleeing:
            state.flee([*state.fleeing, runner])
            table.note("flee", "cards.flee", who=runner)


def is_halved(state: CardsState, who: int) -> bool:
    """Whether a defense card counts half: while fleeing, unless a standing ally knows how to get away."""
    return who in state.fleeing and not _is_covered(state, who)


def _is_covered(state: CardsState, who: int) -> bool:
    return any(standing(state, ally, "getaway") for ally in state.layout.allies(who))


def escape(state: CardsState, table: Table) -> None:
    """At the end of the turn."""
    runners = list(filter(state.is_standing, state.fleeing))
    if state.fleeing:
        state.flee([])
    if not runners or state.over:
        return
    if state.encounter.rulings.escape == "party":
        runners = [
            who for who in state.roster[runners[0]].allies if who not in (*state.escaped, *state.awaited)
        ]
    for who in runners:
        state.escaped.append(who)
        state.regroup()
        table.note("escape", "cards.escape", who=who, carried=not state.hp[who])
    settle(state, table)
