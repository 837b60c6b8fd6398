"""What a chain of reactions comes to. The newest reaction resolves first."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from threefronts.rules.occult.roster import Share
from threefronts.rules.occult.skill import EFFECTS
from threefronts.rules.occult.state import Link, OccultState

REFLECTED = EFFECTS["reflect"].rule


class Outcome(NamedTuple):
    in_force: Mapping[int, Link]
    """The links that nothing cancels, by number, newest first."""
    stopper: Link | None
    moved: Mapping[int, Link]
    """By original target: the link that takes over their share."""


_UNANSWERED = Outcome({}, None, {})


def outcome_of(state: OccultState) -> Outcome:
    """How the action under way would go if nobody reacted further."""
    if not state.chain:
        return _UNANSWERED
    canceled: set[int] = set()
    in_force: dict[int, Link] = {}
    moved: dict[int, Link] = {}
    stopper = None
    for number in range(len(state.chain), 0, -1):
        if number in canceled:
            continue
        link = in_force[number] = state.chain[number - 1]
        match link.skill.effect:
            case "counter":
                canceled.add(link.aim)
            case "nullify" if stopper is None or stopper.skill.leaks:
                stopper = link
            case "cover":
                moved.setdefault(link.aim, link)
            case "reflect":
                moved.setdefault(link.who, link)
            case "redirect":
                moved = dict.fromkeys(state.targets, link) | moved
    return Outcome(in_force, stopper, moved)


def taker_of(state: OccultState, outcome: Outcome, target: int) -> int:
    link = outcome.moved.get(target)
    return target if link is None else state.actor if link.skill.effect == "reflect" else link.who


def shares_of(state: OccultState, outcome: Outcome) -> Sequence[Share]:
    """Who takes the attack, how many times, and who rolls against it."""
    each_rolls = state.roster.rulings.cover_roll == "each"
    times: dict[tuple[int, int], int] = {}
    rules: dict[int, str] = {}
    for target in state.targets:
        taker = taker_of(state, outcome, target)
        roll = taker, target if each_rolls else taker
        times[roll] = times.get(roll, 0) + 1
        if taker != target:
            rules[taker] = EFFECTS[outcome.moved[target].skill.effect].rule
    shares = []
    for (taker, defender), count in times.items():
        check = reduction = 0
        for link in outcome.in_force.values():
            if link.skill.effect == "guard":
                check += link.skill.check if link.who == defender else 0
                reduction += link.skill.amount if link.who == taker else 0
        shares.append(Share(taker, defender, count, rules.get(taker, ""), check, reduction))
    return shares
