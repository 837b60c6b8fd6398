"""What a chain of reactions comes to. The newest reaction resolves first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from threefronts.rules.occult.roster import Share
from threefronts.rules.occult.skill import EFFECTS
from threefronts.rules.occult.state import Link, OccultState

REFLECTED = EFFECTS["reflect"].rule


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    """Each stands for one chain, actor and set of targets, so it can key a cache."""

    in_force: Mapping[int, Link]
    """The links that nothing cancels, by number, newest first."""
    stopper: Link | None
    moved: Mapping[int, Link]
    """By original target: the link that takes over their share."""
    takers: tuple[int, ...]
    """Who takes each target's share, in the order of the targets."""


def outcome_of(state: OccultState) -> Outcome:
    """How the action under way would go if nobody reacted further."""
    return _outcome(state.chain, state.actor, state.targets)


@lru_cache(maxsize=4096)
def _outcome(chain: tuple[Link, ...], actor: int, targets: tuple[int, ...]) -> Outcome:
    canceled: set[int] = set()
    in_force: dict[int, Link] = {}
    moved: dict[int, Link] = {}
    stopper = None
    for number in range(len(chain), 0, -1):
        if number in canceled:
            continue
        link = in_force[number] = chain[number - 1]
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
                moved = dict.fromkeys(targets, link) | moved
    return Outcome(in_force, stopper, moved, tuple(_taker(moved, actor, target) for target in targets))


def _taker(moved: Mapping[int, Link], actor: int, target: int) -> int:
    link = moved.get(target)
    return target if link is None else actor if link.skill.effect == "reflect" else link.who


def taker_of(state: OccultState, outcome: Outcome, target: int) -> int:
    return _taker(outcome.moved, state.actor, target)


def shares_of(state: OccultState, outcome: Outcome) -> Sequence[Share]:
    """Who takes the attack, how many times, and who rolls against it."""
    return _shares(outcome, state.targets, state.roster.rulings.cover_roll == "each")


@lru_cache(maxsize=4096)
def _shares(outcome: Outcome, targets: tuple[int, ...], each_rolls: bool) -> Sequence[Share]:
    times: dict[tuple[int, int], int] = {}
    rules: dict[int, str] = {}
    for target, taker in zip(targets, outcome.takers, strict=True):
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
