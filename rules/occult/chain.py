"""What an action and its chain of reactions come to. The newest reaction resolves first."""

from collections import Counter
from dataclasses import dataclass, field

from threefronts.rules.core.memory import remembered
from threefronts.rules.occult.moves import Attack, Use
from threefronts.rules.occult.roster import Roster
from threefronts.rules.occult.skill import EFFECTS, Skill
from threefronts.rules.occult.state import Action, OccultState, Reaction

REFLECTED = EFFECTS["reflect"].rule


@dataclass(slots=True)
class Link:
    """A reaction, with its skill looked up."""

    who: int
    skill: Skill
    aim: int | None
    verb: str = field(init=False)
    """What it does to the chain; blank if it has only shared effects."""

    def __post_init__(self) -> None:
        self.verb = self.skill.part.verb


@dataclass(slots=True)
class Share:
    """A part of an attack that one check decides."""

    taker: int
    defender: int
    """Who rolls against it."""
    times: int = 1
    rule: str = ""
    """The rule that moved it, if any did."""
    check: int = 0
    reduction: int = 0
    """With `check`, what guarding adds."""


class Chain:
    """How an action would go if nobody reacted further."""

    def __init__(
        self,
        roster: Roster,
        actor: int,
        skills: tuple[Attack | Use, ...],
        targets: tuple[int, ...],
        reactions: tuple[Reaction, ...],
    ) -> None:
        self.roster, self.actor, self.targets = roster, actor, targets
        self.declared = roster.declaration(actor, *skills)
        self.links = {n: Link(r.who, roster.skills[r.skill], r.aim) for n, r in enumerate(reactions, 1)}
        self.spoken = {(reaction.who, reaction.skill) for reaction in reactions}
        self.in_force: dict[int, Link] = {}
        """The links that nothing cancels, by number, newest first."""
        self.stopper: Link | None = None
        self.moved: dict[int, Link] = {}
        """By original target: the link that takes over their share."""
        canceled = set()
        for number, link in reversed(self.links.items()):
            if number in canceled:
                continue
            self.in_force[number] = link
            match link.verb:
                case "counter":
                    canceled.add(link.aim)
                case "nullify" if self.stopper is None or self.stopper.skill.part.leaks:
                    self.stopper = link
                case "cover" if link.aim in targets:
                    self.moved.setdefault(link.aim, link)
                case "reflect":
                    self.moved.setdefault(link.who, link)
                case "redirect":
                    self.moved = dict.fromkeys(targets, link) | self.moved
        self.with_effects = [link for link in self.in_force.values() if link.skill.fired_effects]
        self.takers = [self.taker_for(target) for target in targets]
        self.shares = self._shares()
        self.coverers = {link.who for link in self.moved.values() if link.verb != "reflect"}
        self.cancelable = {
            side: [number for number, link in self.in_force.items() if roster.sides[link.who] != side]
            for side in roster.members
        }
        """By side: the numbers of the other side's reactions that are in force."""

    def taker_for(self, target: int) -> int:
        link = self.moved.get(target)
        return target if link is None else self.actor if link.verb == "reflect" else link.who

    def defender_for(self, target: int) -> int:
        return target if self.roster.rulings.cover_roll == "each" else self.taker_for(target)

    def coverable_by(self, who: int) -> list[int]:
        return [target for target in self.targets if target != who and target not in self.moved]

    def _shares(self) -> list[Share]:
        """Who takes the attack, how many times, and who rolls against it."""
        rolls = Counter((self.taker_for(target), self.defender_for(target)) for target in self.targets)
        moved = [target for target in self.targets if self.taker_for(target) != target]
        rules = {self.taker_for(target): EFFECTS[self.moved[target].verb].rule for target in moved}
        guards = [link for link in self.in_force.values() if link.verb == "guard"]
        return [
            Share(
                taker,
                defender,
                times,
                rules.get(taker, ""),
                check=sum([guard.skill.part.check for guard in guards if guard.who == defender]),
                reduction=sum([guard.skill.part.reduction for guard in guards if guard.who == taker]),
            )
            for (taker, defender), times in rolls.items()
        ]


_chain = remembered(Chain)


def chain_of(state: OccultState, action: Action) -> Chain:
    """A target who has gone down has no share."""
    return _chain(
        state.roster, action.who, action.skills, tuple(state.standing(action.targets)), action.reactions
    )
