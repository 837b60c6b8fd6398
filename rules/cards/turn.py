"""The course of a fight: the deal, then turns of bidding, acting in groups and refilling."""

from collections.abc import Iterable, Iterator

from threefronts.rules.cards.attack import Hit, attack
from threefronts.rules.cards.choices import ACTION, HANDS
from threefronts.rules.cards.fleeing import escape
from threefronts.rules.cards.formation import STEPS
from threefronts.rules.cards.hands import holders, refill
from threefronts.rules.cards.hate import Grudge, add_hate, damage_grudges, prey_of
from threefronts.rules.cards.initiative import bid_for_order
from threefronts.rules.cards.other_actions import cast_support, exchange, make_check
from threefronts.rules.cards.state import NOBODY, CardsState
from threefronts.rules.cards.wounds import settle, wound
from threefronts.rules.core.table import Table


def step(state: CardsState, table: Table) -> None:
    if state.phase == "bid":
        bid_for_order(state, table)
    elif state.phase == "deal":
        _deal(state, table)
    else:
        while state.order:
            number, members = state.order.pop(0)
            if group := [who for who in members if state.standing[who] and who not in state.fleeing]:
                return _act(state, table, number, group)
        _end_turn(state, table)
    return None


def _deal(state: CardsState, table: Table) -> None:
    state.real_cards = table.choose(HANDS, holders(state)[0]) == ("real",)
    table.note("deal", "cards.deck", real_cards=state.real_cards)
    refill(state, table)
    state.phase = "bid"


def _end_turn(state: CardsState, table: Table) -> None:
    state.bids, state.showing, state.phase = {}, [], "bid"
    state.barrier = [0] * len(state.barrier)
    if state.fleeing:
        escape(state, table)
    if not state.over:
        refill(state, table)


def _act(state: CardsState, table: Table, number: int, group: list[int]) -> None:
    """Everyone with one number declares, support goes first, and the other results land together."""
    if table.live and len(group) > 1:
        table.note("together", "cards.simultaneous", number=number, group=tuple(group))
    state.acting, plans = group, state.plans
    supporters, others, movers = [], [], []
    for who in group:
        plan = plans[who] = table.choose(ACTION, who)
        verb = plan[0]
        if verb in ("heal", "barrier"):
            supporters.append(who)
        elif verb == "move":
            movers.append(who)
        elif verb == "wait":
            table.note("wait", "cards.other-actions", who=who)
        else:
            others.append(who)
    grudges: list[Grudge] = []
    hits: list[Hit] = []
    for who in _at_random(table, supporters):
        grudges += cast_support(state, table, who, plans[who])
    for who in _at_random(table, others):
        hits += _take_action(state, table, who)
    for who in movers:
        state.row[who] += STEPS[plans[who][1]]
        table.note("move", "cards.move", who=who, row=state.row[who])
    state.acting, state.plans = [], {}
    fallen = len(state.fallen)
    land(state, table, hits, grudges)
    if movers or len(state.fallen) > fallen:
        settle(state, table)


def _at_random(table: Table, waiting: list[int]) -> Iterable[int]:
    return _drawn_in_turn(table, waiting) if len(waiting) > 1 else waiting


def _drawn_in_turn(table: Table, waiting: list[int]) -> Iterator[int]:
    while len(waiting) > 1:
        yield table.draw(waiting, "order", NOBODY)
    yield from waiting


def _take_action(state: CardsState, table: Table, who: int) -> list[Hit]:
    plan = state.plans[who]
    if plan[0] == "exchange":
        exchange(state, table, who)
    elif plan[0] == "check":
        make_check(state, table, who)
    else:
        if table.live and state.fighters[who].follows_hate and (prey := prey_of(state, who)):
            table.note("prey", prey.rule, who=who, prey=prey)
        line = plan[0] == "line"
        return attack(state, table, who, "magic" if line else plan[1], plan[-1], line)
    return []


def land(state: CardsState, table: Table, hits: list[Hit], grudges: list[Grudge]) -> None:
    """Apply damage, and then the hate that it and any healing have earned."""
    for who, target, damage, extra_hate, unnoticed in hits:
        lost = wound(state, table, target, damage, who)
        if state.fighters[target].is_enemy and not unnoticed:
            if damage:
                grudges += damage_grudges(state, who, target, damage, lost)
            if extra_hate:
                grudges.append(Grudge("cards.known-skills", target, who, extra_hate))
    if grudges:
        add_hate(state, table, grudges)
