"""A snowball fight. In each round everyone in turn throws a snowball or ducks."""

from collections.abc import Iterator
from dataclasses import dataclass

from threefronts.rules import InputError
from threefronts.rules.core.dice import Dice
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.formula import at_least, formula
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Text, Whole
from threefronts.rules.core.move import Move
from threefronts.rules.core.state import State, each
from threefronts.rules.core.table import Decision, Offer, Refusal, Table
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

DIE = Dice((6,))
TERMS = {"die": _.later("die"), "aim": _.later("aim"), "cover": _.later("cover")}


@dataclass(frozen=True)
class Thrower:
    name: str = key(Text(), _.later("Name"))
    team: str = key(Text(), _.later("Team"))
    hp: int = key(Whole(1, 99), _.later("Warmth"))
    aim: int = key(Whole(0, 9), _.later("Aim"), 0)
    skills: tuple[str, ...] = ()

    @property
    def max_hp(self) -> int:
        return self.hp


@dataclass
class Snowfield(State):
    cover: list[int] = each(lambda thrower: 0)
    turn: int = 0
    """Whose go is next."""

    def foes(self, who: int) -> list[int]:
        throwers = self.encounter.combatants
        return [foe for foe, hp in enumerate(self.hp) if hp and throwers[foe].team != throwers[who].team]


class Throw(Move, verb="throw"):
    target: int


class Duck(Move, verb="duck"):
    pass


@formula("snowballs.throw", _.later("Chill"), TERMS)
def chill(die: int, aim: int, cover: int) -> int:
    return at_least(0, die + aim - cover)


def _offers(state: Snowfield, who: int, about: None) -> Iterator[Offer[Throw | Duck]]:
    yield from (Offer(Throw(foe)) for foe in state.foes(who))
    yield Offer(Duck(), Refusal("ducked-already", "snowballs.duck") if state.cover[who] else None)


ACTION: Decision[Snowfield, None, Throw | Duck] = Decision("action", "snowballs.round", _offers, skip=Duck())


def check(encounter: AnyEncounter) -> None:
    if len({thrower.team for thrower in encounter.combatants}) < 2:
        raise InputError(_("A snowball fight needs two teams."), rule="snowballs.round")


def step(state: Snowfield, table: Table) -> None:
    who = state.turn
    if who == 0:
        state.cycle += 1
        table.note("round", "snowballs.round", number=state.cycle)
    if state.hp[who]:
        match table.choose(ACTION, who, None):
            case Throw(target):
                _throw(state, table, who, target)
            case Duck() if state.hp[who]:
                state.cover[who] = table.roll(DIE, "duck", who)
                table.note("ducked", "snowballs.duck", who=who)
                table.note("covered", "snowballs.duck", who=who, cover=state.cover[who], seen_by=[who])
    state.turn = (who + 1) % len(state.hp)


def _throw(state: Snowfield, table: Table, who: int, target: int) -> None:
    state.cover[who] = 0
    hit = chill.worked(
        table.roll(DIE, "throw", who), state.encounter.combatants[who].aim, state.cover[target]
    )
    table.note("thrown", "snowballs.throw", hit, who=who, target=target)
    was, state.hp[target] = state.hp[target], at_least(0, state.hp[target] - hit.result)
    if was and not state.hp[target]:
        state.fallen.append(target)
        table.note("out", "snowballs.out", who=target)
        standing = {one.team for one, hp in zip(state.encounter.combatants, state.hp, strict=True) if hp}
        state.over = len(standing) < 2
        state.winner = standing.pop() if len(standing) == 1 else None


def throw_at_the_coldest(state: Snowfield, who: int, about: None) -> Throw:
    return Throw(min(state.foes(who), key=state.hp.__getitem__))
