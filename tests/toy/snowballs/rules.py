"""In each round everyone in turn throws a snowball or ducks."""

from collections.abc import Iterator
from dataclasses import dataclass

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.formula import at_least, formula
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.move import Move
from threefronts.rules.core.scenario import end_cycle, reveal, target_weight
from threefronts.rules.core.state import State, each
from threefronts.rules.core.table import Decision, Offer, Refusal, Table
from threefronts.rules.core.teams import TeamMember, bring_in, foes, set_hp
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

DIE = Dice((6,))
TERMS = {"die": _.later("die"), "aim": _.later("aim"), "cover": _.later("cover")}


@dataclass(frozen=True, kw_only=True)
class Thrower(TeamMember):
    aim: int = key(Whole(0, 9), _.later("Aim"), 0)


@dataclass
class Snowfield(State):
    cover: list[int] = each(lambda thrower: 0)
    up_next: int = 0


@formula("snowballs.throw", _.later("Chill"), TERMS)
def chill(die: int, aim: int, cover: int) -> int:
    return at_least(0, die + aim - cover)


class Throw(Move, verb="throw"):
    target: int


class Duck(Move, verb="duck"):
    pass


def offers(state: Snowfield, who: int, about: None) -> Iterator[Offer[Throw | Duck]]:
    yield from (Offer(Throw(foe)) for foe in foes(state, who))
    must_throw = state.cover[who] and foes(state, who)
    yield Offer(Duck(), Refusal("ducking", "snowballs.duck") if must_throw else None)


ACTION = Decision[Snowfield, None, Throw | Duck]("action", "snowballs.round", offers, skip=Duck())


def step(state: Snowfield, table: Table) -> None:
    who = state.up_next
    if who == 0:
        state.cycle += 1
        table.note("round", "snowballs.round", number=state.cycle)
        bring_in(state, table)
    if state.hp[who] and not state.over:
        match table.choose(ACTION, who, None):
            case Throw(target):
                throw(state, table, who, target)
            case Duck() if state.hp[who]:  # The GM may have put them out meanwhile.
                duck(state, table, who)
    state.up_next = (who + 1) % len(state.hp)
    if state.up_next == 0:
        end_cycle(state)


def throw(state: Snowfield, table: Table, who: int, target: int) -> None:
    reveal(state, table, who)
    state.cover[who] = 0
    die = table.roll(DIE, "throw", who)
    hit = chill.worked(die, state.encounter.combatants[who].aim, state.cover[target])
    table.note("thrown", "snowballs.throw", hit, who=who, target=target)
    if set_hp(state, target, state.hp[target] - hit.result):
        table.note("out", "snowballs.out", who=target)


def duck(state: Snowfield, table: Table, who: int) -> None:
    state.cover[who] = table.roll(DIE, "duck", who)
    table.note("ducked", "snowballs.duck", who=who)
    table.note("covered", "snowballs.duck", who=who, cover=state.cover[who], seen_by=[who])


def throw_at_the_coldest(state: Snowfield, who: int, about: None) -> Throw | Duck:
    targets = state.by_preference(foes(state, who))
    if not targets:
        return Duck()
    return Throw(min(targets, key=lambda foe: state.hp[foe] / target_weight(state, who, foe)))
