"""The chance to hit, derived by sympy. `e` is the edge: the attacker's stat minus the defender's."""

import sympy

from threefronts.rules.core.formula import Expr
from threefronts.rules.occult.attack import is_sure
from threefronts.rules.occult.chain import Share
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.formulas import CHECK_DICE
from threefronts.rules.occult.odds import attack_check, defense_check, totals
from threefronts.rules.occult.reckoning import hits_of
from threefronts.rules.occult.state import OccultState

e, x = sympy.symbols("e x")

_SIDES = CHECK_DICE.sides[0]
_DICE = 2 * len(CHECK_DICE.sides)
_ALL_WAYS = _SIDES**_DICE
_LEVEL = len(CHECK_DICE.sides) * (_SIDES + 1)
"""Turn the attacker's dice upside down, and the four dice add up to this exactly when the rolls are equal."""


def edge_of(state: OccultState, who: int, declared: Declaration, target: int) -> int | None:
    """None unless each side's check is its dice plus a fixed number, and one check decides."""
    if is_sure(state, who, declared, target) or hits_of(state, who, declared, target) > 1:
        return None
    attack = totals(attack_check(state, who, declared, target))
    defense = totals(defense_check(state, who, declared, Share(target, target)))
    return (
        attack.lowest - defense.lowest
        if attack.shape == defense.shape == CHECK_DICE.distribution.shape
        else None
    )


def ways_at_most(offset: int, edge: int) -> Expr:
    """How many rolls of four dice come to `e + offset` or less, for `e` near `edge`.

    It is a coefficient of x⁴(1 − x⁶)⁴ / (1 − x)⁵, so each term of (1 − x⁶)⁴ gives one binomial.
    """
    if edge + offset >= _DICE * _SIDES:
        return sympy.Integer(_ALL_WAYS)
    terms = reversed(sympy.Poly((1 - x**_SIDES) ** _DICE).terms())
    reached = [(power, factor) for (power,), factor in terms if edge + offset - power >= _DICE]
    return sympy.Add(
        *(factor * sympy.binomial(e + offset - power, _DICE) for power, factor in reached), evaluate=False
    )


def hit_formula(edge: int, ties: str = "defender") -> Expr:
    """The chance to hit as a formula in `e`, on the stretch of edges that holds `edge`."""
    wins, wins_or_ties = ways_at_most(_LEVEL - 1, edge), ways_at_most(_LEVEL, edge)
    hits = wins_or_ties if ties == "attacker" else wins
    ties_left_out = wins_or_ties - wins if ties == "reroll" else 0
    decided = sympy.Add(
        *sympy.expand(_ALL_WAYS - ties_left_out, func=True).as_ordered_terms("rev-lex"), evaluate=False
    )
    if not hits.is_Add:
        return hits / decided
    return sympy.Mul(hits, sympy.Pow(decided, -1, evaluate=False), evaluate=False)
