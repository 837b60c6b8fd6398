"""Two ways to play a fight without a reader. Neither flees nor betrays, and both pursue."""

from collections.abc import Sequence
from typing import NamedTuple

from threefronts.rules.core.memory import remembered
from threefronts.rules.core.scenario import opening_state, target_weight
from threefronts.rules.core.state import equal_best
from threefronts.rules.core.table import Policy, Tactics
from threefronts.rules.effects import tactics as of_effects
from threefronts.rules.effects.choices import Chance, Hold, Invoke, action_chance
from threefronts.rules.grail import choices
from threefronts.rules.grail.choices import MOST_LISTED_TARGETS, Aim, Blow, open_targets
from threefronts.rules.grail.estimates import expected
from threefronts.rules.grail.lineup import Group
from threefronts.rules.grail.moves import (
    Action,
    Aimed,
    Ambush,
    ChangeRow,
    Cover,
    EndGo,
    GoNext,
    KeepOrder,
    Pursue,
    Stand,
    StepUp,
    Support,
)
from threefronts.rules.grail.odds import hit_odds
from threefronts.rules.grail.reach import most_targets, targets, victims
from threefronts.rules.grail.refusals import (
    cover_refusal,
    is_ready,
    sub_move_refusal,
    support_refusal,
    technique_refusal,
    unaimed_refusal,
)
from threefronts.rules.grail.roster import BASIC_ATTACKS, GrailEncounter, Roster, Technique
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.strike import strike_of
from threefronts.rules.grail.turn import HELPERS_FIRST

_TROOPER_WORTH = 0.15
"""Of dropping a trooper, where a Master or Servant is worth 1."""
_HEAVY_BLOW = 3
"""A trooper covers against a blow that would take this fraction of the HP left: a third."""


class Plan(NamedTuple):
    worth: float
    technique: Technique
    target: int
    choices: int


@remembered
def _mean_damage(roster: Roster, who: int, technique: Technique, support: int) -> list[float]:
    """Against each combatant."""
    strike = strike_of(roster.rulings, technique, support)
    own, everyone = roster.results(who, strike.check, strike.modifiers), range(len(roster.combatants))
    odds = [hit_odds(roster, strike, who, t, own, roster.results(t, strike.defense, 0)) for t in everyone]
    means = {(chance, damage): float(chance * damage.mean) for chance, damage in set(odds)}
    return [means[each] for each in odds]


def _worths(
    state: GrailState, who: int, technique: Technique, among: Sequence[int], helpers: Group = ()
) -> list[float]:
    """For each target, the share of its remaining HP that the technique should take or give."""
    hp, weights, kind = state.hp, _weights(state.roster), technique.skill.attack_type
    if state.is_staged:
        weights = [weight * target_weight(state, who, target) for target, weight in enumerate(weights)]
    if power := technique.healing:
        amounts = {target: min(power, state.missing_hp(target)) for target in among}
        return [amounts[t] / (hp[t] + power) * (2 * amounts[t] > power) * weights[t] for t in among]
    support = state.support(who, kind, helpers) if kind else 0
    if technique.is_plain and state.attacks_are_plain:
        means = _mean_damage(state.roster, who, technique, support)
        return [means[t] / hp[t] * weights[t] if means[t] < hp[t] else weights[t] for t in among]
    gains = expected(state, who, technique, among, support)
    return [min(gain / hp[t], 1.0) * weights[t] for t, gain in zip(among, gains, strict=True)]


@remembered
def _weights(roster: Roster) -> list[float]:
    return [_TROOPER_WORTH if is_trooper else 1.0 for is_trooper in roster.is_trooper]


def _best_of(state: GrailState, among: Sequence[int], worths: list[float]) -> int:
    if worths.count(most := max(worths)) == 1:
        return among[worths.index(most)]
    return state.by_preference(equal_best(dict(zip(among, worths, strict=True))))[0]


def best_plan(state: GrailState, who: int, *helpers: int) -> Plan | None:
    """The technique and first target that are worth most, as if `helpers` gave Support."""
    best = None
    for technique, reached in targets(state, who).items():
        if is_ready(state, who, technique):
            worths = _worths(state, who, technique, reached, helpers)
            worth = sum(sorted(worths)[-most_targets(state, who, technique) :])
            if worth > (best.worth if best else 0):
                best = Plan(worth, technique, _best_of(state, reached, worths), len(reached))
    return best


def _aimed(technique: Technique, target: int, choices: int) -> Aimed:
    return technique.at(None if choices > MOST_LISTED_TARGETS else target)


def _better_support(state: GrailState, who: int, own_worth: float) -> Support | None:
    """Support for the next Servant in this go, if it adds more than an attack of one's own."""
    for ally in state.queue:
        if state.encounter.combatants[ally].role == "servant" and not state.lost_go[ally]:
            if support_refusal(state, who, ally):
                continue
            helped, alone = best_plan(state, ally, who), best_plan(state, ally)
            if helped and alone and helped.worth - alone.worth > own_worth:
                return Support(ally)
            break
    return None


def _better_skill(state: GrailState, who: int, own_worth: float) -> Invoke | None:
    """An action that is no technique, if it gains more than the best of those would take from a foe."""
    chance = action_chance(state, who)
    usable = [
        trigger
        for trigger in chance.triggers
        if trigger.effects
        and ("skill", trigger.source) not in state.roster.techniques[who]
        and not unaimed_refusal(state, who, state.playbook.skill(trigger.source))
    ]
    move, profit = of_effects.best(chance._replace(triggers=usable))
    foes = state.front(state.enemies(who))
    return move if profit > own_worth * sum([state.hp[foe] for foe in foes]) / max(len(foes), 1) else None


def _sensible_action(state: GrailState, who: int, about: None) -> Action:
    is_master = state.encounter.combatants[who].role == "master"
    in_front = state.in_front[who]
    if who in state.main_actions:
        return _step(state, who) if is_master and in_front and _has_a_guard(state, who) else EndGo()
    plan = best_plan(state, who)
    if state.roster.has_other_actions[who] and (move := _better_skill(state, who, plan.worth if plan else 0)):
        return move
    if not in_front:
        if plan is None:
            return EndGo() if is_master and not _has_the_last_word(state) else _step(state, who)
    elif support := _better_support(state, who, plan.worth if plan else 0):
        return support
    return _aimed(plan.technique, plan.target, plan.choices) if plan else EndGo()


def _step(state: GrailState, who: int) -> Action:
    return EndGo() if sub_move_refusal(state, who) else ChangeRow("sub")


def _has_the_last_word(state: GrailState) -> bool:
    """No enemy will have another go, so the front is as safe as the rear."""
    return state.cycle == state.last_turn and not state.sides_to_go


def _has_a_guard(state: GrailState, who: int) -> bool:
    front = state.front(state.survivors(state.roster.faction_of[who]))
    return any(state.encounter.combatants[other].role != "master" for other in front)


def _sensible_target(state: GrailState, who: int, aim: Aim) -> Aimed:
    among = open_targets(state, who, aim)
    worths = _worths(state, who, aim.technique, among)
    return aim.technique.at(_best_of(state, among, worths))


def _sensible_cover(state: GrailState, who: int, blow: Blow) -> Cover | Stand:
    is_trooper, hp = state.roster.is_trooper, state.hp

    def is_willing(ally: int) -> bool:
        if is_trooper[ally]:
            is_worth_it = blow.damage * _HEAVY_BLOW >= hp[blow.target]
        else:
            is_worth_it = hp[blow.target] <= blow.damage < hp[ally]
        return is_worth_it and not cover_refusal(state, ally, blow.target)

    covers = not is_trooper[blow.target] and state.volunteers(who, state.allies(who), is_willing)
    return Cover() if covers else Stand()


def _plain_action(state: GrailState, who: int, about: None) -> Action:
    technique = BASIC_ATTACKS[max(BASIC_ATTACKS, key=state.encounter.combatants[who].stat_for)]
    if who in state.main_actions or technique_refusal(state, who, technique):
        return EndGo()
    reached = targets(state, who).get(technique)
    return _aimed(technique, state.by_preference(reached)[0], len(reached)) if reached else EndGo()


def _plain_target(state: GrailState, who: int, aim: Aim) -> Aimed:
    return aim.technique.at(state.by_preference(open_targets(state, who, aim))[0])


def _weakest_victim(state: GrailState, who: int, about: None) -> Ambush:
    return Ambush(min(state.by_preference(victims(state, who)), key=state.hp.__getitem__))


def _step_up(state: GrailState, who: int, faction: str) -> StepUp:
    combatants, survivors = state.encounter.combatants, state.by_preference(state.survivors(faction))
    return StepUp(max(survivors, key=lambda w: (combatants[w].role != "master", state.hp[w])))


def _helpers_first(state: GrailState, who: int, placed: int) -> KeepOrder | GoNext:
    combatants, lots, unplaced = state.encounter.combatants, state.preference, state.queue[placed:]
    wanted = sorted(unplaced, key=lambda one: (HELPERS_FIRST[combatants[one].role], lots[one]))
    return KeepOrder() if wanted == unplaced or not state.is_present(wanted[0]) else GoNext(wanted[0])


def _tactics(
    action: Policy[GrailState, None, Action],
    target: Policy[GrailState, Aim, Aimed],
    cover: Policy[GrailState, Blow, Cover | Stand],
    effect: Policy[GrailState, Chance, Invoke | Hold],
) -> Tactics:
    return dict(
        [
            choices.ACTION.by(action),
            choices.TARGET.by(target),
            choices.COVER.by(cover),
            choices.ORDER.by(_helpers_first),
            choices.VICTIM.by(_weakest_victim),
            choices.PURSUE.by(lambda state, who, runner: Pursue()),
            choices.STEP_UP.by(_step_up),
            (of_effects.DECISION, effect),
        ]
    )


TACTICS = {
    "sensible": _tactics(_sensible_action, _sensible_target, _sensible_cover, of_effects.sensible),
    "plain": _tactics(_plain_action, _plain_target, lambda state, who, blow: Stand(), of_effects.plain),
}


def opening_targets(encounter: GrailEncounter) -> dict[int, list[int]]:
    state = opening_state(GrailState, encounter)
    openings: dict[int, list[int]] = {who: [] for who in range(len(encounter.combatants))}
    for who in filter(state.is_present, openings):
        if plan := best_plan(state, who):
            reached = targets(state, who)[plan.technique]
            worths = _worths(state, who, plan.technique, reached)
            openings[who] = equal_best(dict(zip(reached, worths, strict=True)))
    return openings
