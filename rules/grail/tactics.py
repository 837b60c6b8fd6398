"""Two ways to play a fight without a reader. Neither flees nor betrays, and both pursue."""

from functools import lru_cache
from typing import NamedTuple

from threefronts.rules.core.table import Move, Tactics
from threefronts.rules.grail.choices import MOST_LISTED_TARGETS, Aim, Blow
from threefronts.rules.grail.healing import missing_hp
from threefronts.rules.grail.odds import damage_odds
from threefronts.rules.grail.reach import in_reach, targets
from threefronts.rules.grail.refusals import action_refusal, technique_refusal
from threefronts.rules.grail.roster import GrailEncounter, Technique
from threefronts.rules.grail.state import GrailState

_END = ("end",)
_STEP = ("move", "sub")
_TROOPER_WORTH = 0.15
"""Of dropping a trooper, where a Master or Servant is worth 1."""
_HEAVY_BLOW = 3
"""A trooper covers against a blow that would take this fraction of the HP left: a third."""


class Plan(NamedTuple):
    worth: float
    technique: Technique
    target: int
    choices: int


@lru_cache(maxsize=4096)
def _mean_damage(technique: Technique, support: int) -> list[float]:
    """Against each combatant. Those with the same stat share one distribution."""
    stats = [combatant.stat_for(technique.skill.effect) for combatant in technique.encounter.combatants]
    means = {stat: float(damage_odds(technique, stats.index(stat), support).mean) for stat in set(stats)}
    return [means[stat] for stat in stats]


def _worths(
    state: GrailState, technique: Technique, among: list[int], helper: int | None = None
) -> list[float]:
    """For each target, the share of its remaining HP that the technique should take or give."""
    hp, is_trooper, skill = state.hp, state.roster.is_trooper, technique.skill
    if skill.effect == "heal":
        amounts = {target: min(skill.power, missing_hp(state, target)) for target in among}
        shares = [amounts[t] / (hp[t] + skill.power) * (2 * amounts[t] > skill.power) for t in among]
    else:
        support = state.support(technique.who, skill.effect)
        if helper is not None:
            support += state.encounter.combatants[helper].stat_for(skill.effect)
        means = _mean_damage(technique, support)
        shares = [means[t] / hp[t] if means[t] < hp[t] else 1.0 for t in among]
    return [
        share * _TROOPER_WORTH if is_trooper[t] else share for t, share in zip(among, shares, strict=True)
    ]


def best_plan(state: GrailState, who: int, helper: int | None = None) -> Plan | None:
    """The technique and first target that are worth most, as if `helper` gave Support."""
    best = None
    enemies = state.enemies(who)
    for technique in _repertoire(state, who):
        if technique_refusal(state, technique):
            continue
        skill = technique.skill
        reached = in_reach(state, technique, state.allies(who) if skill.effect == "heal" else enemies)
        if reached:
            worths = _worths(state, technique, reached, helper)
            most = max(worths)
            worth = most if skill.targets == 1 else sum(sorted(worths)[-skill.targets :])
            if worth > (best.worth if best else 0):
                best = Plan(worth, technique, reached[worths.index(most)], len(reached))
    return best


def _repertoire(state: GrailState, who: int) -> list[Technique]:
    is_servant = state.encounter.combatants[who].role == "servant"
    in_front = state.in_front[who]
    return [
        technique
        for technique in state.roster.techniques[who].values()
        if (in_front or technique.skill.from_rear) and (is_servant or technique.verb != "troopers")
    ]


def _aimed(technique: Technique, target: int, choices: int) -> Move:
    return technique.move if choices > MOST_LISTED_TARGETS else (*technique.move, target)


def _better_support(state: GrailState, who: int, own_worth: float) -> Move | None:
    """Support for the next Servant in this go, if it adds more than an attack of one's own."""
    for ally in state.queue:
        if state.encounter.combatants[ally].role == "servant" and not state.lost_go[ally]:
            if action_refusal(state, who, ("support", ally)):
                continue
            helped, alone = best_plan(state, ally, who), best_plan(state, ally)
            if helped and alone and helped.worth - alone.worth > own_worth:
                return "support", ally
            break
    return None


def _sensible_action(state: GrailState, who: int, about: None) -> Move:
    is_master = state.encounter.combatants[who].role == "master"
    in_front = state.in_front[who]
    if who in state.mains:
        return _STEP if is_master and in_front and _has_a_guard(state, who) else _END
    plan = best_plan(state, who)
    if not in_front:
        if plan is None:
            hides = is_master and not _has_the_last_word(state)
            return _END if hides or who in state.subs else _STEP
    elif state.queue and (support := _better_support(state, who, plan.worth if plan else 0)):
        return support
    return _aimed(plan.technique, plan.target, plan.choices) if plan else _END


def _has_the_last_word(state: GrailState) -> bool:
    """No enemy will have another go, so the front is as safe as the rear."""
    return state.cycle == state.roster.limit and not state.to_go


def _has_a_guard(state: GrailState, who: int) -> bool:
    combatants = state.encounter.combatants
    return any(state.in_front[other] and combatants[other].role != "master" for other in state.comrades(who))


def _open_targets(state: GrailState, who: int, aim: Aim) -> tuple[Technique, list[int]]:
    technique = state.roster.techniques[who][aim.verb, aim.name]
    return technique, [target for target in targets(state, technique) if target not in aim.chosen]


def _sensible_target(state: GrailState, who: int, aim: Aim) -> Move:
    technique, among = _open_targets(state, who, aim)
    worths = _worths(state, technique, among)
    return *technique.move, among[worths.index(max(worths))]


def _sensible_cover(state: GrailState, who: int, blow: Blow) -> Move:
    is_trooper, hp = state.roster.is_trooper, state.hp
    if is_trooper[blow.target]:
        return ("stand",)
    if is_trooper[who]:
        covers = blow.damage * _HEAVY_BLOW >= hp[blow.target]
    else:
        covers = hp[blow.target] <= blow.damage < hp[who]
    return ("cover",) if covers else ("stand",)


def _plain_action(state: GrailState, who: int, about: None) -> Move:
    combatant = state.encounter.combatants[who]
    kind = "physical" if combatant.strength >= combatant.magic else "magic"
    technique = state.roster.techniques[who]["attack", kind]
    if who in state.mains or technique_refusal(state, technique):
        return _END
    reached = targets(state, technique)
    return _aimed(technique, reached[0], len(reached))


def _plain_target(state: GrailState, who: int, aim: Aim) -> Move:
    technique, among = _open_targets(state, who, aim)
    return *technique.move, among[0]


def _step_up(state: GrailState, who: int, survivors: tuple[int, ...]) -> Move:
    combatants = state.encounter.combatants
    return "step-up", max(survivors, key=lambda other: (combatants[other].role != "master", state.hp[other]))


_SHARED: Tactics = {
    "order": lambda state, who, unplaced: ("listed",),
    "victim": lambda state, who, allies: ("ambush", min(allies, key=state.hp.__getitem__)),
    "pursue": lambda state, who, runner: ("pursue",),
    "step-up": _step_up,
}
TACTICS: dict[str, Tactics] = {
    "sensible": {**_SHARED, "action": _sensible_action, "target": _sensible_target, "cover": _sensible_cover},
    "plain": {
        **_SHARED,
        "action": _plain_action,
        "target": _plain_target,
        "cover": lambda state, who, blow: ("stand",),
    },
}


def opening_targets(encounter: GrailEncounter) -> dict[int, int | None]:
    state = GrailState(encounter)
    plans = (best_plan(state, who) for who in range(len(encounter.combatants)))
    return {who: plan.target if plan else None for who, plan in enumerate(plans)}
