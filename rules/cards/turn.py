"""The course of a fight: the deal, then turns of bidding, acting in groups and refilling."""

from threefronts.rules.cards import moves
from threefronts.rules.cards.attack import Hit, attack
from threefronts.rules.cards.choices import ACTION, HANDS
from threefronts.rules.cards.fleeing import escape
from threefronts.rules.cards.hands import refill
from threefronts.rules.cards.hate import Grudge, add_hate, damage_grudges, prey_of
from threefronts.rules.cards.health import settle, wound
from threefronts.rules.cards.initiative import bid_for_order
from threefronts.rules.cards.other_actions import cast_support, exchange, make_check, take_step
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.table import NOBODY, Table


def step(state: CardsState, table: Table) -> None:
    if state.phase == "deal":
        _deal(state, table)
    elif state.phase == "bid":
        bid_for_order(state, table)
    elif group := _next_group(state):
        if len(group) > 1:
            table.note("together", "cards.simultaneous", number=state.initiative[group[0]], group=group)
        act(state, table, group)
    else:
        end_turn(state, table)


def _deal(state: CardsState, table: Table) -> None:
    state.real_cards = isinstance(table.choose(HANDS, state.layout.holders[0], None), moves.HoldRealCards)
    table.note("deal", "cards.deck", real_cards=state.real_cards)
    refill(state, table)
    state.phase = "bid"


def _next_group(state: CardsState) -> list[int]:
    """Those who can act on the highest number that is left."""
    group: list[int] = []
    while state.waiting and (not group or state.initiative[state.waiting[0]] == state.initiative[group[0]]):
        who = state.waiting.pop(0)
        (group if state.can_act(who) else state.passed_over).append(who)
    return group


def end_turn(state: CardsState, table: Table) -> None:
    state.bids, state.initiative, state.passed_over, state.showing = {}, {}, [], {}
    state.barrier, state.phase = [0] * len(state.barrier), "bid"
    escape(state, table)
    if not state.over:
        refill(state, table)


def act(state: CardsState, table: Table, group: list[int]) -> None:
    """Everyone with one number declares, support goes first, and the other results land together."""
    state.acting, fallen = group, len(state.fallen)
    supporters, others, movers = [], [], []
    for who in group:
        match table.choose(ACTION, who, None) if state.can_act(who) else None:
            case moves.Attack() | moves.LineSpell() | moves.Exchange() | moves.Check() as plan:
                others.append(who)
            case moves.Heal() | moves.Barrier() as plan:
                supporters.append(who)
            case moves.Step() as plan:
                movers.append(who)
            case moves.Wait() as plan if state.can_act(who):
                table.note("wait", "cards.other-actions", who=who)
            case _:
                state.passed_over.append(who)
                continue
        state.plans[who] = plan
    hits: list[Hit] = []
    grudges: list[Grudge] = []
    for waiting in (supporters, others):
        while waiting:
            who = table.draw(waiting, "order", NOBODY) if len(waiting) > 1 else waiting.pop()
            _carry_out(state, table, who, hits, grudges)
    for who in movers:
        _carry_out(state, table, who, hits, grudges)
    if state.plans or movers:
        # Play has moved on, and no correction gives back what was lost before.
        state.passed_over, state.rows_before_collapse = [], {}
    state.acting, state.plans = [], {}
    land(state, table, hits, grudges)
    if movers or len(state.fallen) > fallen:
        settle(state, table)


def _carry_out(state: CardsState, table: Table, who: int, hits: list[Hit], grudges: list[Grudge]) -> None:
    """What must wait for the whole group is added to `hits` and `grudges`."""
    match plan := state.plans[who]:
        case _ if not state.can_act(who):
            state.passed_over.append(who)
            del state.plans[who]
        case moves.Attack() | moves.LineSpell() if state.hp[plan.target]:
            if (prey := prey_of(state, who)) and prey.target == plan.target:
                table.note("prey", prey.rule, who=who, target=prey.target, why=prey.why, hate=prey.hate)
            hits += attack(state, table, who, plan)
        case moves.Attack() | moves.LineSpell():
            table.note("too-late", "cards.knockout", who=who, target=plan.target)
        case moves.Heal() | moves.Barrier():
            grudges += cast_support(state, table, who, plan)
        case moves.Exchange():
            exchange(state, table, who)
        case moves.Check():
            make_check(state, table, who)
        case moves.Step():
            take_step(state, table, who, plan)


def land(state: CardsState, table: Table, hits: list[Hit], grudges: list[Grudge]) -> None:
    """Apply damage to those still standing, and then the hate that it and any healing have earned."""
    for hit in [hit for hit in hits if state.hp[hit.target]]:
        lost = wound(state, table, hit.target, hit.damage, hit.attacker)
        if state.roster[hit.target].is_enemy and not hit.unnoticed:
            if hit.damage:
                grudges += damage_grudges(state, hit.attacker, hit.target, hit.damage, lost)
            if hit.extra_hate:
                grudges.append(Grudge("cards.known-skills", hit.target, hit.attacker, hit.extra_hate))
    for grudge in grudges:
        add_hate(state, table, grudge)
