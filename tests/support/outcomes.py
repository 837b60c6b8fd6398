"""Exact odds by a second route: the rules' own procedures, played through every way that chance can fall."""

from collections import Counter
from copy import deepcopy
from fractions import Fraction

from threefronts.rules.core.tape import Suspended, TapeTable


def outcomes(state, procedure, measure, choose=lambda question, state: question.decision.skip):
    """The chance of each `measure(state, events)` after `procedure(state, table)`, which must be finite."""
    chances, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        fallen, chance = waiting.pop()
        played, replies = deepcopy(state), list(fallen)

        def reply(question, played=played, replies=replies):
            if question.kind == "choose":
                return choose(question, played)
            if question.kind == "entered":
                return None
            if not replies:
                raise Suspended(question)
            return replies.pop(0)

        table = TapeTable(reply, played)
        try:
            procedure(played, table)
            chances[measure(played, table.events)] += chance
        except Suspended as suspended:
            waiting += [((*fallen, value), chance * share) for value, share in _ways(suspended.question)]
    return dict(chances)


def _ways(question):
    if dice := question.dice:
        return [(total - dice.bonus, share) for total, share in dice.distribution.chances().items()]
    return [(item, Fraction(1, len(question.pile))) for item in question.pile]


def alterations(formula):
    """Other arithmetic for a formula: 3 more, and a change that no fixed offset stands for."""
    usual = formula.compute
    return {
        "plus 3": lambda *terms: usual(*terms) + 3,
        "doubled": lambda *terms: 2 * usual(*terms),
    }
