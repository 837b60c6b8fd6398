"""An attack that nothing has stopped: the opposed check, then damage and statuses."""

from collections.abc import Sequence

from threefronts.rules.core.table import Table
from threefronts.rules.occult.chain import REFLECTED
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.formulas import CHECK_DICE, CHECKS, actual_damage, damage_taken, direct_damage
from threefronts.rules.occult.health import afflict, drop, settle
from threefronts.rules.occult.roster import Share
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.statuses import check_penalty


def attack_wins(attack: int, defense: int, ties: str) -> bool | None:
    """Whether the attacker wins an opposed check; None if it must be rolled again."""
    if attack != defense:
        return attack > defense
    return None if ties == "reroll" else ties == "attacker"


def ward_of(state: OccultState, who: int) -> int:
    return state.roster.sheets[who].ward + state.party_ward[state.roster.side[who]]


def resolve_attack(
    state: OccultState, table: Table, who: int, declared: Declaration, shares: Sequence[Share]
) -> None:
    """One attack roll and one damage roll serve every share; each has a defense roll of its own."""
    ties = state.roster.rulings.ties
    hits = []
    first_attack = None
    for share in shares:
        if declared.sure or share.rule == REFLECTED:
            table.note("unopposed", "occult.check", who=who, target=share.taker)
            hits.append(share)
            continue
        attack, wins = first_attack, None
        while wins is None:
            if attack is None:
                attack = _check(state, table, who, "attack", declared.attack_stat, declared.check)
                if first_attack is None:
                    first_attack = attack
            defense = _check(state, table, share.defender, "defense", declared.defense_stat, share.check)
            wins = attack_wins(attack, defense, ties)
            if table.live:
                facts = {"who": who, "share": share, "attack": attack, "defense": defense, "wins": wins}
                table.note("opposed", "occult.outcome", **facts)
            attack = None
        if wins:
            hits.append(share)
    if hits:
        _land(state, table, who, declared, hits)


def _check(state: OccultState, table: Table, who: int, purpose: str, stat: str, bonus: int) -> int:
    if table.live and (typed := table.entered(f"{purpose}-total", who)) is not None:
        table.note("checked", "occult.check", who=who, purpose=purpose, total=typed, sum=None)
        return typed
    if state.statuses[who]:
        bonus += check_penalty(state.statuses[who])
    dice = table.roll(CHECK_DICE, purpose, who)
    total = CHECKS[stat].compute(state.roster.stats[stat][who], dice, bonus)
    if table.live:
        worked = CHECKS[stat].worked(state.roster.stats[stat][who], dice, bonus)
        table.note("checked", "occult.check", who=who, purpose=purpose, total=total, sum=worked)
    return total


def _land(state: OccultState, table: Table, who: int, declared: Declaration, hits: Sequence[Share]) -> None:
    if declared.dice is None:
        for taker in dict.fromkeys(share.taker for share in hits):
            afflict(state, table, taker, declared.statuses, "occult.outcome")
        return
    roll = table.entered("damage-total", who) if table.live else None
    if roll is None:
        roll = table.roll(declared.dice, "damage", who) if declared.dice.sides else declared.dice.bonus
    hp = state.hp
    anyone_dropped = False
    for share in hits:
        taker = share.taker
        if not hp[taker]:
            continue
        terms: tuple[int, ...]
        if declared.direct:
            formula, terms = direct_damage, (roll,)
        else:
            reduction = state.roster.sheets[taker].reduction + share.reduction
            formula, terms = actual_damage, (roll, ward_of(state, taker), reduction)
        actual = formula.compute(*terms)
        damage = actual if share.times == 1 else damage_taken.compute(share.times, actual)
        hp[taker] = hp[taker] - damage if damage < hp[taker] else 0
        if table.live:
            sums = [formula.worked(*terms)] + [damage_taken.worked(share.times, actual)] * (share.times > 1)
            rule = share.rule if share.times > 1 else formula.rule
            table.note("damaged", rule, who=taker, damage=damage, hp=hp[taker], sums=tuple(sums))
        if not hp[taker]:
            drop(state, table, taker)
            anyone_dropped = True
        elif declared.statuses:
            afflict(
                state,
                table,
                taker,
                declared.statuses,
                "occult.statuses" if damage else "occult.status-at-zero",
            )
    if anyone_dropped:
        settle(state, table)
