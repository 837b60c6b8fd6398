"""An attack that nothing has stopped: the opposed check, then damage and statuses."""

from collections.abc import Sequence
from functools import partial

from threefronts.rules.core.formula import Formula
from threefronts.rules.core.table import Table
from threefronts.rules.effects import lasting, moments
from threefronts.rules.effects.occasion import Reroll
from threefronts.rules.effects.standing import borne_for
from threefronts.rules.effects.words import (
    AFTER_CHECK,
    ATTACK,
    BEFORE_CHECK,
    DEALING_DAMAGE,
    DEFENSE,
    DIRECT,
    TAKING_DAMAGE,
)
from threefronts.rules.occult.chain import REFLECTED, Chain, Share
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.formulas import CHECK_DICE, CHECKS, actual_damage, damage_taken, direct_damage
from threefronts.rules.occult.health import drop, lose_hp, settle_falls
from threefronts.rules.occult.reckoning import damage_dice, granted, hits_of
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.statuses import afflict

_OF_AN_ATTACK = frozenset({"range", "targets", "hits", "damage_roll", "direct", "sure"})


def attack_wins(attack: int, defense: int, ties: str) -> bool | None:
    """Whether the attacker wins an opposed check; None if it must be rolled again."""
    if attack != defense:
        return attack > defense
    return None if ties == "reroll" else ties == "attacker"


def ward_of(state: OccultState, who: int) -> int:
    sheet = state.sheets[who]
    ward: int = sheet.ward + state.party_ward.get(sheet.side, 0)
    return ward


def damage_rule(direct: bool, ward: int, reduction: int) -> tuple[Formula, tuple[int, ...]]:
    """The formula for actual damage, and its terms after the roll."""
    return (direct_damage, ()) if direct else (actual_damage, (ward, reduction))


def protection(state: OccultState, share: Share) -> tuple[int, int]:
    """Ward and reduction."""
    return ward_of(state, share.taker), state.sheets[share.taker].reduction + share.reduction


def is_sure(state: OccultState, who: int, declared: Declaration, target: int) -> bool:
    return declared.sure or granted(state, who, declared, "sure", target) > 0


def is_direct(state: OccultState, who: int, declared: Declaration, target: int) -> bool:
    return declared.direct or granted(state, who, declared, "direct", target) > 0


def damage_tags(state: OccultState, who: int, declared: Declaration, target: int) -> tuple[str, ...]:
    return (*declared.tags, DIRECT) if is_direct(state, who, declared, target) else declared.tags


def resolve_attack(state: OccultState, table: Table, chain: Chain) -> None:
    """Each of several hits has its own checks and its own damage roll."""
    if not chain.targets:
        return
    who, declared, target = chain.actor, chain.declared, chain.targets[0]
    for skill in declared.with_effects:
        moments.put_in_use(state, table, who, skill, skill.part.moment, target)
    is_shaped = state.present and _OF_AN_ATTACK & state.present
    spent = borne_for(state, who, _OF_AN_ATTACK, target, declared.tags) if is_shaped else ()
    for earlier in range(hits_of(state, who, declared, target)):
        if not earlier or (state.hp[who] and not state.over):
            _strike(state, table, chain)
    for borne in spent:
        lasting.wear(state, table, borne)


def _strike(state: OccultState, table: Table, chain: Chain) -> None:
    """One attack roll and one damage roll serve every share; each has a defense roll of its own."""
    who, declared = chain.actor, chain.declared
    hits, attack = [], None
    for share in chain.shares:
        if not state.hp[share.taker] or state.over:
            continue
        if share.rule == REFLECTED or is_sure(state, who, declared, share.taker):
            table.note("unopposed", "occult.check", who=who, target=share.taker)
            hits.append(share)
            continue
        if attack is None:
            attack = _attack_check(state, table, who, declared, share)
        if _opposed(state, table, who, declared, share, attack):
            hits.append(share)
    if hits and not state.over:
        _land(state, table, who, state.roster.declaration(who, *declared.moves), hits)


def _opposed(
    state: OccultState, table: Table, who: int, declared: Declaration, share: Share, attack: int
) -> bool:
    while state.hp[share.taker] and not state.over:
        stat, tags = declared.defense_stat, declared.defense_tags
        defense = _check(state, table, share.defender, who, DEFENSE, stat, share.check, tags, attack)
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
        attack = _attack_check(state, table, who, declared, share)
    return False


def _attack_check(state: OccultState, table: Table, who: int, declared: Declaration, share: Share) -> int:
    return _check(state, table, who, share.taker, ATTACK, declared.attack_stat, declared.check, declared.tags)


def _check(
    state: OccultState,
    table: Table,
    who: int,
    other: int,
    purpose: str,
    stat: str,
    bonus: int,
    tags: Sequence[str],
    against: int | None = None,
) -> int:
    """What needs no choice is added once the dice are in, so a status set while they wait still counts."""
    may_choose = state.present and any(each.is_optional for each in state.triggers[who].get(BEFORE_CHECK, ()))
    if may_choose:
        bonus += moments.before_check(state, table, who, other, *tags)
    typed, dice = _throw(table, who, purpose)
    if BEFORE_CHECK in state.present and not may_choose:
        bonus += moments.before_check(state, table, who, other, *tags)
    total = _total(state, table, who, purpose, stat, bonus, typed, dice)
    if AFTER_CHECK not in state.present:
        return total
    reroll = partial(_reroll, state, table, who, purpose, stat, bonus)
    return moments.after_check(state, table, who, other, total, against, reroll, *tags)


def _throw(table: Table, who: int, purpose: str) -> tuple[int | None, int]:
    """The total that a real table types in, or else the dice."""
    typed = table.entered(f"{purpose}-total", who)
    return typed, table.roll(CHECK_DICE, purpose, who) if typed is None else 0


def _total(
    state: OccultState,
    table: Table,
    who: int,
    purpose: str,
    stat: str,
    bonus: int,
    typed: int | None,
    dice: int,
) -> int:
    if typed is not None:
        table.note("checked", "occult.check", who=who, purpose=purpose, total=typed)
        return typed
    total = CHECKS[stat].worked(getattr(state.sheets[who], stat), dice, bonus)
    table.note("checked", "occult.check", total, who=who, purpose=purpose, total=total.result)
    return total.result


def _reroll(state: OccultState, table: Table, who: int, purpose: str, stat: str, bonus: int) -> Reroll:
    results = CHECKS[stat].over(getattr(state.sheets[who], stat), CHECK_DICE.distribution, bonus)
    return Reroll(
        lambda: _total(state, table, who, purpose, stat, bonus, *_throw(table, who, purpose)), results
    )


def _land(state: OccultState, table: Table, who: int, declared: Declaration, hits: Sequence[Share]) -> None:
    """Everyone who is hit takes their damage. Then come the effects that answer it."""
    typed = None if declared.dice is None else table.entered("damage-total", who)
    faces: dict[tuple[int, ...], int] = {(): 0}
    taken: dict[int, int] = {}
    for share in hits:
        taker = share.taker
        if not state.hp[taker]:
            continue
        if (dice := damage_dice(state, who, declared, taker)) is None:
            if taker not in taken:
                afflict(state, table, who, declared, taker, "occult.outcome")
            taken[taker] = 0
            continue
        if typed is None and dice.sides not in faces:
            faces[dice.sides] = table.roll(dice, "damage", who) - dice.bonus
        roll = faces[dice.sides] + dice.bonus if typed is None else typed
        if state.hp[taker]:
            taken[taker] = taken.get(taker, 0) + _hurt(state, table, who, declared, share, roll)
    if state.present:
        left = state.hp[:]
        for taker, damage in taken.items():
            tags = damage_tags(state, who, declared, taker)
            moments.after_a_share(state, table, who, taker, damage, left[taker], *tags)
    settle_falls(state, table)


def _hurt(state: OccultState, table: Table, who: int, declared: Declaration, share: Share, roll: int) -> int:
    taker = share.taker
    formula, terms = damage_rule(is_direct(state, who, declared, taker), *protection(state, share))
    sums, rule = [formula.worked(roll, *terms)], formula.rule
    if share.times > 1:
        sums, rule = [*sums, damage_taken.worked(share.times, sums[0].result)], share.rule
    damage = sums[-1].result
    if DEALING_DAMAGE in state.triggers[who] or (damage and TAKING_DAMAGE in state.triggers[taker]):
        table.note("reckoned", rule, *sums, who=taker, damage=damage)
        tags, sums = damage_tags(state, who, declared, taker), []
        damage = moments.before_damage(state, table, who, taker, damage, *tags)
        if not state.hp[taker]:
            return 0
    table.note("damaged", rule, *sums, who=taker, damage=damage, hp=lose_hp(state, taker, damage))
    if not state.hp[taker]:
        drop(state, table, taker)
    elif declared.statuses:
        afflict(state, table, who, declared, taker, "occult.statuses" if damage else "occult.status-at-zero")
    return damage
