"""An attack that nothing has stopped: the opposed check, then damage and statuses."""

from collections.abc import Sequence

from threefronts.rules.core.formula import Formula
from threefronts.rules.core.table import Table
from threefronts.rules.occult.chain import REFLECTED, Chain, Share
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.formulas import CHECK_DICE, CHECKS, actual_damage, damage_taken, direct_damage
from threefronts.rules.occult.health import afflict, drop, lose_hp, settle
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.statuses import check_penalty


def attack_wins(attack: int, defense: int, ties: str) -> bool | None:
    """Whether the attacker wins an opposed check; None if it must be rolled again."""
    if attack != defense:
        return attack > defense
    return None if ties == "reroll" else ties == "attacker"


def check_terms(state: OccultState, who: int, stat: str, bonus: int) -> tuple[int, int]:
    """Besides the dice: the stat, and all the modifiers."""
    return getattr(state.roster.sheets[who], stat), bonus + check_penalty(state.statuses[who])


def ward_of(state: OccultState, who: int) -> int:
    sheet = state.roster.sheets[who]
    return sheet.ward + state.party_ward.get(sheet.side, 0)


def damage_rule(direct: bool, ward: int, reduction: int) -> tuple[Formula, tuple[int, ...]]:
    """The formula for actual damage, and its terms after the roll."""
    return (direct_damage, ()) if direct else (actual_damage, (ward, reduction))


def protection(state: OccultState, share: Share) -> tuple[int, int]:
    """Ward and reduction."""
    return ward_of(state, share.taker), state.roster.sheets[share.taker].reduction + share.reduction


def resolve_attack(state: OccultState, table: Table, chain: Chain) -> None:
    """One attack roll and one damage roll serve every share; each has a defense roll of its own."""
    who, declared = chain.actor, chain.declared
    hits, attack = [], None
    for share in chain.shares:
        if not state.hp[share.taker]:
            continue
        if declared.sure or share.rule == REFLECTED:
            table.note("unopposed", "occult.check", who=who, target=share.taker)
            hits.append(share)
            continue
        if attack is None:
            attack = _check(state, table, who, "attack", declared.attack_stat, declared.check)
        if _opposed(state, table, who, declared, share, attack):
            hits.append(share)
    if hits:
        _land(state, table, who, state.roster.declaration(who, *declared.moves), hits)


def _opposed(
    state: OccultState, table: Table, who: int, declared: Declaration, share: Share, attack: int
) -> bool:
    while state.hp[share.taker]:
        defense = _check(state, table, share.defender, "defense", declared.defense_stat, share.check)
        wins = attack_wins(attack, defense, state.roster.rulings.ties)
        table.note(
            "opposed",
            "occult.outcome",
            who=who,
            target=share.taker,
            attack=attack,
            defense=defense,
            wins=wins,
        )
        if wins is not None:
            return wins and state.hp[share.taker] > 0
        attack = _check(state, table, who, "attack", declared.attack_stat, declared.check)
    return False


def _check(state: OccultState, table: Table, who: int, purpose: str, stat: str, bonus: int) -> int:
    if (typed := table.entered(f"{purpose}-total", who)) is not None:
        table.note("checked", "occult.check", who=who, purpose=purpose, total=typed)
        return typed
    dice = table.roll(CHECK_DICE, purpose, who)
    value, modifiers = check_terms(state, who, stat, bonus)
    total = CHECKS[stat].worked(value, dice, modifiers)
    table.note("checked", "occult.check", total, who=who, purpose=purpose, total=total.result)
    return total.result


def _land(state: OccultState, table: Table, who: int, declared: Declaration, hits: Sequence[Share]) -> None:
    if declared.dice is None:
        for taker in state.standing(dict.fromkeys(share.taker for share in hits)):
            afflict(state, table, taker, declared.statuses, "occult.outcome")
        return
    roll = table.entered("damage-total", who)
    if roll is None:
        roll = table.roll(declared.dice, "damage", who) if declared.dice.sides else declared.dice.bonus
    anyone_dropped = False
    for share in hits:
        if not state.hp[share.taker]:
            continue
        damage = _hurt(state, table, declared, share, roll)
        if state.hp[share.taker]:
            rule = "occult.statuses" if damage else "occult.status-at-zero"
            afflict(state, table, share.taker, declared.statuses, rule)
        else:
            drop(state, table, share.taker)
            anyone_dropped = True
    if anyone_dropped:
        settle(state, table)


def _hurt(state: OccultState, table: Table, declared: Declaration, share: Share, roll: int) -> int:
    formula, terms = damage_rule(declared.direct, *protection(state, share))
    sums, rule = [formula.worked(roll, *terms)], formula.rule
    if share.times > 1:
        sums, rule = [*sums, damage_taken.worked(share.times, sums[0].result)], share.rule
    damage = sums[-1].result
    table.note("damaged", rule, *sums, who=share.taker, damage=damage, hp=lose_hp(state, share.taker, damage))
    return damage
