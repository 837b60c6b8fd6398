"""How characters choose when the reader does not."""

from collections.abc import Mapping, Sequence
from typing import Any

from threefronts.rules.core.table import Move, Tactics
from threefronts.rules.occult.aid import patients
from threefronts.rules.occult.chain import outcome_of
from threefronts.rules.occult.choices import DONE, PASS, addable
from threefronts.rules.occult.costs import price, unaffordable
from threefronts.rules.occult.declaration import Declaration
from threefronts.rules.occult.legality import against_declaring
from threefronts.rules.occult.odds import check_chance, landed_damage
from threefronts.rules.occult.reach import in_reach
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState

_IN_DANGER = 0.35
"""The share of full HP below which someone is worth a turn's healing, or a place in the rear."""
_HURT = 0.65
_STATUS_WORTH = 4
"""In HP."""
_WORTH_STOPPING = 0.3
"""The share of a target's HP that an attack must threaten."""


def _estimates(state: OccultState, who: int, skill: Skill) -> Mapping[int, tuple[float, float]]:
    """By foe: the chance to hit and the mean damage of a hit, going by the sheets alone."""
    roster = state.roster
    known = roster.estimates[who].get(skill.move)
    if known is None:
        fresh, declared = OccultState(roster.encounter), state.kits[who].declarations[skill.move]
        known = roster.estimates[who][skill.move] = {}
        for foe in roster.members[1 - roster.side[who]]:
            chance = check_chance(fresh, who, declared, foe)
            known[foe] = float(chance), float(landed_damage(fresh, declared, foe).mean)
    return known


def _best_use(state: OccultState, who: int, skill: Skill) -> tuple[float, int]:
    """The share of its targets' HP that an attack should take, and the best single target."""
    estimates, hp, status = _estimates(state, who, skill), state.hp, skill.status
    best, best_foe, total = -1.0, -1, 0.0
    for foe in state.standing[1 - state.roster.side[who]] if skill.everyone else in_reach(state, who):
        chance, damage = estimates[foe]
        left = hp[foe]
        if status and status not in state.statuses[foe] and left > damage + _STATUS_WORTH:
            damage += _STATUS_WORTH
        worth = chance if damage >= left else chance * damage / left
        total += worth
        if worth > best:
            best, best_foe = worth, foe
    return total if skill.everyone else best, best_foe


def _health(state: OccultState, who: int) -> float:
    return state.hp[who] / state.roster.sheets[who].hp


def _needed_aid(state: OccultState, who: int, in_end_phase: bool) -> Move | None:
    """Reviving comes first, then healing, then curing."""
    found: dict[str, Move] = {}
    for skill in state.kits[who].aids:
        can_wait = skill.end_only or skill.effect == "cure"
        if (can_wait and not in_end_phase) or unaffordable(state, who, skill):
            continue
        for ally in patients(state, who, skill):
            if skill.effect != "heal" or _health(state, ally) < (_HURT if in_end_phase else _IN_DANGER):
                found.setdefault(skill.effect, skill.move)
                break
    return found.get("revive") or found.get("heal") or found.get("cure")


def _act(state: OccultState, who: int, about: None) -> Move:
    kit = state.kits[who]
    if kit.aids and (aid := _needed_aid(state, who, False)):
        return aid
    usable = []
    for skill in kit.attacks:
        if not skill.name or not unaffordable(state, who, skill):
            usable.append(skill)
    if len(usable) == 1 and in_reach(state, who):
        return usable[0].move
    best, choice = -1.0, PASS
    for skill in usable:
        worth = _best_use(state, who, skill)[0]
        if worth > best:
            best, choice = worth, skill.move
    return choice


def _spare_essence(state: OccultState, who: int) -> int:
    """What is left after keeping enough for one reaction or one healing."""
    return state.essence[who] - state.kits[who].reserve


def _add(state: OccultState, who: int, declared: Declaration) -> Move:
    spare = max(_spare_essence(state, who), 0)
    for skill in declared.skills:
        spare -= price(state, who, skill)
    more = addable(state.kits[who].additions, declared)
    for skill in more:
        if skill.role == "attack":
            if against_declaring(state, who, (*declared.skills, skill)):
                continue
            return skill.move
        plans = [(skill,)] if skill.effect == "modifier" else [(skill, s) for s in more if s.role == "attack"]
        for plan in plans:
            is_spare = sum([price(state, who, s) for s in plan]) <= max(spare, 0)
            if is_spare and not against_declaring(state, who, declared.skills + plan):
                return skill.move
    return DONE


def _aim(state: OccultState, who: int, declared: Declaration) -> Move:
    return "target", _best_use(state, who, declared.skills[0])[1]


def _neediest(state: OccultState, who: int, about: tuple[Skill, Sequence[int]]) -> Move:
    return "ally", min(about[1], key=lambda ally: _health(state, ally))


def _react(state: OccultState, who: int, legal: Sequence[tuple[Move, Skill]]) -> Move:
    for move, skill in legal:
        if skill.effect == "counter":
            if state.chain[move[2] - 1].skill.effect in ("nullify", "reflect", "counter"):
                return move
        elif state.declaration and _is_worth_it(state, who, move, skill, state.declaration):
            return move
    return PASS


def _is_worth_it(state: OccultState, who: int, move: Move, skill: Skill, declared: Declaration) -> bool:
    if not declared.kind:
        return bool(declared.skills)
    if skill.effect == "guard":
        return not any(link.who == who and link.skill is skill for link in state.chain)
    if skill.effect == "reflect":
        return True
    takers = outcome_of(state).takers
    if skill.effect == "nullify":
        return _threat(state, declared, takers) >= _WORTH_STOPPING
    saved = move[2:] or [target for target in state.targets if target != who]
    burden = _blow(state, declared, who) * (len(saved) + takers.count(who)) / state.hp[who]
    return burden < _HURT and burden < _threat(state, declared, saved)


def _blow(state: OccultState, declared: Declaration, target: int) -> float:
    """The mean damage of the attack under way, if it hits."""
    damage = 0.0
    for skill in declared.skills:
        if skill.role == "attack":
            damage += _estimates(state, state.actor, skill)[target][1]
    return damage


def _threat(state: OccultState, declared: Declaration, takers: Sequence[int]) -> float:
    """The shares of their HP that the attacker's foes among `takers` stand to lose, added up."""
    threat = 0.0
    for taker in takers:
        if taker != state.actor:
            threat += _blow(state, declared, taker) / state.hp[taker]
    return threat


def _open(state: OccultState, who: int, usable: Sequence[Skill]) -> Move:
    for skill in usable:
        if skill.effect == "discount":
            if skill.cost < skill.amount:
                return skill.move
        elif skill.effect == "ward" and state.party_ward[state.roster.side[who]] >= skill.amount:
            continue
        elif price(state, who, skill) <= max(_spare_essence(state, who), 0):
            return skill.move
    return PASS


def _place(state: OccultState, who: int, moved: Sequence[int]) -> Move:
    """The badly hurt fall back, as long as someone else holds the front."""
    front = state.fronts[state.roster.side[who]]
    if len(front) > 1:
        for ally in front:
            if ally not in moved and _health(state, ally) < _IN_DANGER:
                return "move", ally
    return DONE


def _tend(state: OccultState, who: int, about: None) -> Move:
    return _needed_aid(state, who, True) or PASS


def _first_attack(state: OccultState, who: int, about: None) -> Move:
    legal = (skill.move for skill in state.kits[who].attacks if not against_declaring(state, who, (skill,)))
    return next(legal, PASS)


def _first_target(state: OccultState, who: int, declared: Declaration) -> Move:
    return "target", in_reach(state, who)[0]


def _pass(state: OccultState, who: int, about: Any) -> Move:
    return PASS


def _done(state: OccultState, who: int, about: Any) -> Move:
    return DONE


_SENSIBLE: Tactics = {
    "discount": _open,
    "initiative": _open,
    "rows": _place,
    "action": _act,
    "add": _add,
    "target": _aim,
    "patient": _neediest,
    "recipient": _neediest,
    "react": _react,
    "end": _tend,
}
_PLAIN: Tactics = {
    **_SENSIBLE,
    **dict.fromkeys(("discount", "initiative", "react", "end"), _pass),
    **dict.fromkeys(("rows", "add"), _done),
    "action": _first_attack,
    "target": _first_target,
}
TACTICS = {"sensible": _SENSIBLE, "plain": _PLAIN}


def opening_targets(encounter: OccultEncounter) -> dict[int, int | None]:
    state, tactics = OccultState(encounter), TACTICS["sensible"]
    targets: dict[int, int | None] = {}
    for who, kit in enumerate(state.kits):
        declared = kit.declarations.get(tactics["action"](state, who, None))
        targets[who] = tactics["target"](state, who, declared)[1] if declared and declared.kind else None
    return targets
