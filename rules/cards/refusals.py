"""Why a move is not allowed. Each function gives None for one that is."""

from dataclasses import asdict

from threefronts.rules.cards.deck import JOKER
from threefronts.rules.cards.formation import STEPS, goal_row
from threefronts.rules.cards.hate import Prey
from threefronts.rules.cards.health import missing_hp
from threefronts.rules.cards.layout import Layout
from threefronts.rules.cards.moves import AnyAttack
from threefronts.rules.cards.reach import distance_between, in_reach, out_of_range
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.table import Refusal


def bid_refusal(card: int) -> Refusal | None:
    return Refusal("joker-bid", "cards.initiative") if card >= JOKER else None


def flight_refusal(state: CardsState, who: int) -> Refusal | None:
    may_announce = state.encounter.rulings.escape == "individual" or who == state.layout.holders[0]
    return None if may_announce else Refusal("party-stays", "cards.escape")


def reach_refusal(layout: Layout, who: int, attack: AnyAttack) -> Refusal | None:
    attack_range = layout.roster[who].ranges[attack.type]
    if attack.target in in_reach(layout, who, attack_range):
        return None
    facts = {"distance": distance_between(layout, who, attack.target).result, "range": attack_range}
    return Refusal("too-far", "cards.magic-range" if attack.type == "magic" else "cards.reach", facts)


def range_refusal(layout: Layout, who: int, target: int, skill: Skill) -> Refusal | None:
    if skill.name not in out_of_range(layout, who, target):
        return None
    facts = {"distance": distance_between(layout, who, target).result, "range": skill.range}
    return Refusal("too-far", "cards.known-skills", facts)


def hate_refusal(who: int, prey: Prey | None) -> Refusal | None:
    """For an attack on anyone but the prey."""
    return Refusal("hate", prey.rule, {"who": who, **asdict(prey)}) if prey else None


def healing_refusal(state: CardsState, ally: int) -> Refusal | None:
    return None if missing_hp(state, ally) else Refusal("unhurt", "cards.spells", {"who": ally})


def step_refusal(state: CardsState, who: int, direction: str) -> Refusal | None:
    """Moves that allies have declared at the same moment count as made."""
    row, lane = state.row[who] + STEPS[direction], state.lane[who]
    if not 1 <= row <= 3:
        return Refusal("off-grid", "cards.formation")
    goals = {ally: goal_row(state, ally) for ally in state.layout.allies(who) if ally != who}
    for ally, goal in goals.items():
        if state.lane[ally] == lane and row in (goal, state.row[ally]):
            return Refusal("occupied", "cards.move", {"by": ally})
    return None if row == 1 or 1 in goals.values() else Refusal("front-row", "cards.front-row")


def suit_refusal(skill: Skill, card: int) -> Refusal | None:
    facts = {"skill": skill.name, "suit": skill.suit}
    return None if skill.fits(card) else Refusal("wrong-suit", "cards.class-skills", facts)
