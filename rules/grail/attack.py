"""Attacks, by the book's stand-in unless the table types in its own figures."""

from threefronts.rules.core.table import Table
from threefronts.rules.grail.checks import check
from threefronts.rules.grail.choices import Blow
from threefronts.rules.grail.covering import land
from threefronts.rules.grail.defeat import settle
from threefronts.rules.grail.formulas import ATTACK_CHECKS, trooper_damage, winning_margin
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.stand_in import bonuses, damage_formula
from threefronts.rules.grail.state import GrailState


def attack(state: GrailState, table: Table, technique: Technique, targets: tuple[int, ...]) -> None:
    """One check for the attacker, and one for each target."""
    who, kind, stat = technique.who, technique.skill.effect, technique.stat
    support = state.support(who, kind)
    modifiers, extra = bonuses(technique, support)
    if support and table.live:
        adds_to = state.encounter.rulings.support_adds_to
        table.note("supported", "grail.support", who=who, amount=support, adds_to=adds_to)
    formula = ATTACK_CHECKS[kind]
    result, typed = check(state, table, formula, kind, who, stat, modifiers)
    anyone_fell = False
    for target in targets:
        if not state.present[target]:
            continue
        own = state.encounter.combatants[target].stat_for(kind)
        defense, also_typed = check(state, table, formula, "defense", target, own, 0)
        margin = winning_margin.compute(result, defense)
        # Between typed results, the full game and not the stand-in says whether there is damage.
        if margin > 0 or typed or also_typed:
            anyone_fell |= hurt(state, table, target, margin, stat, extra, technique.verb == "troopers")
        elif table.live:
            table.note("miss", "grail.attack-check", who=target, margin=margin)
    if anyone_fell:
        settle(state, table)


def hurt(
    state: GrailState, table: Table, target: int, margin: int, stat: int, extra: int, halved: bool = False
) -> bool:
    """Work out one target's damage and deal it. True if someone falls."""
    typed = table.entered("full-damage" if halved else "damage", target) if table.live else None
    if typed is not None:
        damage = typed
        table.note("typed-damage", "grail.attack-check", who=target, amount=typed)
    elif margin <= 0:
        damage = 0
        table.note("miss", "grail.attack-check", who=target, margin=margin)
    else:
        formula, terms = damage_formula(state.encounter.rulings, stat, extra)
        damage = formula.compute(margin, *terms)
        if table.live:
            table.note("hit", "grail.attack-check", who=target, worked=formula.worked(margin, *terms))
    if halved and damage:
        if table.live:
            worked = trooper_damage.worked(damage)
            table.note("halved", "grail.trooper-attack", worked=worked, stand_in=typed is None)
        damage = trooper_damage.compute(damage)
    return damage > 0 and land(state, table, Blow(target, damage, typed is None))
