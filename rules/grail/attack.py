"""Attacks, by the group's own rule or the book's stand-in, unless the table types in its own figures."""

from threefronts.rules.core.formula import at_least, at_most
from threefronts.rules.core.table import Table
from threefronts.rules.effects import lasting, moments
from threefronts.rules.effects.amount import LARGEST
from threefronts.rules.effects.standing import borne_for, standing
from threefronts.rules.effects.words import ATTACK, DEFENSE
from threefronts.rules.grail.checks import check
from threefronts.rules.grail.choices import Blow
from threefronts.rules.grail.covering import land
from threefronts.rules.grail.formulas import winning_margin
from threefronts.rules.grail.health import settle
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.strike import Strike, strike_of

MOST_HITS = 10
_SHAPING = ("range", "targets", "hits")


def attack(state: GrailState, table: Table, who: int, technique: Technique, targets: list[int]) -> None:
    """Each further hit is a whole attack, on those who are left."""
    rulings, kind = state.roster.rulings, technique.skill.attack_type
    if support := state.support(who, kind):
        table.note("supported", "grail.support", who=who, amount=support, adds_to=rulings.support_adds_to)
    strike, more = strike_of(rulings, technique, support), more_hits(state, who, kind, targets[0])
    spent = borne_for(state, who, _SHAPING, targets[0], _tags(state, who, kind)) if state.has_standing else ()
    _strike(state, table, who, strike, targets)
    for number in range(more):
        if not state.over and state.is_present(who) and (left := list(filter(state.is_present, targets))):
            table.note("again", "grail.effects", who=who, number=number + 2)
            _strike(state, table, who, strike, left)
    for borne in spent:
        lasting.wear(state, table, borne)


def _tags(state: GrailState, who: int, kind: str) -> tuple[str, ...]:
    return moments.with_skills(state, (ATTACK, kind), who)


def more_hits(state: GrailState, who: int, kind: str, target: int) -> int:
    if not state.has_standing:
        return 0
    return max(0, min(standing(state, who, "hits", target, _tags(state, who, kind)), MOST_HITS - 1))


def _strike(state: GrailState, table: Table, who: int, strike: Strike, targets: list[int]) -> None:
    """One check for the attacker, which is final before any target makes its own."""
    kind, anyone_fell = strike.kind, False
    own = check(state, table, strike.check, kind, who, (ATTACK, kind), targets[0], None, strike.modifiers)
    for target in targets:
        if state.is_present(target) and not state.over:
            theirs = check(state, table, strike.defense, "defense", target, (DEFENSE, kind), who, own.result)
            margin = winning_margin(own.result, theirs.result)
            # Between typed results, the full game and not the book says whether there is damage.
            if margin >= strike.least_margin or own.is_typed or theirs.is_typed:
                anyone_fell |= hurt(state, table, who, strike, target, own.result, theirs.result)
            else:
                table.note("miss", strike.check.rule, who=target, margin=margin)
    if anyone_fell:
        settle(state, table)


def hurt(
    state: GrailState, table: Table, who: int, strike: Strike, target: int, own: int, theirs: int
) -> bool:
    """Work out one target's damage from the two results, and deal it. True if someone falls."""
    if not state.is_present(target):
        return False
    margin = winning_margin(own, theirs)
    typed = table.entered("full-damage" if strike.halving else "damage", target)
    if typed is not None:
        damage = typed
        table.note("typed-damage", "grail.attack-check", who=target, amount=typed)
        if not typed:
            return False
    elif margin >= strike.least_margin:
        recipe = strike.damage
        results = (margin, own, theirs) if recipe.takes_results else (margin,)
        rolls = [table.roll(dice, "damage-dice", who) for dice in recipe.dice]
        terms = state.roster.terms(who, recipe, strike.extra, target)
        worked = recipe.formula.worked(*results, *rolls, *terms)
        damage = at_least(0, at_most(LARGEST, worked.result))
        table.note("hit", recipe.rule, worked, who=target, margin=margin)
    else:
        table.note("miss", strike.check.rule, who=target, margin=margin)
        return False
    if strike.halving and damage:
        worked = strike.halving.worked(damage)
        damage = max(worked.result, 0)
        table.note("halved", "grail.trooper-attack", worked, amount=damage)
    if typed is None:
        damage = moments.dealt(state, table, who, target, damage, ATTACK, strike.kind)
    return land(state, table, who, Blow(target, damage), strike.kind)
