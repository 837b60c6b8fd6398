"""The course of a fight: the deal, then turns of bidding, acting in groups and refilling."""

from threefronts.rules.cards import moves
from threefronts.rules.cards.attack import Hit, attack
from threefronts.rules.cards.choices import ACTION, FIRST, HANDS, first_cards
from threefronts.rules.cards.fleeing import escape
from threefronts.rules.cards.hands import refill
from threefronts.rules.cards.hate import Grudge, add_hate, damage_grudges, prey_of
from threefronts.rules.cards.health import settle, wound
from threefronts.rules.cards.initiative import bid_for_order
from threefronts.rules.cards.other_actions import cast_support, exchange, make_check, take_step, use_skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.vocabulary import RULE
from threefronts.rules.core.scenario import end_cycle, reveal
from threefronts.rules.core.table import NOBODY, Table, only_notes
from threefronts.rules.effects import moments
from threefronts.rules.effects.choices import Invoke


def step(state: CardsState, table: Table) -> None:
    if state.phase == "deal":
        _deal(state, table)
    elif state.phase == "bid":
        bid_for_order(state, table)
    elif state.may_strike_first:
        offer_first_strike(state, table, state.may_strike_first.pop(0))
    elif group := _next_group(state):
        if len(group) > 1:
            table.note("together", "cards.simultaneous", number=state.initiative[group[0]], group=group)
        act(state, table, group)
    elif (who := moments.next_extra_go(state)) is not None:
        if state.can_act(who):
            table.note("extra-go", RULE, who=who)
            act(state, table, [who])
    else:
        end_turn(state, table)


def _deal(state: CardsState, table: Table) -> None:
    state.real_cards = isinstance(
        table.choose(HANDS, (state.layout.holders or [0])[0], None), moves.HoldRealCards
    )
    table.note("deal", "cards.deck", real_cards=state.real_cards)
    refill(state, table)
    state.phase = "bid"


def offer_first_strike(state: CardsState, table: Table, who: int) -> None:
    """A hand card, with a skill that strikes first, makes the holder's go an attack that is made now."""
    card = table.choose(FIRST, who, None) if first_cards(state, who) else None
    if isinstance(card, moves.FromHand) and who in state.waiting:
        reveal(state, table, who)
        table.note("early", "cards.known-skills", who=who, skill=card.skill)
        state.waiting.remove(who)
        state.first_strike = card
        act(state, table, [who])
        state.first_strike = None


def _next_group(state: CardsState) -> list[int]:
    """Those who can act on the highest number that is left."""
    group: list[int] = []
    while state.waiting and (not group or _are_tied(state, state.waiting[0], group[0])):
        who = state.waiting.pop(0)
        (group if state.can_act(who) else state.passed_over).append(who)
    return group


def _are_tied(state: CardsState, one: int, other: int) -> bool:
    return state.initiative[one] == state.initiative[other] and (one in state.early) == (other in state.early)


def end_turn(state: CardsState, table: Table) -> None:
    if state.survey.time or state.used or state.extra_goes:
        moments.end_turn(state, table, state.by_preference(state.playbook.everyone))
    state.bids, state.initiative, state.early, state.passed_over, state.showing = {}, {}, [], [], {}
    state.barrier, state.phase = [0] * len(state.barrier), "bid"
    escape(state, table)
    if state.is_staged:
        end_cycle(state)
    if not state.over:
        refill(state, table)


def act(state: CardsState, table: Table, group: list[int]) -> None:
    """Everyone with one number declares, support goes first, and the other results land together."""
    state.acting, fallen = group, len(state.fallen)
    begun, able = _begin_goes(state, table, group) if state.survey.time else (group, group)
    supporters, others, harmers, movers = _declare(state, table, able)
    hits: list[Hit] = []
    grudges: list[Grudge] = []
    for waiting in (supporters, others, harmers):
        while waiting:
            who = table.draw(waiting, "order", NOBODY) if len(waiting) > 1 else waiting.pop()
            _carry_out(state, table, who, hits, grudges)
    for who in movers:
        _carry_out(state, table, who, hits, grudges)
    if state.plans or movers:
        # Play has moved on, and no correction gives back what was lost before.
        state.passed_over, state.rows_before_collapse = [], {}
    state.plans = {}
    land(state, table, hits, grudges)
    state.acting = []
    if movers or len(state.fallen) > fallen:
        settle(state, table)
    for who in begun if state.survey.time else ():
        moments.end_go(state, table, who)


def _begin_goes(state: CardsState, table: Table, group: list[int]) -> tuple[list[int], list[int]]:
    """Whose go begins, and the group without those from whom an effect then takes it."""
    begun, fallen = list(filter(state.can_act, group)), len(state.fallen)
    idle = [who for who in begun if not moments.begin_go(state, table, who)]
    if len(state.fallen) > fallen:
        settle(state, table)
    return begun, [who for who in group if who not in idle]


def _declare(state: CardsState, table: Table, group: list[int]) -> tuple[list[int], ...]:
    """Who supports, who attacks or does something else, whose skill harms a foe at once, and who moves."""
    supporters, others, harmers, movers = [], [], [], []
    for who in group:
        match table.choose(ACTION, who, None) if state.can_act(who) and not state.over else None:
            case (
                moves.Attack()
                | moves.LineSpell()
                | moves.SkillAttack()
                | moves.Exchange()
                | moves.Check() as plan
            ):
                others.append(who)
            case Invoke() as plan if state.roster[who].skills[plan.skill].is_aimed_at_foes:
                harmers.append(who)
            case moves.Heal() | moves.Barrier() | Invoke() as plan:
                supporters.append(who)
            case moves.Step() as plan:
                movers.append(who)
            case moves.Wait() as plan if state.can_act(who):
                table.note("wait", "cards.other-actions", who=who)
            case _:
                state.passed_over.append(who)
                continue
        state.plans[who] = plan
        if state.hidden and not isinstance(plan, moves.Wait):
            reveal(state, table, who)
    return supporters, others, harmers, movers


def _carry_out(state: CardsState, table: Table, who: int, hits: list[Hit], grudges: list[Grudge]) -> None:
    """What must wait for the whole group is added to `hits` and `grudges`."""
    match plan := state.plans[who]:
        case _ if not state.can_act(who):
            state.passed_over.append(who)
            del state.plans[who]
        case moves.Attack() | moves.LineSpell() | moves.SkillAttack():
            if not state.hp[plan.target]:
                table.note("too-late", "cards.knockout", who=who, target=plan.target)
            elif state.survey.benders and plan.target in state.layout.hidden:
                table.note("vanished", RULE, who=who, target=plan.target)
            else:
                _note_prey(state, table, who, plan.target)
                hits += attack(state, table, who, plan)
        # The GM may have taken the skill away since it was declared.
        case Invoke() if plan.skill in state.roster[who].skills:
            use_skill(state, table, who, plan)
        case moves.Heal() | moves.Barrier():
            grudges += cast_support(state, table, who, plan)
        case moves.Exchange():
            exchange(state, table, who)
        case moves.Check():
            make_check(state, table, who)
        case moves.Step():
            take_step(state, table, who, plan)


@only_notes
def _note_prey(state: CardsState, table: Table, who: int, target: int) -> None:
    if (prey := prey_of(state, who)) and prey.target == target:
        table.note("prey", prey.rule, who=who, target=target, why=prey.why, hate=prey.hate)


def land(state: CardsState, table: Table, hits: list[Hit], grudges: list[Grudge]) -> None:
    """Apply damage to those still standing, and then the hate that it and any healing have earned."""
    for hit in [hit for hit in hits if state.hp[hit.target]]:
        is_answered = hit.tags and state.hp[hit.target]
        lost = wound(state, table, hit.target, hit.damage, hit.attacker)
        if state.roster[hit.target].is_enemy and not hit.unnoticed:
            if hit.damage:
                grudges += damage_grudges(state, hit.attacker, hit.target, hit.damage, lost)
            if hit.extra_hate:
                grudges.append(Grudge("cards.known-skills", hit.target, hit.attacker, hit.extra_hate))
        if is_answered:
            state.in_use = hit.in_use or {}
            moments.after_damage(state, table, hit.attacker, hit.target, hit.damage, *hit.tags)
            state.in_use = {}
    for grudge in grudges:
        add_hate(state, table, grudge)
