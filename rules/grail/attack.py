"""Attacks, by the book's stand-in unless the table types in its own figures."""

from threefronts.rules.core.table import Table
from threefronts.rules.grail.checks import check
from threefronts.rules.grail.choices import Blow
from threefronts.rules.grail.covering import land
from threefronts.rules.grail.formulas import winning_margin
from threefronts.rules.grail.health import settle
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.strike import Strike, hits, strike_of


def attack(state: GrailState, table: Table, who: int, technique: Technique, targets: list[int]) -> None:
    """One check for the attacker, and one for each target."""
    rulings, kind = state.roster.rulings, technique.skill.effect
    if support := state.support(who, kind):
        table.note("supported", "grail.support", who=who, amount=support, adds_to=rulings.support_adds_to)
    strike = strike_of(rulings, technique, support)
    own = check(state, table, strike.check, kind, who, strike.modifiers)
    anyone_fell = False
    for target in filter(state.is_present, targets):
        theirs = check(state, table, strike.defense, "defense", target)
        margin = winning_margin(own.result, theirs.result)
        # Between typed results, the full game and not the stand-in says whether there is damage.
        if hits(margin) or own.is_typed or theirs.is_typed:
            anyone_fell |= hurt(state, table, who, strike, target, margin)
        else:
            table.note("miss", "grail.attack-check", who=target, margin=margin)
    if anyone_fell:
        settle(state, table)


def hurt(state: GrailState, table: Table, who: int, strike: Strike, target: int, margin: int) -> bool:
    """Work out one target's damage and deal it. True if someone falls."""
    if not state.is_present(target):
        return False
    typed = table.entered("full-damage" if strike.halving else "damage", target)
    if typed is not None:
        damage = typed
        table.note("typed-damage", "grail.attack-check", who=target, amount=typed)
    elif hits(margin):
        worked = strike.damage.worked(margin, *strike.damage_terms(state.roster, who))
        damage = worked.result
        table.note("hit", "grail.attack-check", worked, who=target, margin=margin)
    else:
        damage = 0
        table.note("miss", "grail.attack-check", who=target, margin=margin)
    if strike.halving and damage > 0:
        worked = strike.halving.worked(damage)
        damage = worked.result
        table.note("halved", "grail.trooper-attack", worked, amount=damage)
    return damage > 0 and land(state, table, Blow(target, damage))
