"""What effects need the card game to do for them."""

from threefronts.rules.cards.choices import attacks_in_reach
from threefronts.rules.cards.formation import free_cells, taken_cells
from threefronts.rules.cards.hate import Grudge, add_hate, damage_grudges, prey_of
from threefronts.rules.cards.health import lose_hp, mend, settle
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.validation import MOST_IN_HANDS
from threefronts.rules.cards.vocabulary import RULE
from threefronts.rules.cards.worth import BADLY_HURT, DAMAGE_A_POINT
from threefronts.rules.core.table import NOBODY, Table
from threefronts.rules.effects.arena import Arena
from threefronts.rules.effects.moments import with_skills
from threefronts.rules.effects.occasion import Application, Occasion
from threefronts.rules.effects.standing import standing
from threefronts.rules.effects.words import DEFENSE


def draws_hate(state: CardsState, who: int) -> bool:
    """For what is done with no card of an attack."""
    return not standing(state, who, "no_hate", tags=with_skills(state, (), who))


def _hurt(state: CardsState, table: Table, who: int, damage: int, dealer: int) -> None:
    lost = lose_hp(state, table, who, damage, dealer)
    is_noticed = dealer != NOBODY and not state.are_allied(who, dealer) and draws_hate(state, dealer)
    for grudge in damage_grudges(state, dealer, who, damage, lost) if is_noticed else ():
        add_hate(state, table, grudge)
    if dealer == NOBODY and state.acting and not state.hp[who]:
        # It is no part of anyone's action, so it does not wait for the group.
        settle(state, table)


def _heal(state: CardsState, table: Table, who: int, amount: int, healer: int) -> None:
    """Only a healing spell earns hate."""
    mend(state, who, amount)


def _settle(state: CardsState, table: Table) -> None:
    """The rows and the outcome wait until the whole group has acted."""
    if not state.acting:
        settle(state, table)


def _change_hate(application: Application, table: Table, amount: int) -> None:
    state, monster, toward = application.state, application.target, application.trigger.holder
    if isinstance(state, CardsState) and not state.are_allied(monster, toward):
        add_hate(state, table, Grudge(RULE, monster, toward, amount))


def _check_gain(state: CardsState, check: Occasion, by: float) -> float:
    if check.against is None or DEFENSE not in check.tags:
        return by * DAMAGE_A_POINT
    damage = check.against - check.value
    return max(damage, 0) - max(damage - by, 0)


def _worth_of_hiding(application: Application) -> float:
    """It sends blows to allies, which is a gain only for someone who is badly hurt and in danger."""
    state, who = application.state, application.target
    if not isinstance(state, CardsState) or state.hp[who] > state.roster[who].max_hp * BADLY_HURT:
        return 0
    is_in_danger = any(_may_attack(state, foe, who) for foe in state.layout.foes(who))
    return (
        min(max(state.hp[ally] for ally in state.layout.allies(who)) - state.hp[who], 12) / 2 * is_in_danger
    )


def _may_attack(state: CardsState, foe: int, who: int) -> bool:
    prey = prey_of(state, foe)
    return any(
        attack.target == who for attack in attacks_in_reach(state.layout, foe, prey.target if prey else None)
    )


def _has_room(state: CardsState, summoner: int) -> bool:
    fighter = state.roster[summoner]
    hands = 1 + sum(not one.is_enemy for one in state.roster) + (not fighter.is_enemy)
    has_a_hand = hands * fighter.rulings.hand_size <= MOST_IN_HANDS
    return has_a_hand and bool(free_cells(taken_cells(state, state.layout.allies(summoner)), 1))


ARENA = Arena(
    hurt=_hurt,
    heal=_heal,
    settle=_settle,
    deeds={"hate": _change_hate},
    worths={"untargetable": _worth_of_hiding},
    check_gain=_check_gain,
    has_room=_has_room,
)
